// Secret keys, and the arguments that may be text, bytes or a key.
'use strict';

const { Buffer } = require('buffer');
const { illegalConstructor, invalidArgType } = require('internal/base/errors');
const { validateOneOf } = require('internal/base/validators');
const { BYTE_TYPES, asUint8Array, holdsBytes, timingSafeEqual, toBytes } = require('internal/crypto/bytes');
const { isKeyObject } = require('util/types');

/** @param {any} key @param {string} [encoding] */
function secretBytes(key, encoding) {
  if (isKeyObject(key)) return key.$keyObject;
  if (typeof key === 'string' || holdsBytes(key)) return toBytes(key, 'key', encoding);
  throw invalidArgType('key', ['string', ...BYTE_TYPES, 'KeyObject', 'CryptoKey'], key);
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
  object.$clone = () => ['internal/crypto/keys', 'createSecretKey', object.$keyObject];
  return object;
}

module.exports = { KeyObject, createSecretKey, secretBytes };
