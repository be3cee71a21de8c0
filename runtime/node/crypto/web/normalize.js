// Finding the algorithm that an argument names, and converting its parameters.
'use strict';

const { dictionary, identifier, text } = require('internal/crypto/web/conversions');
const { notSupported } = require('internal/crypto/web/support');
const { warnExperimental } = require('internal/process/experimental');

/** @typedef {import('internal/crypto/web/support').Algorithm} Algorithm */

const WHAT = 'Failed to normalize algorithm: passed algorithm';
const named = dictionary('Algorithm', { name: text });

/** By upper-case name. @type {Map<string, [string, Algorithm]>} */
const registry = new Map();
/** Each is loaded when those before it lack a name. */
const unloaded = ['digests', 'symmetric', 'asymmetric'];

/** @param {string} name */
function findAlgorithm(name) {
  const key = name.replace(/[a-z]+/g, (letters) => letters.toUpperCase());
  while (!registry.has(key) && unloaded.length > 0) {
    const family = require(`internal/crypto/web/${unloaded.shift()}`);
    for (const entry of Object.entries(family)) registry.set(entry[0].toUpperCase(), entry);
  }
  return registry.get(key);
}

/** One of a key, which is known to exist. @param {string} name @returns {Required<Algorithm>} */
const algorithmNamed = (name) => /** @type {Required<Algorithm>} */ (findAlgorithm(name)?.[1]);

/** @param {unknown} given @param {string} operation @returns {import('internal/crypto/web/support').Parameters} */
function normalize(given, operation) {
  const object = typeof given === 'string' ? { name: given } : given;
  const [name, algorithm] = findAlgorithm(typeof given === 'string' ? given : named(given, WHAT).name) ?? [];
  const convert = algorithm?.operations[operation];
  if (convert === undefined) throw notSupported('Unrecognized algorithm name');
  if (algorithm?.isExperimental) warnExperimental(`The ${name} Web Crypto API algorithm`);
  return { name, ...convert?.(object, WHAT) };
}

/** The conversion of a parameter that names a hash. @type {import('internal/crypto/web/conversions').Conversion} */
function hash(value, what) {
  const { name } = normalize(identifier(value, what), 'digest');
  if (!name.startsWith('SHA')) throw notSupported(`Only SHA hashes are supported in ${what}`);
  return { name };
}

module.exports = { algorithmNamed, findAlgorithm, hash, normalize };
