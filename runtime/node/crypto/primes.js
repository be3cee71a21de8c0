// Making and testing primes.
'use strict';

const { codedError, invalidArgType, outOfRange } = require('internal/base/errors');
const { validateBoolean, validateFunction, validateInt32, validateObject } = require('internal/base/validators');
const { fromInteger, holdsBytes, toBigInt } = require('internal/crypto/bytes');
const { openssl, runEitherWay } = require('internal/crypto/openssl');

/** @typedef {import('internal/crypto/openssl').Callback} Callback */

/** @param {unknown} value @param {string} name @returns {ByteSource} */
function numberBytes(value, name) {
  if (holdsBytes(value)) return value;
  if (typeof value !== 'bigint') {
    throw invalidArgType(name, ['ArrayBuffer', 'TypedArray', 'Buffer', 'DataView', 'bigint'], value);
  }
  if (value < 0n) throw outOfRange(name, '>= 0', value);
  return fromInteger(value);
}

/** @param {number} size @param {Record<string, any>} options @param {Callback} [callback] */
function generate(size, options, callback) {
  validateInt32(size, 'size', 1);
  validateObject(options, 'options');
  const { bigint = false, safe = false } = options;
  validateBoolean(safe, 'options.safe');
  validateBoolean(bigint, 'options.bigint');
  const [add, rem] = ['add', 'rem'].map((name) =>
    options[name] === undefined ? undefined : numberBytes(options[name], `options.${name}`),
  );
  // With either fault the search would never end.
  if (add && toBigInt(add) >> BigInt(size) > 0n)
    throw codedError(RangeError, 'ERR_OUT_OF_RANGE', 'invalid options.add');
  if (add && rem && toBigInt(add) <= toBigInt(rem))
    throw codedError(RangeError, 'ERR_OUT_OF_RANGE', 'invalid options.rem');
  /** @param {object} [request] */
  const job = (request) => openssl().generatePrime(size, safe, add, rem, request);
  return runEitherWay(job, callback, 'RANDOMPRIMEREQUEST', bigint ? toBigInt : undefined);
}

/**
 * OpenSSL 3.0 makes at least 64 rounds, and takes no other number.
 * @param {unknown} candidate
 * @param {{checks?: number}} options
 * @param {Callback} [callback]
 */
function check(candidate, options, callback) {
  const bytes = numberBytes(candidate, 'candidate');
  validateObject(options, 'options');
  if (options.checks !== undefined) validateInt32(options.checks, 'options.checks', 0);
  return runEitherWay((request) => openssl().isPrime(bytes, request), callback, 'CHECKPRIMEREQUEST');
}

/** @param {typeof check | typeof generate} operation @param {any} first @param {any} options @param {any} callback */
function withCallback(operation, first, options, callback) {
  const hasOptions = typeof options !== 'function';
  if (operation === generate) validateInt32(first, 'size', 1);
  else numberBytes(first, 'candidate');
  if (hasOptions) validateFunction(callback, 'callback');
  operation(first, hasOptions ? options : {}, hasOptions ? callback : options);
}

/** @type {Record<string, (first: any, options?: any, callback?: Callback) => unknown>} */
module.exports = {
  checkPrime: (candidate, options = {}, callback = undefined) => withCallback(check, candidate, options, callback),
  checkPrimeSync: (candidate, options = {}) => check(candidate, options),
  generatePrime: (size, options, callback) => withCallback(generate, size, options, callback),
  generatePrimeSync: (size, options = {}) => generate(size, options),
};
