// A socket's time-out. Activity and a changed limit only move a deadline: the timer is set again when it comes early.
'use strict';

class IdleTimer {
  #limit = 0;
  #deadline = Infinity;
  /** When the timer comes. */
  #due = Infinity;
  /** @type {any} */
  #timer = undefined;
  #socket;

  /** @param {{_onTimeout(): void}} socket */
  constructor(socket) {
    this.#socket = socket;
  }

  /** @param {number} milliseconds Zero for none. */
  setLimit(milliseconds) {
    this.#limit = milliseconds;
    this.#deadline = Infinity;
    this.touch();
  }

  touch() {
    if (this.#limit === 0) return;
    this.#deadline = $system.now() + this.#limit;
    if (this.#deadline < this.#due) this.#arm(this.#limit);
  }

  /** @param {number} delay */
  #arm(delay) {
    clearTimeout(this.#timer);
    this.#due = this.#deadline;
    this.#timer = setTimeout(() => this.#check(), delay).unref();
  }

  #check() {
    this.#due = Infinity;
    // Timers count whole milliseconds.
    const left = this.#deadline - $system.now();
    if (left < 1) this.#socket._onTimeout();
    else if (left < Infinity) this.#arm(Math.ceil(left));
  }

  stop() {
    this.setLimit(0);
    clearTimeout(this.#timer);
    this.#due = Infinity;
  }
}

module.exports = { IdleTimer };
