// The options that say how an asymmetric key is encoded, and reading and writing by them.
'use strict';

const { codedError, invalidArgType, invalidArgValue } = require('internal/base/errors');
const { validateObject, validateOneOf, validateString } = require('internal/base/validators');
const { LATIN1 } = require('internal/buffer/encodings');
const { BYTE_TYPES, asUint8Array, holdsBytes, toBuffer, toBytes } = require('internal/crypto/bytes');
const { SEQUENCE, readSequence } = require('internal/crypto/der');
const { digestOnce, requireDigest } = require('internal/crypto/digest/digesters');
const { readJwk, writeJwk } = require('internal/crypto/keys/jwk');
const { KEY_TYPES, keyDataOf, requireCurve, wrongKeyType } = require('internal/crypto/keys/key-data');
const { POINT_FORMS, incompatibleEncoding, isOctetCurve, readRaw, writeRaw } = require('internal/crypto/keys/raw');
const { openssl } = require('internal/crypto/openssl');

/** @typedef {import('internal/crypto/keys/key-data').AsymmetricKey} AsymmetricKey */
/** @typedef {Record<string, any>} Options */

const RAW_FORMATS = ['raw-public', 'raw-private', 'raw-seed'];
const MAX_RECENT_KEYS = 64;

/** By the digest of their text. It keeps no key alive. @type {Map<string, WeakRef<NativeKey>>} */
const recentKeys = new Map();

/** @param {unknown} value */
const isTextOrBytes = (value) => typeof value === 'string' || holdsBytes(value);

/** @param {Options} options @param {string} name @param {boolean} isPrivate @param {string | undefined} algorithm */
function checkType({ type }, name, isPrivate, algorithm) {
  if (!(isPrivate ? ['pkcs1', 'pkcs8', 'sec1'] : ['pkcs1', 'spki']).includes(type)) {
    throw invalidArgValue(`${name}.type`, type);
  }
  const needed = type === 'pkcs1' ? 'rsa' : type === 'sec1' ? 'ec' : algorithm;
  if (algorithm !== undefined && algorithm !== needed) {
    throw incompatibleEncoding(`${type} can only be used for ${needed?.toUpperCase()} keys.`);
  }
}

/** @param {Options} options @param {string} name @returns {[cipher?: string, passphrase?: ByteSource]} */
function encryptionOf({ cipher, encoding, format, passphrase, type }, name) {
  if (cipher === undefined || cipher === null) {
    if (passphrase !== undefined) throw invalidArgValue(`${name}.cipher`, cipher);
    return [];
  }
  if (typeof cipher !== 'string') throw invalidArgValue(`${name}.cipher`, cipher);
  if (format === 'der' && type !== 'pkcs8') throw incompatibleEncoding(`${type} does not support encryption.`);
  if (!isTextOrBytes(passphrase)) throw invalidArgValue(`${name}.passphrase`, passphrase);
  if (!openssl().describeCipher(cipher)) throw codedError(Error, 'ERR_CRYPTO_UNKNOWN_CIPHER', 'Unknown cipher');
  return [cipher, asUint8Array(toBytes(passphrase, `${name}.passphrase`, encoding)).slice()];
}

/**
 * Checks the options now, and gives the function that writes a key by them.
 * @param {Options} options
 * @param {string} name
 * @param {AsymmetricKey['type']} type
 * @param {string | undefined} algorithm
 * @returns {(native: NativeKey) => unknown}
 */
function keyWriter(options, name, type, algorithm) {
  const { format, type: structure } = options;
  const isPrivate = type === 'private';
  const isRaw = format === `raw-${type}` || (isPrivate && format === 'raw-seed');
  if ((format === 'jwk' || isRaw) && isPrivate && (options.cipher !== undefined || options.passphrase !== undefined)) {
    throw incompatibleEncoding(`${format} does not support encryption.`);
  }
  if (format === 'jwk') return (native) => writeJwk({ type, native });
  if (isRaw) {
    if (format === 'raw-seed' || (algorithm !== 'ec' && !isOctetCurve(algorithm))) throw incompatibleEncoding();
    const form = algorithm === 'ec' && !isPrivate ? (structure ?? 'uncompressed') : 'uncompressed';
    validateOneOf(form, `${name}.type`, ['compressed', 'uncompressed']);
    return (native) => toBuffer(writeRaw(native, isPrivate, POINT_FORMS[form]));
  }
  if (format !== 'pem' && format !== 'der') throw invalidArgValue(`${name}.format`, format);
  checkType(options, name, isPrivate, algorithm);
  const [cipher, passphrase] = isPrivate ? encryptionOf(options, name) : [];
  return (native) => {
    const written = openssl().writeKey(native, isPrivate, format === 'pem', structure, cipher, passphrase);
    return format === 'pem' ? written : toBuffer(written);
  };
}

