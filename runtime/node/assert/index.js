// node:assert.
'use strict';

const { AssertionError, failure } = require('internal/assert/error');
const { codedError, invalidArgType, missingArgs } = require('internal/base/errors');
const { inspect } = require('internal/inspect/inspect');
const { isDeepEqual, isDeepStrictEqual, isPartialDeepStrictEqual } = require('internal/util/deep-equal');
const { validateObject, validateOneOf } = require('internal/base/validators');
const { isRegExp } = require('util/types');

/** @param {Function} assertion @param {unknown[]} args @param {unknown} receiver */
function falsyFailure(assertion, args, receiver) {
  const details = { actual: args[0], expected: true, operator: '==', stackStartFn: assertion, receiver };
  return failure(details, args.slice(1), () => {
    if (args.length === 0) return 'No value argument passed to `assert.ok()`';
    const text = require('internal/assert/call-text').callText(assertion);
    return text === undefined
      ? `${inspect(args[0])} == true`
      : `The expression evaluated to a falsy value:\n\n  ${text}\n`;
  });
}

/** @param {string} name @returns {any} */
function truthAssertion(name) {
  /** @this {unknown} @param {...unknown} args */
  function assertion(...args) {
    if (!args[0]) throw falsyFailure(assertion, args, this);
  }
  return Object.defineProperty(assertion, 'name', { value: name });
}

/** @param {string} name @param {(actual: any, expected: any, skipPrototype?: boolean) => boolean} holds */
function comparison(name, holds, operator = name) {
  /** @this {any} @param {...unknown} args */
  function assertion(...args) {
    if (args.length < 2) throw missingArgs('actual', 'expected');
    if (holds(args[0], args[1], this?.$assertOptions?.skipPrototype)) return;
    throw failure({ actual: args[0], expected: args[1], operator, stackStartFn: assertion, receiver: this }, args.slice(2));
  }
  return Object.defineProperty(assertion, 'name', { value: name });
}

/** @param {string} name @param {boolean} shouldMatch @param {string} complaint */
function patternAssertion(name, shouldMatch, complaint) {
  /** @this {unknown} @param {unknown} text @param {RegExp} pattern @param {...unknown} message */
  function assertion(text, pattern, ...message) {
    if (!isRegExp(pattern)) throw invalidArgType('regexp', 'RegExp', pattern);
    if (typeof text === 'string' && pattern.test(text) === shouldMatch) return;
    throw failure({ actual: text, expected: pattern, operator: name, stackStartFn: assertion, receiver: this }, message, () =>
      typeof text === 'string'
        ? `The input ${complaint} the regular expression ${inspect(pattern)}. Input:\n\n${inspect(text)}\n`
        : `The "string" argument must be of type string. Received type ${typeof text} (${inspect(text)})`,
    );
  }
  return Object.defineProperty(assertion, 'name', { value: name });
}

/** @this {unknown} @param {unknown} [message] */
function fail(message) {
  throw failure({ operator: 'fail', stackStartFn: fail, receiver: this }, [message], () => 'Failed');
}

/** @param {any} value */
function ifError(value) {
  if (value === null || value === undefined) return;
  const hasMessage = typeof value === 'object' && typeof value.message === 'string';
  const text = hasMessage ? value.message || (value.constructor?.name ?? '') : inspect(value);
  const details = {
    actual: value,
    expected: /** @type {unknown} */ (null),
    operator: 'ifError',
    stackStartFn: ifError,
  };
  throw failure(details, [`ifError got unwanted exception: ${text}`]);
}

/** @param {unknown} actual @param {unknown} expected */
// eslint-disable-next-line eqeqeq -- assert.equal is defined by ==
const looselyEqual = (actual, expected) => actual == expected || Object.is(actual, expected);

const members = {
  AssertionError,
  ok: truthAssertion('ok'),
  fail,
  equal: comparison('equal', looselyEqual, '=='),
  notEqual: comparison('notEqual', (actual, expected) => !looselyEqual(actual, expected), '!='),
  deepEqual: comparison('deepEqual', isDeepEqual),
  notDeepEqual: comparison('notDeepEqual', (actual, expected) => !isDeepEqual(actual, expected)),
  deepStrictEqual: comparison('deepStrictEqual', isDeepStrictEqual),
  notDeepStrictEqual: comparison('notDeepStrictEqual', (actual, expected, skip) => !isDeepStrictEqual(actual, expected, skip)),
  strictEqual: comparison('strictEqual', Object.is),
  notStrictEqual: comparison('notStrictEqual', (actual, expected) => !Object.is(actual, expected)),
  partialDeepStrictEqual: comparison('partialDeepStrictEqual', isPartialDeepStrictEqual),
  match: patternAssertion('match', true, 'did not match'),
  doesNotMatch: patternAssertion('doesNotMatch', false, 'was expected to not match'),
  ...require('internal/assert/exceptions'),
  ifError,
};

const strictComparisons = {
  equal: members.strictEqual,
  notEqual: members.notStrictEqual,
  deepEqual: members.deepStrictEqual,
  notDeepEqual: members.notDeepStrictEqual,
};

/** @this {any} @param {{diff?: string, strict?: boolean, skipPrototype?: boolean}} options */
function Assert(options = {}) {
  if (!new.target) {
    throw codedError(TypeError, 'ERR_CONSTRUCT_CALL_REQUIRED', 'Class constructor Assert cannot be invoked without `new`');
  }
  validateObject(options, 'options');
  const { diff = 'simple', strict: isStrict = true, skipPrototype = false } = options;
  validateOneOf(diff, 'options.diff', ['simple', 'full']);
  this.$assertOptions = { diff, skipPrototype };
  if (isStrict) Object.assign(this, strictComparisons);
}
Object.assign(Assert.prototype, members);

const strict = Object.assign(truthAssertion('strict'), members, strictComparisons, { Assert });
strict.strict = strict;

module.exports = Object.assign(truthAssertion('assert'), members, { strict, Assert });
