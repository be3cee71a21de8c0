// The names and values of header fields.
'use strict';

const { setOf } = require('internal/base/collections');
const { codedError } = require('internal/base/errors');

const MAX_REMEMBERED_NAMES = 512;
const MAX_REMEMBERED_LENGTH = 64;
const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const NOT_IN_VALUE = /[^\t\x20-\x7e\x80-\xff]/;
const NOT_IN_RELAXED_VALUE = /[\0\r\n\u0100-\uffff]/;

/** The lower case of tokens. Programs use few, again and again. @type {Map<string, string>} */
const lowerCases = new Map();

/** Undefined for what is no token. @param {any} name */
function keyOfToken(name) {
  let key = lowerCases.get(name);
  if (key !== undefined || typeof name !== 'string' || !TOKEN.test(name)) return key;
  key = Object.keys({ [name.toLowerCase()]: 0 })[0];
  if (lowerCases.size >= MAX_REMEMBERED_NAMES) lowerCases.clear();
  if (name.length <= MAX_REMEMBERED_LENGTH) lowerCases.set(name, key);
  return key;
}

/** @param {string} name */
const keyOf = (name) => keyOfToken(name) ?? name.toLowerCase();
/** @param {unknown} name */
const isToken = (name) => keyOfToken(name) !== undefined;
/** @param {any} value */
const hasInvalidCharacter = (value, isRelaxed = false) =>
  typeof value !== 'number' && (isRelaxed ? NOT_IN_RELAXED_VALUE : NOT_IN_VALUE).test(value);

/** Gives its lower case. @param {unknown} name */
function checkedKey(name, label = 'Header name') {
  const key = keyOfToken(name);
  if (key !== undefined) return key;
  throw codedError(TypeError, 'ERR_INVALID_HTTP_TOKEN', `${label} must be a valid HTTP token ["${String(name)}"]`);
}

/** @param {string} place @param {string} [name] */
const invalidCharacter = (place, name) =>
  codedError(TypeError, 'ERR_INVALID_CHAR', `Invalid character in ${place}${name === undefined ? '' : ` ["${name}"]`}`);

/** @param {string} name @param {unknown} value */
function validateHeaderValue(name, value, isRelaxed = false) {
  if (value === undefined) {
    throw codedError(TypeError, 'ERR_HTTP_INVALID_HEADER_VALUE', `Invalid value "undefined" for header "${name}"`);
  }
  if (hasInvalidCharacter(value, isRelaxed)) throw invalidCharacter('header content', name);
}

/** For programs. */
const fieldChecks = {
  isValidHeaderName: isToken,
  isValidHeaderValue: (/** @type {unknown} */ value) => value !== undefined && !hasInvalidCharacter(value),
  /** @param {unknown} name @param {string} [label] */
  validateHeaderName(name, label) {
    checkedKey(name, label);
  },
  validateHeaderValue,
};

/** @param {unknown} names */
const toKeySet = (names) => (Array.isArray(names) ? setOf(names.map(keyOf)) : null);

const CHUNKED = /(?:^|\W)chunked(?:$|\W)/i;
const CONTINUE = /(?:^|\W)100-continue(?:$|\W)/i;

module.exports = {
  CHUNKED,
  CONTINUE,
  checkedKey,
  fieldChecks,
  hasInvalidCharacter,
  invalidCharacter,
  isToken,
  keyOf,
  toKeySet,
  validateHeaderValue,
};
