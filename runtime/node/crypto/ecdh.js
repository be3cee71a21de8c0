// ECDH: agreeing on a secret over a named curve.
'use strict';

const { codedError } = require('internal/base/errors');
const { validateString } = require('internal/base/validators');
const { fromInteger, toBigInt, toBytes, toOutput } = require('internal/crypto/bytes');
const { agreementJob } = require('internal/crypto/diffie-hellman');
const { requireCurve } = require('internal/crypto/keys/key-data');
const { POINT_FORMS, readRaw, writeRaw } = require('internal/crypto/keys/raw');
const { openssl } = require('internal/crypto/openssl');
const deprecate = require('internal/util/deprecate');

/** @typedef {{$curve: CurveFacts, $ownKey?: NativeKey, $point?: ArrayBuffer}} Party The point is one that was set. */

/** @param {string} message */
const failed = (message) => Object.assign(new Error(message), { code: 'ERR_CRYPTO_OPERATION_FAILED' });

/** @param {string | undefined} format @returns {number} */
function formOf(format) {
  const form = POINT_FORMS[format || 'uncompressed'];
  if (form === undefined)
    throw codedError(TypeError, 'ERR_CRYPTO_ECDH_INVALID_FORMAT', `Invalid ECDH format: ${format}`);
  return form;
}

/** @param {CurveFacts} curve @param {ByteSource} point */
function convertPoint(curve, point, form = POINT_FORMS.uncompressed) {
  const converted = openssl().curvePoint(curve.name, point, false, form);
  if (converted === undefined) throw failed('Failed to convert Buffer to EC_POINT');
  return converted;
}

/** @this {unknown} @param {string} curve */
function ECDH(curve) {
  validateString(curve, 'curve');
  const self = this instanceof ECDH ? this : Object.create(ECDH.prototype);
  self.$curve = requireCurve(curve);
  return self;
}

/**
 * @type {ThisType<Party & {getPublicKey: Function}> & Record<string, (first?: any, second?: string, third?: string)
 *   => unknown>}
 */
const methods = {
  generateKeys(encoding, format) {
    this.$ownKey = openssl().generateKey('EC', { group: this.$curve.name });
    this.$point = undefined;
    return this.getPublicKey(encoding, format);
  },

  computeSecret(key, inputEncoding, outputEncoding) {
    const other = readRaw(this.$curve, toBytes(key, 'key', inputEncoding), false);
    const own = this.$ownKey;
    const point = this.$point;
    if (own && point && toBigInt(point) !== toBigInt(writeRaw(own, false))) {
      throw codedError(RangeError, 'ERR_CRYPTO_INVALID_KEYPAIR', 'Invalid key pair');
    }
    if (other === undefined) {
      throw codedError(Error, 'ERR_CRYPTO_ECDH_INVALID_PUBLIC_KEY', 'Public key is not valid for specified curve');
    }
    if (own === undefined) throw failed('Failed to compute ECDH key');
    return toOutput(agreementJob(own, other)(), outputEncoding);
  },

  getPrivateKey(encoding) {
    if (this.$ownKey === undefined) throw failed('Failed to get ECDH private key');
    return toOutput(fromInteger(toBigInt(writeRaw(this.$ownKey, true))), encoding);
  },

  getPublicKey(encoding, format) {
    const form = formOf(format);
    const point = this.$point ?? (this.$ownKey && writeRaw(this.$ownKey, false));
    if (point === undefined) throw failed('Failed to get ECDH public key');
    return toOutput(convertPoint(this.$curve, point, form), encoding);
  },

  setPrivateKey(key, encoding) {
    const own = readRaw(this.$curve, toBytes(key, 'key', encoding), true);
    if (own === undefined) {
      throw codedError(RangeError, 'ERR_CRYPTO_INVALID_KEYTYPE', 'Private key is not valid for specified curve.');
    }
    this.$ownKey = own;
    this.$point = undefined;
    return this;
  },

  setPublicKey(key, encoding) {
    this.$point = convertPoint(this.$curve, toBytes(key, 'key', encoding));
    return this;
  },
};
Object.assign(ECDH.prototype, methods, {
  setPublicKey: deprecate(methods.setPublicKey, 'ecdh.setPublicKey() is deprecated.', 'DEP0031'),
});

/**
 * @param {unknown} key
 * @param {string} curve
 * @param {string} [inputEncoding]
 * @param {string} [outputEncoding]
 * @param {string} [format]
 */
ECDH.convertKey = function convertKey(key, curve, inputEncoding, outputEncoding, format) {
  validateString(curve, 'curve');
  const [point, form] = [toBytes(key, 'key', inputEncoding), formOf(format)];
  return point.byteLength === 0 ? '' : toOutput(convertPoint(requireCurve(curve), point, form), outputEncoding);
};

module.exports = { ECDH };
