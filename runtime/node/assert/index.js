// node:assert.
'use strict';

const { AssertionError, failure } = require('internal/assert/error');
const { invalidArgType, missingArgs } = require('internal/base/errors');
const { inspect } = require('internal/inspect/inspect');
const { isDeepEqual, isDeepStrictEqual, isPartialDeepStrictEqual } = require('internal/util/deep-equal');
const { isRegExp } = require('util/types');

/** @param {Function} assertion @param {unknown[]} args */
function falsyFailure(assertion, args) {
  return failure({ actual: args[0], expected: true, operator: '==', stackStartFn: assertion }, args.slice(1), () => {
    if (args.length === 0) return 'No value argument passed to `assert.ok()`';
    const text = require('internal/assert/call-text').callText(assertion);
    return text === undefined
      ? `${inspect(args[0])} == true`
      : `The expression evaluated to a falsy value:\n\n  ${text}\n`;
  });
}

/** @param {string} name @returns {any} */
function truthAssertion(name) {
  /** @param {...unknown} args */
  const assertion = (...args) => {
    if (!args[0]) throw falsyFailure(assertion, args);
  };
  return Object.defineProperty(assertion, 'name', { value: name });
}

/** @param {string} name @param {(actual: any, expected: any) => boolean} holds */
function comparison(name, holds, operator = name) {
  /** @param {...unknown} args */
  const assertion = (...args) => {
    if (args.length < 2) throw missingArgs('actual', 'expected');
    if (holds(args[0], args[1])) return;
    throw failure({ actual: args[0], expected: args[1], operator, stackStartFn: assertion }, args.slice(2));
  };
  return Object.defineProperty(assertion, 'name', { value: name });
}

/** @param {string} name @param {boolean} shouldMatch @param {string} complaint */
function patternAssertion(name, shouldMatch, complaint) {
  /** @param {unknown} text @param {RegExp} pattern @param {...unknown} message */
  const assertion = (text, pattern, ...message) => {
    if (!isRegExp(pattern)) throw invalidArgType('regexp', 'RegExp', pattern);
    if (typeof text === 'string' && pattern.test(text) === shouldMatch) return;
    throw failure({ actual: text, expected: pattern, operator: name, stackStartFn: assertion }, message, () =>
      typeof text === 'string'
        ? `The input ${complaint} the regular expression ${inspect(pattern)}. Input:\n\n${inspect(text)}\n`
        : `The "string" argument must be of type string. Received type ${typeof text} (${inspect(text)})`,
    );
  };
  return Object.defineProperty(assertion, 'name', { value: name });
}

/** @param {unknown} [message] */
function fail(message) {
  throw failure({ operator: 'fail', stackStartFn: fail }, [message], () => 'Failed');
}

/** @param {any} value */
function ifError(value) {
  if (value === null || value === undefined) return;
  const hasMessage = typeof value === 'object' && typeof value.message === 'string';
  const text = hasMessage ? value.message || value.constructor?.name : inspect(value);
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
  notDeepStrictEqual: comparison('notDeepStrictEqual', (actual, expected) => !isDeepStrictEqual(actual, expected)),
  strictEqual: comparison('strictEqual', Object.is),
  notStrictEqual: comparison('notStrictEqual', (actual, expected) => !Object.is(actual, expected)),
  partialDeepStrictEqual: comparison('partialDeepStrictEqual', isPartialDeepStrictEqual),
  match: patternAssertion('match', true, 'did not match'),
  doesNotMatch: patternAssertion('doesNotMatch', false, 'was expected to not match'),
  ...require('internal/assert/exceptions'),
  ifError,
  ...require('internal/base/unsupported').missingFunctions('assert', 'Assert'),
};

const strict = Object.assign(truthAssertion('strict'), members, {
  equal: members.strictEqual,
  notEqual: members.notStrictEqual,
  deepEqual: members.deepStrictEqual,
  notDeepEqual: members.notDeepStrictEqual,
});
strict.strict = strict;

module.exports = Object.assign(truthAssertion('assert'), members, { strict });
