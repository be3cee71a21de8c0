// Checks of arguments that throw what Node throws.
'use strict';

const { invalidArgType, invalidArgValue, outOfRange } = require('internal/base/errors');

/** @typedef {(value: any, name: string) => void} Validator */
/** @typedef {(value: any, name: string, min?: number, max?: number) => void} RangeValidator */

/** @type {Validator} */
const validateString = (value, name) => {
  if (typeof value !== 'string') throw invalidArgType(name, 'string', value);
};

/** @type {Validator} */
const validateBoolean = (value, name) => {
  if (typeof value !== 'boolean') throw invalidArgType(name, 'boolean', value);
};

/** @type {Validator} */
const validateFunction = (value, name) => {
  if (typeof value !== 'function') throw invalidArgType(name, 'Function', value);
};

/** @type {Validator} */
const validateObject = (value, name) => {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw invalidArgType(name, 'Object', value);
};

/** @type {Validator} */
const validateArray = (value, name) => {
  if (!Array.isArray(value)) throw invalidArgType(name, 'Array', value);
};

/** @param {unknown} value */
const validateBuffer = (value, name = 'buffer') => {
  if (!ArrayBuffer.isView(value)) throw invalidArgType(name, ['Buffer', 'TypedArray', 'DataView'], value);
};

/** Accepts undefined, and a polyfill's signals. @type {Validator} */
const validateAbortSignal = (value, name) => {
  if (value === undefined || (typeof value === 'object' && value !== null && 'aborted' in value)) return;
  throw invalidArgType(name, 'AbortSignal', value);
};

/** @type {RangeValidator} */
const validateNumber = (value, name, min, max) => {
  if (typeof value !== 'number') throw invalidArgType(name, 'number', value);
  if ((min === undefined || value >= min) && (max === undefined || value <= max)) return;
  const bounds = [min !== undefined && `>= ${min}`, max !== undefined && `<= ${max}`];
  throw outOfRange(name, bounds.filter(Boolean).join(' && '), value);
};

/** @type {RangeValidator} */
const validateInteger = (value, name, min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER) => {
  if (typeof value !== 'number') throw invalidArgType(name, 'number', value);
  if (!Number.isInteger(value)) throw outOfRange(name, 'an integer', value);
  if (value < min || value > max) throw outOfRange(name, `>= ${min} && <= ${max}`, value);
};

/** @type {RangeValidator} */
const validateInt32 = (value, name, min = -0x80000000, max = 0x7fffffff) => validateInteger(value, name, min, max);

/** @param {unknown} value @param {string} name */
const validateUint32 = (value, name, positive = false) => validateInteger(value, name, positive ? 1 : 0, 0xffffffff);

/** @param {unknown} value @param {string} name @param {readonly unknown[]} choices */
const validateOneOf = (value, name, choices) => {
  if (choices.includes(value)) return;
  const shown = choices.map((choice) => (typeof choice === 'string' ? `'${choice}'` : String(choice)));
  throw invalidArgValue(name, value, `must be one of: ${shown.join(', ')}`);
};

module.exports = {
  validateAbortSignal,
  validateArray,
  validateBoolean,
  validateBuffer,
  validateFunction,
  validateInt32,
  validateInteger,
  validateNumber,
  validateObject,
  validateOneOf,
  validateString,
  validateUint32,
};
