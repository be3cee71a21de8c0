// The assertions about throwing and rejecting.
'use strict';

const { failure } = require('internal/assert/error');
const { codedError, invalidArgType, invalidArgValue, invalidReturnValue } = require('internal/base/errors');
const { inspect } = require('internal/inspect/inspect');
const { isError } = require('internal/inspect/errors');
const { isDeepStrictEqual } = require('internal/util/deep-equal');
const { validateFunction } = require('internal/base/validators');
const { isRegExp } = require('util/types');

/** @typedef {{error: any} | undefined} Outcome */

/** @param {Function} block @returns {Outcome} */
function run(block) {
  validateFunction(block, 'fn');
  try {
    block();
  } catch (error) {
    return { error };
  }
  return undefined;
}

/** @param {any} source @returns {Promise<Outcome>} */
async function settle(source) {
  const promise = typeof source === 'function' ? source() : source;
  if (typeof promise?.then !== 'function' || typeof promise.catch !== 'function') {
    if (typeof source === 'function') throw invalidReturnValue('instance of Promise', 'promiseFn', promise);
    throw invalidArgType('promiseFn', ['Function', 'Promise'], source);
  }
  try {
    await promise;
  } catch (error) {
    return { error };
  }
  return undefined;
}

/** Names the two sides of a diff. */
class Comparison {}

/** @param {any} error @param {any} expected @returns {(() => string) | undefined} */
function propertyMismatch(error, expected) {
  const { comparisonMessage } = require('internal/assert/messages');
  if (typeof error !== 'object' || error === null) return () => comparisonMessage('deepStrictEqual', error, expected);
  const keys = Object.keys(expected);
  if (isError(expected)) keys.push('name', 'message');
  else if (keys.length === 0) throw invalidArgValue('error', expected, 'may not be an empty object');
  /** @param {string} key */
  const matchesPattern = (key) =>
    typeof error[key] === 'string' && isRegExp(expected[key]) && expected[key].test(error[key]);
  if (keys.every((key) => matchesPattern(key) || (key in error && isDeepStrictEqual(error[key], expected[key]))))
    return undefined;
  /** @param {any} source */
  const side = (source) => {
    const entries = keys
      .filter((key) => key in source)
      .map((key) => [key, (matchesPattern(key) ? error : source)[key]]);
    return Object.assign(new Comparison(), Object.fromEntries(entries));
  };
  return () => comparisonMessage('deepStrictEqual', side(error), side(expected));
}

/** @param {any} error @param {Function} Expected */
function wrongClassMessage(error, Expected) {
  const start = `The error is expected to be an instance of "${Expected.name}". Received`;
  if (!isError(error)) return `${start} "${inspect(error, { depth: -1 })}"`;
  const name = error.constructor?.name || error.name;
  const received = name === Expected.name ? 'an error with identical name but a different prototype.' : `"${name}"`;
  return `${start} ${received}${error.message ? `\n\nError message:\n\n${error.message}` : ''}`;
}

/** Undefined if the error is as expected, else what makes the message. @param {any} error @param {any} expected */
function mismatch(error, expected) {
  if (isRegExp(expected)) {
    if (expected.test(String(error))) return undefined;
    return () =>
      `The input did not match the regular expression ${inspect(expected)}. Input:\n\n${inspect(String(error))}\n`;
  }
  if (typeof expected !== 'function') return propertyMismatch(error, expected);
  if (expected.prototype !== undefined && error instanceof expected) return undefined;
  if (expected === Error || Object.prototype.isPrototypeOf.call(Error, expected))
    return () => wrongClassMessage(error, expected);
  const verdict = expected.call({}, error);
  if (verdict === true) return undefined;
  return () =>
    `The ${expected.name ? `"${expected.name}" ` : ''}validation function is expected to return "true". ` +
    `Received ${inspect(verdict)}${isError(error) ? `\n\nCaught error:\n\n${error}` : ''}`;
}

/**
 * @param {Function} assertion
 * @param {string} noun
 * @param {Outcome} outcome
 * @param {any} expected
 * @param {any} message
 */
function expectError(assertion, noun, outcome, expected, message) {
  if (typeof expected === 'string' && message === undefined) {
    if (outcome && (outcome.error === expected || outcome.error?.message === expected)) {
      const subject = $isObject(outcome.error) ? 'error message' : 'error';
      const reason = `The ${subject} "${expected}" is identical to the message.`;
      throw codedError(TypeError, 'ERR_AMBIGUOUS_ARGUMENT', `The "error/message" argument is ambiguous. ${reason}`);
    }
    [expected, message] = [undefined, expected];
  }
  if (expected !== undefined && expected !== null && !$isObject(expected)) {
    throw invalidArgType('error', ['Object', 'Error', 'Function', 'RegExp'], expected);
  }
  const details = { actual: outcome?.error, expected, operator: assertion.name, stackStartFn: assertion };
  if (outcome === undefined) {
    const named = expected?.name ? ` (${expected.name})` : '';
    throw failure(details, [`Missing expected ${noun}${named}${message ? `: ${message}` : '.'}`]);
  }
  const explain = expected ? mismatch(outcome.error, expected) : undefined;
  if (explain) throw failure(details, [message], explain);
}

/**
 * @param {Function} assertion
 * @param {string} noun
 * @param {Outcome} outcome
 * @param {any} expected
 * @param {any} message
 */
function expectNoError(assertion, noun, outcome, expected, message) {
  if (outcome === undefined) return;
  const { error } = outcome;
  if (typeof expected === 'string') [expected, message] = [undefined, expected];
  if (expected && typeof expected !== 'function' && !isRegExp(expected)) {
    throw invalidArgType('expected', ['Function', 'RegExp'], expected);
  }
  if (expected && mismatch(error, expected)) throw error;
  const text = `Got unwanted ${noun}${message ? `: ${message}` : '.'}\nActual message: "${error?.message}"`;
  throw failure({ actual: error, expected, operator: assertion.name, stackStartFn: assertion }, [text]);
}

/** @type {Record<string, (block: any, expected?: unknown, message?: unknown) => unknown>} */
const assertions = {
  throws: (block, expected, message) => expectError(assertions.throws, 'exception', run(block), expected, message),
  rejects: async (block, expected, message) =>
    expectError(assertions.rejects, 'rejection', await settle(block), expected, message),
  doesNotThrow: (block, expected, message) =>
    expectNoError(assertions.doesNotThrow, 'exception', run(block), expected, message),
  doesNotReject: async (block, expected, message) =>
    expectNoError(assertions.doesNotReject, 'rejection', await settle(block), expected, message),
};

module.exports = assertions;
