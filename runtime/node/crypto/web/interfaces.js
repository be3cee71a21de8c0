// The classes of the Web Crypto API. Its algorithms are loaded when one is first used.
'use strict';

const { customInspect, defineHidden, defineInterface } = require('internal/base/define');
const { illegalConstructor, invalidThis, missingArgs } = require('internal/base/errors');
const { typedArrayName } = require('internal/base/slots');
const { packKey, unpackKey } = require('internal/crypto/keys/key-data');

/**
 * @typedef {object} KeyState
 * @property {import('internal/crypto/keys/key-data').KeyData} data
 * @property {Record<string, any>} algorithm
 * @property {boolean} extractable
 * @property {string[]} usages
 */

const MAX_RANDOM_BYTES = 65536;
/** With the number of arguments that each needs. */
const METHODS = {
  encrypt: 3,
  decrypt: 3,
  sign: 3,
  verify: 4,
  digest: 2,
  generateKey: 3,
  deriveKey: 5,
  deriveBits: 2,
  importKey: 5,
  exportKey: 2,
  wrapKey: 4,
  unwrapKey: 7,
  getPublicKey: 2,
  encapsulateBits: 2,
  encapsulateKey: 5,
  decapsulateBits: 3,
  decapsulateKey: 6,
};

/** @param {any} key @returns {KeyState} */
function stateOf(key) {
  if (key?.$cryptoKey === undefined) throw invalidThis('CryptoKey');
  return key.$cryptoKey;
}

/** Programs get a copy, so that they cannot change what a key may do. @param {Record<string, any>} algorithm */
function copyAlgorithm(algorithm) {
  const copy = { ...algorithm };
  if (copy.hash) copy.hash = { ...copy.hash };
  if (copy.publicExponent) copy.publicExponent = new Uint8Array(copy.publicExponent);
  return copy;
}

class CryptoKey {
  constructor() {
    throw illegalConstructor();
  }

  get type() {
    return stateOf(this).data.type;
  }

  get extractable() {
    return stateOf(this).extractable;
  }

  get algorithm() {
    const { algorithm } = stateOf(this);
    const self = /** @type {any} */ (this);
    return (self.$shownAlgorithm ??= copyAlgorithm(algorithm));
  }

  get usages() {
    const { usages } = stateOf(this);
    const self = /** @type {any} */ (this);
    return (self.$shownUsages ??= [...usages]);
  }

  /** @param {number} depth @param {object} options @param {Function} inspect */
  [customInspect](depth, options, inspect) {
    if (depth < 0) return this;
    const { algorithm, data, extractable, usages } = stateOf(this);
    const shown = { type: data.type, extractable, algorithm: copyAlgorithm(algorithm), usages: [...usages] };
    return `CryptoKey ${inspect(shown, { ...options, depth })}`;
  }
}
defineInterface(CryptoKey);

/** @param {KeyState} state @returns {CryptoKey} */
function cryptoKeyOf(state) {
  const key = Object.create(CryptoKey.prototype);
  key.$cryptoKey = state;
  key.$clone = () => ['internal/crypto/web/interfaces', 'revive', { ...state, data: packKey(state.data) }];
  return key;
}

/** @param {Omit<KeyState, 'data'> & {data: ReturnType<typeof packKey>}} packed */
const revive = (packed) => cryptoKeyOf({ ...packed, data: unpackKey(packed.data) });

/** For deep equality. @param {any} left @param {any} right */
function areEqual(left, right) {
  /** @param {KeyState} state */
  const contents = (state) => ({ ...state, data: packKey(state.data) });
  return (
    right.$cryptoKey !== undefined &&
    require('util').isDeepStrictEqual(contents(left.$cryptoKey), contents(right.$cryptoKey))
  );
}

class SubtleCrypto {
  constructor() {
    throw illegalConstructor();
  }

  /** @param {unknown[]} args An operation, an algorithm, and perhaps a length or another algorithm. */
  static supports(...args) {
    if (this !== SubtleCrypto) throw invalidThis('SubtleCrypto constructor');
    return require('internal/crypto/web/supports').supports(args);
  }
}
const subtle = Object.create(SubtleCrypto.prototype);
Object.defineProperty(SubtleCrypto.supports, 'length', { value: 2 });
Object.defineProperty(SubtleCrypto, 'supports', { enumerable: true });

for (const [name, length] of Object.entries(METHODS)) {
  const { [name]: method } = {
    /** @param {unknown[]} args */
    async [name](...args) {
      if (this !== subtle) throw invalidThis('SubtleCrypto');
      return require('internal/crypto/web/operations').perform(name, length, args);
    },
  };
  defineHidden(SubtleCrypto.prototype, name, Object.defineProperty(method, 'length', { value: length }));
}
defineInterface(SubtleCrypto);

/** @param {unknown} receiver */
function checkReceiver(receiver) {
  if (receiver !== crypto) throw invalidThis('Crypto');
}

class Crypto {
  constructor() {
    throw illegalConstructor();
  }

  get subtle() {
    checkReceiver(this);
    return subtle;
  }

  /** @param {Uint8Array} array */
  getRandomValues(array) {
    checkReceiver(this);
    if (arguments.length === 0) throw missingArgs('typedArray');
    if ((typedArrayName(array) ?? 'Float').startsWith('Float')) {
      throw new DOMException('The data argument must be an integer-type TypedArray', 'TypeMismatchError');
    }
    if (array.byteLength > MAX_RANDOM_BYTES) {
      const { QuotaExceededError } = require('internal/web/quota-exceeded-error');
      throw new QuotaExceededError('The requested length exceeds 65,536 bytes');
    }
    return $fillRandom(array);
  }

  randomUUID() {
    checkReceiver(this);
    return $randomUuid();
  }
}
defineInterface(Crypto);
const crypto = Object.create(Crypto.prototype);

module.exports = { Crypto, CryptoKey, SubtleCrypto, areEqual, crypto, cryptoKeyOf, revive };
