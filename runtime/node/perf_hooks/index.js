// The performance timeline: marks, measures and their observers.
'use strict';

const { setOf } = require('internal/base/collections');
const { defineInterface, pick } = require('internal/base/define');
const { invalidArgType } = require('internal/base/errors');
const { globals } = require('internal/timers/timers');
const { missingFunctions } = require('internal/base/unsupported');
const { validateFunction, validateObject } = require('internal/base/validators');

const { setImmediate } = globals;

/** @type {Set<PerformanceObserver>} */
const observers = new Set();
/** @type {number | undefined} */
let timeOrigin;

class PerformanceEntry {
  /**
   * @param {string} name
   * @param {string} entryType
   * @param {number} startTime
   * @param {number} duration
   * @param {unknown} detail
   */
  constructor(name, entryType, startTime, duration, detail) {
    this.$fields = { name: `${name}`, entryType, startTime, duration, detail: detail ?? null };
  }

  toJSON() {
    return { ...this.$fields };
  }
}
const ENTRY_FIELDS = ['name', 'entryType', 'startTime', 'duration', 'detail'];
for (const name of ENTRY_FIELDS) {
  $defineMethods(PerformanceEntry.prototype, {
    get [name]() {
      return this.$fields[name];
    },
  });
}
defineInterface(PerformanceEntry, pick(...ENTRY_FIELDS));

class PerformanceMark extends PerformanceEntry {
  /** @param {string} name @param {{startTime?: number, detail?: unknown}} [options] */
  constructor(name, options) {
    super(name, 'mark', options?.startTime ?? $system.now(), 0, options?.detail);
  }
}

class PerformanceMeasure extends PerformanceEntry {}

class PerformanceObserverEntryList {
  /** @param {any[]} entries */
  constructor(entries) {
    this.$entries = entries;
  }

  getEntries() {
    return this.$entries.toSorted((left, right) => left.startTime - right.startTime);
  }

  /** @param {string} type */
  getEntriesByType(type) {
    return this.getEntries().filter((entry) => entry.entryType === type);
  }

  /** @param {string} name @param {string} [type] */
  getEntriesByName(name, type) {
    return (type === undefined ? this.getEntries() : this.getEntriesByType(type)).filter(
      (entry) => entry.name === `${name}`,
    );
  }
}

const timeline = new PerformanceObserverEntryList([]);
/** The time of the latest mark of each name. @type {Map<string, number>} */
const markTimes = new Map();

class PerformanceObserver {
  static supportedEntryTypes = ['function', 'mark', 'measure'];
  #callback;
  /** @type {Set<string>} */
  #types = new Set();
  /** @type {any[]} */
  #records = [];

  /** @param {Function} callback */
  constructor(callback) {
    validateFunction(callback, 'callback');
    this.#callback = callback;
    this.$offer = (/** @type {any} */ entry) => {
      if (this.#types.has(entry.entryType) && this.#records.push(entry) === 1) setImmediate(() => this.#deliver());
    };
  }

  #deliver() {
    if (this.#records.length > 0) this.#callback(new PerformanceObserverEntryList(this.takeRecords()), this);
  }

  /** @param {{entryTypes?: string[], type?: string, buffered?: boolean}} options */
  observe({ entryTypes, type = '', buffered }) {
    this.#types = setOf(entryTypes ?? [...this.#types, type]);
    observers.add(this);
    if (buffered) timeline.getEntriesByType(type).forEach(this.$offer);
  }

  disconnect() {
    observers.delete(this);
    this.#types.clear();
    this.#records = [];
  }

  takeRecords() {
    return this.#records.splice(0);
  }
}

/** @param {any} entry */
function record(entry) {
  if (entry.entryType !== 'function') timeline.$entries.push(entry);
  for (const observer of observers) observer.$offer(entry);
  return entry;
}

/** @param {any} mark @returns {number | undefined} */
function timeOf(mark) {
  if (mark === undefined || typeof mark === 'number') return mark;
  if (!markTimes.has(mark)) throw new DOMException(`The "${mark}" performance mark has not been set`, 'SyntaxError');
  return markTimes.get(mark);
}

/** @param {string} type @param {string | undefined} name */
function clear(type, name) {
  timeline.$entries = timeline.$entries.filter(
    (entry) => entry.entryType !== type || (name !== undefined && entry.name !== `${name}`),
  );
}

class Performance {
  now() {
    return $system.now();
  }

  get timeOrigin() {
    return (timeOrigin ??= Date.now() - $system.now());
  }

  /** @param {string} name @param {object} [options] */
  mark(name, options) {
    const mark = record(new PerformanceMark(name, options));
    markTimes.set(mark.name, mark.startTime);
    return mark;
  }

  /** @param {string} name @param {any} [from] @param {string} [to] */
  measure(name, from, to) {
    const options = $isObject(from) ? from : { start: from, end: to };
    const { duration } = options;
    const givenStart = timeOf(options.start);
    const end =
      timeOf(options.end) ??
      (givenStart !== undefined && duration !== undefined ? givenStart + duration : $system.now());
    const start = givenStart ?? (duration === undefined ? 0 : end - duration);
    return record(new PerformanceMeasure(name, 'measure', start, end - start, options.detail));
  }

  /** @param {string} [name] */
  clearMarks(name) {
    clear('mark', name);
    if (name === undefined) markTimes.clear();
    else markTimes.delete(`${name}`);
  }

  /** @param {string} [name] */
  clearMeasures(name) {
    clear('measure', name);
  }

  /** @param {Function} timed @param {{histogram?: unknown}} options */
  timerify(timed, options = {}) {
    validateFunction(timed, 'fn');
    validateObject(options, 'options');
    // There are no histograms, so whatever is given is not one.
    if (options.histogram !== undefined)
      throw invalidArgType('options.histogram', 'RecordableHistogram', options.histogram);
    /** @this {unknown} @param {...unknown} args */
    function timerified(...args) {
      const start = $system.now();
      const finish = () =>
        record(Object.assign(new PerformanceEntry(timed.name, 'function', start, $system.now() - start, args), args));
      const result = new.target ? $construct(timed, args, timed) : $apply(timed, this, args);
      if (!new.target && typeof result?.finally === 'function') return result.finally(finish);
      finish();
      return result;
    }
    Object.defineProperty(timerified, 'length', { value: timed.length, enumerable: true });
    return Object.defineProperty(timerified, 'name', { value: `timerified ${timed.name}`, enumerable: true });
  }

  toJSON() {
    return { timeOrigin: this.timeOrigin };
  }
}
for (const name of /** @type {const} */ (['getEntries', 'getEntriesByName', 'getEntriesByType'])) {
  $defineMethods(Performance.prototype, { [name]: timeline[name].bind(timeline) });
}
Object.assign(Performance.prototype, missingFunctions('performance', 'eventLoopUtilization markResourceTiming'));
defineInterface(Performance);

module.exports = {
  Performance,
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserver,
  PerformanceObserverEntryList,
  performance: new Performance(),
  timerify: Performance.prototype.timerify,
  constants: {},
  ...missingFunctions(
    'perf_hooks',
    `createHistogram createSlidingWindowHistogram eventLoopUtilization importHistogram monitorEventLoopDelay
    PerformanceResourceTiming`,
  ),
};
