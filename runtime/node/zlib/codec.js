// One compressor or decompressor with its checked options.
'use strict';

const { Buffer } = require('buffer');
const { codedError, invalidArgType, notImplemented } = require('internal/base/errors');
const { validateNumber } = require('internal/base/validators');
const { constants, errorNames } = require('internal/zlib/constants');
const { isAnyArrayBuffer } = require('util/types');

const { BROTLI_DECODE, BROTLI_ENCODE, GUNZIP, GZIP, INFLATE, UNZIP, ZSTD_COMPRESS } = constants;
const LARGEST_BLOCK = 1 << 20;

/** @param {any} value @param {string} name @returns {Uint8Array} */
function toBytes(value, name) {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (isAnyArrayBuffer(value)) return new Uint8Array(value);
  if (typeof value === 'string') return Buffer.from(value);
  throw invalidArgType(name, ['string', 'Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'], value);
}

/** @param {any} options @param {string} name @param {number} min @param {number | undefined} max @param {number} fallback */
function numberOption(options, name, min, max, fallback) {
  const value = options[name];
  if (value === undefined || Number.isNaN(value)) return fallback;
  validateNumber(value, `options.${name}`, min, max);
  return Math.trunc(value);
}

/** @param {number} mode @param {any} given */
function readOptions(mode, given) {
  const options = given ?? {};
  const isZlib = mode < BROTLI_DECODE;
  const lastFlush = isZlib ? constants.Z_BLOCK : mode < ZSTD_COMPRESS ? 3 : 2;
  const readsWindow = mode === INFLATE || mode === GUNZIP || mode === UNZIP;
  if (options.dictionary !== undefined && (mode === BROTLI_DECODE || mode === BROTLI_ENCODE)) {
    throw notImplemented('A dictionary for Brotli');
  }
  return {
    mode,
    isZlib,
    chunkSize: numberOption(options, 'chunkSize', constants.Z_MIN_CHUNK, undefined, constants.Z_DEFAULT_CHUNK),
    flush: numberOption(options, 'flush', 0, lastFlush, 0),
    finishFlush: numberOption(options, 'finishFlush', 0, lastFlush, isZlib ? constants.Z_FINISH : 2),
    fullFlush: isZlib ? constants.Z_FULL_FLUSH : 1,
    maxOutputLength: numberOption(options, 'maxOutputLength', 1, Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
    windowBits:
      readsWindow && !options.windowBits ? 0 : numberOption(options, 'windowBits', mode === GZIP ? 9 : 8, 15, 15),
    level: numberOption(options, 'level', -1, 9, -1),
    memLevel: numberOption(options, 'memLevel', 1, 9, 8),
    strategy: numberOption(options, 'strategy', 0, constants.Z_FIXED, 0),
    dictionary: options.dictionary === undefined ? undefined : toBytes(options.dictionary, 'options.dictionary'),
    params: isZlib ? [] : Object.entries(options.params ?? {}),
  };
}

/** @typedef {ReturnType<typeof readOptions>} Settings */

/** @param {number} mode @param {string} key @param {unknown} value */
function validateParameter(mode, key, value) {
  const [library, lastKey] =
    mode < ZSTD_COMPRESS
      ? ['Brotli', constants.BROTLI_PARAM_NDIRECT]
      : ['zstd', mode === ZSTD_COMPRESS ? constants.ZSTD_c_overlapLog : constants.ZSTD_d_windowLogMax];
  if (`${+key >>> 0}` !== key || +key > lastKey) {
    const code = `ERR_${library.toUpperCase()}_INVALID_PARAM`;
    throw codedError(RangeError, code, `${key} is not a valid ${library} parameter`);
  }
  if (typeof value !== 'number' && typeof value !== 'boolean')
    throw invalidArgType('options.params[key]', 'number', value);
}

/** @type {NativeLibraries['brotli'] | undefined} */
let brotli;

/** @param {Settings} settings @returns {number} */
function open(settings) {
  const { mode, windowBits, level, memLevel, strategy, dictionary, params } = settings;
  for (const [key, value] of params) validateParameter(mode, key, value);
  const handle =
    mode === BROTLI_ENCODE || mode === BROTLI_DECODE
      ? (brotli ??= $nativeLibrary('brotli')).openBrotli(mode === BROTLI_ENCODE)
      : $codecOpen(mode, windowBits, level, memLevel, strategy, dictionary);
  if (handle !== undefined && params.every(([key, value]) => $codecSet(handle, +key, +value) >= 0)) return handle;
  if (handle !== undefined) $codecClose(handle);
  const message = handle === undefined || mode < ZSTD_COMPRESS ? 'Initialization failed' : 'Setting parameter failed';
  throw codedError(Error, 'ERR_ZLIB_INITIALIZATION_FAILED', message);
}

/** @param {ReturnType<typeof $codecRun>} report */
function errorIn([, , message, errno, name]) {
  if (message === undefined) return undefined;
  return Object.assign(new Error(message), { errno, code: name === undefined ? errorNames[errno] : `ERR_${name}` });
}

/** @param {number} limit */
const tooLarge = (limit) =>
  codedError(RangeError, 'ERR_BUFFER_TOO_LARGE', `Cannot create a Buffer larger than ${limit} bytes`);

/**
 * All the output for this input, and how much of the input it took. It ends with `close`.
 * @param {number} handle @param {Settings} settings @param {Uint8Array} input @param {number} flush
 * @param {() => void} close
 */
function drain(handle, { chunkSize, maxOutputLength }, input, flush, close) {
  /** @type {Uint8Array[]} */
  const blocks = [];
  let total = 0;
  let taken = 0;
  let report;
  try {
    do {
      const block = new Uint8Array(Math.max(chunkSize, Math.min(total, LARGEST_BLOCK)));
      report = $codecRun(handle, flush, input.subarray(taken), block);
      taken = input.length - report[1];
      total += block.length - report[0];
      $append(blocks, block.subarray(0, block.length - report[0]));
    } while (report.length === 2 && report[0] === 0 && total <= maxOutputLength);
  } finally {
    close();
  }
  if (report.length > 2) throw errorIn(report);
  if (total > maxOutputLength) throw tooLarge(maxOutputLength);
  const output = new Uint8Array(total);
  for (let i = 0, offset = 0; i < blocks.length; offset += blocks[i++].length) output.set(blocks[i], offset);
  return { output: output.buffer, taken };
}

module.exports = { drain, errorIn, open, readOptions, toBytes };
