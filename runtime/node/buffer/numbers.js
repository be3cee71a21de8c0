// Buffer's methods that read and write numbers.
'use strict';

const { outOfBounds } = require('internal/buffer/core');
const { invalidArgType, outOfRange } = require('internal/base/errors');
const { validateNumber } = require('internal/base/validators');

const scratch = new DataView(new ArrayBuffer(8));
const scratchBytes = new Uint8Array(scratch.buffer);

/** @param {Uint8Array} buffer @param {number} offset @param {number} size */
function checkSpan(buffer, offset, size) {
  if (typeof offset === 'number' && buffer[offset] !== undefined && buffer[offset + size - 1] !== undefined) return;
  validateNumber(offset, 'offset');
  if (Math.floor(offset) !== offset) throw outOfRange('offset', 'an integer', offset);
  if (buffer.length < size) throw outOfBounds();
  throw outOfRange('offset', `>= 0 and <= ${buffer.length - size}`, offset);
}

/** @param {number} size */
function checkSize(size) {
  validateNumber(size, 'byteLength');
  if (Math.floor(size) !== size) throw outOfRange('byteLength', 'an integer', size);
  if (size < 1 || size > 6) throw outOfRange('byteLength', '>= 1 and <= 6', size);
}

/** @param {number | bigint} value @param {number} size @param {boolean} signed */
function valueRangeError(value, size, signed) {
  const bits = size * 8 - (signed ? 1 : 0);
  if (size <= 4) return outOfRange('value', `>= ${signed ? -(2 ** bits) : 0} and <= ${2 ** bits - 1}`, value);
  const n = size === 8 ? 'n' : '';
  const limit = `2${n} ** ${bits}${n}`;
  return outOfRange('value', `>= ${signed ? `-(${limit})` : `0${n}`} and < ${limit}`, value);
}

/**
 * @param {Uint8Array} buffer
 * @param {number} offset
 * @param {number} size
 * @param {boolean} signed
 * @param {boolean} little
 */
function readInteger(buffer, offset, size, signed, little) {
  checkSpan(buffer, offset, size);
  const step = little ? -1 : 1;
  let at = little ? offset + size - 1 : offset;
  let value = signed ? (buffer[at] << 24) >> 24 : buffer[at];
  for (let i = 1; i < size; i++) value = value * 256 + buffer[(at += step)];
  return value;
}

/**
 * @param {Uint8Array} buffer @param {any} given @param {number} offset @param {number} size
 * @param {boolean} signed @param {boolean} little
 */
function writeInteger(buffer, given, offset, size, signed, little) {
  const value = +given;
  const limit = size > 3 ? 0x1000000 * (1 << (8 * size - 24)) : 1 << (8 * size);
  if (signed ? value < -limit / 2 || value > limit / 2 - 1 : value < 0 || value > limit - 1) {
    throw valueRangeError(value, size, signed);
  }
  checkSpan(buffer, offset, size);
  const high = size > 4 ? Math.floor(value / 2 ** 32) : 0;
  for (let i = 0; i < size; i++)
    buffer[little ? offset + i : offset + size - 1 - i] = (i < 4 ? value : high) >> (8 * i);
  return offset + size;
}

/**
 * Methods that go through a DataView.
 * @param {string} name
 * @param {string} type
 * @param {number} size
 * @param {boolean} little
 */
function viewMethods(name, type, size, little) {
  const get = /** @type {any} */ (scratch)[`get${type}`];
  const set = /** @type {any} */ (scratch)[`set${type}`];
  const signed = type === 'BigInt64';
  const wrap = signed ? BigInt.asIntN : BigInt.asUintN;
  const isBig = type.startsWith('Big');
  return {
    /** @this {Uint8Array} */
    [`read${name}`](offset = 0) {
      checkSpan(this, offset, size);
      for (let i = 0; i < size; i++) scratchBytes[i] = this[offset + i];
      return $call(get, scratch, 0, little);
    },
    /** @this {Uint8Array} @param {any} value */
    [`write${name}`](value, offset = 0) {
      if (isBig && typeof value !== 'bigint') throw invalidArgType('value', 'bigint', value);
      if (isBig && wrap(64, value) !== value) throw valueRangeError(value, size, signed);
      $call(set, scratch, 0, value, little);
      checkSpan(this, offset, size);
      for (let i = 0; i < size; i++) this[offset + i] = scratchBytes[i];
      return offset + size;
    },
  };
}

/** @param {string} name @param {number} size @param {boolean} signed @param {boolean} little */
const fixedSizeMethods = (name, size, signed, little) => ({
  /** @this {Uint8Array} */
  [`read${name}`](offset = 0) {
    return readInteger(this, offset, size, signed, little);
  },
  /** @this {Uint8Array} @param {number} value */
  [`write${name}`](value, offset = 0) {
    return writeInteger(this, value, offset, size, signed, little);
  },
});

/** @param {string} name @param {boolean} signed @param {boolean} little */
const anySizeMethods = (name, signed, little) => ({
  /** @this {Uint8Array} @param {number} offset @param {number} size */
  [`read${name}`](offset, size) {
    if (offset === undefined) validateNumber(offset, 'offset');
    checkSize(size);
    return readInteger(this, offset, size, signed, little);
  },
  /** @this {Uint8Array} @param {number} value @param {number} offset @param {number} size */
  [`write${name}`](value, offset, size) {
    checkSize(size);
    return writeInteger(this, value, offset, size, signed, little);
  },
});

/** @type {Record<string, Function>} */
const methods = { ...fixedSizeMethods('UInt8', 1, false, true), ...fixedSizeMethods('Int8', 1, true, true) };
for (const order of ['LE', 'BE']) {
  const little = order === 'LE';
  for (const type of ['UInt', 'Int']) {
    const signed = type === 'Int';
    Object.assign(
      methods,
      anySizeMethods(type + order, signed, little),
      fixedSizeMethods(`${type}16${order}`, 2, signed, little),
      fixedSizeMethods(`${type}32${order}`, 4, signed, little),
      viewMethods(`Big${type}64${order}`, signed ? 'BigInt64' : 'BigUint64', 8, little),
    );
  }
  Object.assign(
    methods,
    viewMethods(`Float${order}`, 'Float32', 4, little),
    viewMethods(`Double${order}`, 'Float64', 8, little),
  );
}
for (const name of Object.keys(methods)) methods[name.replace('UInt', 'Uint')] = methods[name];

module.exports = methods;
