// node:crypto: hashes, HMAC, key derivation and randomness. Ciphers and public keys are missing.
'use strict';

const { Hash, Hmac, getHashes, hash } = require('internal/crypto/digest/hash');
const { KeyObject, createSecretKey } = require('internal/crypto/keys');
const { timingSafeEqual } = require('internal/crypto/bytes');
const random = require('internal/crypto/random');
const { defineHidden } = require('internal/base/define');
const { missingFunctions } = require('internal/base/unsupported');
const { crypto: webcrypto } = require('internal/crypto/webcrypto');

const MISSING = `argon2 argon2Sync checkPrime checkPrimeSync createCipheriv createDecipheriv createDiffieHellman
  createDiffieHellmanGroup createECDH createMac createPrivateKey createPublicKey createSign createVerify decapsulate
  diffieHellman encapsulate generateKey generateKeyPair generateKeyPairSync generateKeySync generatePrime
  generatePrimeSync getCipherInfo getDiffieHellman getMacs parsePKCS12 privateDecrypt privateEncrypt publicDecrypt
  publicEncrypt secureHeapUsed setEngine setFips sign verify Certificate Cipheriv Decipheriv DiffieHellman
  DiffieHellmanGroup ECDH Sign Verify X509Certificate`;

module.exports = {
  ...missingFunctions('crypto', MISSING),
  ...require('internal/crypto/derive').functions,
  ...random,
  Hash,
  Hmac,
  KeyObject,
  constants: {},
  /** @param {string} algorithm @param {object} [options] */
  createHash: (algorithm, options) => Hash(algorithm, options),
  /** @param {string} algorithm @param {unknown} key @param {object} [options] */
  createHmac: (algorithm, key, options) => Hmac(algorithm, key, options),
  createSecretKey,
  /** @returns {string[]} */
  getCiphers: () => [],
  /** @returns {string[]} */
  getCurves: () => [],
  getFips: () => 0,
  getHashes,
  /** @param {unknown} array */
  getRandomValues: (array) => webcrypto.getRandomValues(array),
  hash,
  subtle: webcrypto.subtle,
  timingSafeEqual,
  webcrypto,
};

for (const alias of ['prng', 'pseudoRandomBytes', 'rng']) defineHidden(module.exports, alias, random.randomBytes);
