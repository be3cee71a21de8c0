// What the algorithms of Web Crypto share: its errors, the thread pool, and the rules for usages and JWKs.
'use strict';

const { setOf } = require('internal/base/collections');
const { runOnPool } = require('internal/crypto/openssl');
const { USAGES } = require('internal/crypto/web/conversions');

/** @typedef {import('internal/crypto/web/interfaces').KeyState} KeyState */
/** @typedef {Record<string, any>} Parameters An algorithm's, once they are normalized. */
/** @typedef {import('internal/crypto/web/conversions').Conversion} Conversion */
/**
 * @typedef {object} Algorithm
 * @property {Record<string, Conversion | null>} operations Each with the type of its parameters, if it has any.
 * @property {boolean} [isExperimental]
 * @property {(parameters: Parameters, extractable: boolean, usages: string[]) => Promise<KeyState[]>} [generate]
 * @property {(format: string, given: any, parameters: Parameters, extractable: boolean, usages: string[]) => KeyState | undefined} [import]
 *   The format `data` takes what a KeyObject holds. This and the next give undefined for a format that does not fit.
 * @property {(format: string, key: KeyState) => any} [export]
 * @property {(parameters: Parameters, key: KeyState, data: Uint8Array, isEncrypting: boolean) => Promise<ArrayBuffer>} [cipher]
 * @property {(parameters: Parameters, key: KeyState, data: Uint8Array) => Promise<ArrayBuffer>} [sign]
 * @property {(parameters: Parameters, key: KeyState, data: Uint8Array, signature: Uint8Array) => Promise<boolean>} [verify]
 * @property {(parameters: Parameters, key: KeyState, length: number | null) => Promise<ArrayBuffer>} [derive]
 * @property {(length: number | null) => void} [checkDerivedLength]
 * @property {(parameters: Parameters) => number | null} [keyLength]
 * @property {(parameters: Parameters, data: Uint8Array) => ArrayBuffer | Promise<ArrayBuffer>} [digest]
 * @property {string[]} [publicUsages]
 */

/** @param {string} name @returns {(message: string, cause?: unknown) => Error} */
const exception = (name) => (message, cause) => new DOMException(message, cause === undefined ? name : { name, cause });
const [dataError, invalidAccess, notSupported, operationError, syntaxError] =
  'Data InvalidAccess NotSupported Operation Syntax'.split(' ').map((name) => exception(`${name}Error`));

/**
 * @template T
 * @param {import('internal/crypto/openssl').Job<T>} job
 * @param {string} resource
 * @returns {Promise<T>}
 */
const later = (job, resource) =>
  new Promise((resolve, reject) => {
    /** @param {unknown} cause */
    const fail = (cause) => reject(operationError('The operation failed for an operation-specific reason', cause));
    runOnPool(job, (error, result) => (error ? fail(error) : resolve(result)), resource);
  });

/**
 * Runs a check of a converted value.
 * @param {Conversion} convert
 * @param {(value: any) => void} check
 * @returns {Conversion}
 */
const checked = (convert, check) => (value, what) => {
  const converted = convert(value, what);
  check(converted);
  return converted;
};

/**
 * Those of the wanted that are allowed, once each and in their usual order.
 * @param {string[]} wanted
 * @param {string[]} allowed
 */
const usagesAmong = (wanted, allowed) => USAGES.filter((usage) => wanted.includes(usage) && allowed.includes(usage));

/** @param {string[]} wanted @param {string[]} allowed @param {string} name */
function checkUsages(wanted, allowed, name) {
  if (wanted.every((usage) => allowed.includes(usage))) return usagesAmong(wanted, allowed);
  const article = name === 'HMAC' || name.startsWith('KMAC') ? '' : /^[AEIR]/.test(name) ? 'an ' : 'a ';
  throw syntaxError(`Unsupported key usage for ${article}${name} key`);
}

/**
 * @param {Record<string, any>} jwk
 * @param {{kty: string, use: string, extractable: boolean, usages: string[]}} wanted
 */
function checkJwk(jwk, { extractable, kty, usages, use }) {
  if (jwk.kty === undefined) throw dataError('Invalid keyData');
  if (jwk.kty !== kty) throw dataError('Invalid JWK "kty" Parameter');
  if (usages.length > 0 && jwk.use !== undefined && jwk.use !== use) throw dataError('Invalid JWK "use" Parameter');
  const operations = jwk.key_ops ?? usages;
  if (jwk.key_ops && setOf(operations).size < operations.length) throw dataError('Duplicate key operation');
  if (!usages.every((usage) => operations.includes(usage))) throw dataError('Key operations and usage mismatch');
  if (jwk.ext === false && extractable) throw dataError('JWK "ext" Parameter and extractable mismatch');
}

/**
 * @param {Record<string, any>} jwk
 * @param {(string | undefined)[]} allowed The first is undefined if there is no such name.
 */
function checkJwkAlgorithm(jwk, allowed) {
  if (jwk.alg === undefined || allowed[0] === undefined || allowed.includes(jwk.alg)) return;
  throw dataError('JWK "alg" does not match the requested algorithm');
}

/** Such as "256" for SHA-256, for a JWK's `alg`; undefined for a hash that has none. @param {{name: string}} hash */
const hashNumber = (hash) => /^SHA-(\d+)$/.exec(hash.name)?.[1];

/** The first bits, with the rest of the last byte cleared. @param {Uint8Array} bytes @param {number} bits */
function truncate(bytes, bits) {
  const kept = bytes.slice(0, Math.ceil(bits / 8));
  if (bits % 8 !== 0) kept[kept.length - 1] &= 0xff << (8 - (bits % 8));
  return kept;
}

module.exports = {
  checkJwk,
  checkJwkAlgorithm,
  checkUsages,
  checked,
  dataError,
  hashNumber,
  invalidAccess,
  later,
  notSupported,
  operationError,
  syntaxError,
  truncate,
  usagesAmong,
};
