// Keys on curves as bare bytes: a point, or a private number.
'use strict';

const { Buffer } = require('buffer');
const { codedError } = require('internal/base/errors');
const { algorithmOf, curveOf } = require('internal/crypto/keys/key-data');
const { openssl } = require('internal/crypto/openssl');

/** @type {Record<string, number>} */
const POINT_FORMS = { __proto__: null, compressed: 2, uncompressed: 4, hybrid: 6 };
/** Those whose keys are strings of bytes, with their names in a JWK. @type {Record<string, string>} */
const OCTET_CURVES = { ed25519: 'Ed25519', ed448: 'Ed448', x25519: 'X25519', x448: 'X448' };

/** @param {string | undefined} algorithm */
const isOctetCurve = (algorithm = '') => Object.hasOwn(OCTET_CURVES, algorithm);

const incompatibleEncoding = (text = 'is incompatible with the key type') =>
  codedError(Error, 'ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS', `The selected key encoding ${text}`);

/** @param {NativeKey} key @param {boolean} isPrivate @returns {ArrayBuffer} */
function writeRaw(key, isPrivate, form = POINT_FORMS.uncompressed) {
  const { curvePoint, keyNumber, keyPart } = openssl();
  if (isOctetCurve(algorithmOf(key))) return keyPart(key, isPrivate ? 'priv' : 'pub', 'bytes');
  const curve = algorithmOf(key) === 'ec' ? curveOf(key) : undefined;
  if (curve === undefined) throw incompatibleEncoding();
  if (isPrivate) return keyNumber(key, 'priv', curve.orderSize);
  return /** @type {ArrayBuffer} */ (curvePoint(curve.name, keyPart(key, 'encoded-pub-key', 'bytes'), false, form));
}

/**
 * Undefined if the bytes are no such key.
 * @param {string | CurveFacts} curve
 * @param {ByteSource} bytes
 * @param {boolean} isPrivate
 */
function readRaw(curve, bytes, isPrivate) {
  const { assembleKey, curvePoint } = openssl();
  if (typeof curve === 'string') return assembleKey(curve, isPrivate ? { priv: bytes } : { pub: bytes }, isPrivate);
  const point = curvePoint(curve.name, bytes, isPrivate, POINT_FORMS.uncompressed);
  // One byte stands for the point at infinity.
  if (point === undefined || point.byteLength === 1) return undefined;
  return assembleKey('EC', { group: curve.name, pub: point, priv: isPrivate ? [bytes] : undefined }, isPrivate);
}

/**
 * @param {CurveFacts} curve
 * @param {Uint8Array[]} coordinates Undefined if one is too long.
 * @returns {Uint8Array | undefined}
 */
function joinPoint({ fieldSize }, coordinates) {
  const point = Buffer.alloc(1 + 2 * fieldSize);
  point[0] = POINT_FORMS.uncompressed;
  for (const [index, digits] of coordinates.entries()) {
    if (digits.subarray(0, -fieldSize).some((digit) => digit !== 0)) return undefined;
    point.set(digits.subarray(-fieldSize), 1 + (index + 1) * fieldSize - Math.min(digits.length, fieldSize));
  }
  return point;
}

module.exports = { OCTET_CURVES, POINT_FORMS, incompatibleEncoding, isOctetCurve, joinPoint, readRaw, writeRaw };
