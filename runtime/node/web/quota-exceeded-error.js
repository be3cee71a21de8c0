// QuotaExceededError.
'use strict';

const { defineInterface } = require('internal/base/define');
const DOMException = require('internal/web/dom-exception');

/** @param {unknown} given @param {string} name */
function toAmount(given, name) {
  if (given === undefined) return null;
  const amount = Number(given);
  if (!Number.isFinite(amount)) throw new TypeError(`options.${name} is not a finite number`);
  if (amount < 0) throw new RangeError(`options.${name} must not be negative`);
  return amount;
}

class QuotaExceededError extends DOMException {
  #quota;
  #requested;

  /** @param {{quota?: number, requested?: number} | null} options */
  constructor(message = '', options = null) {
    super(message, 'QuotaExceededError');
    this.#quota = toAmount(options?.quota, 'quota');
    this.#requested = toAmount(options?.requested, 'requested');
    if ((this.#requested ?? Infinity) < (this.#quota ?? 0)) {
      throw new RangeError('options.requested must not be less than options.quota');
    }
  }

  get quota() {
    return this.#quota;
  }

  get requested() {
    return this.#requested;
  }
}
defineInterface(QuotaExceededError);

module.exports = { QuotaExceededError };
