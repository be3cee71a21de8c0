// util.debounce and util.throttle: functions that put their calls off, and give promises of the results.
'use strict';

const { defineMembers } = require('internal/base/define');
const { AbortError, codedError } = require('internal/base/errors');
const validators = require('internal/base/validators');

const { validateAbortSignal, validateBoolean, validateFunction, validateInteger, validateObject, validateOneOf } =
  validators;

/** @typedef {PromiseWithResolvers<unknown> & {run: () => unknown}} Call */

const MAX_DELAY = 2 ** 31 - 1;

/** The calls that wait, and the timer that they wait for. */
class Backlog {
  /** @type {Call[]} */
  calls = [];
  /** @type {{close(): void, ref(): void, unref(): void} | undefined} */
  timer;
  #isReferenced = true;
  #signal;
  #onAbort = () => this.cancel(this.#signal?.reason);

  /** @param {Function} action @param {AbortSignal | undefined} signal */
  constructor(action, signal) {
    validateAbortSignal(signal, 'options.signal');
    if (signal?.aborted) throw new AbortError(undefined, { cause: signal.reason });
    this.action = action;
    this.#signal = signal;
  }

  /** @param {number} delay @param {() => void} callback */
  wait(delay, callback) {
    this.stopWaiting();
    this.#signal?.addEventListener('abort', this.#onAbort);
    this.timer = setTimeout(() => {
      this.stopWaiting();
      callback();
    }, delay);
    this.#reference(this.#isReferenced);
  }

  stopWaiting() {
    this.timer?.close();
    this.timer = undefined;
    this.#signal?.removeEventListener('abort', this.#onAbort);
  }

  /** @param {unknown} [cause] */
  cancel(cause) {
    this.stopWaiting();
    for (const call of this.calls.splice(0)) call.reject(new AbortError(undefined, { cause }));
  }

  /** @param {boolean} isWanted */
  #reference(isWanted) {
    this.#isReferenced = isWanted;
    this.timer?.[isWanted ? 'ref' : 'unref']();
  }

  /** The function that programs get. @param {(call: Call) => void} take @param {object} members */
  expose(take, members) {
    const backlog = this;
    /** @this {unknown} @param {...unknown} args */
    function paced(...args) {
      const call = { ...Promise.withResolvers(), run: () => $apply(backlog.action, this ?? paced, args) };
      if (backlog.#signal?.aborted) call.reject(new AbortError(undefined, { cause: backlog.#signal.reason }));
      else take(call);
      return call.promise;
    }
    Object.defineProperties(paced, { name: { value: this.action.name }, length: { value: this.action.length } });
    defineMembers(paced, members);
    defineMembers(paced, {
      cancel: (/** @type {unknown} */ cause) => this.cancel(cause),
      ref: () => (this.#reference(true), paced),
      unref: () => (this.#reference(false), paced),
      get pending() {
        return backlog.calls.at(-1)?.promise ?? null;
      },
      get pendingCount() {
        return backlog.calls.length;
      },
    });
    return paced;
  }
}

/** @param {Function} action @param {number} wait @param {Record<string, any>} options */
function debounce(action, wait, options = {}) {
  validateFunction(action, 'fn');
  validateInteger(wait, 'wait', 0, MAX_DELAY);
  validateObject(options, 'options');
  const { leading = false, rejectOnCancel = false, signal } = options;
  validateBoolean(leading, 'options.leading');
  validateBoolean(rejectOnCancel, 'options.rejectOnCancel');
  const backlog = new Backlog(action, signal);
  const runLatest = () => {
    const calls = backlog.calls.splice(0);
    if (calls.length === 0) return;
    const result = Promise.try(calls[calls.length - 1].run);
    for (const call of calls) call.resolve(result);
  };
  /** @param {Call} call */
  const take = (call) => {
    const isFirst = backlog.timer === undefined;
    if (rejectOnCancel) backlog.cancel();
    backlog.calls.push(call);
    backlog.wait(wait, runLatest);
    if (leading && isFirst) runLatest();
  };
  return backlog.expose(take, {
    flush() {
      backlog.stopWaiting();
      runLatest();
    },
  });
}

/** @param {Function} action @param {number} limit @param {number} interval @param {Record<string, any>} options */
function throttle(action, limit, interval, options = {}) {
  validateFunction(action, 'fn');
  validateInteger(limit, 'limit', 1);
  validateInteger(interval, 'interval', 0, MAX_DELAY);
  validateObject(options, 'options');
  const { concurrency = Infinity, maxPending = Infinity, overflow = 'queue', signal, strict = false } = options;
  if (concurrency !== Infinity) validateInteger(concurrency, 'options.concurrency', 1);
  if (maxPending !== Infinity) validateInteger(maxPending, 'options.maxPending', 0);
  validateOneOf(overflow, 'options.overflow', ['queue', 'drop']);
  validateBoolean(strict, 'options.strict');
  const backlog = new Backlog(action, signal);
  /** When the calls that still count began. Unless it is strict, they all stop counting with the first. @type {number[]} */
  const starts = [];
  let active = 0;

  const hasRoom = () => {
    while (starts.length > 0 && starts[0] + interval <= $system.now()) starts.splice(0, strict ? 1 : starts.length);
    return starts.length < limit && active < concurrency;
  };
  /** @param {Call} call */
  const start = (call) => {
    starts.push($system.now());
    active++;
    Promise.try(call.run)
      .finally(() => {
        active--;
        advance();
      })
      .then(call.resolve, call.reject);
  };
  const advance = () => {
    while (backlog.calls.length > 0 && hasRoom()) start(/** @type {Call} */ (backlog.calls.shift()));
    if (backlog.calls.length === 0) return backlog.stopWaiting();
    // With only the running calls in the way, their end comes first; the timer keeps the signal heard.
    return backlog.wait(starts.length < limit ? MAX_DELAY : Math.max(1, starts[0] + interval - $system.now()), advance);
  };
  const hasImmediateCapacity = () => backlog.calls.length === 0 && hasRoom();
  /** @param {Call} call */
  const take = (call) => {
    if (hasImmediateCapacity()) return start(call);
    if (overflow === 'drop' || backlog.calls.length >= maxPending) {
      return call.reject(codedError(Error, 'ERR_THROTTLED', 'The call was throttled'));
    }
    backlog.calls.push(call);
    return advance();
  };
  return backlog.expose(take, {
    hasImmediateCapacity,
    get activeCount() {
      return active;
    },
  });
}

module.exports = { debounce, throttle };
