// createMac: the message authentication codes of OpenSSL's provider.
'use strict';

const { codedError } = require('internal/base/errors');
const { validateObject, validateString, validateUint32 } = require('internal/base/validators');
const { chunkBytes, toBytes, toChunk, toOutput } = require('internal/crypto/bytes');
const { requireDigest } = require('internal/crypto/digest/digesters');
const { secretBytes } = require('internal/crypto/keys/key-data');
const { LazyTransform } = require('internal/crypto/lazy-transform');
const { openssl } = require('internal/crypto/openssl');

/** The options that each takes, of which those with a mark are needed. @type {Record<string, string[]>} */
const OPTIONS = {
  blake2bmac: ['customization', 'salt', 'outputLength'],
  blake2smac: ['customization', 'salt', 'outputLength'],
  cmac: ['cipher!'],
  gmac: ['cipher!', 'iv!'],
  hmac: ['digest!'],
  kmac128: ['customization', 'outputLength'],
  kmac256: ['customization', 'outputLength'],
  poly1305: [],
  siphash: ['outputLength'],
};
const PARAMETERS = {
  digest: 'digest',
  cipher: 'cipher',
  iv: 'iv',
  customization: 'custom',
  salt: 'salt',
  outputLength: 'size',
};

const getMacs = () =>
  openssl()
    .macNames()
    .filter((name) => !/^\d/.test(name))
    .map((name) => name.toLowerCase())
    .sort();

/** @param {string} option @param {any} value */
function parameterOf(option, value) {
  const name = `options.${option}`;
  if (option === 'outputLength') validateUint32(value, name);
  else if (option === 'digest' || option === 'cipher') validateString(value, name);
  else return toBytes(value, name);
  return option === 'digest' ? requireDigest(value).name : value;
}

class Mac extends LazyTransform {
  /** @type {NativeDigest | undefined} */
  #native;

  /** @param {string} algorithm @param {unknown} key @param {Record<string, unknown>} [options] */
  constructor(algorithm, key, options) {
    super(options);
    validateString(algorithm, 'algorithm');
    if (options !== undefined) validateObject(options, 'options');
    const name = algorithm.toLowerCase().replace('kmac-', 'kmac');
    if (!Object.hasOwn(OPTIONS, name))
      throw codedError(TypeError, 'ERR_CRYPTO_INVALID_MAC', `Invalid MAC: ${algorithm}`);
    /** @type {OpenSslParameters} */
    const parameters = {};
    for (const [option, parameter] of Object.entries(PARAMETERS)) {
      const value = options?.[option];
      const isNeeded = OPTIONS[name].includes(`${option}!`);
      if (value === undefined ? isNeeded : !isNeeded && !OPTIONS[name].includes(option)) {
        const fault = isNeeded ? `is required for ${name.toUpperCase()}` : `is not supported by MAC ${algorithm}`;
        throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', `The property 'options.${option}' ${fault}`);
      }
      if (value !== undefined) parameters[parameter] = parameterOf(option, value);
    }
    this.#native = openssl().macOpen(name, secretBytes(key), parameters);
  }

  #unfinished() {
    if (this.#native === undefined) throw codedError(Error, 'ERR_CRYPTO_MAC_FINALIZED', 'MAC already finalized');
    return this.#native;
  }

  /** @param {unknown} chunk @param {string} encoding @param {() => void} callback */
  _transform(chunk, encoding, callback) {
    this.update(chunk, encoding);
    callback();
  }

  /** @param {(error: null, code: unknown) => void} callback */
  _flush(callback) {
    callback(null, this.final());
  }

  /** @param {unknown} data @param {string} [encoding] */
  update(data, encoding) {
    openssl().macUpdate(this.#unfinished(), chunkBytes(toChunk(data, encoding)));
    return this;
  }

  /** @param {string} [encoding] */
  final(encoding) {
    const native = this.#unfinished();
    this.#native = undefined;
    return toOutput(openssl().macFinish(native), encoding);
  }
}

module.exports = { Mac, getMacs };
