// What a KeyObject and a CryptoKey hold, and the facts about it.
'use strict';

const { codedError, invalidArgType } = require('internal/base/errors');
const { BYTE_TYPES, asUint8Array, holdsBytes, toBigInt, toBytes } = require('internal/crypto/bytes');
const { openssl } = require('internal/crypto/openssl');

/** @typedef {{type: 'secret', bytes: Uint8Array}} SecretKey */
/** @typedef {{type: 'public' | 'private', native: NativeKey}} AsymmetricKey A public one may share a private one's. */
/** @typedef {SecretKey | AsymmetricKey} KeyData */

const KEY_TYPES = ['string', ...BYTE_TYPES, 'KeyObject', 'CryptoKey'];

/** @type {Map<string, CurveFacts>} */
const curves = new Map();

/** @param {any} value @returns {KeyData | undefined} */
const keyDataOf = (value) => ($isObject(value) ? (value.$keyObject ?? value.$cryptoKey?.data) : undefined);

/** Of a copy of the bytes. @param {ByteSource} bytes @returns {SecretKey} */
const secretKey = (bytes) => ({ type: 'secret', bytes: asUint8Array(bytes).slice() });

/** @param {KeyData} data @param {string} expected */
const wrongKeyType = ({ type }, expected) =>
  codedError(TypeError, 'ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE', `Invalid key object type ${type}, expected ${expected}.`);

/** Of an argument that is text, bytes or a secret key. @param {unknown} key @param {string} [encoding] */
function secretBytes(key, encoding) {
  const data = keyDataOf(key);
  if (data?.type === 'secret') return data.bytes;
  if (data !== undefined) throw wrongKeyType(data, 'secret');
  if (typeof key === 'string' || holdsBytes(key)) return toBytes(key, 'key', encoding);
  throw invalidArgType('key', KEY_TYPES, key);
}

/** @param {string} name */
function findCurve(name) {
  const curve = curves.get(name) ?? openssl().describeCurve(name);
  if (curve !== undefined) curves.set(name, curve);
  return curve;
}

/** @param {string} name */
function requireCurve(name) {
  const curve = findCurve(name);
  if (curve === undefined) throw codedError(TypeError, 'ERR_CRYPTO_INVALID_CURVE', 'Invalid EC curve name');
  return curve;
}

/** Undefined for a key on a curve with no name. @param {NativeKey} key */
const curveOf = (key) => findCurve(openssl().keyPart(key, 'group', 'text') ?? '');

/** As `asymmetricKeyType` gives it. @param {NativeKey} key */
function algorithmOf(key) {
  const name = openssl().keyType(key)?.toLowerCase();
  return name === 'dhx' ? 'dh' : name;
}

/** Node's name for one of the provider's. @param {NativeKey} key @param {string} part */
const digestIn = (key, part) =>
  (openssl().keyPart(key, part, 'text') ?? 'sha1').toLowerCase().replace('sha2-', 'sha').replace('/', '-');

/** As `asymmetricKeyDetails` gives them. @param {NativeKey} key @returns {Record<string, any>} */
function detailsOf(key) {
  const { keyBits, keyNumber, keyPart } = openssl();
  switch (algorithmOf(key)) {
    case 'rsa':
    case 'rsa-pss': {
      const details = { modulusLength: keyBits(key), publicExponent: toBigInt(keyNumber(key, 'e')) };
      const saltLength = keyPart(key, 'saltlen', 'integer');
      if (saltLength === undefined) return details;
      const digests = { hashAlgorithm: digestIn(key, 'digest'), mgf1HashAlgorithm: digestIn(key, 'mgf1-digest') };
      return { ...details, ...digests, saltLength };
    }
    case 'dsa':
      return { modulusLength: keyBits(key), divisorLength: toBigInt(keyNumber(key, 'q')).toString(2).length };
    case 'ec':
      return curveOf(key) ? { namedCurve: curveOf(key)?.name } : {};
    default:
      return {};
  }
}

/** Plain data, which can go to another thread. @param {KeyData} data @returns {[KeyData['type'], ByteSource]} */
function packKey(data) {
  if (data.type === 'secret') return [data.type, data.bytes];
  const isPrivate = data.type === 'private';
  return [data.type, openssl().writeKey(data.native, isPrivate, false, isPrivate ? 'pkcs8' : 'spki')];
}

/** @param {[KeyData['type'], ByteSource]} packed @returns {KeyData} */
const unpackKey = ([type, bytes]) =>
  type === 'secret'
    ? secretKey(bytes)
    : { type, native: openssl().readKey(bytes, type === 'private' ? 'pkcs8' : 'spki', type === 'private') };

module.exports = {
  KEY_TYPES,
  algorithmOf,
  curveOf,
  detailsOf,
  findCurve,
  keyDataOf,
  packKey,
  requireCurve,
  secretBytes,
  secretKey,
  unpackKey,
  wrongKeyType,
};
