// Timeouts and immediates, and the two phases of the event loop that run them.
'use strict';

const { process } = require('internal/process/object');
const { Scope, scopes } = require('internal/loop/scopes');
const { TaskQueue, runInScope } = require('internal/loop/tasks');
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

const now = () => floor($system.now());

/** The kinds of warning that are given only once. @type {Set<string>} */
const warned = new Set();

/** @param {unknown} given */
function toDelay(given) {
  if (given === undefined) return 1;
  const delay = /** @type {number} */ (given) * 1;
  if (delay >= 1 && delay <= MAX_DELAY) return delay;
  if (delay >= 0 && delay < 1) return 1;
  const { 0: kind, 1: fault } =
    delay > 0
      ? ['Overflow', 'does not fit into a 32-bit signed integer']
      : delay < 0
        ? ['Negative', 'is a negative number']
        : ['NaN', 'is not a number'];
  if (!warned.has(kind)) process.emitWarning(`${delay} ${fault}.\nTimeout duration was set to 1.`, `Timeout${kind}Warning`);
  if (kind !== 'Overflow') warned.add(kind);
  return 1;
}

/** @param {Timeout} timer @param {number} start */
function schedule(timer, start) {
  if (timer.$place >= 0) queue.remove(timer);
  timer._idleStart = start;
  timer.$due = start + floor(timer._idleTimeout);
  timer.$order = ++lastOrder;
  queue.insert(timer);
}

/** From here until it is retired it counts, while it runs too. @param {Timeout} timer */
function activate(timer) {
  timer._destroyed = false;
  if (timer.$referenced) referenced.timers++;
  timer.$scope = new Scope(timer);
  scopes.hooks?.init(timer.$scope, 'Timeout');
}

/** @param {Timeout} timer */
function retire(timer) {
  if (timer.$place >= 0) queue.remove(timer);
  if (timer._destroyed) return;
  timer._destroyed = true;
  if (timer.$referenced) referenced.timers--;
  if (timer.$number !== 0) numbered.delete(`${timer.$number}`);
  scopes.hooks?.destroy(timer.$scope);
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
    this.$scope = scopes.current;
    this.$due = this.$order = this.$number = 0;
    this.$place = -1;
    schedule(this, now());
    activate(this);
  }

  refresh() {
    if (this._onTimeout === null) return this;
    schedule(this, now());
    if (this._destroyed) activate(this);
    return this;
  }

  ref() {
    if (!this.$referenced && !this._destroyed) referenced.timers++;
    this.$referenced = true;
    return this;
  }

  unref() {
    if (this.$referenced && !this._destroyed) referenced.timers--;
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
    this.$number ||= this.$scope.asyncId;
    if (!this._destroyed) numbered.set(`${this.$number}`, this);
    return this.$number;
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

/** @param {unknown} handle */
function clearTimeout(handle) {
  const timer = typeof handle === 'number' || typeof handle === 'string' ? numbered.get(`${handle}`) : handle;
  if (!(timer instanceof Timeout)) return;
  retire(timer);
  timer._onTimeout = null;
  timer._idleTimeout = -1;
}

/** @param {unknown} handle */
function clearInterval(handle) {
  clearTimeout(handle);
}

/** @param {Timeout} timer */
function fire(timer) {
  queue.remove(timer);
  const start = timer._repeat === null ? 0 : now();
  try {
    if (timer._onTimeout) $apply(timer._onTimeout, timer, timer._timerArgs);
  } finally {
    // Libraries stop or slow an interval through these fields.
    if (timer._repeat && timer._onTimeout && timer._idleTimeout !== -1) {
      timer._idleTimeout = timer._repeat;
      schedule(timer, start);
    } else if (timer.$place < 0) {
      retire(timer);
    }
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
    runInScope(timer.$scope, fire, [timer], false);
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
    /** @type {Function | null} */
    this._onImmediate = callback;
    this._argv = args;
    this._destroyed = false;
    this.$referenced = false;
    this.ref();
    this.$scope = immediates.add(callback, args, this);
    scopes.hooks?.init(this.$scope, 'Immediate');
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
  if (!(immediate instanceof Immediate) || immediate._destroyed) return;
  immediate.unref()._destroyed = true;
  immediate._onImmediate = null;
  scopes.hooks?.destroy(immediate.$scope);
}

/** @param {Immediate} immediate */
function runImmediate(immediate) {
  immediate.unref()._destroyed = true;
  try {
    $apply(immediate._onImmediate, immediate, immediate._argv);
  } finally {
    immediate._onImmediate = null;
  }
}

function runImmediates() {
  let task = immediates.takeAll();
  while (task !== undefined) {
    const { next, resource } = task;
    // The program may keep this one, and should not keep all the later ones with it.
    task.next = undefined;
    if (!(/** @type {Immediate} */ (resource)._destroyed)) runInScope(task, runImmediate, [resource], true);
    task = next;
  }
}

const globals = { setTimeout, clearTimeout, setImmediate, clearImmediate, setInterval, clearInterval };

module.exports = { globals, referenced, runImmediates, runTimers, timeToNextTimer };
