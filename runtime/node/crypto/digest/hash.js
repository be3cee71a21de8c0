// Hash, Hmac and the one-shot hash.
'use strict';

const { Buffer } = require('buffer');
const { mapOf } = require('internal/base/collections');
const { extend } = require('internal/base/define');
const { codedError, invalidArgType, invalidArgValue } = require('internal/base/errors');
const { validateString, validateUint32 } = require('internal/base/validators');
const { HEX, findEncodingId } = require('internal/buffer/encodings');
const { toChunk } = require('internal/crypto/bytes');
const { digestOnce, findDigest, requireDigest, startDigester } = require('internal/crypto/digest/digesters');
const { secretBytes } = require('internal/crypto/keys/key-data');
const { LazyTransform } = require('internal/crypto/lazy-transform');
const { openssl } = require('internal/crypto/openssl');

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

function getHashes() {
  const names = [
    ...openssl()
      .digestNames()
      .map((name) => name.toLowerCase()),
    ...openssl().digestAliases(),
  ];
  const distinct = mapOf(names.map((name) => [name.toLowerCase(), name]));
  return [...distinct.values()].filter((name) => !/^\d/.test(name) && findDigest(name)).sort();
}

module.exports = { Hash, Hmac, getHashes, hash };
