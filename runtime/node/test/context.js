// What the functions of tests and suites are given.
'use strict';

const { validateFunction, validateNumber, validateObject, validateString } = require('internal/base/validators');
const { testFailure } = require('internal/test/failure');
const { readArguments } = require('internal/test/tree/options');
const { Plan } = require('internal/test/tree/plan');
const { identityOf } = require('internal/test/tree/report');
const { LONGEST_TIMEOUT, locationOfCall } = require('internal/test/tree/runnable');
const { Test } = require('internal/test/tree/test');
const { globals: timers } = require('internal/timers/timers');

class SuiteContext {
  #test;

  /** @param {Test} test */
  constructor(test) {
    this.#test = test;
  }

  get signal() {
    return this.#test.signal;
  }

  get name() {
    return this.#test.name;
  }

  get filePath() {
    return this.#test.entryFile;
  }

  get fullName() {
    return this.#test.path().join(' > ') || this.#test.name;
  }

  get passed() {
    return this.#test.error === null && this.#test.failedSubtests === 0;
  }

  get attempt() {
    return this.#test.root.reruns?.attempt ?? 0;
  }

  /** @param {unknown} message */
  diagnostic(message) {
    this.#test.diagnostics.push(message);
  }

  /** @param {string} message @param {unknown} [data] */
  log(message, data) {
    validateString(message, 'message');
    this.#test.root.emit('test:log', { ...identityOf(this.#test), message, data });
  }
}

/** @param {() => unknown} condition @param {number} interval @param {number} timeout */
function poll(condition, interval, timeout) {
  return new Promise((resolve, reject) => {
    /** @type {{cause: unknown} | undefined} */
    let last;
    let isOver = false;
    /** @type {unknown} */
    let retry;
    const deadline = timers.setTimeout(() => {
      isOver = true;
      timers.clearTimeout(retry);
      reject(new Error('waitFor() timed out', last));
    }, timeout);
    const ask = async () => {
      try {
        resolve(await condition());
        timers.clearTimeout(deadline);
      } catch (cause) {
        last = { cause };
        if (!isOver) retry = timers.setTimeout(ask, interval);
      }
    };
    ask();
  });
}

class TestContext extends SuiteContext {
  #test;
  /** @type {object | undefined} */
  #assertions;

  /** @param {Test} test */
  constructor(test) {
    super(test);
    this.#test = test;
  }

  get error() {
    return this.#test.error;
  }

  get tags() {
    return this.#test.tags;
  }

  get workerId() {
    return Number(process.env.NODE_TEST_WORKER_ID) || undefined;
  }

  get assert() {
    return (this.#assertions ??= require('internal/test/assertions').assertionsFor(this.#test));
  }

  get mock() {
    return (this.#test.mocks ??= new (require('internal/test/mock/tracker').MockTracker)());
  }

  /** @param {number} count @param {{wait?: boolean | number}} [options] */
  plan(count, options) {
    if (this.#test.plan) throw testFailure('cannot set plan more than once', 'testCodeFailure');
    this.#test.plan = new Plan(count, options);
  }

  /** @param {unknown} shouldRunOnlyTests */
  runOnly(shouldRunOnlyTests) {
    this.#test.runsOnly = Boolean(shouldRunOnlyTests) && this.#test.checkOnly();
  }

  /** @param {string} [message] */
  skip(message) {
    this.#test.skip = message || true;
  }

  /** @param {string} [message] */
  todo(message) {
    this.#test.todo = message || true;
  }

  /** @param {...unknown} args */
  test(...args) {
    return this.#test.add(Test, readArguments(args, {}, locationOfCall(TestContext.prototype.test))).done.promise;
  }

  /** @param {Function} [body] @param {object} [options] */
  before(body, options) {
    this.#test.addHook('before', body, options, TestContext.prototype.before);
  }

  /** @param {Function} [body] @param {object} [options] */
  after(body, options) {
    this.#test.addHook('after', body, options, TestContext.prototype.after);
  }

  /** @param {Function} [body] @param {object} [options] */
  beforeEach(body, options) {
    this.#test.addHook('beforeEach', body, options, TestContext.prototype.beforeEach);
  }

  /** @param {Function} [body] @param {object} [options] */
  afterEach(body, options) {
    this.#test.addHook('afterEach', body, options, TestContext.prototype.afterEach);
  }

  /** @param {() => unknown} condition @param {{interval?: number, timeout?: number}} options */
  waitFor(condition, options = {}) {
    validateFunction(condition, 'condition');
    validateObject(options, 'options');
    const { interval = 50, timeout = 1000 } = options;
    validateNumber(interval, 'options.interval', 0, LONGEST_TIMEOUT);
    validateNumber(timeout, 'options.timeout', 0, LONGEST_TIMEOUT);
    return poll(condition, interval, timeout);
  }
}

module.exports = { SuiteContext, TestContext };
