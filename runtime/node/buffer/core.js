// The Buffer constructor and the ways to make one. There is no pool: small stores are as cheap as any other cell.
'use strict';

const { UTF8, encodingId, findEncodingId } = require('internal/buffer/encodings');
const { codedError, invalidArgType, invalidArgValue } = require('internal/base/errors');
const { typedArrayLength } = require('internal/base/slots');
const { validateArray, validateInteger, validateNumber, validateString } = require('internal/base/validators');
const { isAnyArrayBuffer, isTypedArray, isUint8Array } = require('util/types');

const MAX_LENGTH = Number.MAX_SAFE_INTEGER;

/** What Buffers are made with; it shares Buffer's prototype. */
class Bytes extends Uint8Array {
  /** @param {any} [source] @param {number} [byteOffset] @param {number} [length] */
  constructor(source, byteOffset, length) {
    super(source, byteOffset, length);
  }
}

const DEPRECATION =
  'Buffer() is deprecated due to security and usability issues. ' +
  'Please use the Buffer.alloc(), Buffer.allocUnsafe(), or Buffer.from() methods instead.';

/** @type {any} */
const Buffer = function Buffer(
  /** @type {any} */ value,
  /** @type {any} */ encodingOrOffset,
  /** @type {any} */ length,
) {
  require('internal/util/deprecate-for-programs').deprecateForPrograms(Buffer, 'DEP0005', DEPRECATION);
  if (typeof value !== 'number') return from(value, encodingOrOffset, length);
  if (typeof encodingOrOffset === 'string') throw invalidArgType('string', 'string', value);
  return allocate(value);
};
Buffer.prototype = Bytes.prototype;
Buffer.prototype.constructor = Buffer;
Object.setPrototypeOf(Buffer, Uint8Array);
Object.defineProperty(Buffer, Symbol.species, { value: Bytes, configurable: true });

/** @param {string} [name] */
const outOfBounds = (name) =>
  codedError(
    RangeError,
    'ERR_BUFFER_OUT_OF_BOUNDS',
    name ? `"${name}" is outside of buffer bounds` : 'Attempt to access memory outside buffer bounds',
  );

/** @param {unknown} value @param {string} name */
function validateBytes(value, name) {
  if (!isUint8Array(value)) throw invalidArgType(name, ['Buffer', 'Uint8Array'], value);
}

/** @param {number} size @returns {any} */
function allocate(size) {
  validateNumber(size, 'size', 0, MAX_LENGTH);
  return new Bytes(size);
}

/** A Buffer over the same memory. @param {ArrayBufferView} view @returns {any} */
const wrapView = (view) => new Bytes(view.buffer, view.byteOffset, view.byteLength);

/** @param {string} text @param {unknown} [encoding] @returns {any} */
const fromString = (text, encoding) =>
  new Bytes($encodeString(text, typeof encoding === 'string' ? encodingId(encoding) : UTF8));

/** @param {ArrayBufferLike} store @param {any} byteOffset @param {any} length */
function fromArrayBuffer(store, byteOffset, length) {
  const start = +byteOffset || 0;
  if (start > store.byteLength) throw outOfBounds('offset');
  if (length === undefined) return new Bytes(store, start);
  const count = Math.max(+length || 0, 0);
  if (count > store.byteLength - start) throw outOfBounds('length');
  return new Bytes(store, start, count);
}

/** @param {any} list */
function fromList(list) {
  if (typeof list.length !== 'number' || !(list.length > 0)) return new Bytes();
  const buffer = new Bytes(list.length);
  buffer.set(list);
  return buffer;
}

/** @param {any} value @param {any} [encodingOrOffset] @param {any} [length] @returns {any} */
function from(value, encodingOrOffset, length) {
  if (typeof value === 'string') return fromString(value, encodingOrOffset);
  if (typeof value === 'object' && value !== null) {
    if (isAnyArrayBuffer(value)) return fromArrayBuffer(value, encodingOrOffset, length);
    const inner = value.valueOf?.();
    if (inner !== value && inner !== null && (typeof inner === 'string' || typeof inner === 'object')) {
      return from(inner, encodingOrOffset, length);
    }
    if (value.length !== undefined || isAnyArrayBuffer(value.buffer)) return fromList(value);
    if (value.type === 'Buffer' && Array.isArray(value.data)) return fromList(value.data);
    const primitive = value[Symbol.toPrimitive]?.('string');
    if (typeof primitive === 'string') return fromString(primitive, encodingOrOffset);
  }
  throw invalidArgType('first argument', ['string', 'Buffer', 'ArrayBuffer', 'Array', 'Array-like Object'], value);
}

