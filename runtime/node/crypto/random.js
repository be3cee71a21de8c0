// Random bytes, integers and identifiers. Nothing is drawn ahead into the heap.
'use strict';

const { Buffer } = require('buffer');
const { invalidArgType, outOfRange } = require('internal/base/errors');
const { validateBoolean, validateFunction, validateNumber, validateObject } = require('internal/base/validators');
const { asUint8Array, holdsBytes } = require('internal/crypto/bytes');
const { runOnPool } = require('internal/crypto/openssl');
const { completeAs } = require('internal/loop/event-loop');

/** @typedef {import('internal/crypto/openssl').Callback} Callback */

const MAX_SIZE = 2 ** 31 - 1;
const DRAWN_RANGE = 2 ** 48;
/** Fewer bytes are drawn sooner than a thread would wake. */
const POOLED_SIZE = 16384;

/** @param {Uint8Array} bytes @param {Callback} callback @param {unknown} result */
function fillLater(bytes, callback, result) {
  validateFunction(callback, 'callback');
  if (bytes.length < POOLED_SIZE) {
    $fillRandom(bytes);
    completeAs('RANDOMBYTESREQUEST', callback, [null, result]);
  } else {
    runOnPool(
      (request) => $fillRandom(bytes, request),
      callback,
      'RANDOMBYTESREQUEST',
      () => result,
    );
  }
}

/** @param {number} size @param {Callback} [callback] */
function randomBytes(size, callback) {
  validateNumber(size, 'size', 0, MAX_SIZE);
  const bytes = Buffer.alloc(size);
  return callback === undefined ? $fillRandom(bytes) : fillLater(bytes, callback, bytes);
}

/** The offset and the size count elements. @param {unknown} target @param {number} [size] */
function rangeToFill(target, offset = 0, size = undefined) {
  if (!holdsBytes(target)) throw invalidArgType('buf', ['ArrayBuffer', 'ArrayBufferView'], target);
  const bytes = asUint8Array(target);
  const width = /** @type {Uint8Array} */ (target).BYTES_PER_ELEMENT ?? 1;
  validateNumber(offset, 'offset');
  validateNumber(offset * width, 'offset', 0, bytes.length);
  const start = Math.trunc(offset * width);
  if (size === undefined) return bytes.subarray(start);
  validateNumber(size, 'size');
  validateNumber(size * width, 'size', 0, MAX_SIZE);
  const end = start + Math.trunc(size * width);
  if (end > bytes.length) throw outOfRange('size + offset', `<= ${bytes.length}`, end);
  return bytes.subarray(start, end);
}

/** @param {unknown} target @param {number} [size] */
function randomFillSync(target, offset = 0, size = undefined) {
  $fillRandom(rangeToFill(target, offset, size));
  return target;
}

/** @param {unknown} target @param {any} offset @param {any} size @param {Callback} callback */
function randomFill(target, offset, size, callback) {
  if (typeof offset === 'function') fillLater(rangeToFill(target), offset, target);
  else if (typeof size === 'function') fillLater(rangeToFill(target, offset), size, target);
  else fillLater(rangeToFill(target, offset, size), callback, target);
}

/** @param {number} min @param {number} max @param {Callback | undefined} callback @param {string} rangeName */
function drawInteger(min, max, callback, rangeName) {
  if (callback !== undefined) validateFunction(callback, 'callback');
  if (!Number.isSafeInteger(min)) throw invalidArgType('min', 'a safe integer', min);
  if (!Number.isSafeInteger(max)) throw invalidArgType('max', 'a safe integer', max);
  if (max <= min) throw outOfRange('max', `greater than the value of "min" (${min})`, max);
  const range = max - min;
  if (range >= DRAWN_RANGE) throw outOfRange(rangeName, `<= ${DRAWN_RANGE - 1}`, range);
  // Draws from the last, incomplete multiple of the range would favour small results.
  const limit = DRAWN_RANGE - (DRAWN_RANGE % range);
  let drawn = limit;
  while (drawn >= limit) drawn = $fillRandom(Buffer.alloc(6)).readUIntBE(0, 6);
  const result = min + (drawn % range);
  return callback === undefined ? result : process.nextTick(callback, undefined, result);
}

/** @param {number} min @param {any} [max] @param {Callback} [callback] */
const randomInt = (min, max, callback) =>
  max === undefined || typeof max === 'function'
    ? drawInteger(0, min, max, 'max')
    : drawInteger(min, max, callback, 'max - min');

/** @param {{disableEntropyCache?: boolean}} options */
function validateUuidOptions(options) {
  validateObject(options, 'options');
  if (options.disableEntropyCache !== undefined) {
    validateBoolean(options.disableEntropyCache, 'options.disableEntropyCache');
  }
}

/** @param {object} [options] */
function randomUUID(options) {
  if (options !== undefined) validateUuidOptions(options);
  return $randomUuid();
}

/** @param {object} [options] */
function randomUUIDv7(options) {
  if (options !== undefined) validateUuidOptions(options);
  return $randomUuid(Date.now());
}

module.exports = { randomBytes, randomFill, randomFillSync, randomInt, randomUUID, randomUUIDv7 };
