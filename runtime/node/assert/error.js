// AssertionError.
'use strict';

const { customInspect, defineHidden } = require('internal/base/define');
const { validateObject } = require('internal/base/validators');

const MAX_SHOWN_LINES = 10;
const MAX_SHOWN_LENGTH = 512;

/** @param {unknown} value */
function abbreviated(value) {
  if (typeof value !== 'string') return value;
  const lines = value.split('\n', MAX_SHOWN_LINES + 1);
  if (lines.length > MAX_SHOWN_LINES) return `${lines.slice(0, MAX_SHOWN_LINES).join('\n')}\n...`;
  // Node leaves out the start, not the end.
  return value.length > MAX_SHOWN_LENGTH ? `${value.slice(MAX_SHOWN_LENGTH)}...` : value;
}

class AssertionError extends Error {
  /** @param {Record<string, any>} options */
  constructor(options) {
    validateObject(options, 'options');
    const { message, actual, expected, operator, stackStartFn, diff = 'simple' } = options;
    const custom = message === undefined || message === null ? undefined : String(message);
    super(require('internal/assert/messages').comparisonMessage(operator, actual, expected, custom, diff === 'full'));
    this.generatedMessage = !message;
    defineHidden(this, 'name', 'AssertionError');
    this.$stackHeader = AssertionError.prototype.toString;
    this.code = 'ERR_ASSERTION';
    this.actual = actual;
    this.expected = expected;
    this.operator = operator;
    Error.captureStackTrace(this, stackStartFn ?? new.target);

    this.diff = diff;
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }

  /**
   * The message has the values in full already.
   * @param {unknown} _depth
   * @param {object} options
   * @param {Function} inspect
   */
  [customInspect](_depth, options, inspect) {
    const { actual, expected } = this;
    Object.assign(this, { actual: abbreviated(actual), expected: abbreviated(expected) });
    try {
      return inspect(this, { ...options, customInspect: false, depth: 0 });
    } finally {
      Object.assign(this, { actual, expected });
    }
  }
}

/**
 * The error for a failed assertion: the caller's own, one with the caller's message, or one with `fallback`.
 * @param {{actual?: unknown, expected?: unknown, operator: string, stackStartFn: Function, receiver?: any}} details
 * @param {any[]} given The arguments after the values.
 * @param {() => string} [fallback]
 */
function failure(details, given, fallback) {
  let [message] = given;
  if (message instanceof Error || $classOf(message) === 'Error') return message;
  if (typeof message === 'function') message = message(details.actual, details.expected);
  else if (typeof message === 'string' && given.length > 1)
    message = require('internal/inspect/format').formatList(undefined, given);
  const error = new AssertionError({ ...details, diff: details.receiver?.$assertOptions?.diff, message: message ?? fallback?.() });
  error.generatedMessage = !message;
  return error;
}

module.exports = { AssertionError, failure };
