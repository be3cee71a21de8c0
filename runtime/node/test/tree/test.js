// A test: its life from being declared to having a result, and the queue of its subtests.
'use strict';

const { validateFunction, validateObject } = require('internal/base/validators');
const { setOf } = require('internal/base/collections');
const { bareFailure, testFailure } = require('internal/test/failure');
const { runHooks } = require('internal/test/tree/hook');
const { Plan } = require('internal/test/tree/plan');
const { reportCompletion, reportFinished, reportStep } = require('internal/test/tree/report');
const { Runnable, callBody, locationOfCall, validateLimits } = require('internal/test/tree/runnable');
const { honorsOnly, isSelected, noteOnly } = require('internal/test/tree/selection');

/** @typedef {import('../failure').TestFailure} TestFailure */
/** @typedef {import('./hook').Hook} Hook */

const ONLY_IS_IGNORED = "'only' and 'runOnly' require the --test-only command-line option.";

/** An empty reason counts too. @param {boolean | string | undefined} given */
const toDirective = (given) => given === '' || given;

/** In milliseconds, to the nanosecond. @param {number} start */
const elapsedSince = (start) => Math.round(($system.now() - start) * 1e6) / 1e6;

class Test extends Runnable {
  isSuite = false;
  /** Subtests that have not started. @type {Test[]} */
  waiting = [];
  /** Those that have, and are not yet reported. @type {Test[]} */
  started = [];
  /** Those that are running. @type {Set<Test>} */
  active = new Set();
  /** Whether subtests may start. */
  isOpen = true;
  /** Whether it is a suite whose function has ended. */
  isDeclared = false;
  runsOnly = false;
  /** Settles when a suite's function has declared all that is in it. @type {Promise<unknown> | undefined} */
  built;
  /** @type {Record<import('./hook').HookKind, Hook[]>} */
  hooks = { before: [], after: [], beforeEach: [], afterEach: [] };
  /** The `before` hooks that have been started. @type {Promise<TestFailure | undefined> | undefined} */
  preparation;
  /** @type {Plan | undefined} */
  plan;
  /** @type {import('../mock/tracker').MockTracker | undefined} */
  mocks;
  /** @type {unknown[]} */
  diagnostics = [];
  number = 0;
  numbered = 0;
  failedSubtests = 0;
  duration = 0;
  isAnnounced = false;
  done = Promise.withResolvers();
  /** @type {AbortController | undefined} */
  #controller;
  #isAborted = false;
  /** @type {object | undefined} */
  #context;
  /** @type {(() => void) | undefined} */
  #onIdle;

  /** @param {Test | undefined} parent @param {import('./options').TestOptions} given */
  constructor(parent, given) {
    const options = { __proto__: /** @type {null} */ (null), ...given };
    super(`Test "${options.name}"`, options.location, options.timeout ?? parent?.timeout ?? Infinity);
    this.parent = parent;
    /** @type {import('./root').Root} */
    this.root = parent?.root ?? /** @type {any} */ (this);
    this.id = parent ? ++this.root.lastId : 0;
    this.name = options.name;
    /** The file that was run to declare it. @type {string | undefined} */
    this.entryFile = parent?.entryFile;
    /** @type {number} */
    this.nesting = parent ? parent.nesting + 1 : -1;
    this.body = options.body;
    /** @type {number} */
    this.concurrency = options.concurrency ?? (parent?.parent ? parent.concurrency : 1);
    this.skip = toDirective(options.skip);
    /** @type {boolean | string | undefined} */
    this.todo = toDirective(options.todo) || (parent?.isSuite && parent.todo ? true : undefined);
    /** @type {import('./options').Expectation | undefined} */
    this.expectation = options.expectFailure ?? parent?.expectation;
    /** @type {readonly string[]} */
    this.tags = Object.freeze([...setOf([...(parent?.tags ?? []), ...(options.tags ?? [])])]);
    this.only = options.only;
    if (options.plan !== undefined) this.plan = new Plan(options.plan);
    if (this.only && this.checkOnly()) noteOnly(this);
    this.obey(options.signal);
  }

