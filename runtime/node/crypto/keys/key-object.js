// KeyObject, and the functions that make one of given material.
'use strict';

const { invalidArgType, invalidArgValue, invalidThis } = require('internal/base/errors');
const { validateObject, validateOneOf } = require('internal/base/validators');
const { BYTE_TYPES, copyOf, holdsBytes, toBytes } = require('internal/crypto/bytes');
const { keyWriter, readKey } = require('internal/crypto/keys/formats');
const { writeJwk } = require('internal/crypto/keys/jwk');
const {
  algorithmOf,
  detailsOf,
  packKey,
  secretKey,
  unpackKey,
  wrongKeyType,
} = require('internal/crypto/keys/key-data');
const { openssl } = require('internal/crypto/openssl');
const { isCryptoKey, isKeyObject } = require('util/types');

/** @typedef {import('internal/crypto/keys/key-data').KeyData} KeyData */

/** @param {any} key @returns {import('internal/crypto/keys/key-data').AsymmetricKey & {bytes: Uint8Array}} */
function dataOf(key) {
  if (!isKeyObject(key)) throw invalidThis('KeyObject');
  return key.$keyObject;
}

class KeyObject {
  /** Programs have no handle to give it. @param {string} type @param {unknown} handle */
  constructor(type, handle) {
    if (!['secret', 'public', 'private'].includes(type)) throw invalidArgValue('type', type);
    throw invalidArgType('handle', 'object', handle);
  }

  /** @param {any} key */
  static from(key) {
    if (!isCryptoKey(key)) throw invalidArgType('key', 'CryptoKey', key);
    return keyObjectOf(key.$cryptoKey.data);
  }

  get type() {
    return dataOf(this).type;
  }

  /** @param {unknown} algorithm @param {unknown} extractable @param {unknown} usages */
  toCryptoKey(algorithm, extractable, usages) {
    return require('internal/crypto/web/operations').adoptKey(dataOf(this), algorithm, extractable, usages);
  }

  /** @param {unknown} other */
  equals(other) {
    if (!isKeyObject(other)) throw invalidArgType('otherKeyObject', 'KeyObject', other);
    const [left, right] = [dataOf(this), dataOf(other)];
    if (left.type !== right.type) return false;
    if (left.bytes === undefined) return openssl().keysEqual(left.native, right.native);
    return left.bytes.length === right.bytes.length && $equalInConstantTime(left.bytes, right.bytes);
  }
}
Object.defineProperty(KeyObject.prototype, Symbol.toStringTag, { value: 'KeyObject', configurable: true });

class SecretKeyObject extends KeyObject {
  get symmetricKeySize() {
    return dataOf(this).bytes.length;
  }

  /** @param {{format?: string}} [options] */
  export(options) {
    if (options !== undefined) validateObject(options, 'options');
    validateOneOf(options?.format, 'options.format', [undefined, 'buffer', 'jwk']);
    return options?.format === 'jwk' ? writeJwk(dataOf(this)) : copyOf(dataOf(this).bytes);
  }
}

class AsymmetricKeyObject extends KeyObject {
  get asymmetricKeyType() {
    return algorithmOf(dataOf(this).native);
  }

  get asymmetricKeyDetails() {
    const self = /** @type {any} */ (this);
    return (self.$keyDetails ??= detailsOf(dataOf(this).native));
  }

  /** @param {object} options */
  export(options) {
    const { native, type } = dataOf(this);
    validateObject(options, 'options');
    return keyWriter(options, 'options', type, algorithmOf(native))(native);
  }
}
class PublicKeyObject extends AsymmetricKeyObject {}
class PrivateKeyObject extends AsymmetricKeyObject {}

const CLASSES = { secret: SecretKeyObject, public: PublicKeyObject, private: PrivateKeyObject };

/** @param {KeyData} data @returns {KeyObject} */
function keyObjectOf(data) {
  const key = Object.create(CLASSES[data.type].prototype);
  key.$keyObject = data;
  key.$clone = () => ['internal/crypto/keys/key-object', 'revive', packKey(data)];
  return key;
}

/** @param {ReturnType<typeof packKey>} packed */
const revive = (packed) => keyObjectOf(unpackKey(packed));

/** @param {unknown} key @param {string} [encoding] */
function createSecretKey(key, encoding) {
  if (typeof key !== 'string' && !holdsBytes(key)) throw invalidArgType('key', BYTE_TYPES, key);
  return keyObjectOf(secretKey(toBytes(key, 'key', encoding)));
}

/** @param {unknown} key */
function createPublicKey(key) {
  const native = readKey(key, false, 'key', (data) => {
    if (data.type !== 'private') throw wrongKeyType(data, 'private');
  });
  return keyObjectOf({ type: 'public', native });
}

/** @param {unknown} key */
function createPrivateKey(key) {
  const refuse = () => {
    throw invalidArgType('key', ['string', ...BYTE_TYPES], key);
  };
  if (typeof key !== 'string' && !$isObject(key)) refuse();
  return keyObjectOf({ type: 'private', native: readKey(key, true, 'key', refuse) });
}

module.exports = { KeyObject, createPrivateKey, createPublicKey, createSecretKey, keyObjectOf, revive };
