// This module's errors and checks, which Node words in a way of their own.
'use strict';

const { codedError } = require('internal/base/errors');
const { isURL } = require('internal/url/file-url');

/** @type {Record<string, ErrorConstructor | undefined>} */
const ERROR_CLASSES = { ERR_INVALID_ARG_TYPE: TypeError, ERR_INVALID_ARG_VALUE: TypeError, ERR_OUT_OF_RANGE: RangeError };

/** @param {string} code @param {string} message @param {number} [errcode] @param {string} [errstr] */
const makeError = (code, message, errcode, errstr) =>
  codedError(ERROR_CLASSES[code] ?? Error, code, message, errcode === undefined ? undefined : { errcode, errstr });

/** @param {string} message */
const badState = (message) => makeError('ERR_INVALID_STATE', message);
/** @param {string} message */
const badValue = (message) => makeError('ERR_INVALID_ARG_VALUE', message);
/** @param {string} name @param {string} wanted */
const badType = (name, wanted) => makeError('ERR_INVALID_ARG_TYPE', `The "${name}" argument must be ${wanted}.`);

const KINDS = {
  'a boolean': (/** @type {unknown} */ value) => typeof value === 'boolean',
  'a string': (/** @type {unknown} */ value) => typeof value === 'string',
  'a function': (/** @type {unknown} */ value) => typeof value === 'function',
  'an object': (/** @type {unknown} */ value) => $isObject(value),
  'an array': Array.isArray,
  'an integer': (/** @type {any} */ value) => typeof value === 'number' && (value | 0) === value,
  'a Uint8Array': (/** @type {unknown} */ value) => require('util/types').isUint8Array(value),
};

/** @template T @param {T} value @param {string} name @param {keyof KINDS} kind @returns {T} */
function checked(value, name, kind) {
  if (!KINDS[kind](value)) throw badType(name, kind);
  return value;
}

/**
 * Each option is of the kind of its default.
 * @template {Record<string, unknown>} T
 * @param {any} given
 * @param {T} defaults
 * @returns {T}
 */
function readOptions(given = {}, defaults) {
  checked(given, 'options', 'an object');
  /** @type {Record<string, unknown>} */
  const options = { ...defaults };
  for (const key of Object.keys(defaults)) {
    const value = given[key];
    const kind = /** @type {keyof KINDS} */ (typeof defaults[key] === 'number' ? 'an integer' : `a ${typeof defaults[key]}`);
    if (value !== undefined) options[key] = checked(value, `options.${key}`, kind);
  }
  return /** @type {T} */ (options);
}

/** SQLite reads a URL itself, with its query. @param {any} path @returns {string | Uint8Array} */
function toLocation(path) {
  if (isURL(path) && path.protocol !== 'file:') {
    throw codedError(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file:');
  }
  const location = isURL(path) ? path.href : path;
  if (typeof location === 'string' && !location.includes('\0')) return location;
  if (KINDS['a Uint8Array'](location) && !location.includes(0)) return Uint8Array.from(location);
  throw badType('path', 'a string, Uint8Array, or URL without null bytes');
}

module.exports = { badState, badType, badValue, checked, makeError, readOptions, toLocation };
