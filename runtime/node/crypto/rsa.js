// Encryption and key encapsulation by RSA.
'use strict';

const { codedError, invalidArgValue } = require('internal/base/errors');
const { validateFunction, validateString } = require('internal/base/validators');
const { toBuffer, toBytes } = require('internal/crypto/bytes');
const { findDigest } = require('internal/crypto/digest/digesters');
const { readKey } = require('internal/crypto/keys/formats');
const { openssl, runEitherWay } = require('internal/crypto/openssl');

/** @typedef {import('internal/crypto/openssl').Callback} Callback */

const PKCS1_PADDING = 1;
const OAEP_PADDING = 4;
const ENCAPSULATION = { operation: 'RSASVE' };

/** @param {string | undefined} name @param {string} option */
function oaepDigest(name, option) {
  if (name === undefined) return undefined;
  validateString(name, `key.${option}`);
  const digest = findDigest(name);
  if (digest === undefined) throw codedError(Error, 'ERR_OSSL_EVP_INVALID_DIGEST', 'Invalid digest used');
  return digest.name;
}

/** @param {'encrypt' | 'decrypt' | 'signDigest' | 'recover'} operation @param {any} options @param {unknown} data */
function transform(operation, options, data) {
  if (!options) readKey(options, false);
  const { encoding, oaepLabel } = options;
  const padding = options.padding || (operation.endsWith('crypt') ? OAEP_PADDING : PKCS1_PADDING);
  const oaep = {
    digest: oaepDigest(options.oaepHash, 'oaepHash'),
    'mgf1-digest': oaepDigest(options.mgf1Hash, 'mgf1Hash'),
    'oaep-label': oaepLabel === undefined ? undefined : toBytes(oaepLabel, 'key.oaepLabel', encoding),
  };
  const bytes = toBytes(data, 'buffer', encoding);
  const key = readKey(options, operation === 'decrypt' || operation === 'signDigest');
  // OpenSSL 3.0 shows whether such padding was right, which lets others decrypt (the Marvin attack).
  if (operation === 'decrypt' && padding === PKCS1_PADDING) {
    throw invalidArgValue('options.padding', padding, 'cannot be RSA_PKCS1_PADDING for private decryption');
  }
  return toBuffer(openssl()[operation](key, { 'pad-mode': padding, ...(padding === OAEP_PADDING && oaep) }, bytes));
}

/**
 * Whatever goes wrong in these has one error.
 * @template T
 * @param {import('internal/crypto/openssl').Job<T>} job
 * @param {Callback | undefined} callback
 * @param {string} name
 * @param {(result: T) => unknown} convert
 */
function runKem(job, callback, name, convert) {
  if (callback !== undefined) validateFunction(callback, 'callback');
  const failure = () => codedError(Error, 'ERR_CRYPTO_OPERATION_FAILED', `${name} failed`);
  /** @type {Callback | undefined} */
  const finish = callback && ((error, result) => (error ? callback(failure()) : callback(null, result)));
  try {
    return runEitherWay(job, finish, 'DERIVEBITSREQUEST', convert);
  } catch {
    throw failure();
  }
}

/** @type {Record<string, (key: unknown, second?: any, third?: Callback) => unknown>} */
module.exports = {
  publicEncrypt: (key, data) => transform('encrypt', key, data),
  privateDecrypt: (key, data) => transform('decrypt', key, data),
  privateEncrypt: (key, data) => transform('signDigest', key, data),
  publicDecrypt: (key, data) => transform('recover', key, data),

  encapsulate(key, callback) {
    const native = readKey(key, false);
    /** @param {object} [request] */
    const job = (request) => openssl().encapsulate(native, ENCAPSULATION, undefined, request);
    return runKem(job, callback, 'Encapsulation', (made) => ({
      sharedKey: toBuffer(made[0]),
      ciphertext: toBuffer(made[1]),
    }));
  },

  decapsulate(key, ciphertext, callback) {
    const [native, bytes] = [readKey(key, true), toBytes(ciphertext, 'ciphertext')];
    return runKem(
      (request) => openssl().decapsulate(native, ENCAPSULATION, bytes, request),
      callback,
      'Decapsulation',
      toBuffer,
    );
  },
};
