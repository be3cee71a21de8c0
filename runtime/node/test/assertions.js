// `t.assert`: assertions that count towards a test's plan.
'use strict';

const assert = require('assert');
const { mapOf } = require('internal/base/collections');
const { invalidArgType } = require('internal/base/errors');
const { validateFunction, validateInteger, validateString } = require('internal/base/validators');
const { failure } = require('internal/assert/error');

/** @param {any} mocked @returns {{arguments: unknown[]}[]} */
function callsOf(mocked) {
  if (typeof mocked?.mock?.callCount !== 'function') throw invalidArgType('fn', 'mock function', mocked);
  return mocked.mock.calls;
}

/** @param {string} operator @param {number} actual @param {number | undefined} expected @param {unknown} message */
function countFailure(operator, actual, expected, message, least = '') {
  const amount = expected === undefined ? '' : ` ${least}${expected} times, but it was called ${actual} times`;
  const details = { actual, expected, operator, stackStartFn: countFailure };
  return failure(details, [message], () => `Expected mock function to have been called${amount}`);
}

/** @param {{arguments: unknown[]}[]} calls @param {number} number @param {unknown[]} expected */
const checkCall = (calls, number, expected) =>
  assert.deepStrictEqual(
    calls[number - 1].arguments,
    expected,
    `Expected call ${number} of mock function to have been called with:`,
  );

/** Each is called with the test's context as `this`. @type {Map<string, Function>} */
const assertions = mapOf(
  Object.entries({
    ...Object.fromEntries(Object.entries(assert).filter(([name]) => /^[a-z]/.test(name) && name !== 'strict')),
    /** @param {Function} mocked @param {unknown} [message] */
    called(mocked, message) {
      if (callsOf(mocked).length === 0) throw countFailure('called', 0, undefined, message);
    },
    /** @param {Function} mocked @param {number} count @param {unknown} [message] */
    callCount(mocked, count, message) {
      const { length } = callsOf(mocked);
      validateInteger(count, 'count', 0);
      if (length !== count) throw countFailure('callCount', length, count, message);
    },
    /** @param {Function} mocked @param {...unknown} expected */
    lastCalledWith(mocked, ...expected) {
      const calls = callsOf(mocked);
      if (calls.length === 0) throw countFailure('lastCalledWith', 0, undefined, undefined);
      checkCall(calls, calls.length, expected);
    },
    /** @param {Function} mocked @param {number} number @param {...unknown} expected */
    nthCalledWith(mocked, number, ...expected) {
      const calls = callsOf(mocked);
      validateInteger(number, 'n', 1);
      if (calls.length < number) throw countFailure('nthCalledWith', calls.length, number, undefined, 'at least ');
      checkCall(calls, number, expected);
    },
    /** @this {{filePath?: string, fullName: string}} @param {unknown} value @param {object} [options] */
    snapshot(value, options) {
      require('internal/test/snapshots').checkSnapshot(this, value, options);
    },
    /** @param {unknown} value @param {string} path @param {object} [options] */
    fileSnapshot: (value, path, options) => require('internal/test/snapshots').checkFileSnapshot(value, path, options),
  }),
);

/** @param {string} name @param {Function} assertion */
function register(name, assertion) {
  validateString(name, 'name');
  validateFunction(assertion, 'fn');
  assertions.set(name, assertion);
}

/** @param {import('./tree/test').Test} test */
function assertionsFor(test) {
  const bound = Object.create(null);
  for (const [name, assertion] of assertions) {
    bound[name] = (/** @type {unknown[]} */ ...args) => {
      test.plan?.count();
      return $apply(assertion, test.context, args);
    };
  }
  return bound;
}

module.exports = { assertionsFor, register };
