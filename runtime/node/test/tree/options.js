// The arguments of `test()` and `suite()`.
'use strict';

const { invalidArgType, invalidArgValue } = require('internal/base/errors');
const { validateArray, validateString, validateUint32 } = require('internal/base/validators');
const { validateLimits } = require('internal/test/tree/runnable');
const { isRegExp } = require('util/types');

/** @typedef {{label?: string, match?: unknown}} Expectation */
/**
 * @typedef {object} TestOptions
 * @property {string} name
 * @property {import('./runnable').Location} location
 * @property {Function} [body]
 * @property {number} [concurrency]
 * @property {Expectation} [expectFailure]
 * @property {boolean} [only]
 * @property {number} [plan]
 * @property {AbortSignal} [signal]
 * @property {boolean | string} [skip]
 * @property {string[]} [tags]
 * @property {number} [timeout]
 * @property {boolean | string} [todo]
 */

/** @param {unknown} given @param {number} many What `true` stands for. @returns {number | undefined} */
function toConcurrency(given, many) {
  if (given === undefined || given === null) return undefined;
  if (typeof given === 'boolean') return given ? many : 1;
  if (typeof given !== 'number') throw invalidArgType('options.concurrency', ['boolean', 'number'], given);
  validateUint32(given, 'options.concurrency', true);
  return given;
}

/** @param {any} given @returns {Expectation | undefined} */
function toExpectation(given) {
  if (given === undefined || given === null || given === false) return undefined;
  if (typeof given === 'string') return { label: given };
  if (!$isObject(given)) return {};
  if (typeof given === 'function' || isRegExp(given) || given instanceof Error) return { match: given };
  const keys = Object.keys(given);
  if (keys.length === 0) throw invalidArgValue('options.expectFailure', given, 'must not be an empty object');
  return keys.every((key) => key === 'label' || key === 'match') ? given : { match: given };
}

/** @param {string[]} tags */
function toTags(tags) {
  validateArray(tags, 'options.tags');
  if (tags.length > 0) require('internal/process/experimental').warnExperimental('Test tags');
  return tags.map((tag, index) => {
    const name = `options.tags[${index}]`;
    validateString(tag, name);
    if (tag === '') throw invalidArgValue(name, tag, 'must not be empty');
    if (/[\s&|!()*]|^(and|or|not)$/i.test(tag)) throw invalidArgValue(name, tag, 'contains a forbidden character');
    return tag.toLowerCase();
  });
}

/**
 * Any of the three may be left out.
 * @param {any[]} args A name, options, and a function.
 * @param {object} overrides
 * @param {import('./runnable').Location} location
 * @returns {TestOptions}
 */
function readArguments(args, overrides, location) {
  const options = { __proto__: null, ...args.find((arg) => typeof arg === 'object' && arg !== null), ...overrides };
  const body = args.find((arg) => typeof arg === 'function') ?? options.fn;
  validateLimits(options);
  return {
    __proto__: null,
    ...options,
    name: (typeof args[0] === 'string' ? args[0] : options.name) || body?.name || '<anonymous>',
    location,
    body,
    concurrency: toConcurrency(options.concurrency, Infinity),
    expectFailure: toExpectation(options.expectFailure),
    tags: toTags(options.tags ?? []),
  };
}

module.exports = { readArguments, toConcurrency };
