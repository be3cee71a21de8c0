// JSON Web Keys (RFC 7517, RFC 7518 and RFC 8037).
'use strict';

const { Buffer } = require('buffer');
const { codedError } = require('internal/base/errors');
const { copyOf } = require('internal/crypto/bytes');
const { algorithmOf, curveOf, requireCurve } = require('internal/crypto/keys/key-data');
const { OCTET_CURVES, isOctetCurve, joinPoint, readRaw, writeRaw } = require('internal/crypto/keys/raw');
const { openssl } = require('internal/crypto/openssl');

/** @typedef {Record<string, any>} Jwk */

/** With OpenSSL's names. */
const RSA_PUBLIC = { n: 'n', e: 'e' };
const RSA_PRIVATE = {
  ...RSA_PUBLIC,
  d: 'd',
  p: 'rsa-factor1',
  q: 'rsa-factor2',
  dp: 'rsa-exponent1',
  dq: 'rsa-exponent2',
  qi: 'rsa-coefficient1',
};
const JWK_CURVES = ['P-256', 'secp256k1', 'P-384', 'P-521'];

/** @param {ByteSource} bytes */
const toText = (bytes) => copyOf(bytes).toString('base64url');
/** @param {string} text */
const invalidJwk = (text) => codedError(TypeError, 'ERR_CRYPTO_INVALID_JWK', text);

/** @param {import('internal/crypto/keys/key-data').KeyData} data @returns {Jwk} */
function writeJwk(data) {
  if (data.type === 'secret') return { kty: 'oct', k: toText(data.bytes) };
  const { native } = data;
  const algorithm = algorithmOf(native) ?? '';
  const isPrivate = data.type === 'private';
  /** @param {string} name @param {number} [width] */
  const number = (name, width) => toText(openssl().keyNumber(native, name, width));
  const privatePart = () => (isPrivate ? { d: toText(writeRaw(native, true)) } : {});
  if (algorithm === 'rsa') {
    const parts = Object.entries(isPrivate ? RSA_PRIVATE : RSA_PUBLIC).map(([key, name]) => [key, number(name)]);
    return { kty: 'RSA', ...Object.fromEntries(parts) };
  }
  if (isOctetCurve(algorithm)) {
    return { kty: 'OKP', crv: OCTET_CURVES[algorithm], x: toText(writeRaw(native, false)), ...privatePart() };
  }
  if (algorithm !== 'ec') throw codedError(Error, 'ERR_CRYPTO_JWK_UNSUPPORTED_KEY_TYPE', 'Unsupported JWK Key Type.');
  const curve = curveOf(native);
  const crv = curve?.nistName ?? curve?.name ?? '';
  if (curve === undefined || !JWK_CURVES.includes(crv)) {
    throw codedError(Error, 'ERR_CRYPTO_JWK_UNSUPPORTED_CURVE', `Unsupported JWK EC curve: ${curve?.name}.`);
  }
  return { kty: 'EC', x: number('qx', curve.fieldSize), y: number('qy', curve.fieldSize), crv, ...privatePart() };
}

/** @param {Jwk} jwk @param {string} name @returns {Uint8Array} */
function partOf(jwk, name) {
  if (typeof jwk[name] !== 'string') throw invalidJwk(`Invalid JWK ${jwk.kty} key`);
  return Buffer.from(jwk[name], 'base64url');
}

/** @param {Jwk} jwk @param {boolean} isPrivate */
function readRsa(jwk, isPrivate) {
  const parts = Object.entries(isPrivate ? RSA_PRIVATE : RSA_PUBLIC).map(([key, name]) => [name, [partOf(jwk, key)]]);
  return openssl().assembleKey('RSA', Object.fromEntries(parts), isPrivate);
}

/** @param {Jwk} jwk @param {boolean} isPrivate */
function readOnCurve(jwk, isPrivate) {
  if (typeof jwk.crv !== 'string') return undefined;
  const curve = jwk.kty === 'EC' ? requireCurve(jwk.crv) : jwk.crv.toLowerCase();
  if (typeof curve === 'string' && OCTET_CURVES[curve] !== jwk.crv) return undefined;
  const point = typeof curve === 'string' ? partOf(jwk, 'x') : joinPoint(curve, [partOf(jwk, 'x'), partOf(jwk, 'y')]);
  const publicKey = point && readRaw(curve, point, false);
  if (!isPrivate || !publicKey) return publicKey;
  const key = readRaw(curve, partOf(jwk, 'd'), true);
  return key && openssl().keysEqual(key, publicKey) ? key : undefined;
}

/** @param {Jwk} jwk @param {boolean} isPrivate Whether its private part is wanted. */
function readJwk(jwk, isPrivate) {
  const { kty } = jwk;
  if (typeof kty !== 'string') throw invalidJwk('Invalid JWK format');
  if (!['RSA', 'EC', 'OKP'].includes(kty)) throw invalidJwk(`${kty} is not a supported JWK key type`);
  const key = (kty === 'RSA' ? readRsa : readOnCurve)(jwk, isPrivate && jwk.d !== undefined);
  if (key === undefined) throw invalidJwk(`Invalid JWK ${kty} key`);
  if (isPrivate && jwk.d === undefined) throw invalidJwk('JWK does not contain private key material');
  return key;
}

module.exports = { readJwk, writeJwk };
