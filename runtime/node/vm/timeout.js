// The `timeout` of vm's scripts. Code that is compiled as `timed` polls the deadline.
'use strict';

const { codedError } = require('internal/base/errors');
const { validateInteger } = require('internal/base/validators');

class Deadline {
  /** Set once it has passed. @type {Error | undefined} */
  error = undefined;

  /** @param {number} timeout @param {Deadline | undefined} outer */
  constructor(timeout, outer) {
    this.timeout = timeout;
    this.outer = outer;
    this.end = $system.now() + timeout;
  }

  /** @returns {boolean} */
  hasPassed() {
    if (this.outer?.hasPassed()) this.error = this.outer.error;
    if (this.error === undefined && $system.now() >= this.end) {
      const message = `Script execution timed out after ${this.timeout}ms`;
      this.error = codedError(Error, 'ERR_SCRIPT_EXECUTION_TIMEOUT', message);
    }
    return this.error !== undefined;
  }
}

/** @param {() => any} script @param {number | undefined} timeout */
function runWithin(script, timeout) {
  if (timeout === undefined) return script();
  validateInteger(timeout, 'options.timeout', 1, 2 ** 32 - 1);
  const deadline = ($shared.deadline = new Deadline(timeout, $shared.deadline));
  try {
    const result = script();
    // The time may have gone in code that does not poll.
    if (deadline.hasPassed()) throw deadline.error;
    return result;
  } catch (error) {
    throw deadline.error ?? error;
  } finally {
    $shared.deadline = deadline.outer;
  }
}

module.exports = { runWithin };
