// The methods of SubtleCrypto, as the specification has them for any algorithm.
'use strict';

const { Buffer } = require('buffer');
const { codedError, invalidArgType } = require('internal/base/errors');
const { holdsBytes } = require('internal/crypto/bytes');
const types = require('internal/crypto/web/conversions');
const { cryptoKeyOf } = require('internal/crypto/web/interfaces');
const { algorithmNamed, normalize } = require('internal/crypto/web/normalize');
const { checkUsages, dataError, invalidAccess, notSupported, syntaxError } = require('internal/crypto/web/support');

const { bytes, format: keyFormat, identifier, key: cryptoKey, usages: keyUsages } = types;

/** @typedef {import('internal/crypto/web/support').Parameters} Parameters */
/** @typedef {import('internal/crypto/web/support').KeyState} KeyState */
/** @typedef {import('internal/crypto/web/conversions').Conversion} Conversion */

const INVALID_KEY = 'The requested operation is not valid for the provided key';

/** @type {Conversion} */
const optionalLength = (value, what) =>
  value === undefined || value === null ? null : types.unsignedLong(value, what);
/** @type {Conversion} */
const bytesOrJwk = (value, what) => (holdsBytes(value) ? bytes(value, what) : types.jwk(value, what));

/**
 * @param {string} name
 * @param {number} needed
 * @param {unknown[]} args
 * @param {Conversion[]} conversions
 * @returns {any[]}
 */
function convertArguments(name, needed, args, conversions) {
  const prefix = `Failed to execute '${name}' on 'SubtleCrypto':`;
  if (args.length < needed) {
    throw codedError(
      TypeError,
      'ERR_MISSING_ARGS',
      `${prefix} ${needed} arguments required, but only ${args.length} present.`,
    );
  }
  return conversions.map((convert, i) =>
    convert(args[i], `${prefix} ${['1st', '2nd', '3rd'][i] ?? `${i + 1}th`} argument`),
  );
}

/** @param {Parameters} parameters @param {KeyState} key @param {string} usage @param {string} message */
function requireUsage(parameters, key, usage, message) {
  if (key.algorithm.name !== parameters.name || !key.usages.includes(usage)) throw invalidAccess(message);
  return algorithmNamed(parameters.name);
}

/** @param {Parameters} parameters @param {KeyState} key @param {Uint8Array} data @param {string} usage */
const cipher = (parameters, key, data, usage) =>
  requireUsage(parameters, key, usage, INVALID_KEY).cipher(
    parameters,
    key,
    data,
    usage === 'encrypt' || usage === 'wrapKey',
  );

/**
 * A cipher that does not wrap keys by itself does so as it encrypts.
 * @param {unknown} algorithm
 * @param {'wrapKey' | 'unwrapKey'} operation
 */
function normalizeWrapping(algorithm, operation) {
  try {
    return normalize(algorithm, operation);
  } catch {
    return normalize(algorithm, operation === 'wrapKey' ? 'encrypt' : 'decrypt');
  }
}

/**
 * @param {string} format
 * @param {unknown} given
 * @param {Parameters} parameters
 * @param {boolean} extractable
 * @param {string[]} usages
 */
function importKey(format, given, parameters, extractable, usages) {
  const key = algorithmNamed(parameters.name).import(format, given, parameters, extractable, usages);
  if (key === undefined && format === 'data') throw notSupported('Unrecognized algorithm name');
  if (key === undefined) throw notSupported(`Unable to import ${parameters.name} using ${format} format`);
  if (key.data.type !== 'public' && key.usages.length === 0) {
    throw syntaxError(`Usages cannot be empty when importing a ${key.data.type} key.`);
  }
  return cryptoKeyOf(key);
}

/** @param {string} format @param {KeyState} key */
function exportKey(format, key) {
  const { name } = key.algorithm;
  const algorithm = algorithmNamed(name);
  if (algorithm.operations.exportKey === undefined) throw notSupported(`${name} key export is not supported`);
  if (!key.extractable) throw invalidAccess('key is not extractable');
  const exported = algorithm.export(format, key);
  if (exported === undefined)
    throw notSupported(`Unable to export ${name} ${key.data.type} key using ${format} format`);
  return format === 'jwk' ? { key_ops: [...key.usages], ext: true, ...exported } : exported;
}

/** @param {Parameters} parameters @param {KeyState} key @param {number | null} length @param {string} usage */
function derive(parameters, key, length, usage) {
  if (!key.usages.includes(usage)) throw invalidAccess(`baseKey does not have ${usage} usage`);
  const algorithm = requireUsage(parameters, key, usage, 'Key algorithm mismatch');
  algorithm.checkDerivedLength?.(length);
  return algorithm.derive(parameters, key, length);
}

/** The length of a key that is derived for an algorithm. @param {unknown} algorithm */
function derivedLength(algorithm) {
  const parameters = normalize(algorithm, 'keyLength');
  return algorithmNamed(parameters.name).keyLength(parameters);
}

/** OpenSSL 3.0 has no algorithm that encapsulates here, so none is recognized. @param {unknown} algorithm */
const encapsulation = (algorithm) => normalize(algorithm, 'encapsulate');