/** @param {any} buffer @param {any} value @param {any} [start] @param {any} [end] @param {any} [encoding] */
function fill(buffer, value, start, end, encoding) {
  if (typeof value === 'string') {
    if (start === undefined || typeof start === 'string') [encoding, start, end] = [start, 0, undefined];
    else if (typeof end === 'string') [encoding, end] = [end, undefined];
    if (findEncodingId(encoding) === undefined) validateString(encoding, 'encoding');
    encodingId(encoding);
  }
  if (start === undefined) [start, end] = [0, undefined];
  validateInteger(start, 'offset', 0, MAX_LENGTH);
  if (end === undefined) end = buffer.length;
  else validateInteger(end, 'end', 0, buffer.length);
  if (start >= end) return buffer;

  const isPattern = (typeof value === 'string' && value !== '') || ArrayBuffer.isView(value);
  if (!isPattern) return Uint8Array.prototype.fill.call(buffer, value, start, end);
  const pattern = typeof value === 'string' ? fromString(value, encoding) : value;
  if (pattern.byteLength === 0) throw invalidArgValue('value', value);
  let filled = $copyBytes(pattern, 0, buffer, start, end - start);
  while (filled < end - start)
    filled += $copyBytes(buffer, start, buffer, start + filled, Math.min(filled, end - start - filled));
  return buffer;
}

// Old libraries call these with `new`, so they are plain functions.
Object.assign(Buffer, {
  poolSize: 65536,
  from,

  copyBytesFrom: function copyBytesFrom(/** @type {any} */ view, offset = 0, length = MAX_LENGTH) {
    if (!isTypedArray(view)) throw invalidArgType('view', ['TypedArray'], view);
    validateInteger(offset, 'offset', 0);
    validateInteger(length, 'length', 0);
    return fromList(wrapView(view.subarray(offset, offset + length)));
  },

  of: (/** @type {number[]} */ ...items) => fromList(items),

  alloc: function alloc(/** @type {number} */ size, /** @type {unknown} */ value, /** @type {unknown} */ encoding) {
    const buffer = allocate(size);
    return value === undefined || value === 0 ? buffer : fill(buffer, value, 0, buffer.length, encoding);
  },

  allocUnsafe: allocate,
  allocUnsafeSlow: allocate,
  isBuffer: (/** @type {unknown} */ value) => value instanceof Buffer,

  /** @param {Uint8Array} left @param {Uint8Array} right */
  compare(left, right) {
    validateBytes(left, 'buf1');
    validateBytes(right, 'buf2');
    return $compareBytes(left, right);
  },

  /** @param {unknown} name */
  isEncoding: (name) => typeof name === 'string' && name !== '' && findEncodingId(name) !== undefined,

  /** @param {Uint8Array[]} list @param {number} [length] */
  concat(list, length) {
    validateArray(list, 'list');
    if (list.length === 0) return new Bytes();
    if (length !== undefined) validateInteger(length, 'length', 0, MAX_LENGTH);
    let total = 0;
    for (let i = 0; i < list.length; i++) {
      if (!isUint8Array(list[i])) validateBytes(list[i], `list[${i}]`);
      total += typedArrayLength(list[i]);
    }
    const joined = new Bytes(length ?? total);
    for (let i = 0, at = 0; i < list.length; i++) at += $copyBytes(list[i], 0, joined, at, total);
    return joined;
  },

  /** @param {any} value @param {unknown} [encoding] */
  byteLength(value, encoding) {
    if (typeof value === 'string') return $encodedLength(value, findEncodingId(encoding) ?? UTF8);
    if (ArrayBuffer.isView(value) || isAnyArrayBuffer(value)) return value.byteLength;
    throw invalidArgType('string', ['string', 'Buffer', 'ArrayBuffer'], value);
  },
});

module.exports = { Buffer, Bytes, MAX_LENGTH, fill, fromString, outOfBounds, validateBytes, wrapView };
