'use strict';

const { AbortError, illegalConstructor, invalidThis } = require('internal/base/errors');
const { globals } = require('internal/timers/timers');
const { validateAbortSignal, validateBoolean, validateNumber, validateObject } = require('internal/base/validators');

/** @typedef {{signal?: AbortSignal, ref?: boolean}} TimerOptions */

/** @param {unknown} delay @param {TimerOptions} options */
function validate(delay, options) {
  if (delay !== undefined) validateNumber(delay, 'delay');
  validateObject(options, 'options');
  validateAbortSignal(options.signal, 'options.signal');
  if (options.ref !== undefined) validateBoolean(options.ref, 'options.ref');
  if (options.signal?.aborted) throw new AbortError(undefined, { cause: options.signal.reason });
}

/**
 * @param {unknown} delay
 * @param {unknown} value
 * @param {TimerOptions} options
 * @param {(callback: () => void) => any} start
 */
const promised = (delay, value, options, start) =>
  new Promise((resolve, reject) => {
    validate(delay, options);
    const { signal } = options;
    const abort = () => {
      timer[Symbol.dispose]();
      reject(new AbortError(undefined, { cause: signal?.reason }));
    };
    const timer = start(() => {
      signal?.removeEventListener('abort', abort);
      resolve(value);
    });
    if (options.ref === false) timer.unref();
    signal?.addEventListener('abort', abort, { once: true, $unstoppable: true });
  });

/** @param {number} [delay] @param {unknown} [value] @param {TimerOptions} options */
const setTimeout = (delay, value, options = {}) =>
  promised(delay, value, options, (callback) => globals.setTimeout(callback, delay));

/** @param {unknown} [value] @param {TimerOptions} options */
const setImmediate = (value, options = {}) => promised(undefined, value, options, globals.setImmediate);

/** @param {number} [delay] @param {unknown} [value] @param {TimerOptions} options */
async function* setInterval(delay, value, options = {}) {
  validate(delay, options);
  const { signal } = options;
  let owed = 0;
  /** @type {((value?: unknown) => void) | undefined} */
  let wake;
  const interrupt = () => {
    timer.close();
    wake?.();
  };
  const timer = globals.setInterval(() => {
    owed++;
    wake?.();
  }, delay);
  if (options.ref === false) timer.unref();
  signal?.addEventListener('abort', interrupt, { once: true, $unstoppable: true });
  try {
    while (!signal?.aborted) {
      if (owed === 0) await new Promise((resolve) => void (wake = resolve));
      for (; owed > 0; owed--) yield value;
    }
    throw new AbortError(undefined, { cause: signal.reason });
  } finally {
    timer.close();
    signal?.removeEventListener('abort', interrupt);
  }
}

class Scheduler {
  constructor() {
    throw illegalConstructor();
  }

  yield() {
    if (this !== scheduler) throw invalidThis('Scheduler');
    return setImmediate();
  }

  /** @param {number} delay @param {TimerOptions} [options] */
  wait(delay, options) {
    if (this !== scheduler) throw invalidThis('Scheduler');
    return setTimeout(delay, undefined, options);
  }
}

/** @type {Scheduler} */
const scheduler = Object.create(Scheduler.prototype);

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
