// How one operation serves the synchronous, callback and promise forms. It takes its form first. In the asynchronous
// ones it still does at once what cannot take long, since a trip to the thread pool costs more than most system
// calls. Where it must wait it gives a Pending.
'use strict';

const { AbortError } = require('internal/base/errors');
const { Request, complete, pooled } = require('internal/loop/event-loop');

/** @typedef {typeof BLOCKING | typeof ASYNCHRONOUS} Form */
/** @typedef {(error: unknown, value?: any) => void} Settle */

/** These are also the natives' first Manner. */
const BLOCKING = /** @type {undefined} */ (undefined);
const ASYNCHRONOUS = true;

/** The rest of an operation. Whoever gets one runs it at once. */
class Pending {
  /** @param {(settle: Settle) => void} run */
  constructor(run) {
    this.run = run;
  }
}

/** @param {() => unknown} step @param {Settle} settle */
function attempt(step, settle) {
  let outcome;
  try {
    outcome = step();
  } catch (error) {
    settle(error);
    return;
  }
  if (outcome instanceof Pending) outcome.run(settle);
  else settle(null, outcome);
}

/** @template T, U @param {T | Pending} outcome @param {(value: T) => U} next @returns {U | Pending} */
function andThen(outcome, next) {
  if (!(outcome instanceof Pending)) return next(outcome);
  return new Pending((settle) =>
    outcome.run((error, value) => (error ? settle(error) : attempt(() => next(value), settle))),
  );
}

/** @template T @param {() => T} step @param {() => void} cleanUp @returns {T | Pending} */
function andFinally(step, cleanUp) {
  let outcome;
  try {
    outcome = step();
  } finally {
    if (!(outcome instanceof Pending)) cleanUp();
  }
  if (!(outcome instanceof Pending)) return outcome;
  const { run } = outcome;
  return new Pending((settle) =>
    run((error, value) => attempt(cleanUp, (failure) => settle(error ?? failure, value))),
  );
}

/**
 * Makes a system call that can take long.
 * @template T
 * @param {Form} form @param {(manner: Manner) => T} call @param {unknown} [held] The bytes that it uses.
 * @returns {T | Pending}
 */
function slowCall(form, call, held) {
  const result = call(form);
  if (result !== null) return result;
  return new Pending((settle) => {
    /** @param {unknown} value @param {unknown} error */
    const done = (value, error) => {
      pooled.delete(request);
      settle(error ?? null, value);
    };
    const request = new Request(done, held, 'FSREQCALLBACK');
    pooled.add(request);
    call(request);
  });
}

/** @param {AbortSignal | undefined} signal */
function throwIfAborted(signal) {
  if (signal?.aborted) throw new AbortError(undefined, { cause: signal.reason });
}

/**
 * With a signal, the step waits for a turn, in which the caller can still call it off.
 * @template T @param {Form} form @param {AbortSignal | undefined} signal @param {() => T} step @returns {T | Pending}
 */
function abortably(form, signal, step) {
  if (form === BLOCKING || signal === undefined) return step();
  const nextTurn = new Pending((settle) => complete(settle, null));
  return andThen(nextTurn, () => {
    throwIfAborted(signal);
    return andThen(step(), (value) => {
      throwIfAborted(signal);
      return value;
    });
  });
}

module.exports = { ASYNCHRONOUS, BLOCKING, Pending, abortably, andFinally, andThen, slowCall, throwIfAborted };
