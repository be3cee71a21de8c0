// The `crypto` global: randomness and digests.
'use strict';

const { BYTE_TYPES, holdsBytes } = require('internal/crypto/bytes');
const { digestOnce, requireDigest } = require('internal/crypto/digest/digesters');
const { randomUUID } = require('internal/crypto/random');
const { defineInterface, defineMembers } = require('internal/base/define');
const { illegalConstructor, invalidArgType } = require('internal/base/errors');
const { missingFunctions } = require('internal/base/unsupported');
const { isTypedArray } = require('util/types');

const DIGESTS = ['SHA-1', 'SHA-256', 'SHA-384', 'SHA-512', 'SHA3-256', 'SHA3-384', 'SHA3-512'];
const MAX_RANDOM_BYTES = 65536;

class SubtleCrypto {
  constructor() {
    throw illegalConstructor();
  }

  /** @param {any} algorithm @param {any} data */
  async digest(algorithm, data) {
    if (!holdsBytes(data)) throw invalidArgType('data', BYTE_TYPES, data);
    const name = `${algorithm?.name ?? algorithm}`.toUpperCase();
    if (!DIGESTS.includes(name)) throw new DOMException('Unrecognized algorithm name', 'NotSupportedError');
    return digestOnce(requireDigest(name), data, requireDigest(name).size);
  }
}
defineMembers(
  SubtleCrypto.prototype,
  missingFunctions(
    'crypto.subtle',
    'decrypt deriveBits deriveKey encrypt exportKey generateKey importKey sign unwrapKey verify wrapKey',
  ),
);
defineInterface(SubtleCrypto);
const subtle = Object.create(SubtleCrypto.prototype);

class Crypto {
  constructor() {
    throw illegalConstructor();
  }

  get subtle() {
    return subtle;
  }

  /** @param {any} array */
  getRandomValues(array) {
    if (!isTypedArray(array) || array[Symbol.toStringTag].startsWith('Float')) {
      throw new DOMException('The data argument must be an integer-type TypedArray', 'TypeMismatchError');
    }
    if (array.byteLength > MAX_RANDOM_BYTES) {
      throw new DOMException('The requested length exceeds 65,536 bytes', 'QuotaExceededError');
    }
    return $fillRandom(array);
  }

  randomUUID() {
    return randomUUID();
  }
}
defineInterface(Crypto);

module.exports = { Crypto, SubtleCrypto, crypto: Object.create(Crypto.prototype) };
