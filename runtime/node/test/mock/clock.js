// A clock that moves only when told to, and the timers that wait on it.
'use strict';

const { LONGEST_TIMEOUT } = require('internal/test/tree/runnable');

class Timeout {
  #clock;
  #hasRef = true;

  /** @param {Clock} clock @param {Function} callback @param {unknown[]} args @param {number} delay @param {boolean} repeats */
  constructor(clock, callback, args, delay, repeats) {
    this.#clock = clock;
    this.id = ++clock.lastId;
    this.callback = callback;
    this.args = args;
    this.delay = delay;
    this.repeats = repeats;
    this.runAt = 0;
  }

  hasRef() {
    return this.#hasRef;
  }

  ref() {
    this.#hasRef = true;
    return this;
  }

  unref() {
    this.#hasRef = false;
    return this;
  }

  refresh() {
    this.#clock.cancel(this);
    return this.#clock.schedule(this, this.#clock.now + this.delay);
  }

  close() {
    this.#clock.cancel(this);
    return this;
  }

  [Symbol.dispose]() {
    this.close();
  }

  [Symbol.toPrimitive]() {
    return this.id;
  }
}

class Clock {
  now = 0;
  lastId = 0;
  /** The next to run is last. @type {Timeout[]} */
  queue = [];

  /** @param {Function} callback @param {unknown} delay @param {unknown[]} args @param {boolean} repeats */
  start(callback, delay, args, repeats) {
    const wait = Number(delay) > LONGEST_TIMEOUT ? 1 : Math.max(Number(delay) || 0, repeats ? 1 : 0);
    return this.schedule(new Timeout(this, callback, args, wait, repeats), this.now + wait);
  }

  /** It comes before every timeout. @param {Function} callback @param {unknown[]} args */
  startImmediate(callback, args) {
    return this.schedule(new Timeout(this, callback, args, 0, false), -Infinity);
  }

  /** @param {Timeout} timer @param {number} runAt */
  schedule(timer, runAt) {
    timer.runAt = runAt;
    const later = this.queue.findLastIndex((other) => other.runAt > runAt || (other.runAt === runAt && other.id > timer.id));
    this.queue.splice(later + 1, 0, timer);
    return timer;
  }

  /** @param {unknown} timer Or its id. */
  cancel(timer) {
    const index = this.queue.findLastIndex((other) => other === timer || other.id === timer);
    if (index >= 0) this.queue.splice(index, 1);
  }

  /** @param {number} milliseconds */
  advance(milliseconds) {
    this.now += milliseconds;
    for (let timer = this.queue.at(-1); timer && timer.runAt <= this.now; timer = this.queue.at(-1)) {
      this.queue.pop();
      if (timer.repeats) this.schedule(timer, timer.runAt + timer.delay);
      $apply(timer.callback, undefined, timer.args);
    }
  }
}

module.exports = { Clock };
