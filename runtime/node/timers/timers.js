// Timeouts and immediates, and the two phases of the event loop that run them.
'use strict';

const { process } = require('internal/process/object');
const { TaskQueue, runCallback } = require('internal/loop/tasks');
const queue = require('internal/timers/queue');
const { validateFunction } = require('internal/base/validators');

const { floor, max } = Math;
const MAX_DELAY = 2 ** 31 - 1;

/** How many of each keep the process alive. */
const referenced = { timers: 0, immediates: 0 };
const immediates = new TaskQueue();
/** Timers that a program has turned into numbers. @type {Map<string, Timeout>} */
const numbered = new Map();
let lastOrder = 0;
let lastId = 1;

const now = () => floor($system.now());

/** @param {any} given */
function toDelay(given) {
  const delay = given * 1;
  if (delay >= 1 && delay <= MAX_DELAY) return delay;
  if (delay > MAX_DELAY) {
    const message = `${delay} does not fit into a 32-bit signed integer.\nTimeout duration was set to 1.`;
    process.emitWarning(message, 'TimeoutOverflowWarning');
  }
  return 1;
}

/** @param {Timeout} timer */
function unschedule(timer) {
  if (timer.$place < 0) return;
  queue.remove(timer);
  if (timer.$referenced) referenced.timers--;
}

/** @param {Timeout} timer @param {number} start */
function schedule(timer, start) {
  unschedule(timer);
  timer._destroyed = false;
  timer._idleStart = start;
  timer.$due = start + floor(timer._idleTimeout);
  timer.$order = ++lastOrder;
  queue.insert(timer);
  if (timer.$referenced) referenced.timers++;
}

/** @param {Timeout} timer */
function retire(timer) {
  timer._destroyed = true;
  if (timer.$id !== 0) numbered.delete(`${timer.$id}`);
}

class Timeout {
  /** @param {Function} callback @param {unknown} delay @param {unknown[]} args @param {boolean} repeats */
  constructor(callback, delay, args, repeats) {
    validateFunction(callback, 'callback');
    this._idleTimeout = toDelay(delay);
    this._idleStart = 0;
    /** @type {Function | null} */
    this._onTimeout = callback;
    this._timerArgs = args;
    this._repeat = repeats ? this._idleTimeout : null;
    this._destroyed = false;
    this.$referenced = true;
    this.$context = $jobs.context;
    this.$due = this.$order = this.$id = 0;
    this.$place = -1;
    schedule(this, now());
  }

  refresh() {
    if (this._onTimeout !== null) schedule(this, now());
    return this;
  }

  ref() {
    if (!this.$referenced && this.$place >= 0) referenced.timers++;
    this.$referenced = true;
    return this;
  }

  unref() {
    if (this.$referenced && this.$place >= 0) referenced.timers--;
    this.$referenced = false;
    return this;
  }

  hasRef() {
    return this.$referenced;
  }

  close() {
    clearTimeout(this);
    return this;
  }

  [Symbol.dispose]() {
    clearTimeout(this);
  }

  [Symbol.toPrimitive]() {
    this.$id ||= ++lastId;
    if (!this._destroyed) numbered.set(`${this.$id}`, this);
    return this.$id;
  }
}

/** @param {Function} callback @param {number} [delay] @param {...unknown} args */
function setTimeout(callback, delay, ...args) {
  return new Timeout(callback, delay, args, false);
}

/** @param {Function} callback @param {number} [delay] @param {...unknown} args */
function setInterval(callback, delay, ...args) {
  return new Timeout(callback, delay, args, true);
}

/** @param {any} handle */
function clearTimeout(handle) {
  const timer = typeof handle === 'number' || typeof handle === 'string' ? numbered.get(`${handle}`) : handle;
  if (!(timer instanceof Timeout)) return;
  unschedule(timer);
  retire(timer);
  timer._onTimeout = null;
  timer._idleTimeout = -1;
}

/** @param {any} handle */
function clearInterval(handle) {
  clearTimeout(handle);
}

/** @param {Timeout} timer */
function fire(timer) {
  unschedule(timer);
  const start = timer._repeat === null ? 0 : now();
  try {
    $apply(timer._onTimeout, timer, timer._timerArgs);
  } finally {
    if (timer._repeat !== null && timer._onTimeout !== null) schedule(timer, start);
    else if (timer.$place < 0) retire(timer);
  }
}

/**
 * Node takes over a millisecond to reach its loop, and programs rely on the shortest timers being due by then.
 * @param {boolean} isFirstTurn
 */
function runTimers(isFirstTurn) {
  if (queue.earliest() === undefined) return;
  const time = now();
  const newest = lastOrder;
  for (let timer = queue.earliest(); timer !== undefined && timer.$order <= newest; timer = queue.earliest()) {
    if (timer.$due > time && !(isFirstTurn && timer._idleTimeout === 1)) return;
    runCallback(fire, undefined, [timer], timer.$context);
  }
}

/** Milliseconds, or -1 for ever. */
function timeToNextTimer() {
  const timer = queue.earliest();
  return timer === undefined ? -1 : max(0, timer.$due - now());
}

class Immediate {
  /** @param {Function} callback @param {unknown[]} args */
  constructor(callback, args) {
    validateFunction(callback, 'callback');
    this._onImmediate = callback;
    this._argv = args;
    this._destroyed = false;
    this.$referenced = false;
    this.ref();
    immediates.add(runImmediate, [this]);
  }

  ref() {
    if (!this.$referenced && !this._destroyed) {
      referenced.immediates++;
      this.$referenced = true;
    }
    return this;
  }

  unref() {
    if (this.$referenced) referenced.immediates--;
    this.$referenced = false;
    return this;
  }

  hasRef() {
    return this.$referenced;
  }

  [Symbol.dispose]() {
    clearImmediate(this);
  }
}

/** @param {Function} callback @param {...unknown} args */
function setImmediate(callback, ...args) {
  return new Immediate(callback, args);
}

/** @param {unknown} immediate */
function clearImmediate(immediate) {
  if (immediate instanceof Immediate) immediate.unref()._destroyed = true;
}

/** @param {Immediate} immediate */
function runImmediate(immediate) {
  if (immediate._destroyed) return;
  clearImmediate(immediate);
  $apply(immediate._onImmediate, immediate, immediate._argv);
}

const globals = { setTimeout, clearTimeout, setImmediate, clearImmediate, setInterval, clearInterval };

module.exports = { globals, immediates, referenced, runTimers, timeToNextTimer };
