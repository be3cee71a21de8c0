// Sign, Verify and their one-shot forms.
'use strict';

const { extend } = require('internal/base/define');
const { codedError, invalidArgType, invalidArgValue } = require('internal/base/errors');
const { validateFunction, validateString } = require('internal/base/validators');
const { VIEW_TYPES, asUint8Array, holdsBytes, toBuffer, toBytes, toChunk, toOutput } = require('internal/crypto/bytes');
const { fromFixedWidth, toFixedWidth } = require('internal/crypto/der');
const { findDigest, requireDigest, startDigester } = require('internal/crypto/digest/digesters');
const { readKey } = require('internal/crypto/keys/formats');
const { algorithmOf } = require('internal/crypto/keys/key-data');
const { isOctetCurve } = require('internal/crypto/keys/raw');
const { openssl, runEitherWay } = require('internal/crypto/openssl');
const { Writable } = require('stream');

/** @typedef {import('internal/crypto/openssl').Callback} Callback */
/**
 * @typedef {{$digest: import('internal/crypto/digest/digesters').Digest, $digester?:
 *   import('internal/crypto/digest/digesters').Digester}} Signing
 */

const PSS_PADDING = 6;

/** @param {any} options @param {string} name @returns {number | undefined} */
function integerOption(options, name) {
  const value = options?.[name];
  if (value !== undefined && value !== value >> 0) throw invalidArgValue(`options.${name}`, value);
  return value;
}

/** A key with the way in which it signs. */
class Scheme {
  /** @param {NativeKey} key @param {{padding?: number, saltLength?: number, isFixedWidth?: boolean}} options */
  constructor(key, { padding, saltLength, isFixedWidth }) {
    this.key = key;
    this.algorithm = algorithmOf(key);
    const isPss = (padding ?? (this.algorithm === 'rsa-pss' ? PSS_PADDING : 0)) === PSS_PADDING;
    /** @type {OpenSslParameters} */
    this.parameters = this.algorithm?.startsWith('rsa')
      ? { 'pad-mode': padding, saltlen: isPss ? saltLength : undefined }
      : {};
    /** Of each of a signature's two numbers; zero for DER. */
    this.width = 0;
    if (isFixedWidth && this.algorithm === 'dsa') this.width = openssl().keyNumber(key, 'q').byteLength;
    if (isFixedWidth && this.algorithm === 'ec') this.width = Math.ceil(openssl().keyBits(key) / 8);
  }

  /** @param {any} argument @param {boolean} isSigning */
  static of(argument, isSigning) {
    if (isSigning && !argument) throw codedError(Error, 'ERR_CRYPTO_SIGN_KEY_REQUIRED', 'No key provided to sign');
    const options = typeof argument === 'object' ? argument : undefined;
    const [padding, saltLength] = [integerOption(options, 'padding'), integerOption(options, 'saltLength')];
    const encoding = options?.dsaEncoding ?? 'der';
    if (options?.dsaEncoding === null || (encoding !== 'der' && encoding !== 'ieee-p1363')) {
      throw invalidArgValue('options.dsaEncoding', options.dsaEncoding);
    }
    return new Scheme(readKey(argument, isSigning), { padding, saltLength, isFixedWidth: encoding !== 'der' });
  }

  /** @param {ArrayBuffer} signature As OpenSSL gives it. */
  write = (signature) => (this.width > 0 ? toFixedWidth(signature, this.width) : signature);

  /** As OpenSSL takes it; undefined if it is malformed. @param {ByteSource} signature */
  read(signature) {
    return this.width > 0 ? fromFixedWidth(asUint8Array(signature), this.width) : signature;
  }

  /**
   * Its result needs `write`.
   * @param {string | undefined} digest
   * @param {ByteSource} data
   * @returns {(request?: object) => ArrayBuffer}
   */
  signJob(digest, data) {
    return (request) => openssl().signMessage(this.key, this.parameters, data, request, digest);
  }

  /**
   * @param {string | undefined} digest
   * @param {ByteSource} data
   * @param {ByteSource} signature
   * @returns {(request?: object) => boolean}
   */
  verifyJob(digest, data, signature) {
    return (request) => openssl().verifyMessage(this.key, this.parameters, data, request, digest, this.read(signature));
  }
}

