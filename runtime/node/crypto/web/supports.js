// SubtleCrypto.supports: whether an operation would take an algorithm.
'use strict';

const { identifier, text } = require('internal/crypto/web/conversions');
const { algorithmNamed, normalize } = require('internal/crypto/web/normalize');
const {
  convertArguments,
  derivedLength,
  normalizeWrapping,
  optionalLength,
} = require('internal/crypto/web/operations');

const PLAIN_OPERATIONS = ['encrypt', 'decrypt', 'sign', 'verify', 'digest', 'generateKey', 'importKey', 'exportKey'];

/** @param {unknown} algorithm @param {number | null} length */
function checkDerivation(algorithm, length) {
  algorithmNamed(normalize(algorithm, 'deriveBits').name).checkDerivedLength?.(length);
}

/**
 * False, or an exception, if it would not.
 * @param {string} operation
 * @param {unknown} algorithm
 * @param {unknown} third
 */
function isSupported(operation, algorithm, third) {
  switch (operation) {
    case 'deriveBits':
      checkDerivation(algorithm, optionalLength(third, 'length'));
      return true;
    case 'deriveKey':
      normalize(third, 'importKey');
      checkDerivation(algorithm, derivedLength(third));
      return true;
    case 'wrapKey':
    case 'unwrapKey':
      normalizeWrapping(algorithm, operation);
      return Boolean(normalize(third, operation === 'wrapKey' ? 'exportKey' : 'importKey'));
    case 'getPublicKey':
      return algorithmNamed(normalize(algorithm, 'exportKey').name).publicUsages !== undefined;
    default: {
      if (!PLAIN_OPERATIONS.includes(operation)) return false;
      const parameters = normalize(algorithm, operation);
      if (operation === 'generateKey') algorithmNamed(parameters.name).keyLength?.(parameters);
      return true;
    }
  }
}

/** @param {unknown[]} args */
function supports(args) {
  const [operation, algorithm] = convertArguments('supports', 2, args, [text, identifier]);
  try {
    return isSupported(operation, algorithm, args[2]);
  } catch {
    return false;
  }
}

module.exports = { supports };
