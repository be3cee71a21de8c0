// Checks and conversions of the arguments that fs functions share.
'use strict';

const { fs: constants } = require('internal/constants/table');
const { UTF8, findEncodingId } = require('internal/buffer/encodings');
const { codedError, invalidArgType, invalidArgValue } = require('internal/base/errors');
const { fileURLToPath, isURL } = require('internal/url/file-url');
const { validateAbortSignal, validateInt32, validateUint32 } = require('internal/base/validators');

/** @typedef {string | Uint8Array} Path */
/** @typedef {Path | URL} PathLike As the program gave it, so it may be anything. */
/** @typedef {Record<string, any>} Options */

const { O_APPEND, O_CREAT, O_EXCL, O_RDONLY, O_RDWR, O_SYNC, O_TRUNC, O_WRONLY } = constants;
const NO_OPTIONS = Object.freeze({ __proto__: null });

/** @type {Record<string, number>} */
const FLAGS = Object.create(null);
for (const [names, bits] of Object.entries({
  r: 0,
  'rs sr': O_SYNC,
  w: O_TRUNC | O_CREAT,
  'wx xw': O_TRUNC | O_CREAT | O_EXCL,
  a: O_APPEND | O_CREAT,
  'ax xa': O_APPEND | O_CREAT | O_EXCL,
  'as sa': O_APPEND | O_CREAT | O_SYNC,
})) {
  for (const name of names.split(' ')) {
    FLAGS[name] = bits | (name.includes('r') ? O_RDONLY : O_WRONLY);
    FLAGS[`${name}+`] = bits | O_RDWR;
  }
}

/** @param {unknown} value @returns {Path} */
function toPath(value, name = 'path') {
  let path = /** @type {Path} */ (value);
  if (typeof value !== 'string') {
    if (isURL(value)) path = fileURLToPath(value);
    else if (value instanceof Uint8Array) path = require('buffer').Buffer.from(value);
    else throw invalidArgType(name, ['string', 'Buffer', 'URL'], value);
  }
  if ($system.hasZero(path))
    throw invalidArgValue(name, path, 'must be a string, Uint8Array, or URL without null bytes');
  return path;
}

/** @param {number} descriptor @returns {number} */
function toDescriptor(descriptor) {
  if (typeof descriptor !== 'number' || (descriptor | 0) !== descriptor || descriptor < 0)
    validateInt32(descriptor, 'fd', 0);
  return descriptor;
}

/** @param {string | number | undefined | null} flags @returns {number} */
function toFlags(flags) {
  if (typeof flags === 'number') {
    validateInt32(flags, 'flags');
    return flags;
  }
  const bits = FLAGS[flags ?? 'r'];
  if (bits === undefined) throw invalidArgValue('flags', flags);
  return bits;
}

/** @param {any} given @param {number} [fallback] @returns {number} */
function toMode(given, fallback, name = 'mode') {
  if ((given === undefined || given === null) && fallback !== undefined) return fallback;
  if (typeof given === 'string' && !/^[0-7]+$/.test(given)) {
    throw invalidArgValue(name, given, 'must be a 32-bit unsigned integer or an octal string');
  }
  const mode = typeof given === 'string' ? parseInt(given, 8) : given;
  validateUint32(mode, name);
  return mode;
}

/** A string stands for its encoding. @param {unknown} given @returns {Options} */
function toOptions(given) {
  if (given === undefined || given === null || typeof given === 'function') return NO_OPTIONS;
  if (typeof given !== 'string' && typeof given !== 'object')
    throw invalidArgType('options', ['string', 'Object'], given);
  /** @type {Options} */
  const options = typeof given === 'string' ? { __proto__: null, encoding: given } : given;
  const { encoding, signal } = options;
  if (encoding && encoding !== 'buffer' && !isUtf8(encoding) && findEncodingId(encoding) === undefined) {
    throw invalidArgValue('encoding', encoding, 'is invalid encoding');
  }
  if (signal !== undefined) validateAbortSignal(signal, 'options.signal');
  return options;
}

/** True of no encoding too. @param {unknown} encoding */
const isUtf8 = (encoding) => encoding === undefined || encoding === 'utf8' || findEncodingId(encoding) === UTF8;

/**
 * A name that a native gave with one character for each byte, unless it is UTF-8.
 * @param {string} name
 * @param {any} encoding
 */
function encodeName(name, encoding) {
  if (isUtf8(encoding)) return name;
  const bytes = require('buffer').Buffer.from(name, 'latin1');
  return encoding === 'buffer' ? bytes : bytes.toString(encoding);
}

/** In seconds. @param {any} time @returns {number} */
function toUnixTime(time, name = 'time') {
  if (typeof time === 'string' && !Number.isNaN(+time)) return +time;
  if (Number.isFinite(time)) return time < 0 ? Date.now() / 1000 : time;
  if ($classOf(time) === 'Date') return time.getTime() / 1000;
  throw invalidArgType(name, ['Date', 'Time in seconds'], time);
}

/** Of `access` and `copyFile`. @param {unknown} given */
function toBits(given) {
  if (given === undefined || given === null) return 0;
  if (typeof given !== 'number') throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'mode must be int32 or null/undefined');
  if (given >= 0 && given <= 7) return given | 0;
  const fault = Number.isFinite(given) ? `: >= 0 && <= 7. Received ${given}` : '';
  throw codedError(RangeError, 'ERR_OUT_OF_RANGE', `mode is out of range${fault}`);
}

module.exports = { encodeName, isUtf8, toBits, toDescriptor, toFlags, toMode, toOptions, toPath, toUnixTime };
