// Secret keys, and the arguments that may be text, bytes or a key.
'use strict';

const { Buffer } = require('buffer');
const { codedError, illegalConstructor, invalidArgType } = require('internal/base/errors');
const { validateOneOf, validateString } = require('internal/base/validators');
const { isAnyArrayBuffer, isKeyObject } = require('util/types');

const BYTE_TYPES = ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'];

/** @param {unknown} value */
const holdsBytes = (value) => ArrayBuffer.isView(value) || isAnyArrayBuffer(value);

/** @param {any} value @param {string} name @param {string} [encoding] @returns {any} */
function toBytes(value, name, encoding) {
  if (typeof value === 'string') return Buffer.from(value, encoding === 'buffer' ? 'utf8' : encoding);
  if (!holdsBytes(value)) throw invalidArgType(name, ['string', ...BYTE_TYPES], value);
  return value;
}

/** @param {any} key @param {string} name @param {string} [encoding] */
function keyBytes(key, name, encoding) {
  if (isKeyObject(key)) return key.$keyObject;
  if (typeof key === 'string' || holdsBytes(key)) return toBytes(key, name, encoding);
  throw invalidArgType(name, ['string', ...BYTE_TYPES, 'KeyObject', 'CryptoKey'], key);
}

/** The same memory. @param {any} source @returns {Uint8Array} */
const asUint8Array = (source) =>
  ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source);

/** The size of a digest that HMAC can use. @param {string} digest @param {string} name */
function keyedDigestSize(digest, name) {
  validateString(digest, name);
  const size = $digestSize(digest);
  if (size <= 0) throw codedError(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${digest}`);
  return size;
}

/** @param {any} left @param {any} right */
function timingSafeEqual(left, right) {
  if (!holdsBytes(left)) throw invalidArgType('buf1', BYTE_TYPES, left);
  if (!holdsBytes(right)) throw invalidArgType('buf2', BYTE_TYPES, right);
  if (asUint8Array(left).length !== asUint8Array(right).length) {
    throw codedError(RangeError, 'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH', 'Input buffers must have the same byte length');
  }
  return $equalInConstantTime(left, right);
}

/** @param {any} key @returns {Uint8Array} */
const secretOf = (key) => key.$keyObject;

class KeyObject {
  constructor() {
    throw illegalConstructor();
  }

  get type() {
    return 'secret';
  }

  get symmetricKeySize() {
    return secretOf(this).length;
  }

  /** @param {{format?: string}} [options] */
  export(options) {
    validateOneOf(options?.format, 'options.format', [undefined, 'buffer', 'jwk']);
    const bytes = Buffer.from(secretOf(this));
    return options?.format === 'jwk' ? { kty: 'oct', k: bytes.toString('base64url') } : bytes;
  }

  /** @param {unknown} other */
  equals(other) {
    if (!isKeyObject(other)) throw invalidArgType('otherKeyObject', 'KeyObject', other);
    return secretOf(this).length === secretOf(other).length && timingSafeEqual(secretOf(this), secretOf(other));
  }

  get [Symbol.toStringTag]() {
    return 'KeyObject';
  }
}

/** @param {unknown} key @param {string} [encoding] */
function createSecretKey(key, encoding) {
  const object = Object.create(KeyObject.prototype);
  object.$keyObject = asUint8Array(toBytes(key, 'key', encoding)).slice();
  return object;
}

module.exports = {
  BYTE_TYPES,
  KeyObject,
  asUint8Array,
  createSecretKey,
  holdsBytes,
  keyBytes,
  keyedDigestSize,
  timingSafeEqual,
  toBytes,
};
