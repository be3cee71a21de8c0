// Hash and Hmac.
'use strict';

const { Buffer } = require('buffer');
const { setOf } = require('internal/base/collections');
const { keyBytes, keyedDigestSize } = require('internal/crypto/keys');
const { defineHidden, extend } = require('internal/base/define');
const { findEncodingId } = require('internal/buffer/encodings');
const { codedError, invalidArgType, invalidArgValue } = require('internal/base/errors');
const { validateString, validateUint32 } = require('internal/base/validators');
const { Transform } = require('stream');

const abandoned = new FinalizationRegistry((/** @type {number} */ handle) => $digestClose(handle));

/** @param {any} data @param {any} [encoding] @returns {ByteSource} */
function dataBytes(data, encoding) {
  if (typeof data === 'string') return $encodeString(data, findEncodingId(encoding) ?? 0);
  if (!ArrayBuffer.isView(data)) throw invalidArgType('data', ['string', 'Buffer', 'TypedArray', 'DataView'], data);
  return data;
}

/** @param {any} bytes @param {any} encoding */
const encode = (bytes, encoding) =>
  encoding && findEncodingId(encoding) !== undefined ? bytes.toString(encoding) : bytes;

/** @param {number} size As $digestSize gives it. @param {any} options */
function outputLength(size, options) {
  const wanted = options?.outputLength;
  if (wanted === undefined) return Math.abs(size);
  validateUint32(wanted, 'options.outputLength');
  if (size < 0 || wanted === size) return wanted;
  throw codedError(Error, 'ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH', `This digest has a fixed length of ${size} bytes`);
}

/** @param {any} digester @param {number} size @param {any} options @param {() => number} open */
function start(digester, size, options, open) {
  digester.$digestSize = size;
  digester.$outputLength = outputLength(size, options);
  digester._options = options;
  digester.$digester = open();
  abandoned.register(digester, digester.$digester, digester);
  return digester;
}

/** @param {any} digester @returns {number} */
function handleOf(digester) {
  if (digester.$digester === undefined) throw codedError(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
  return digester.$digester;
}

/** @param {any} digester */
function finish(digester) {
  const out = Buffer.alloc(digester.$outputLength);
  $digestClose(handleOf(digester), out);
  digester.$digester = undefined;
  abandoned.unregister(digester);
  return out;
}

/** @this {any} @param {string} algorithm @param {object} [options] @returns {any} */
function Hash(algorithm, options) {
  validateString(algorithm, 'algorithm');
  const size = $digestSize(algorithm);
  if (size === 0) throw new Error('Digest method not supported');
  return start(this instanceof Hash ? this : Object.create(Hash.prototype), size, options, () =>
    $digestOpen(algorithm),
  );
}

/** @this {any} @param {string} algorithm @param {unknown} key @param {any} [options] @returns {any} */
function Hmac(algorithm, key, options) {
  const size = keyedDigestSize(algorithm, 'hmac');
  const secret = keyBytes(key, 'key', options?.encoding);
  const hmac = this instanceof Hmac ? this : Object.create(Hmac.prototype);
  return start(hmac, size, options, () => $digestOpen(algorithm, secret));
}

/** @type {ThisType<any> & Record<string, Function>} */
const sharedMethods = {
  /** @param {unknown} data @param {string} [encoding] */
  update(data, encoding) {
    const bytes = dataBytes(data, encoding);
    $digestUpdate(handleOf(this), bytes);
    return this;
  },

  /** @param {string} [encoding] */
  digest(encoding) {
    const streamed = this.$streamedDigest;
    this.$streamedDigest = undefined;
    if (this instanceof Hmac && /** @type {any} */ (this).$digester === undefined)
      return encode(Buffer.alloc(0), encoding);
    return encode(streamed ?? finish(this), encoding);
  },

  /** @param {unknown} chunk @param {string} encoding @param {() => void} callback */
  _transform(chunk, encoding, callback) {
    this.update(chunk, encoding);
    callback();
  },

  /** @param {(error: null, digest: unknown) => void} callback */
  _flush(callback) {
    this.$streamedDigest = finish(this);
    callback(null, Buffer.from(this.$streamedDigest));
  },
};

for (const Digester of [Hash, Hmac]) {
  extend(Digester, Transform);
  Object.assign(Digester.prototype, sharedMethods);
  // Most are never used as streams, so that side is set up when it is first touched.
  for (const key of ['_readableState', '_writableState']) {
    Object.defineProperty(Digester.prototype, key, {
      get() {
        Transform.call(this, this._options);
        this._writableState.decodeStrings = false;
        return this[key];
      },
      set(state) {
        defineHidden(this, key, state);
      },
      configurable: true,
    });
  }
}

/** @this {any} @param {object} [options] */
Hash.prototype.copy = function copy(options) {
  return start(Object.create(Hash.prototype), this.$digestSize, options, () => $digestCopy(handleOf(this)));
};

/** @param {string} algorithm @param {unknown} data @param {any} [options] An encoding, or an object with one. */
function hash(algorithm, data, options) {
  validateString(algorithm, 'algorithm');
  const encoding = (typeof options === 'object' ? options?.outputEncoding : options) ?? 'hex';
  if (encoding !== 'buffer' && findEncodingId(encoding) === undefined)
    throw invalidArgValue('outputEncoding', encoding);
  const size = $digestSize(algorithm);
  if (size === 0) throw new Error(`Digest method ${algorithm} is not supported`);
  return encode($digestOnce(algorithm, dataBytes(data), Buffer.alloc(outputLength(size, options))), encoding);
}

const getHashes = () => [...setOf($digestNames())].filter((name) => $digestSize(name) !== 0).sort();

module.exports = { Hash, Hmac, getHashes, hash };