/**
 * Servers give the same text for every request, and OpenSSL 3.0 takes 0.3 ms to read it.
 * @param {ByteSource} text
 * @param {boolean} isPrivate
 */
function readPem(text, isPrivate) {
  const name = `${isPrivate} ${digestOnce(requireDigest('sha256'), text, 0, LATIN1)}`;
  const known = recentKeys.get(name)?.deref();
  if (known !== undefined) return known;
  const key = openssl().readKey(text, 'pem', isPrivate);
  if (recentKeys.size >= MAX_RECENT_KEYS) recentKeys.clear();
  recentKeys.set(name, new WeakRef(key));
  return key;
}

/** @param {ByteSource} data @param {string} type @param {boolean} isPrivate @param {ByteSource} [passphrase] */
function readDer(data, type, isPrivate, passphrase) {
  const members = readSequence(asUint8Array(data));
  if (type === 'pkcs1' && !isPrivate && members.length <= 2) return openssl().readKey(data, 'public pkcs1', false);
  if (type !== 'pkcs8' || members[0]?.tag !== SEQUENCE) return openssl().readKey(data, type, isPrivate);
  if (passphrase !== undefined) return openssl().readKey(data, 'encrypted', isPrivate, passphrase);
  throw codedError(TypeError, 'ERR_MISSING_PASSPHRASE', 'Passphrase required for encrypted key');
}

/** @param {Options} options @param {string} name @param {boolean} isPrivate */
function readRawKey({ asymmetricKeyType: algorithm, format, key, namedCurve }, name, isPrivate) {
  if (isPrivate && format === 'raw-public') throw invalidArgValue(`${name}.format`, format);
  if (!holdsBytes(key)) throw invalidArgType(`${name}.key`, BYTE_TYPES, key);
  validateString(algorithm, `${name}.asymmetricKeyType`);
  if (algorithm === 'ec') validateString(namedCurve, `${name}.namedCurve`);
  if (format === 'raw-seed' || (algorithm !== 'ec' && !isOctetCurve(algorithm))) throw incompatibleEncoding();
  const native = readRaw(algorithm === 'ec' ? requireCurve(namedCurve) : algorithm, key, format === 'raw-private');
  if (native === undefined) throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', 'Invalid key data');
  return native;
}

/**
 * The key that an argument stands for, in any of the forms that functions take.
 * @param {any} argument
 * @param {boolean} isPrivate Whether a public one will not do.
 * @param {(data: import('internal/crypto/keys/key-data').KeyData) => void} [checkObject]
 * @returns {NativeKey}
 */
function readKey(argument, isPrivate, name = 'key', checkObject = undefined) {
  if (isTextOrBytes(argument)) return readPem(toBytes(argument, name), isPrivate);
  if (typeof argument !== 'object' || argument === null) throw invalidArgType(name, KEY_TYPES, argument);
  const data = keyDataOf(argument) ?? keyDataOf(argument.key);
  if (data !== undefined) {
    checkObject?.(data);
    if (data.type === 'private' || (data.type === 'public' && !isPrivate)) return data.native;
    throw wrongKeyType(data, isPrivate ? 'private' : 'private or public');
  }
  const { encoding, format = 'pem', key, passphrase, type } = argument;
  if (format === 'jwk') {
    validateObject(key, `${name}.key`);
    return readJwk(key, isPrivate);
  }
  if (RAW_FORMATS.includes(format)) return readRawKey(argument, name, isPrivate);
  if (!isTextOrBytes(key)) throw invalidArgType(`${name}.key`, KEY_TYPES, key);
  if (format !== 'pem' && format !== 'der') throw invalidArgValue(`${name}.format`, format);
  if ((format === 'der' || type !== undefined) && (isPrivate || type !== 'spki')) {
    checkType(argument, name, true, undefined);
  }
  if (passphrase !== undefined && !isTextOrBytes(passphrase)) throw invalidArgValue(`${name}.passphrase`, passphrase);
  const secret = passphrase === undefined ? undefined : toBytes(passphrase, `${name}.passphrase`, encoding);
  const bytes = toBytes(key, name, encoding);
  if (format === 'der') return readDer(bytes, type, isPrivate, secret);
  return secret === undefined ? readPem(bytes, isPrivate) : openssl().readKey(bytes, 'pem', isPrivate, secret);
}

module.exports = { keyWriter, readKey };
