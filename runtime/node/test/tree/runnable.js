// What tests and hooks share: a function of the user's, which a time limit, a signal or a stray error can cut short.
'use strict';

const { AsyncLocalStorage } = require('async_hooks');
const { asFailure, bareFailure, testFailure } = require('internal/test/failure');
const { validateAbortSignal, validateNumber } = require('internal/base/validators');
const { fileURLToPath } = require('internal/url/file-url');
const { globals: timers } = require('internal/timers/timers');

/** @typedef {import('../failure').TestFailure} TestFailure */
/** @typedef {{line?: number, column?: number, file?: string}} Location */

const LONGEST_TIMEOUT = 2 ** 31 - 1;

/** Whose code is running. @type {{getStore(): Runnable | undefined, run: Function}} */
const running = new AsyncLocalStorage();

/** Where the program called this function. @param {Function} callee @returns {Location} */
function locationOfCall(callee) {
  const [site] = require('internal/util/call-sites').callSitesBelow(callee, 1);
  let file = site?.getFileName();
  if (!file) return {};
  let [line, column] = [site.getLineNumber(), site.getColumnNumber()];
  const mapped = process.sourceMapsEnabled && require('module').findSourceMap(file)?.findEntry(line - 1, column - 1);
  if (mapped?.originalSource) [file, line, column] = [mapped.originalSource, mapped.originalLine + 1, mapped.originalColumn + 1];
  return { line, column, file: file.startsWith('file:') ? fileURLToPath(file) : file };
}

/** @param {{timeout?: number | null, signal?: unknown}} options */
function validateLimits({ timeout, signal }) {
  if ((timeout ?? Infinity) !== Infinity) validateNumber(timeout, 'options.timeout', 0, LONGEST_TIMEOUT);
  validateAbortSignal(signal, 'options.signal');
}

/** Calls it as a function that either takes a callback or may give a promise. @param {Function} body @param {object} context */
function callBody(body, context) {
  if (body.length < 2) return $call(body, context, context);
  const { promise, resolve, reject } = Promise.withResolvers();
  let calls = 0;
  const returned = $call(body, context, context, (/** @type {unknown} */ error) => {
    if (++calls === 2) throw testFailure('callback invoked multiple times', 'multipleCallbackInvocations');
    if (error) reject(error);
    else resolve(undefined);
  });
  if (!$isPromise(returned)) return promise;
  for (const ignored of [returned, promise]) ignored.catch(() => {});
  throw bareFailure('passed a callback but also returned a Promise', 'callbackAndPromisePresent');
}

class Runnable {
  /** The first one. @type {TestFailure | null} */
  error = null;
  isFinished = false;
  isInterrupted = false;
  /** The test or suite that it is, or that it is a hook of. @type {import('./test').Test} */
  owner = /** @type {any} */ (this);
  /** @type {((value?: unknown) => void) | undefined} */
  #stopWaiting;
  #unlisten = () => {};

  /** @param {string} label How a message names it. @param {Location} location @param {number} timeout */
  constructor(label, location, timeout) {
    this.label = label;
    this.location = location;
    this.timeout = timeout;
  }

  /** @param {TestFailure} failure */
  fail(failure) {
    this.error ??= failure;
  }

  /** Fails it, and ends the wait for its function. @param {TestFailure} failure */
  interrupt(failure) {
    this.fail(failure);
    this.isInterrupted = true;
    this.#stopWaiting?.();
  }

  /** @param {AbortSignal | undefined} signal */
  obey(signal) {
    if (signal === undefined) return;
    const abort = () => this.interrupt(bareFailure(signal.reason, 'testAborted'));
    if (signal.aborted) return abort();
    const listener = /** @type {any} */ (require('events')).addAbortListener(signal, abort);
    this.#unlisten = () => listener[Symbol.dispose]();
  }

  /** Runs it as this one's code and within its time. Never rejects. @param {() => unknown} work */
  async perform(work, failureType = 'testCodeFailure') {
    if (this.isInterrupted) return;
    const expire = () => this.interrupt(bareFailure(`test timed out after ${this.timeout}ms`, 'testTimeoutFailure'));
    const timer = this.timeout === Infinity ? undefined : timers.setTimeout(expire, this.timeout).unref();
    const { promise, resolve, reject } = Promise.withResolvers();
    this.#stopWaiting = resolve;
    try {
      Promise.resolve(running.run(this, work)).then(resolve, reject);
      await promise;
    } catch (thrown) {
      this.interrupt(asFailure(thrown, failureType));
    }
    timers.clearTimeout(timer);
  }

  finish() {
    this.isFinished = true;
    this.#unlisten();
  }
}

module.exports = { LONGEST_TIMEOUT, Runnable, callBody, locationOfCall, running, validateLimits };
