// The Web IDL types of SubtleCrypto's arguments. `what` is the start of an error's message.
'use strict';

const { codedError } = require('internal/base/errors');
const { typedArrayName } = require('internal/base/slots');
const { asUint8Array } = require('internal/crypto/bytes');
const { isArrayBuffer, isCryptoKey, isSharedArrayBuffer } = require('util/types');

/** @typedef {(value: any, what: string) => any} Conversion */

const USAGES = `encrypt decrypt sign verify deriveKey deriveBits wrapKey unwrapKey encapsulateKey encapsulateBits
  decapsulateKey decapsulateBits`.split(/\s+/);
const FORMATS = ['raw', 'raw-public', 'raw-seed', 'raw-secret', 'raw-private', 'pkcs8', 'spki', 'jwk'];

/** @param {string} what @param {string} fault */
const typeError = (what, fault, code = 'ERR_INVALID_ARG_TYPE') => codedError(TypeError, code, `${what} ${fault}`);

/** @type {Conversion} */
const text = (value, what) => {
  if (typeof value === 'symbol') throw typeError(what, 'is a Symbol and cannot be converted to a string.');
  return `${value}`;
};

/** @param {number} bits @returns {Conversion} */
const integer = (bits) => (value, what) => {
  if (typeof value === 'bigint' || typeof value === 'symbol') throw typeError(what, 'cannot be converted to a number.');
  const number = Math.trunc(+value) + 0;
  if (!Number.isFinite(number)) throw typeError(what, 'is not a finite number.');
  if (number >= 0 && number < 2 ** bits) return number;
  throw typeError(what, `is outside the expected range of 0 to ${2 ** bits - 1}.`, 'ERR_OUT_OF_RANGE');
};

/** @param {string} name @param {string[]} choices @returns {Conversion} */
const enumeration = (name, choices) => (value, what) => {
  const choice = text(value, what);
  if (choices.includes(choice)) return choice;
  throw typeError(what, `'${choice}' is not a valid enum value of type ${name}.`, 'ERR_INVALID_ARG_VALUE');
};

/** @param {Conversion} convert @returns {Conversion} */
const sequence = (convert) => (value, what) => {
  if (!$isObject(value) || typeof value[Symbol.iterator] !== 'function') {
    throw typeError(what, 'cannot be converted to sequence.');
  }
  return Array.from(value, (item, index) => convert(item, `${what}[${index}]`));
};

/** The same memory. @type {Conversion} */
const bytes = (value, what) => {
  if (!ArrayBuffer.isView(value) && !isArrayBuffer(value)) {
    throw typeError(what, 'is not instance of ArrayBuffer, Buffer, TypedArray, or DataView.');
  }
  if (isSharedArrayBuffer(/** @type {ArrayBufferView} */ (value).buffer)) {
    throw typeError(what, 'is a view on a SharedArrayBuffer, which is not allowed.');
  }
  return value.byteLength === 0 ? new Uint8Array() : asUint8Array(value);
};

/** @type {Conversion} */
const bigInteger = (value, what) => {
  if (typedArrayName(value) !== 'Uint8Array') throw typeError(what, 'is not an Uint8Array object.');
  return bytes(value, what);
};

/** Gives its state. @type {Conversion} */
const key = (value, what) => {
  if (!isCryptoKey(value)) throw typeError(what, 'is not of type CryptoKey.');
  return value.$cryptoKey;
};

/** @type {Conversion} */
const identifier = (value, what) => ($isObject(value) ? value : text(value, what));

/**
 * A member whose name ends in `?` is optional.
 * @param {string} name
 * @param {Record<string, Conversion>} members
 * @returns {Conversion}
 */
function dictionary(name, members) {
  const list = Object.entries(members).map(([member, convert]) => ({
    member: member.replace('?', ''),
    convert,
    isNeeded: !member.endsWith('?'),
  }));
  return (value, what) => {
    if (value !== undefined && value !== null && !$isObject(value)) {
      throw typeError(what, 'cannot be converted to a dictionary');
    }
    const converted = Object.create(null);
    for (const { convert, isNeeded, member } of list) {
      const given = value?.[member];
      if (given !== undefined) converted[member] = convert(given, `${what}: ${member}`);
      else if (isNeeded) {
        throw typeError(
          what,
          `cannot be converted to '${name}' because '${member}' is required in '${name}'.`,
          'ERR_MISSING_OPTION',
        );
      }
    }
    return converted;
  };
}

const jwk = dictionary('JsonWebKey', {
  ...Object.fromEntries('alg crv d dp dq e k kty n p q qi use x y'.split(' ').map((name) => [`${name}?`, text])),
  'ext?': Boolean,
  'key_ops?': sequence(text),
});

module.exports = {
  USAGES,
  bigInteger,
  bytes,
  dictionary,
  format: enumeration('KeyFormat', FORMATS),
  identifier,
  jwk,
  key,
  octet: integer(8),
  text,
  typeError,
  unsignedLong: integer(32),
  unsignedShort: integer(16),
  usages: sequence(enumeration('KeyUsage', USAGES)),
};
