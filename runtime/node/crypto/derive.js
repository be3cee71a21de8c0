// Deriving keys. Each `prepare` checks its arguments, and gives the job that does the work.
'use strict';

const { kMaxLength } = require('buffer');
const { codedError, incompatibleOptions, invalidArgType, outOfRange } = require('internal/base/errors');
const { validateInt32, validateInteger, validateString, validateUint32 } = require('internal/base/validators');
const { holdsBytes, toBuffer, toBytes } = require('internal/crypto/bytes');
const { requireDigest } = require('internal/crypto/digest/digesters');
const { secretBytes } = require('internal/crypto/keys/key-data');
const { openssl, runOnPool } = require('internal/crypto/openssl');
const { isKeyObject } = require('util/types');

/** @typedef {import('internal/crypto/openssl').Job<ArrayBuffer>} Job */

const MAX_HKDF_INFO = 1024;

/** @param {string} name @param {OpenSslParameters} parameters @param {number} length @returns {Job} */
const derivation = (name, parameters, length) => (request) => openssl().deriveKey(name, parameters, length, request);

/**
 * @param {unknown} password
 * @param {unknown} salt
 * @param {number} iterations
 * @param {number} length
 * @param {string} digest
 */
function preparePbkdf2(password, salt, iterations, length, digest) {
  validateString(digest, 'digest');
  const inputs = { pass: toBytes(password, 'password'), salt: toBytes(salt, 'salt') };
  validateInt32(iterations, 'iterations', 1);
  validateInt32(length, 'keylen', 0);
  return derivation('PBKDF2', { ...inputs, iter: iterations, digest: requireDigest(digest).name, pkcs5: 1 }, length);
}

/** @param {unknown} password @param {unknown} salt @param {number} length @param {Record<string, number>} [options] */
function prepareScrypt(password, salt, length, options) {
  const inputs = { pass: toBytes(password, 'password'), salt: toBytes(salt, 'salt') };
  validateInt32(length, 'keylen', 0);
  /** @param {string} short @param {string} long @param {number} fallback */
  const read = (short, long, fallback) => {
    const given = [short, long].filter((name) => options?.[name] !== undefined);
    if (given.length === 2) throw incompatibleOptions(short, long);
    const value = given.length === 0 ? 0 : options?.[given[0]];
    validateUint32(value, given[0]);
    return value || fallback;
  };
  const [n, r, p] = [read('N', 'cost', 16384), read('r', 'blockSize', 8), read('p', 'parallelization', 1)];
  const limit = options?.maxmem;
  if (limit !== undefined) validateInteger(limit, 'maxmem', 0);
  const memory = limit || 32 * 1024 * 1024;
  try {
    openssl().checkScrypt(n, r, p, memory);
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    throw codedError(
      RangeError,
      'ERR_CRYPTO_INVALID_SCRYPT_PARAMS',
      `Invalid scrypt params${message && `: ${message}`}`,
    );
  }
  return derivation('SCRYPT', { ...inputs, n, r, p, maxmem_bytes: memory }, length);
}

/** @param {string} name @param {unknown} material @param {unknown} salt @param {unknown} info @param {number} length */
function prepareHkdf(name, material, salt, info, length) {
  validateString(name, 'digest');
  if (typeof material !== 'string' && !holdsBytes(material) && !isKeyObject(material)) {
    const types = ['string', 'SecretKeyObject', 'ArrayBuffer', 'TypedArray', 'DataView', 'Buffer'];
    throw invalidArgType('ikm', types, material);
  }
  const inputs = { key: secretBytes(material), salt: toBytes(salt, 'salt'), info: toBytes(info, 'info') };
  validateInteger(length, 'length', 0, kMaxLength);
  const size = inputs.info.byteLength;
  if (size > MAX_HKDF_INFO) throw outOfRange('info', `must not contain more than ${MAX_HKDF_INFO} bytes`, size);
  const digest = requireDigest(name);
  if (length > 255 * digest.size) throw codedError(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
  return hkdfJob(digest, inputs, length);
}

/**
 * @param {import('internal/crypto/digest/digesters').Digest} digest
 * @param {{key: ByteSource, salt: ByteSource, info: ByteSource}} inputs
 * @param {number} length
 */
function hkdfJob({ name }, { key, salt, info }, length) {
  // OpenSSL 3.0 refuses an empty key in its own first step, which is one HMAC.
  const extracted = openssl().macOnce('HMAC', salt, { digest: name }, key);
  return derivation('HKDF', { digest: name, mode: 'EXPAND_ONLY', key: extracted, info }, length);
}

/** @type {Record<string, (...args: any[]) => unknown>} */
const functions = {
  pbkdf2(password, salt, iterations, length, digest, callback) {
    const job = preparePbkdf2(password, salt, iterations, length, typeof digest === 'function' ? undefined : digest);
    runOnPool(job, callback, 'PBKDF2REQUEST', toBuffer);
  },
  pbkdf2Sync: (password, salt, iterations, length, digest) =>
    toBuffer(preparePbkdf2(password, salt, iterations, length, digest)()),
  scrypt(password, salt, length, options, callback = undefined) {
    const job = prepareScrypt(password, salt, length, callback === undefined ? undefined : options);
    runOnPool(job, callback === undefined ? options : callback, 'SCRYPTREQUEST', toBuffer);
  },
  scryptSync: (password, salt, length, options = undefined) =>
    toBuffer(prepareScrypt(password, salt, length, options)()),
  hkdf: (digest, material, salt, info, length, callback) =>
    runOnPool(prepareHkdf(digest, material, salt, info, length), callback, 'DERIVEBITSREQUEST'),
  hkdfSync: (digest, material, salt, info, length) => prepareHkdf(digest, material, salt, info, length)(),
};

module.exports = { functions, hkdfJob, preparePbkdf2 };
