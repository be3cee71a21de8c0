// Arguments that may be text or bytes, and results that may be either.
'use strict';

const { Buffer } = require('buffer');
const { HEX, UTF8, findEncodingId } = require('internal/buffer/encodings');
const { codedError, invalidArgType, invalidArgValue } = require('internal/base/errors');
const { isAnyArrayBuffer } = require('util/types');

const VIEW_TYPES = ['Buffer', 'TypedArray', 'DataView'];
const BYTE_TYPES = ['ArrayBuffer', ...VIEW_TYPES];

/** @param {unknown} value @returns {value is ByteSource} */
const holdsBytes = (value) => ArrayBuffer.isView(value) || isAnyArrayBuffer(value);

/** @param {unknown} value @param {string} name @param {string | null} [encoding] @returns {ByteSource} */
function toBytes(value, name, encoding) {
  if (typeof value === 'string') return Buffer.from(value, encoding === 'buffer' ? 'utf8' : encoding);
  if (!holdsBytes(value)) throw invalidArgType(name, ['string', ...BYTE_TYPES], value);
  return value;
}

/** What an `update` takes. Text in UTF-8 stays text. @param {unknown} data @param {unknown} [encoding] */
function toChunk(data, encoding, name = 'data') {
  if (typeof data !== 'string') {
    if (!ArrayBuffer.isView(data)) throw invalidArgType(name, ['string', ...VIEW_TYPES], data);
    return data;
  }
  const id = encoding === undefined ? UTF8 : (findEncodingId(encoding) ?? UTF8);
  if (id === HEX && data.length % 2 !== 0) {
    throw invalidArgValue('encoding', encoding, `is invalid for data of length ${data.length}`);
  }
  return id === UTF8 ? data : $encodeString(data, id);
}

/** @param {string | ByteSource} chunk */
const chunkBytes = (chunk) => (typeof chunk === 'string' ? $encodeString(chunk, UTF8) : chunk);

/** The same memory. @param {ByteSource} source @returns {Uint8Array} */
const asUint8Array = (source) =>
  ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source);

/** Over the same memory. @param {ArrayBuffer} bytes */
const toBuffer = (bytes) => Buffer.from(bytes);

/** A Buffer of its own. @param {ByteSource} bytes */
const copyOf = (bytes) => Buffer.from(asUint8Array(bytes));

/** A Buffer, or with an encoding a string. @param {ArrayBuffer | Uint8Array} bytes @param {string | null} [encoding] */
const toOutput = (bytes, encoding) =>
  encoding && encoding !== 'buffer' ? Buffer.from(bytes).toString(encoding) : Buffer.from(bytes);

/** @param {ByteSource} bytes Big-endian. */
const toBigInt = (bytes) => BigInt(`0x0${copyOf(bytes).toString('hex')}`);

/** Big-endian. @param {bigint | number} number Not negative. @returns {Uint8Array} */
function fromInteger(number) {
  const digits = number.toString(16);
  return Buffer.from(digits.length % 2 === 0 ? digits : `0${digits}`, 'hex');
}

/** @param {unknown} left @param {unknown} right */
function timingSafeEqual(left, right) {
  if (!holdsBytes(left)) throw invalidArgType('buf1', BYTE_TYPES, left);
  if (!holdsBytes(right)) throw invalidArgType('buf2', BYTE_TYPES, right);
  if (asUint8Array(left).length !== asUint8Array(right).length) {
    throw codedError(RangeError, 'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH', 'Input buffers must have the same byte length');
  }
  return $equalInConstantTime(left, right);
}

module.exports = {
  BYTE_TYPES,
  VIEW_TYPES,
  asUint8Array,
  chunkBytes,
  copyOf,
  fromInteger,
  holdsBytes,
  timingSafeEqual,
  toBigInt,
  toBuffer,
  toBytes,
  toChunk,
  toOutput,
};
