// How many assertions and subtests a test has promised.
'use strict';

const { invalidArgType } = require('internal/base/errors');
const { validateNumber, validateObject, validateUint32 } = require('internal/base/validators');
const { bareFailure } = require('internal/test/failure');
const { LONGEST_TIMEOUT } = require('internal/test/tree/runnable');
const { globals: timers } = require('internal/timers/timers');

class Plan {
  #actual = 0;
  #onMet = () => {};
  /** @type {unknown} */
  #timer;

  /** @param {number} count @param {{wait?: boolean | number}} options */
  constructor(count, options = {}) {
    validateUint32(count, 'count');
    validateObject(options, 'options');
    const { wait = false } = options;
    if (typeof wait === 'number') validateNumber(wait, 'options.wait', 0, LONGEST_TIMEOUT);
    else if (typeof wait !== 'boolean') throw invalidArgType('options.wait', ['boolean', 'number'], wait);
    this.expected = count;
    this.wait = wait;
  }

  count() {
    if (++this.#actual === this.expected) this.#onMet();
  }

  /** @returns {Promise<void>} */
  check() {
    return new Promise((resolve, reject) => {
      if (this.#actual === this.expected) return resolve();
      if (this.wait === false || this.#actual > this.expected) {
        throw bareFailure(`plan expected ${this.expected} assertions but received ${this.#actual}`, 'testCodeFailure');
      }
      this.#onMet = resolve;
      if (this.wait === true) return undefined;
      const expire = () => {
        const message = `plan timed out after ${this.wait}ms with ${this.#actual} assertions when expecting ${this.expected}`;
        reject(bareFailure(message, 'testTimeoutFailure'));
      };
      return void (this.#timer = timers.setTimeout(expire, this.wait));
    });
  }

  close() {
    timers.clearTimeout(this.#timer);
  }
}

module.exports = { Plan };
