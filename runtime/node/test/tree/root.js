// The top of a tree of tests: it counts results, and ends the run.
'use strict';

const { outcomeOf, reportDiagnostics, reportResult } = require('internal/test/tree/report');
const { runHooks } = require('internal/test/tree/hook');
const { Test, elapsedSince } = require('internal/test/tree/test');

const SUMMARY_LABELS = { tests: 'tests', suites: 'suites', passed: 'pass', failed: 'fail', cancelled: 'cancelled', skipped: 'skipped', todo: 'todo' };

/** @typedef {{send(type: string, data: any): void, finish(): void}} EventSink */

class Root extends Test {
  isSuite = true;
  isOpen = false;
  lastId = 0;
  /** @type {Set<import('./runnable').Runnable>} */
  activeHooks = new Set();
  counts = { __proto__: /** @type {null} */ (null), tests: 0, failed: 0, passed: 0, cancelled: 0, skipped: 0, todo: 0, topLevel: 0, suites: 0 };
  isSuccess = true;
  /** The global teardown. @type {(() => unknown) | undefined} */
  tearDown;
  isLoadingFiles = false;
  /** After a signal, what is cancelled is not reported. */
  isHalted = false;
  /** Called whenever no test is left. */
  onIdle = () => {};
  #startTime = $system.now();
  #random;
  /** @type {Promise<void> | undefined} */
  #cleanUp;

  /** @param {import('../settings').Settings} settings @param {EventSink} sink @param {string} [file] */
  constructor(settings, sink, file) {
    super(undefined, { name: '<root>', timeout: settings.timeout, location: file ? { line: 1, column: 1, file } : {} });
    this.settings = settings;
    this.sink = sink;
    this.entryFile = file;
    this.runsOnly = settings.only;
    this.#random = settings.randomSeed;
    /** @type {import('./reruns').Reruns | undefined} */
    this.reruns = settings.rerunPath === undefined ? undefined : new (require('internal/test/tree/reruns').Reruns)(settings);
  }

  /** Which of so many waiting tests starts next. @param {number} count */
  pick(count) {
    if (this.#random === undefined) return 0;
    this.#random = (this.#random + 0x9e3779b9) >>> 0;
    const mixed = Math.imul(this.#random ^ (this.#random >>> 16), 0x85ebca6b);
    return ((mixed ^ (mixed >>> 13)) >>> 0) % count;
  }

  /** Its `before` hooks run as they are declared, though its tests wait. @type {Test['addHook']} */
  addHook(kind, body, options, callee) {
    const { isOpen } = this;
    this.isOpen = true;
    try {
      super.addHook(kind, body, options, callee);
    } finally {
      this.isOpen = isOpen;
    }
  }

  open() {
    this.isOpen = true;
    this.startWaiting();
    if (this.active.size === 0) this.becameIdle();
  }

  becameIdle() {
    super.becameIdle();
    this.onIdle();
  }

  /** @param {string} type @param {object} data */
  emit(type, data) {
    if (!this.isHalted) this.sink.send(type, data);
  }

  /** @param {string} type @param {Record<string, any>} result */
  emitResult(type, result) {
    const outcome = outcomeOf(result);
    if (result.nesting === 0) result.testNumber = ++this.counts.topLevel;
    if (result.details.type === 'suite') {
      this.counts.suites++;
    } else {
      this.counts.tests++;
      this.counts[outcome]++;
    }
    if (result.details.error && outcome !== 'todo') this.isSuccess = false;
    this.reruns?.record(result);
    this.emit(type, result);
  }

  runAfterHooks() {
    const run = async () => {
      const unheard = await this.preparation;
      const failure = (await runHooks(this.hooks.after.splice(0), this)) ?? (this.numbered === 0 && unheard);
      if (failure) this.fail(failure);
    };
    return (this.#cleanUp = this.#cleanUp?.then(run) ?? run());
  }

  /** Emits the summary. */
  close() {
    this.finish();
    this.isHalted = false;
    const { topLevel } = this.counts;
    const duration = elapsedSince(this.#startTime);
    if (this.error) {
      const stand = new Test(this, { name: this.location.file ?? this.name, location: this.location });
      reportResult(Object.assign(stand, { error: this.error, duration }));
    }
    this.reruns?.save();
    if (!this.settings.isIsolated) {
      this.emit('test:plan', { nesting: 0, count: topLevel, ...this.location });
      if (this.settings.randomSeed !== undefined) this.diagnostics.push(`Randomized test order seed: ${this.settings.randomSeed}`);
      const counts = /** @type {Record<string, any>} */ (this.counts);
      const lines = Object.entries(SUMMARY_LABELS).map(([key, label]) => `${label} ${counts[key]}`);
      this.diagnostics.push(...lines, `duration_ms ${duration}`);
    }
    reportDiagnostics(this);
    this.emit('test:summary', { success: this.isSuccess, counts: this.counts, duration_ms: duration, file: this.location.file });
  }
}

module.exports = { Root };
