// `mock.timers`: puts timers and dates on a clock of its own.
'use strict';

const { AbortError, invalidArgValue, invalidState } = require('internal/base/errors');
const { validateAbortSignal, validateArray, validateNumber, validateString } = require('internal/base/validators');
const { Clock } = require('internal/test/mock/clock');
const { AbortController, AbortSignal } = require('internal/web/abort');
const timers = require('timers');
const promises = require('timers/promises');
const { isDate } = require('util/types');

/** What to replace: each holder, with its new members. @typedef {[holder: any, members: Record<string, unknown>][]} Patches */

/**
 * @param {(wake: () => void) => {close(): unknown}} start
 * @param {unknown} value
 * @param {{signal?: AbortSignal}} [options]
 */
const promised = (start, value, { signal } = {}) =>
  new Promise((resolve, reject) => {
    validateAbortSignal(signal, 'options.signal');
    const abortError = () => new AbortError(undefined, { cause: signal?.reason });
    if (signal?.aborted) throw abortError();
    const abort = () => (timer.close(), reject(abortError()));
    const timer = start(() => (signal?.removeEventListener('abort', abort), resolve(value)));
    signal?.addEventListener('abort', abort);
  });

/** @param {Clock} clock @param {unknown} delay @param {unknown} value @param {object} [options] */
const sleep = (clock, delay, value, options) => promised((wake) => clock.start(wake, delay, [], false), value, options);

/** @param {Clock} clock @param {unknown} delay @param {unknown} value @param {{signal?: AbortSignal}} [options] */
async function* repeat(clock, delay, value, { signal } = {}) {
  validateAbortSignal(signal, 'options.signal');
  let due = 0;
  let wake = () => {};
  const timer = clock.start(() => (due++, wake()), delay, [], true);
  const onAbort = () => (timer.close(), wake());
  signal?.addEventListener('abort', onAbort);
  try {
    for (; ; due--) {
      if (due === 0 && !signal?.aborted) await new Promise((resolve) => (wake = () => resolve(undefined)));
      if (due === 0) throw new AbortError(undefined, { cause: signal.reason });
      yield value;
    }
  } finally {
    signal?.removeEventListener('abort', onAbort);
    timer.close();
  }
}

/** @param {Clock} clock @param {string} kind @param {Function} start @param {Function} promise @returns {Patches} */
function timerPatches(clock, kind, start, promise) {
  if (kind !== 'Interval') Object.defineProperty(start, Symbol.for('nodejs.util.promisify.custom'), { value: promise });
  const members = { [`set${kind}`]: start, [`clear${kind}`]: (/** @type {unknown} */ timer) => clock.cancel(timer) };
  return [[globalThis, members], [timers, members], [promises, { [`set${kind}`]: promise }]];
}

/** @param {Clock} clock */
function mockDate(clock) {
  const RealDate = /** @type {any} */ (globalThis).Date;
  if (RealDate.isMock) throw invalidState('Date is already being mocked!');
  const members = /** @type {Record<PropertyKey, unknown>} */ ({ __proto__: null, isMock: true, now: () => clock.now, toString: () => `${RealDate}` });
  return new Proxy(RealDate, {
    apply: () => new RealDate(clock.now).toString(),
    construct: (_target, args, newTarget) => $construct(RealDate, args.length === 0 ? [clock.now] : args, newTarget),
    get: (target, key) => members[key] ?? target[key],
    set: (_target, key, value) => Reflect.set(members, key, value),
  });
}

/** @type {Record<string, (clock: Clock) => Patches>} */
const APIS = {
  setTimeout: (clock) =>
    timerPatches(
      clock,
      'Timeout',
      (/** @type {Function} */ callback, /** @type {unknown} */ delay, /** @type {unknown[]} */ ...args) => clock.start(callback, delay, args, false),
      sleep.bind(undefined, clock),
    ),
  setInterval: (clock) =>
    timerPatches(
      clock,
      'Interval',
      (/** @type {Function} */ callback, /** @type {unknown} */ delay, /** @type {unknown[]} */ ...args) => clock.start(callback, delay, args, true),
      repeat.bind(undefined, clock),
    ),
  setImmediate: (clock) =>
    timerPatches(
      clock,
      'Immediate',
      (/** @type {Function} */ callback, /** @type {unknown[]} */ ...args) => clock.startImmediate(callback, args),
      promised.bind(undefined, (/** @type {Function} */ wake) => clock.startImmediate(wake, [])),
    ),
  Date: (clock) => [[globalThis, { Date: mockDate(clock) }]],
  'scheduler.wait': (clock) => [
    [promises.scheduler, { wait: (/** @type {number} */ delay, /** @type {object} */ options) => sleep(clock, delay, undefined, options) }],
  ],
  'AbortSignal.timeout'(clock) {
    /** @param {number} delay */
    const timeout = (delay) => {
      const controller = new AbortController();
      const reason = new (require('internal/web/dom-exception'))('The operation was aborted due to timeout', 'TimeoutError');
      clock.start(() => controller.abort(reason), delay, [], false);
      return controller.signal;
    };
    return [[AbortSignal, { timeout }]];
  },
};

/** @param {number} time @param {string} name */
function validateTime(time, name) {
  validateNumber(time, name);
  if (!(time >= 0)) throw invalidArgValue(name, time, 'must be a positive integer');
}

class MockTimers {
  /** @type {Clock | undefined} */
  #clock;
  /** @type {(() => unknown)[]} */
  #undo = [];

  get #enabledClock() {
    if (this.#clock === undefined) throw invalidState('You should enable MockTimers first by calling the .enable function');
    return this.#clock;
  }

  /** @param {{apis?: string[], now?: number | Date}} options */
  enable({ apis = Object.keys(APIS), now = 0 } = {}) {
    if (this.#clock) throw invalidState('MockTimers is already enabled!');
    const clock = new Clock();
    clock.now = /** @type {number} */ (isDate(now) ? Number(now) : now);
    validateTime(clock.now, 'now');
    validateArray(apis, 'options.apis');
    const patches = apis.flatMap((api, index) => {
      validateString(api, `options.apis[${index}]`);
      if (!Object.hasOwn(APIS, api)) throw invalidArgValue('options.apis', api, `option ${api} is not supported`);
      return APIS[api](clock);
    });
    this.#clock = clock;
    for (const [holder, members] of patches) {
      for (const key of Object.keys(members)) {
        const before = Object.getOwnPropertyDescriptor(holder, key);
        this.#undo.unshift(() => (before ? Object.defineProperty(holder, key, before) : delete holder[key]));
        Object.defineProperty(holder, key, { value: members[key], writable: true, configurable: true });
      }
    }
  }

  tick(milliseconds = 1) {
    const clock = this.#enabledClock;
    validateTime(milliseconds, 'time');
    clock.advance(milliseconds);
  }

  setTime(milliseconds = 0) {
    validateTime(milliseconds, 'time');
    this.#enabledClock.now = milliseconds;
  }

  runAll() {
    const { queue, now } = this.#enabledClock;
    if (queue.length > 0) this.tick(Math.max(queue[0].runAt - now, 0));
  }

  reset() {
    for (const undo of this.#undo.splice(0)) undo();
    if (this.#clock) this.#clock.queue = [];
    this.#clock = undefined;
  }

  [Symbol.dispose]() {
    this.reset();
  }
}

module.exports = { MockTimers };
