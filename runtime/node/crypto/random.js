// Random bytes, integers and identifiers. Nothing is drawn ahead, so nothing random lingers in the heap.
'use strict';

const { Buffer } = require('buffer');
const { asUint8Array, holdsBytes } = require('internal/crypto/keys');
const { invalidArgType, outOfRange } = require('internal/base/errors');
const { validateFunction, validateNumber, validateObject } = require('internal/base/validators');

const MAX_SIZE = 2 ** 31 - 1;
const DRAWN_RANGE = 2 ** 48;

/** @param {any} callback @param {unknown} result */
function deliver(callback, result) {
  validateFunction(callback, 'callback');
  setImmediate(callback, null, result);
}

/** @param {number} size @param {Function} [callback] */
function randomBytes(size, callback) {
  validateNumber(size, 'size', 0, MAX_SIZE);
  const bytes = $fillRandom(Buffer.alloc(size));
  return callback === undefined ? bytes : deliver(callback, bytes);
}

/** The offset and the size count elements. @param {any} target @param {number} [size] */
function randomFillSync(target, offset = 0, size = undefined) {
  if (!holdsBytes(target)) throw invalidArgType('buf', ['ArrayBuffer', 'ArrayBufferView'], target);
  const bytes = asUint8Array(target);
  const width = target.BYTES_PER_ELEMENT ?? 1;
  validateNumber(offset, 'offset', 0, bytes.length / width);
  const start = Math.trunc(offset * width);
  if (size !== undefined) validateNumber(size, 'size', 0, MAX_SIZE);
  const end = size === undefined ? bytes.length : start + Math.trunc(size * width);
  if (end > bytes.length) throw outOfRange('size + offset', `<= ${bytes.length}`, end);
  $fillRandom(bytes.subarray(start, end));
  return target;
}

/** @param {any} target @param {any[]} rest An offset and a size, both optional, and the callback. */
function randomFill(target, ...rest) {
  const callback = rest.pop();
  deliver(callback, randomFillSync(target, ...rest));
}

/** @param {any} min @param {any} [max] @param {any} [callback] @returns {number | void} */
function randomInt(min, max, callback) {
  if (max === undefined || typeof max === 'function') return randomInt(0, min ?? null, max);
  if (!Number.isSafeInteger(min)) throw invalidArgType('min', 'a safe integer', min);
  if (!Number.isSafeInteger(max)) throw invalidArgType('max', 'a safe integer', max);
  if (max <= min) throw outOfRange('max', `greater than the value of "min" (${min})`, max);
  const range = max - min;
  if (range >= DRAWN_RANGE) throw outOfRange('max - min', `<= ${DRAWN_RANGE - 1}`, range);
  // Draws from the last, incomplete multiple of the range would favour small results.
  const limit = DRAWN_RANGE - (DRAWN_RANGE % range);
  let drawn = limit;
  while (drawn >= limit) drawn = $fillRandom(Buffer.alloc(6)).readUIntBE(0, 6);
  return callback === undefined ? min + (drawn % range) : deliver(callback, min + (drawn % range));
}

/** @param {number} version @param {unknown} options */
function createUuid(version, options) {
  if (options !== undefined) validateObject(options, 'options');
  const bytes = $fillRandom(Buffer.alloc(16));
  if (version === 7) bytes.writeUIntBE(Date.now(), 0, 6);
  bytes[6] = (bytes[6] & 0x0f) | (version << 4);
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = bytes.toString('hex');
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-${hex.slice(12, 16)}-${hex.slice(16, 20)}-${hex.slice(20)}`;
}

/** @param {object} [options] */
const randomUUID = (options) => createUuid(4, options);
/** @param {object} [options] */
const randomUUIDv7 = (options) => createUuid(7, options);

module.exports = { randomBytes, randomFill, randomFillSync, randomInt, randomUUID, randomUUIDv7 };