  /** What the user's function gets. @returns {object} */
  get context() {
    const { SuiteContext, TestContext } = require('internal/test/context');
    return (this.#context ??= new (this.isSuite && this.parent ? SuiteContext : TestContext)(this));
  }

  get signal() {
    this.#controller ??= new (require('internal/web/abort').AbortController)();
    if (this.#isAborted) this.#controller?.abort();
    return /** @type {AbortController} */ (this.#controller).signal;
  }

  /** From its top-level test down to it. @returns {Test[]} */
  lineage() {
    return this.parent ? [...this.parent.lineage(), this] : [];
  }

  path() {
    return this.lineage().map((test) => test.name);
  }

  checkOnly() {
    if (!honorsOnly(this.root.settings)) this.diagnostics.push(ONLY_IS_IGNORED);
    return honorsOnly(this.root.settings);
  }

  /**
   * @param {import('./hook').HookKind} kind
   * @param {Function | undefined} body
   * @param {{timeout?: number, signal?: AbortSignal} | undefined} options
   * @param {Function} callee
   * @returns {void}
   */
  addHook(kind, body = () => {}, options = {}, callee) {
    validateFunction(body, 'fn');
    validateObject(options, 'options');
    validateLimits(options);
    const { timeout, signal } = options;
    const hook = { kind, body, signal, timeout: timeout ?? this.timeout, location: locationOfCall(callee) };
    if (kind !== 'before' || !this.isOpen) return void this.hooks[kind].push(hook);
    const outcomes = Promise.all([this.preparation, runHooks([hook], this)]);
    return void (this.preparation = outcomes.then(([earlier, failure]) => earlier ?? failure));
  }

  /**
   * Declares a subtest, and starts it if there is room.
   * @param {new (parent: Test, options: import('./options').TestOptions) => Test} Kind
   * @param {import('./options').TestOptions} options
   * @returns {Test}
   */
  add(Kind, options) {
    if ((this.isFinished || this.isDeclared) && this.parent) {
      const orphan = new Test(this.root, options);
      orphan.interrupt(testFailure('test could not be started because its parent finished', 'parentAlreadyFinished'));
      return this.root.enqueue(orphan);
    }
    this.plan?.count();
    return this.enqueue(new Kind(this, options));
  }

  /** @param {Test} test */
  enqueue(test) {
    this.waiting.push(test);
    reportStep(test, 'enqueue');
    this.startWaiting();
    return test;
  }

  startWaiting() {
    while (this.isOpen && this.waiting.length > 0 && this.active.size < this.concurrency) {
      const index = this.isSuite ? this.root.pick(this.waiting.length) : 0;
      this.#start(index === 0 ? /** @type {Test} */ (this.waiting.shift()) : this.waiting.splice(index, 1)[0]);
    }
  }

  /** @param {Test} test */
  async #start(test) {
    this.active.add(test);
    this.started.push(test);
    if (test.built && !test.isInterrupted) await test.built;
    if (test.isSelected()) {
      if (test.hasOwnResult()) test.number = ++this.numbered;
      reportStep(test, 'dequeue');
      const start = $system.now();
      if (!test.skip) await test.#runBetweenHooks();
      test.duration = elapsedSince(start);
      test.finish();
      if (test.error && !test.todo) this.failedSubtests++;
      reportCompletion(test);
    } else {
      test.finish();
      this.started.splice(this.started.lastIndexOf(test), 1);
    }
    reportFinished(this.root);
    test.done.resolve(undefined);
    // The code that awaits this test goes on before the next one starts.
    await undefined;
    this.active.delete(test);
    this.startWaiting();
    if (this.active.size === 0) this.becameIdle();
  }

  isSelected() {
    return isSelected(this);
  }

  becameIdle() {
    this.#onIdle?.();
  }

  /** @returns {Promise<void> | undefined} */
  subtestsFinished() {
    if (this.active.size === 0) return undefined;
    const earlier = this.#onIdle;
    return new Promise((resolve) => (this.#onIdle = () => (earlier?.(), resolve())));
  }

  /** Outermost first. @param {'beforeEach' | 'afterEach'} kind @returns {Hook[][]} */
  #inherited(kind) {
    return this.isSuite ? [] : [this.root, ...this.lineage().slice(0, -1)].map((ancestor) => ancestor.hooks[kind]);
  }

  /** @param {TestFailure | undefined} failure */
  #stopOn(failure) {
    if (failure) this.interrupt(failure);
  }

  async #runBetweenHooks() {
    const hasBegun = !this.isInterrupted;
    const before = this.#inherited('beforeEach').flat();
    if (hasBegun && this.parent?.preparation) this.#stopOn(await this.parent.preparation);
    if (!this.isInterrupted && before.length > 0) this.#stopOn(await runHooks(before, this));
    await this.perform(() => this.execute());
    if (this.active.size + this.waiting.length > 0) await this.cancelSubtests();
    this.#judge();
    for (const hooks of hasBegun ? [this.#inherited('afterEach').reverse().flat(), this.hooks.after] : []) {
      const failure = hooks.length > 0 && (await runHooks(hooks, this));
      if (failure) this.fail(failure);
    }
    const count = this.failedSubtests;
    if (count > 0) this.fail(bareFailure(`${count} subtest${count > 1 ? 's' : ''} failed`, 'subtestsFailed'));
  }

  /** The part that its time limit covers. */
  async execute() {
    const isReplayed = this.root.reruns?.replay(this);
    if (this.body && !isReplayed) await callBody(this.body, this.context);
    const failure = this.preparation && (await this.preparation);
    if (this.active.size > 0) await this.subtestsFinished();
    if (failure) throw failure.cause;
    if (!isReplayed) await this.plan?.check();
  }

  /** Swaps failing and passing, if it is expected to fail. */
  #judge() {
    const { expectation, error } = this;
    if (expectation === undefined || this.skip || this.isSuite) return;
    if (error === null) {
      if (this.numbered === 0) this.fail(bareFailure('test was expected to fail but passed', 'expectedFailure'));
      return;
    }
    this.error = null;
    try {
      require('assert').throws(() => {
        throw error.cause;
      }, expectation.match);
    } catch (mismatch) {
      this.fail(bareFailure(mismatch, 'testCodeFailure'));
    }
  }

  async cancelSubtests(reason = 'test did not finish before its parent and was cancelled') {
    if (this.parent) this.#abort();
    for (const test of [...this.active, ...this.waiting]) {
      if (!test.isFinished) test.interrupt(bareFailure(reason, 'cancelledByParent'));
    }
    this.isOpen = true;
    this.startWaiting();
    await this.subtestsFinished();
  }

  #abort() {
    this.#isAborted = true;
    this.#controller?.abort();
  }

  finish() {
    super.finish();
    this.plan?.close();
    this.#abort();
    this.mocks?.reset();
  }

  reportParts() {
    reportFinished(this);
  }

  hasOwnResult() {
    return true;
  }
}

/** Its function runs at once, and only declares. */
class Suite extends Test {
  isSuite = true;
  isOpen = false;

  /** @param {Test} parent @param {import('./options').TestOptions} options */
  constructor(parent, options) {
    super(parent, options);
    const { body } = options;
    if (!body || this.skip || (this.only === false && this.root.runsOnly)) return;
    const declared = this.perform(() => $call(body, this.context, this.context));
    this.built = declared.then(() => {
      this.isDeclared = true;
      return Promise.all(this.waiting.map((test) => test.built));
    });
  }

  async execute() {
    const failure = this.hooks.before.length > 0 && (await runHooks(this.hooks.before, this));
    if (failure) throw failure;
    this.isOpen = true;
    this.startWaiting();
    await this.subtestsFinished();
  }
}

module.exports = { Suite, Test, elapsedSince };
