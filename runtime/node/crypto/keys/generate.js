// New keys and key pairs.
'use strict';

const { codedError, incompatibleOptions, invalidArgValue } = require('internal/base/errors');
const {
  validateBuffer,
  validateFunction,
  validateInt32,
  validateObject,
  validateOneOf,
  validateString,
  validateUint32,
} = require('internal/base/validators');
const { fromInteger } = require('internal/crypto/bytes');
const { knownPrime } = require('internal/crypto/diffie-hellman');
const { findDigest } = require('internal/crypto/digest/digesters');
const { keyWriter } = require('internal/crypto/keys/formats');
const { requireCurve } = require('internal/crypto/keys/key-data');
const { keyObjectOf } = require('internal/crypto/keys/key-object');
const { isOctetCurve } = require('internal/crypto/keys/raw');
const { openssl, runOnPool } = require('internal/crypto/openssl');
const { randomFill } = require('internal/crypto/random');

/** @typedef {import('internal/crypto/openssl').Callback} Callback */
/** @typedef {Record<string, any>} Options */
/** @typedef {[parameters: OpenSslParameters, domain?: 'generated' | 'given']} Recipe */

/** @param {unknown} value */
const isGiven = (value) => value !== undefined && value !== null;

/** @param {Options} options @returns {OpenSslParameters} */
function rsaParameters({ modulusLength, publicExponent }) {
  validateUint32(modulusLength, 'options.modulusLength');
  validateUint32(publicExponent ?? 0, 'options.publicExponent');
  return { bits: modulusLength, e: [fromInteger(publicExponent ?? 0x10001)] };
}

