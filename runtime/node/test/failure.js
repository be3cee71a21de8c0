// The error that wraps whatever made a test fail.
'use strict';

const { codedError } = require('internal/base/errors');
const { inspect } = require('util');

/** @typedef {Error & Record<string, any>} TestFailure */

/** These count as cancelled, not as failed. */
const CANCELLATIONS = ['cancelledByParent', 'testAborted', 'testTimeoutFailure'];
/** For these, reporters show the cause in place of the wrapper. */
const CAUSED = ['testCodeFailure', 'hookFailed', 'uncaughtException', 'unhandledRejection', 'testAborted'];

/** @param {any} value @param {object} [options] @returns {string} */
function inspectAnyway(value, options) {
  try {
    return inspect(value, options);
  } catch {
    return inspect(value, { ...options, customInspect: false });
  }
}

/** @param {any} cause @param {string} failureType @param {string} [message] @returns {TestFailure} */
function testFailure(cause, failureType, message = cause?.message ?? cause) {
  const text = typeof message === 'string' ? message : inspectAnyway(message);
  return codedError(Error, 'ERR_TEST_FAILURE', text, { failureType, cause });
}

/** One whose own place in the program says nothing. @type {typeof testFailure} */
function bareFailure(cause, failureType, message) {
  const failure = testFailure(cause, failureType, message);
  failure.stack = `Error [ERR_TEST_FAILURE]: ${failure.message}`;
  return failure;
}

/** @param {any} thrown @param {string} failureType @returns {TestFailure} */
const asFailure = (thrown, failureType) =>
  thrown?.code === 'ERR_TEST_FAILURE' ? thrown : bareFailure(thrown, failureType);

module.exports = { CANCELLATIONS, CAUSED, asFailure, bareFailure, inspectAnyway, testFailure };
