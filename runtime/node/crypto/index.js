// node:crypto.
'use strict';

const { defineHidden } = require('internal/base/define');
const { codedError, invalidArgType } = require('internal/base/errors');
const { validateString } = require('internal/base/validators');
const { timingSafeEqual } = require('internal/crypto/bytes');
const { Cipheriv, Decipheriv, getCipherInfo, getCiphers } = require('internal/crypto/cipher');
const { DiffieHellman, DiffieHellmanGroup, diffieHellman } = require('internal/crypto/diffie-hellman');
const { Hash, Hmac, getHashes, hash } = require('internal/crypto/digest/hash');
const { Mac, getMacs } = require('internal/crypto/digest/mac');
const { ECDH } = require('internal/crypto/ecdh');
const { KeyObject, createPrivateKey, createPublicKey, createSecretKey } = require('internal/crypto/keys/key-object');
const { openssl } = require('internal/crypto/openssl');
const random = require('internal/crypto/random');
const { Sign, Verify, sign, verify } = require('internal/crypto/signatures');
const { crypto: webcrypto } = require('internal/crypto/web/interfaces');
const { X509Certificate, parsePKCS12 } = require('internal/crypto/x509/certificate');
const { Certificate } = require('internal/crypto/x509/spkac');
const deprecate = require('internal/util/deprecate');

/** As Node does when its OpenSSL is older than 3.2. */
function refuseArgon2() {
  throw codedError(Error, 'ERR_CRYPTO_ARGON2_NOT_SUPPORTED', 'Argon2 algorithm not supported');
}

/** @type {Record<string, (...args: any[]) => unknown>} */
const functions = {
  argon2: refuseArgon2,
  argon2Sync: refuseArgon2,
  createCipheriv: function (cipher, key, iv, options) {
    return Cipheriv(cipher, key, iv, options);
  },
  createDecipheriv: function (cipher, key, iv, options) {
    return Decipheriv(cipher, key, iv, options);
  },
  createDiffieHellman: function (size, encoding, generator, generatorEncoding) {
    return DiffieHellman(size, encoding, generator, generatorEncoding);
  },
  createDiffieHellmanGroup: function (name) {
    return DiffieHellmanGroup(name);
  },
  createECDH: function (curve) {
    return ECDH(curve);
  },
  createHash: function (algorithm, options) {
    return Hash(algorithm, options);
  },
  createHmac: function (algorithm, key, options) {
    return Hmac(algorithm, key, options);
  },
  createMac: function (algorithm, key, options) {
    return new Mac(algorithm, key, options);
  },
  createSign: function (algorithm, options) {
    return Sign(algorithm, options);
  },
  createVerify: function (algorithm, options) {
    return Verify(algorithm, options);
  },
  getCurves: () => openssl().curveNames().sort(),
  getDiffieHellman: function (name) {
    return DiffieHellmanGroup(name);
  },
  getFips: () => 0,
  getRandomValues: (array) => webcrypto.getRandomValues(array),
  secureHeapUsed: () => ({ total: 0, used: 0, utilization: NaN, min: 2 }),

  setEngine(id, flags) {
    validateString(id, 'id');
    if (flags && typeof flags !== 'number') throw invalidArgType('flags', 'number', flags);
    throw codedError(Error, 'ERR_CRYPTO_ENGINE_UNKNOWN', `Engine "${id}" was not found`);
  },

  setFips(isWanted) {
    if (isWanted) throw codedError(Error, 'ERR_CRYPTO_FIPS_UNAVAILABLE', 'Cannot set FIPS mode in a non-FIPS build.');
  },
};

module.exports = {
  ...functions,
  ...random,
  ...require('internal/crypto/derive').functions,
  ...require('internal/crypto/keys/generate').functions,
  ...require('internal/crypto/primes'),
  ...require('internal/crypto/rsa'),
  Certificate,
  Cipheriv,
  Decipheriv,
  DiffieHellman,
  DiffieHellmanGroup,
  ECDH,
  Hash: deprecate(Hash, 'crypto.Hash constructor is deprecated.', 'DEP0179'),
  Hmac: deprecate(Hmac, 'crypto.Hmac constructor is deprecated.', 'DEP0181'),
  KeyObject,
  Sign,
  Verify,
  X509Certificate,
  constants: require('internal/crypto/constants'),
  createPrivateKey,
  createPublicKey,
  createSecretKey,
  diffieHellman,
  getCipherInfo,
  getCiphers,
  getHashes,
  getMacs,
  hash,
  parsePKCS12,
  sign,
  subtle: webcrypto.subtle,
  timingSafeEqual,
  verify,
  webcrypto,
};

for (const alias of ['prng', 'pseudoRandomBytes', 'rng']) defineHidden(module.exports, alias, random.randomBytes);
Object.defineProperty(module.exports, 'fips', { get: functions.getFips, set: functions.setFips });