/** @param {string | undefined} name @param {string} option @param {string} role */
function optionalDigest(name, option, role) {
  if (name === undefined) return undefined;
  validateString(name, `options.${option}`);
  const digest = findDigest(name);
  if (digest === undefined) throw codedError(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', `Invalid ${role}: ${name}`);
  return digest;
}

/** @type {Record<string, (options: Options) => Recipe>} */
const RECIPES = {
  rsa: (options) => [rsaParameters(options)],

  'rsa-pss'(options) {
    const parameters = rsaParameters(options);
    const { saltLength } = options;
    if (saltLength !== undefined) validateInt32(saltLength, 'options.saltLength', 0);
    const digest = optionalDigest(options.hashAlgorithm, 'hashAlgorithm', 'digest');
    const maskDigest = optionalDigest(options.mgf1HashAlgorithm, 'mgf1HashAlgorithm', 'MGF1 digest') ?? digest;
    return [
      { ...parameters, digest: digest?.name, 'mgf1-digest': maskDigest?.name, saltlen: saltLength ?? digest?.size },
    ];
  },

  dsa({ divisorLength, modulusLength }) {
    validateUint32(modulusLength, 'options.modulusLength');
    validateInt32(divisorLength ?? 0, 'options.divisorLength', 0);
    return [{ pbits: modulusLength, qbits: divisorLength ?? undefined }, 'generated'];
  },

  ec({ namedCurve, paramEncoding }) {
    validateString(namedCurve, 'options.namedCurve');
    if (isGiven(paramEncoding) && paramEncoding !== 'named' && paramEncoding !== 'explicit') {
      throw invalidArgValue('options.paramEncoding', paramEncoding);
    }
    return [{ group: requireCurve(namedCurve).name, encoding: paramEncoding === 'explicit' ? 'explicit' : undefined }];
  },

  dh(options) {
    const { generator, group, prime, primeLength } = options;
    const [first, second] = ['group', 'prime', 'primeLength'].filter((name) => isGiven(options[name]));
    if (second !== undefined) throw incompatibleOptions(first, second);
    if (first === undefined) {
      const message = 'At least one of the group, prime, or primeLength options is required';
      throw codedError(TypeError, 'ERR_MISSING_OPTION', message);
    }
    if (first === 'group' && isGiven(generator)) throw incompatibleOptions(first, 'generator');
    if (first === 'group') validateString(group, 'options.group');
    else if (first === 'prime') validateBuffer(prime, 'options.prime');
    else validateInt32(primeLength, 'options.primeLength', 0);
    validateInt32(generator ?? 2, 'options.generator', 0);
    if (first === 'primeLength') return [{ pbits: primeLength, 'safeprime-generator': generator ?? 2 }, 'generated'];
    return [{ p: [prime ?? knownPrime(group)], g: [fromInteger(generator ?? 2)] }, 'given'];
  },
};

/**
 * @param {string} type
 * @param {Options | undefined} options
 * @returns {import('internal/crypto/openssl').Job<NativeKey>}
 */
function keyPairJob(type, options) {
  const hasRecipe = Object.hasOwn(RECIPES, type);
  if (!hasRecipe && !isOctetCurve(type)) throw invalidArgValue('type', type, 'must be a supported key type');
  if (hasRecipe || options !== undefined) validateObject(options, 'options');
  const [parameters, domain] = hasRecipe ? RECIPES[type](options ?? {}) : [{}];
  return (request) => openssl().generateKey(type, parameters, domain, request);
}

/** Gives the function that makes the result of a new key. @param {string} algorithm @param {Options} [options] */
function pairWriter(algorithm, options) {
  validateString(algorithm, 'type');
  const [writePublic, writePrivate] = /** @type {const} */ (['public', 'private']).map((type) => {
    const name = `options.${type}KeyEncoding`;
    const encoding = options?.[`${type}KeyEncoding`];
    if (!isGiven(encoding)) return (/** @type {NativeKey} */ native) => keyObjectOf({ type, native });
    if (typeof encoding !== 'object') throw invalidArgValue(name, encoding);
    return keyWriter(encoding, name, type, algorithm);
  });
  return (/** @type {NativeKey} */ native) => ({ publicKey: writePublic(native), privateKey: writePrivate(native) });
}

/** @param {string} type @param {Options} [options] */
const generateKeyPairSync = (type, options) => pairWriter(type, options)(keyPairJob(type, options)());

/** @param {string} type @param {any} options @param {Function} callback @returns {void} */
function generateKeyPair(type, options, callback) {
  if (typeof options === 'function') return generateKeyPair(type, undefined, options);
  validateFunction(callback, 'callback');
  const write = pairWriter(type, options);
  /** @type {Callback} */
  const finish = (error, pair) => (error ? callback(error) : callback(null, pair.publicKey, pair.privateKey));
  return runOnPool(keyPairJob(type, options), finish, 'KEYPAIRGENREQUEST', write);
}
Object.defineProperty(generateKeyPair, Symbol.for('nodejs.util.promisify.custom'), {
  /** @param {string} type @param {Options} [options] */
  value: (type, options) =>
    new Promise((resolve, reject) => {
      /** @param {unknown} error @param {unknown} publicKey @param {unknown} privateKey */
      const settle = (error, publicKey, privateKey) => (error ? reject(error) : resolve({ publicKey, privateKey }));
      generateKeyPair(type, options, settle);
    }),
});

/** Room for the key. @param {string} type @param {Options} options */
function secretOfLength(type, options) {
  validateString(type, 'type');
  validateObject(options, 'options');
  if (type === 'hmac') validateInt32(options.length, 'options.length', 8);
  else if (type === 'aes') validateOneOf(options.length, 'options.length', [128, 192, 256]);
  else throw invalidArgValue('type', type, 'must be a supported key type');
  return new Uint8Array(options.length >> 3);
}

/** @param {string} type @param {Options} options */
const generateKeySync = (type, options) =>
  keyObjectOf({ type: 'secret', bytes: $fillRandom(secretOfLength(type, options)) });

/** @param {string} type @param {any} options @param {Callback} callback @returns {void} */
function generateKey(type, options, callback) {
  if (typeof options === 'function') return generateKey(type, undefined, options);
  validateFunction(callback, 'callback');
  const bytes = secretOfLength(type, options);
  return randomFill(bytes, 0, bytes.length, () => callback(null, keyObjectOf({ type: 'secret', bytes })));
}

module.exports = { functions: { generateKey, generateKeyPair, generateKeyPairSync, generateKeySync }, keyPairJob };
