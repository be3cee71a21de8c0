// The kinds of entry on the performance timeline.
'use strict';

const { defineInterface, defineMembers } = require('internal/base/define');
const { codedError, illegalConstructor, invalidArgValue, invalidThis, missingArgs } = require('internal/base/errors');
const { validateNumber, validateObject } = require('internal/base/validators');

/** @typedef {{name: string, entryType: string, startTime: number, duration: number} & Record<string, any>} Fields */
/** @typedef {Fields & {toJSON(): object}} Entry */

const INTERNAL = Symbol('internal');
const MILESTONES = ['nodeStart', 'v8Start', 'environment', 'loopStart', 'loopExit', 'bootstrapComplete'];

/** @param {any} entry @returns {Fields} */
function fieldsOf(entry) {
  if (entry?.$fields === undefined) throw invalidThis('PerformanceEntry');
  return entry.$fields;
}

/** Gives it a getter for each field. @param {Function} Kind @param {string} names */
function defineEntry(Kind, names) {
  for (const name of names.match(/\w+/g) ?? []) {
    defineMembers(Kind.prototype, {
      get [name]() {
        return fieldsOf(this)[name];
      },
    });
  }
  defineInterface(Kind, (entry) => entry.toJSON());
}

/** @param {unknown} detail */
const cloneDetail = (detail) =>
  $isObject(detail) ? require('internal/worker_threads/cloning').structuredClone(detail) : (detail ?? null);

/** @param {number} time */
function checkTime(time) {
  if (time < 0) throw codedError(TypeError, 'ERR_PERFORMANCE_INVALID_TIMESTAMP', `${time} is not a valid timestamp`);
  return time;
}

class PerformanceEntry {
  /** @param {...unknown} args A key, and the fields. */
  constructor(...args) {
    if (args[0] !== INTERNAL) throw illegalConstructor();
    this.$fields = args[1];
  }

  toJSON() {
    return { ...fieldsOf(this) };
  }
}
defineEntry(PerformanceEntry, 'name entryType startTime duration');

class PerformanceMark extends PerformanceEntry {
  /** @param {string} name @param {{startTime?: number, detail?: unknown}} [options] */
  constructor(name, options = undefined) {
    if (arguments.length === 0) throw missingArgs('name');
    name = `${name}`;
    if (MILESTONES.includes(name)) throw invalidArgValue('name', name);
    validateObject(options ?? {}, 'options');
    const startTime = options?.startTime ?? $system.now();
    validateNumber(startTime, 'startTime');
    super(INTERNAL, { name, entryType: 'mark', startTime: checkTime(startTime), duration: 0, detail: cloneDetail(options?.detail) });
  }
}
defineEntry(PerformanceMark, 'detail');

class PerformanceMeasure extends PerformanceEntry {}
defineEntry(PerformanceMeasure, 'detail');

class PerformanceNodeEntry extends PerformanceEntry {}
defineEntry(PerformanceNodeEntry, 'detail');

class PerformanceResourceTiming extends PerformanceEntry {}
defineEntry(
  PerformanceResourceTiming,
  `initiatorType workerStart redirectStart redirectEnd fetchStart domainLookupStart domainLookupEnd connectStart
  connectEnd secureConnectionStart nextHopProtocol requestStart finalResponseHeadersStart firstInterimResponseStart
  responseStart responseEnd encodedBodySize decodedBodySize transferSize deliveryType responseStatus
  renderBlockingStatus contentType contentEncoding`,
);

/** @param {new (...args: unknown[]) => object} Kind @param {Fields} fields */
const createEntry = (Kind, fields) => /** @type {Entry} */ (new Kind(INTERNAL, fields));

module.exports = {
  MILESTONES,
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceNodeEntry,
  PerformanceResourceTiming,
  checkTime,
  cloneDetail,
  createEntry,
  defineEntry,
};