/** Each method's types, and its steps. @type {Record<string, [Conversion[], (...args: any[]) => unknown]>} */
const METHODS = {
  encrypt: [
    [identifier, cryptoKey, bytes],
    (algorithm, key, data) => cipher(normalize(algorithm, 'encrypt'), key, data, 'encrypt'),
  ],
  decrypt: [
    [identifier, cryptoKey, bytes],
    (algorithm, key, data) => cipher(normalize(algorithm, 'decrypt'), key, data, 'decrypt'),
  ],

  sign: [
    [identifier, cryptoKey, bytes],
    (algorithm, key, data) => {
      const parameters = normalize(algorithm, 'sign');
      return requireUsage(parameters, key, 'sign', 'Unable to use this key to sign').sign(parameters, key, data);
    },
  ],

  verify: [
    [identifier, cryptoKey, bytes, bytes],
    (algorithm, key, signature, data) => {
      const parameters = normalize(algorithm, 'verify');
      return requireUsage(parameters, key, 'verify', 'Unable to use this key to verify').verify(
        parameters,
        key,
        data,
        signature,
      );
    },
  ],

  digest: [
    [identifier, bytes],
    (algorithm, data) => {
      const parameters = normalize(algorithm, 'digest');
      return algorithmNamed(parameters.name).digest(parameters, data);
    },
  ],

  generateKey: [
    [identifier, Boolean, keyUsages],
    async (algorithm, extractable, usages) => {
      const parameters = normalize(algorithm, 'generateKey');
      const keys = await algorithmNamed(parameters.name).generate(parameters, extractable, usages);
      if (keys[keys.length - 1].usages.length === 0) throw syntaxError('Usages cannot be empty when creating a key.');
      const [publicKey, privateKey] = keys.map(cryptoKeyOf);
      return privateKey ? { publicKey, privateKey } : publicKey;
    },
  ],

  deriveBits: [
    [identifier, cryptoKey, optionalLength],
    (algorithm, key, length) => derive(normalize(algorithm, 'deriveBits'), key, length, 'deriveBits'),
  ],

  deriveKey: [
    [identifier, cryptoKey, identifier, Boolean, keyUsages],
    async (algorithm, key, derived, extractable, usages) => {
      const [parameters, wanted] = [normalize(algorithm, 'deriveBits'), normalize(derived, 'importKey')];
      const secret = await derive(parameters, key, derivedLength(derived), 'deriveKey');
      return importKey('raw-secret', new Uint8Array(secret), wanted, extractable, usages);
    },
  ],

  importKey: [
    [keyFormat, bytesOrJwk, identifier, Boolean, keyUsages],
    (format, given, algorithm, extractable, usages) => {
      const parameters = normalize(algorithm, 'importKey');
      if (holdsBytes(given) === (format === 'jwk')) {
        throw invalidArgType('keyData', format === 'jwk' ? 'JsonWebKey' : 'BufferSource', given);
      }
      return importKey(format, given, parameters, extractable, usages);
    },
  ],

  exportKey: [[keyFormat, cryptoKey], exportKey],

  wrapKey: [
    [keyFormat, cryptoKey, cryptoKey, identifier],
    (format, key, wrapper, algorithm) => {
      const parameters = normalizeWrapping(algorithm, 'wrapKey');
      requireUsage(parameters, wrapper, 'wrapKey', INVALID_KEY);
      const exported = exportKey(format, key);
      if (format !== 'jwk') return cipher(parameters, wrapper, new Uint8Array(exported), 'wrapKey');
      // AES-KW takes only whole blocks, and JSON may end in spaces.
      const json = JSON.stringify(Object.assign(Object.create(null), exported));
      const padding = parameters.name === 'AES-KW' ? -Buffer.byteLength(json) & 7 : 0;
      return cipher(parameters, wrapper, Buffer.from(json + ' '.repeat(padding)), 'wrapKey');
    },
  ],

  unwrapKey: [
    [keyFormat, bytes, cryptoKey, identifier, identifier, Boolean, keyUsages],
    async (format, wrapped, wrapper, algorithm, unwrapped, extractable, usages) => {
      const [parameters, wanted] = [normalizeWrapping(algorithm, 'unwrapKey'), normalize(unwrapped, 'importKey')];
      let given = new Uint8Array(await cipher(parameters, wrapper, wrapped, 'unwrapKey'));
      try {
        if (format === 'jwk') given = types.jwk(JSON.parse(Buffer.from(given).toString()), 'The wrapped key');
      } catch (cause) {
        throw dataError('Invalid wrapped JWK key', cause);
      }
      return importKey(format, given, wanted, extractable, usages);
    },
  ],

  getPublicKey: [
    [cryptoKey, keyUsages],
    ({ algorithm, data }, wanted) => {
      if (data.type !== 'private')
        throw (data.type === 'secret' ? notSupported : invalidAccess)('key must be a private key');
      const usages = checkUsages(wanted, algorithmNamed(algorithm.name).publicUsages, algorithm.name);
      return cryptoKeyOf({ data: { type: 'public', native: data.native }, algorithm, extractable: true, usages });
    },
  ],

  encapsulateBits: [[identifier, cryptoKey], encapsulation],
  encapsulateKey: [[identifier, cryptoKey], encapsulation],
  decapsulateBits: [[identifier, cryptoKey], encapsulation],
  decapsulateKey: [[identifier, cryptoKey], encapsulation],
};

/** @param {string} name @param {number} needed @param {unknown[]} args */
function perform(name, needed, args) {
  const [conversions, steps] = METHODS[name];
  return steps(...convertArguments(name, needed, args, conversions));
}

/**
 * For KeyObject's toCryptoKey.
 * @param {KeyState['data']} data
 * @param {unknown} algorithm
 * @param {unknown} extractable
 * @param {unknown} usages
 */
function adoptKey(data, algorithm, extractable, usages) {
  const parameters = normalize(identifier(algorithm, 'algorithm'), 'importKey');
  return importKey('data', data, parameters, Boolean(extractable), keyUsages(usages, 'keyUsages'));
}

module.exports = { adoptKey, convertArguments, derivedLength, normalizeWrapping, optionalLength, perform };
