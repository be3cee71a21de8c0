// Hash, Hmac and the one-shot hash.
'use strict';

const { Buffer } = require('buffer');
const { extend } = require('internal/base/define');
const { codedError, invalidArgType, invalidArgValue } = require('internal/base/errors');
const { validateString, validateUint32 } = require('internal/base/validators');
const { HEX, findEncodingId } = require('internal/buffer/encodings');
const { toChunk } = require('internal/crypto/bytes');
const { digestOnce, findDigest, requireDigest, startDigester } = require('internal/crypto/digest/digesters');
const { secretBytes } = require('internal/crypto/keys/key-data');
const { LazyTransform } = require('internal/crypto/lazy-transform');

/** @typedef {import('internal/crypto/digest/digesters').Digest} Digest */
/** @typedef {import('internal/crypto/digest/digesters').Digester} Digester */
/** @typedef {{outputLength?: number, outputEncoding?: string, encoding?: string}} Options */
/** @typedef {{$digest: Digest, $digester?: Digester, $outputLength: number, $streamed?: ArrayBuffer}} Hashing */

let hasWarnedOfLength = false;

/** Undefined if the digest cannot have the one asked for. @param {Digest} digest @param {Options} [options] */
function outputLength(digest, options) {
  const wanted = options?.outputLength;
  if (wanted !== undefined) {
    validateUint32(wanted, 'options.outputLength');
    return digest.isExtendable || wanted === digest.size ? wanted : undefined;
  }
  if (digest.isExtendable && !hasWarnedOfLength) {
    hasWarnedOfLength = true;
    const warning = 'Creating SHAKE128/256 digests without an explicit options.outputLength is deprecated.';
    process.emitWarning(warning, 'DeprecationWarning', 'DEP0198');
  }
  return digest.size;
}

/** @param {any} self @param {Digest} digest @param {Digester} digester @param {Options} [options] */
function start(self, digest, digester, options) {
  self._options = options;
  self.$digest = digest;
  self.$digester = digester;
  self.$outputLength = outputLength(digest, options);
  if (self.$outputLength !== undefined) return self;
  const [library, reason] = ['digital envelope routines', 'not XOF or invalid length'];
  const message = `error:030000B2:${library}::${reason}`;
  throw codedError(Error, 'ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH', message, { library, reason });
}