/** @param {any} self @param {string} algorithm @param {object} [options] */
function start(self, algorithm, options) {
  validateString(algorithm, 'algorithm');
  self.$digest = findDigest(algorithm.toLowerCase() === 'dss1' ? 'sha1' : algorithm);
  if (self.$digest === undefined) throw codedError(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', 'Invalid digest');
  self.$digester = startDigester(self.$digest);
  Writable.call(self, options);
  return self;
}

/** @param {Signing} self */
function digesterOf(self) {
  if (self.$digester === undefined) throw codedError(Error, 'ERR_CRYPTO_INVALID_STATE', 'Not initialised');
  return self.$digester;
}

/**
 * Ends the message.
 * @param {Signing} self
 * @param {Scheme} scheme
 * @returns {[NativeKey, OpenSslParameters, ArrayBuffer]}
 */
function finish(self, scheme) {
  if (isOctetCurve(scheme.algorithm)) {
    throw codedError(Error, 'ERR_CRYPTO_UNSUPPORTED_OPERATION', 'Unsupported crypto operation');
  }
  const digest = /** @type {ArrayBuffer} */ (digesterOf(self).finish(self.$digest.size));
  self.$digester = undefined;
  return [scheme.key, { digest: self.$digest.name, ...scheme.parameters }, digest];
}

/** @this {unknown} @param {string} algorithm @param {object} [options] */
function Sign(algorithm, options) {
  return start(this instanceof Sign ? this : Object.create(Sign.prototype), algorithm, options);
}

/** @this {unknown} @param {string} algorithm @param {object} [options] */
function Verify(algorithm, options) {
  return start(this instanceof Verify ? this : Object.create(Verify.prototype), algorithm, options);
}

/** @type {ThisType<Signing & {update: Function}> & Record<string, Function>} */
const {
  sign: signMethod,
  verify: verifyMethod,
  ...sharedMethods
} = {
  /** @param {unknown} chunk @param {string} encoding @param {() => void} callback */
  _write(chunk, encoding, callback) {
    this.update(chunk, encoding);
    callback();
  },

  /** @param {unknown} data @param {string} [encoding] */
  update(data, encoding) {
    const chunk = toChunk(data, encoding);
    digesterOf(this).update(chunk);
    return this;
  },

  /** @param {unknown} key @param {string} [encoding] */
  sign(key, encoding) {
    const scheme = Scheme.of(key, true);
    return toOutput(scheme.write(openssl().signDigest(...finish(this, scheme))), encoding);
  },

  /** @param {unknown} key @param {unknown} signature @param {string} [encoding] */
  verify(key, signature, encoding) {
    const scheme = Scheme.of(key, false);
    const bytes = scheme.read(toBytes(signature, 'signature', encoding));
    if (bytes === undefined) throw codedError(Error, 'ERR_CRYPTO_OPERATION_FAILED', 'Malformed signature');
    return openssl().verifyDigest(...finish(this, scheme), undefined, bytes);
  },
};
extend(Sign, Writable);
extend(Verify, Writable);
Object.assign(Sign.prototype, sharedMethods, { sign: signMethod });
Object.assign(Verify.prototype, sharedMethods, { verify: verifyMethod });

/**
 * Checks what both one-shot forms take, and gives the digest's name.
 * @param {string | null | undefined} algorithm
 * @param {any} key
 * @param {unknown} callback
 */
function checkOneShot(algorithm, key, callback) {
  if (algorithm !== undefined && algorithm !== null) validateString(algorithm, 'algorithm');
  if (callback !== undefined) validateFunction(callback, 'callback');
  const context = key?.context;
  if (context !== undefined && !ArrayBuffer.isView(context))
    throw invalidArgType('options.context', VIEW_TYPES, context);
  if (context?.byteLength > 255) {
    throw codedError(RangeError, 'ERR_OUT_OF_RANGE', 'context string must be at most 255 bytes');
  }
  if (context?.byteLength > 0)
    throw codedError(Error, 'ERR_CRYPTO_OPERATION_FAILED', 'Context parameter is unsupported');
  return typeof algorithm === 'string' ? requireDigest(algorithm).name : undefined;
}

/**
 * @param {string | null | undefined} algorithm
 * @param {unknown} data
 * @param {unknown} key
 * @param {Callback} [callback]
 */
function sign(algorithm, data, key, callback) {
  const digest = checkOneShot(algorithm, key, callback);
  const bytes = toBytes(data, 'data');
  const scheme = Scheme.of(key, true);
  return runEitherWay(scheme.signJob(digest, bytes), callback, 'SIGNREQUEST', (made) => toBuffer(scheme.write(made)));
}

/**
 * @param {string | null | undefined} algorithm
 * @param {unknown} data
 * @param {unknown} key
 * @param {unknown} signature
 * @param {Callback} [callback]
 */
function verify(algorithm, data, key, signature, callback) {
  const digest = checkOneShot(algorithm, key, callback);
  const bytes = toBytes(data, 'data');
  if (!holdsBytes(signature)) {
    throw invalidArgType('signature', VIEW_TYPES, signature);
  }
  return runEitherWay(Scheme.of(key, false).verifyJob(digest, bytes, signature), callback, 'SIGNREQUEST');
}

module.exports = { PSS_PADDING, Scheme, Sign, Verify, sign, verify };
