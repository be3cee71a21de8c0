// Events as promises and async iterators, from an EventEmitter or an EventTarget.
'use strict';

const { AbortError, invalidArgType } = require('internal/base/errors');
const { validateAbortSignal, validateFunction, validateInteger, validateObject } = require('internal/base/validators');

/** Listeners that are removed together. */
class Subscriptions {
  /** @type {(() => void)[]} */
  #removers = [];
  #endsAtFirst;

  /** @param {boolean} [endsAtFirst] Emitters are then asked with `once`, and remove that listener themselves. */
  constructor(endsAtFirst = false) {
    this.#endsAtFirst = endsAtFirst;
  }

  /** @param {any} source @param {string | symbol} type @param {(...args: any[]) => void} listener */
  add(source, type, listener) {
    if (typeof source?.on === 'function') {
      let isRemoved = false;
      /** @param {unknown[]} args */
      const heardOnce = (...args) => {
        isRemoved = true;
        listener(...args);
      };
      const added = this.#endsAtFirst ? heardOnce : listener;
      source[this.#endsAtFirst ? 'once' : 'on'](type, added);
      this.#removers.push(() => isRemoved || source.removeListener?.(type, added));
    } else if (typeof source?.addEventListener === 'function') {
      source.addEventListener(type, listener, { $unstoppable: true });
      this.#removers.push(() => source.removeEventListener(type, listener));
    } else {
      throw invalidArgType('emitter', 'EventEmitter', source);
    }
  }

  /**
   * Passes on the source's errors, unless they are what is awaited, and the signal's abort.
   * @param {any} source @param {string | symbol} awaited @param {any} signal @param {(error: unknown) => void} fail
   */
  addFailures(source, awaited, signal, fail) {
    if (awaited !== 'error' && typeof source.on === 'function') this.add(source, 'error', fail);
    if (signal) this.add(signal, 'abort', () => fail(abortErrorOf(signal)));
  }

  clear() {
    for (const remove of this.#removers.splice(0)) remove();
  }
}

/** @param {{reason: unknown}} signal */
const abortErrorOf = (signal) => new AbortError(undefined, { cause: signal.reason });

/** @param {any} options */
function checkOptions(options) {
  validateObject(options, 'options');
  validateAbortSignal(options.signal, 'options.signal');
  if (options.signal?.aborted) throw abortErrorOf(options.signal);
}

/** @param {any} emitter @param {string | symbol} type @param {any} options @returns {Promise<unknown[]>} */
async function once(emitter, type, options = {}) {
  checkOptions(options);
  const subscriptions = new Subscriptions(true);
  return new Promise((resolve, reject) => {
    subscriptions.add(emitter, type, (...args) => {
      subscriptions.clear();
      resolve(args);
    });
    subscriptions.addFailures(emitter, type, options.signal, (error) => {
      subscriptions.clear();
      reject(error);
    });
  });
}

/**
 * @param {any} emitter
 * @param {string | symbol} type
 * @param {any} options With the private `$firstArgumentOnly`, values are not wrapped in arrays.
 * @returns {AsyncIterableIterator<any>}
 */
function on(emitter, type, options = {}) {
  checkOptions(options);
  const highWaterMark = options.highWaterMark ?? options.highWatermark ?? Number.MAX_SAFE_INTEGER;
  const lowWaterMark = options.lowWaterMark ?? options.lowWatermark ?? 1;
  validateInteger(highWaterMark, 'options.highWaterMark', 1);
  validateInteger(lowWaterMark, 'options.lowWaterMark', 1);

  /** @type {unknown[]} */
  const unread = [];
  /** @type {PromiseWithResolvers<any>[]} */
  const waiting = [];
  /** @type {{error: unknown} | undefined} */
  let failure;
  let finished = false;
  let paused = false;
  const subscriptions = new Subscriptions();

  const finish = () => {
    subscriptions.clear();
    finished = true;
    /** @type {IteratorResult<unknown>} */
    const result = { value: undefined, done: true };
    for (const reader of waiting.splice(0)) reader.resolve(result);
    return Promise.resolve(result);
  };
  /** @param {unknown} error */
  const fail = (error) => {
    const reader = waiting.shift();
    if (reader) reader.reject(error);
    else failure = { error };
    return finish();
  };

  subscriptions.add(emitter, type, (...args) => {
    const value = options.$firstArgumentOnly ? args[0] : args;
    const reader = waiting.shift();
    if (reader) {
      reader.resolve({ value, done: false });
    } else if (unread.push(value) > highWaterMark && !paused) {
      paused = true;
      emitter.pause();
    }
  });
  subscriptions.addFailures(emitter, type, options.signal, fail);
  for (const closer of options.close ?? []) subscriptions.add(emitter, closer, finish);

  const iterator = {
    next() {
      if (unread.length > 0) {
        const value = unread.shift();
        if (paused && unread.length < lowWaterMark) {
          paused = false;
          if (!finished) emitter.resume();
        }
        return Promise.resolve({ value, done: false });
      }
      if (failure) {
        const { error } = failure;
        failure = undefined;
        return Promise.reject(error);
      }
      if (finished) return finish();
      const reader = Promise.withResolvers();
      waiting.push(reader);
      return reader.promise;
    },
    [Symbol.for('nodejs.watermarkData')]: {
      low: lowWaterMark,
      high: highWaterMark,
      get size() {
        return unread.length;
      },
      get isPaused() {
        return paused;
      },
    },
    return: finish,
    /** @param {unknown} error */
    throw(error) {
      if (!(error instanceof Error)) throw invalidArgType('EventEmitter.AsyncIterator', 'Error', error);
      return fail(error);
    },
  };
  return Object.setPrototypeOf(iterator, $AsyncIteratorPrototype);
}

/** @param {any} signal @param {() => void} listener */
function addAbortListener(signal, listener) {
  validateAbortSignal(signal ?? null, 'signal');
  validateFunction(listener, 'listener');
  if (signal.aborted) queueMicrotask(() => listener());
  else signal.addEventListener('abort', listener, { once: true, $unstoppable: true });
  return { [Symbol.dispose]: () => signal.removeEventListener('abort', listener) };
}

module.exports = { addAbortListener, once, on };
