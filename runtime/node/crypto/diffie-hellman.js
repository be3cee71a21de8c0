// Agreeing on a secret: the classes for finite fields, and the function for keys of any kind.
'use strict';

const { Buffer } = require('buffer');
const { codedError, invalidArgType, invalidArgValue } = require('internal/base/errors');
const { validateFunction, validateInt32, validateObject, validateString } = require('internal/base/validators');
const { BYTE_TYPES, fromInteger, holdsBytes, toBigInt, toBuffer, toBytes, toOutput } = require('internal/crypto/bytes');
const { readKey } = require('internal/crypto/keys/formats');
const { algorithmOf } = require('internal/crypto/keys/key-data');
const { openssl, runEitherWay } = require('internal/crypto/openssl');

/** @typedef {{prime: Uint8Array, generator: Uint8Array, privateKey?: Uint8Array, publicKey?: Uint8Array}} Party */

/** The bits of each prime. @type {Record<string, number>} */
const GROUPS = {
  modp1: 768,
  modp2: 1024,
  modp5: 1536,
  modp14: 2048,
  modp15: 3072,
  modp16: 4096,
  modp17: 6144,
  modp18: 8192,
};

/** @param {string} name */
function knownPrime(name) {
  if (Object.hasOwn(GROUPS, name.toLowerCase())) return openssl().knownPrime(GROUPS[name.toLowerCase()]);
  throw codedError(Error, 'ERR_CRYPTO_UNKNOWN_DH_GROUP', 'Unknown DH group');
}

/** A copy with no leading zeros. @param {ByteSource} bytes */
const numberOf = (bytes) => fromInteger(toBigInt(bytes));

/** @param {any} self @param {ByteSource} prime @param {ByteSource} generator @param {number} verifyError */
function start(self, prime, generator, verifyError) {
  self.$party = { prime: numberOf(prime), generator: numberOf(generator) };
  return Object.defineProperty(self, 'verifyError', { value: verifyError, enumerable: true });
}

/**
 * @this {unknown}
 * @param {unknown} sizeOrKey
 * @param {any} [keyEncoding]
 * @param {any} [generator]
 * @param {string} [generatorEncoding]
 * @returns {object}
 */
function DiffieHellman(sizeOrKey, keyEncoding, generator, generatorEncoding) {
  if (typeof sizeOrKey === 'number') validateInt32(sizeOrKey, 'sizeOrKey');
  else if (typeof sizeOrKey !== 'string' && !holdsBytes(sizeOrKey)) {
    throw invalidArgType('sizeOrKey', ['number', 'string', ...BYTE_TYPES], sizeOrKey);
  }
  if (keyEncoding && keyEncoding !== 'buffer' && !Buffer.isEncoding(keyEncoding)) {
    return DiffieHellman.call(this, sizeOrKey, undefined, keyEncoding, generator);
  }
  const given = generator || 2;
  if (typeof given === 'number') validateInt32(given, 'generator');
  else if (typeof given !== 'string' && !holdsBytes(given)) {
    throw invalidArgType('generator', ['number', 'string', ...BYTE_TYPES], given);
  }
  const base = typeof given === 'number' ? BigInt(given) : toBigInt(toBytes(given, 'generator', generatorEncoding));
  if (base <= 1n)
    throw codedError(Error, 'ERR_OSSL_DH_BAD_GENERATOR', 'error:02800072:Diffie-Hellman routines::bad generator');
  const prime =
    typeof sizeOrKey === 'number'
      ? openssl().generateGroup(sizeOrKey, Number(base))
      : toBytes(sizeOrKey, 'key', keyEncoding || undefined);
  const self = this instanceof DiffieHellman ? this : Object.create(DiffieHellman.prototype);
  return start(self, prime, fromInteger(base), openssl().checkGroup(prime, fromInteger(base)));
}

/** @this {unknown} @param {string} name */
function DiffieHellmanGroup(name) {
  validateString(name, 'Group name');
  const self = this instanceof DiffieHellmanGroup ? this : Object.create(DiffieHellmanGroup.prototype);
  return start(self, knownPrime(name), Uint8Array.of(2), 0);
}

/** @param {Uint8Array | undefined} key @param {string} kind @param {string} [encoding] */
function writeKey(key, kind, encoding) {
  if (key !== undefined) return toOutput(key, encoding);
  throw codedError(Error, 'ERR_CRYPTO_INVALID_STATE', `No ${kind} key - did you forget to generate one?`);
}

/** @type {ThisType<{$party: Party}> & Record<string, (first?: any, second?: string, third?: string) => unknown>} */
const { setPrivateKey, setPublicKey, ...groupMethods } = {
  generateKeys(encoding) {
    const party = this.$party;
    [party.privateKey, party.publicKey] = openssl()
      .generateInGroup(party.prime, party.generator, party.privateKey)
      .map(toBuffer);
    return writeKey(party.publicKey, 'public', encoding);
  },

  computeSecret(key, inputEncoding, outputEncoding) {
    const { generator, prime, privateKey } = this.$party;
    return toOutput(
      openssl().agreeInGroup(prime, generator, privateKey, toBytes(key, 'key', inputEncoding)),
      outputEncoding,
    );
  },

  getPrime(encoding) {
    return toOutput(this.$party.prime, encoding);
  },

  getGenerator(encoding) {
    return toOutput(this.$party.generator, encoding);
  },

  getPublicKey(encoding) {
    return writeKey(this.$party.publicKey, 'public', encoding);
  },

  getPrivateKey(encoding) {
    return writeKey(this.$party.privateKey, 'private', encoding);
  },

  setPublicKey(key, encoding) {
    this.$party.publicKey = numberOf(toBytes(key, 'key', encoding));
    return this;
  },

  setPrivateKey(key, encoding) {
    this.$party.privateKey = numberOf(toBytes(key, 'key', encoding));
    return this;
  },
};
Object.assign(DiffieHellmanGroup.prototype, groupMethods);
Object.assign(DiffieHellman.prototype, groupMethods, { setPublicKey, setPrivateKey });

/** @param {NativeKey} own @param {NativeKey} other @returns {import('internal/crypto/openssl').Job<ArrayBuffer>} */
const agreementJob = (own, other) => (request) =>
  openssl().agree(own, algorithmOf(own) === 'dh' ? { pad: 1 } : {}, undefined, request, other);

/**
 * @param {{privateKey: unknown, publicKey: unknown}} options
 * @param {import('internal/crypto/openssl').Callback} [callback]
 */
function diffieHellman(options, callback) {
  validateObject(options, 'options');
  if (callback !== undefined) validateFunction(callback, 'callback');
  const { privateKey, publicKey } = options;
  if (privateKey === undefined) throw invalidArgValue('options.privateKey', privateKey);
  if (publicKey === undefined) throw invalidArgValue('options.publicKey', publicKey);
  const [own, other] = [
    readKey(privateKey, true, 'options.privateKey'),
    readKey(publicKey, false, 'options.publicKey'),
  ];
  const [ownType = '', otherType] = [algorithmOf(own), algorithmOf(other)];
  if (ownType !== otherType || !['dh', 'ec', 'x25519', 'x448'].includes(ownType)) {
    const message = `Incompatible key types for Diffie-Hellman: ${ownType} and ${otherType}`;
    throw codedError(Error, 'ERR_CRYPTO_INCOMPATIBLE_KEY', message);
  }
  return runEitherWay(agreementJob(own, other), callback, 'DERIVEBITSREQUEST', toBuffer);
}

module.exports = { DiffieHellman, DiffieHellmanGroup, agreementJob, diffieHellman, knownPrime };