/** @param {Hashing} self */
function digesterOf(self) {
  if (self.$digester === undefined) throw codedError(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
  return self.$digester;
}

/** @param {Hashing} self @param {number} [encoding] */
function finish(self, encoding) {
  const digester = digesterOf(self);
  self.$digester = undefined;
  return digester.finish(self.$outputLength, encoding);
}

/** @param {string | ArrayBuffer} result */
const asResult = (result) => (typeof result === 'string' ? result : Buffer.from(result));

/** @this {unknown} @param {string} algorithm @param {Options} [options] */
function Hash(algorithm, options) {
  validateString(algorithm, 'algorithm');
  const digest = findDigest(algorithm);
  if (digest === undefined) throw new Error('Digest method not supported');
  return start(this instanceof Hash ? this : Object.create(Hash.prototype), digest, startDigester(digest), options);
}

/** @this {unknown} @param {string} algorithm @param {unknown} key @param {Options} [options] */
function Hmac(algorithm, key, options) {
  validateString(algorithm, 'hmac');
  const secret = secretBytes(key, options?.encoding);
  const digest = requireDigest(algorithm);
  if (digest.isExtendable) throw codedError(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${algorithm}`);
  const self = start(
    this instanceof Hmac ? this : Object.create(Hmac.prototype),
    digest,
    startDigester(digest, secret),
  );
  self._options = options;
  return self;
}

/** @type {ThisType<Hashing & Record<string, any>> & Record<string, Function>} */
const sharedMethods = {
  /** @param {unknown} data @param {string} [encoding] */
  update(data, encoding) {
    digesterOf(this).update(toChunk(data, encoding));
    return this;
  },

  /** @param {unknown} [outputEncoding] */
  digest(outputEncoding) {
    const encoding = outputEncoding ? findEncodingId(`${outputEncoding}`) : undefined;
    if (this.$digester !== undefined) return asResult(finish(this, encoding));
    // A stream's digest can be read once more, and a finished HMAC is empty.
    const bytes = Buffer.from(this.$streamed ?? (this instanceof Hmac ? [] : digesterOf(this)));
    this.$streamed = undefined;
    return encoding === undefined ? bytes : bytes.toString(outputEncoding);
  },

  /** @param {unknown} chunk @param {string} encoding @param {() => void} callback */
  _transform(chunk, encoding, callback) {
    this.update(chunk, encoding);
    callback();
  },

  /** @param {() => void} callback */
  _flush(callback) {
    if (this.$digester !== undefined) this.$streamed = /** @type {ArrayBuffer} */ (finish(this));
    this.push(Buffer.from(new Uint8Array(this.$streamed ?? [])));
    callback();
  },
};

for (const Class of [Hash, Hmac]) {
  extend(Class, LazyTransform);
  Object.assign(Class.prototype, sharedMethods);
}

/** @this {any} @param {Options} [options] */
Hash.prototype.copy = function copy(options) {
  return start(Object.create(Hash.prototype), this.$digest, digesterOf(this).copy(), options);
};

/** @param {string} algorithm @param {unknown} input @param {string | Options} [given] */
function hash(algorithm, input, given) {
  validateString(algorithm, 'algorithm');
  const data = toChunk(input, undefined, 'input');
  if (given !== undefined && typeof given !== 'string' && (typeof given !== 'object' || given === null)) {
    throw invalidArgType('options', ['Object', 'string'], given);
  }
  const options = typeof given === 'object' ? given : undefined;
  const name = /** @type {string} */ (options ? options.outputEncoding : given) ?? 'hex';
  validateString(name, 'outputEncoding');
  const encoding = name === 'hex' ? HEX : findEncodingId(name || '?');
  if (encoding === undefined && name.toLowerCase() !== 'buffer') throw invalidArgValue('outputEncoding', name);
  const digest = findDigest(algorithm);
  if (digest === undefined) throw new Error(`Digest method ${algorithm} is not supported`);
  const size = outputLength(digest, options);
  if (size !== undefined) return asResult(digestOnce(digest, data, size, encoding));
  throw new Error(`Output length ${options?.outputLength} is invalid for ${algorithm}, which does not support XOF`);
}

/** Those of the OpenSSL that is linked in. Tools ask as they load, and opening it for that takes milliseconds. */
const HASH_NAMES = `RSA-MD5 RSA-RIPEMD160 RSA-SHA1 RSA-SHA1-2 RSA-SHA224 RSA-SHA256 RSA-SHA3-224 RSA-SHA3-256
  RSA-SHA3-384 RSA-SHA3-512 RSA-SHA384 RSA-SHA512 RSA-SHA512/224 RSA-SHA512/256 RSA-SM3 blake2b-512 blake2b512
  blake2s-256 blake2s256 id-rsassa-pkcs1-v1_5-with-sha3-224 id-rsassa-pkcs1-v1_5-with-sha3-256
  id-rsassa-pkcs1-v1_5-with-sha3-384 id-rsassa-pkcs1-v1_5-with-sha3-512 keccak-kmac-128 keccak-kmac-256
  keccak-kmac128 keccak-kmac256 md5 md5-sha1 md5WithRSAEncryption ripemd ripemd-160 ripemd160 ripemd160WithRSA
  rmd160 sha-1 sha-224 sha-256 sha-384 sha-512 sha-512/224 sha-512/256 sha1 sha1WithRSAEncryption sha2-224 sha2-256
  sha2-384 sha2-512 sha2-512/224 sha2-512/256 sha224 sha224WithRSAEncryption sha256 sha256WithRSAEncryption sha3-224
  sha3-256 sha3-384 sha3-512 sha384 sha384WithRSAEncryption sha512 sha512-224 sha512-224WithRSAEncryption sha512-256
  sha512-256WithRSAEncryption sha512WithRSAEncryption shake-128 shake-256 shake128 shake256 sm3 sm3WithRSAEncryption
  ssl3-md5 ssl3-sha1`;

function getHashes() {
  return HASH_NAMES.replaceAll('\n ', '').split(' ');
}

module.exports = { Hash, Hmac, getHashes, hash };
