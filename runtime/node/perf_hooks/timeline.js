// The entries that are kept, and those who observe new ones.
'use strict';

const { setOf } = require('internal/base/collections');
const { customInspect, defineInterface } = require('internal/base/define');
const { illegalConstructor, invalidArgValue, missingArgs } = require('internal/base/errors');
const { validateArray, validateFunction, validateObject } = require('internal/base/validators');
const { PerformanceNodeEntry, createEntry } = require('internal/perf_hooks/entries');
const { globals: timers } = require('internal/timers/timers');

/** @typedef {import('./entries').Entry} Entry */

const ENTRY_TYPES = Object.freeze(['dns', 'function', 'gc', 'http', 'http2', 'mark', 'measure', 'net', 'resource']);

/** @type {Record<string, Entry[]>} */
const kept = { mark: [], measure: [], resource: [] };
/** What each observer wants, and has not yet been given. @type {Map<PerformanceObserver, Observation>} */
const observations = new Map();
/** @typedef {{types: Set<string>, records: Entry[], callback: Function}} Observation */
let isDeliveryDue = false;

/** The three ways of reading a list of entries. @param {(holder: any) => Entry[]} entriesOf */
function queries(entriesOf) {
  /** @param {unknown} holder @param {(entry: Entry) => boolean} isWanted */
  const select = (holder, isWanted) =>
    entriesOf(holder)
      .filter(isWanted)
      .sort((left, right) => left.startTime - right.startTime);
  return {
    getEntries() {
      return select(this, () => true);
    },
    /** @param {unknown} type */
    getEntriesByType(type) {
      if (arguments.length === 0) throw missingArgs('type');
      return select(this, (entry) => entry.entryType === `${type}`);
    },
    /** @param {unknown} name @param {unknown} [type] */
    getEntriesByName(name, type = undefined) {
      if (arguments.length === 0) throw missingArgs('name');
      return select(this, (entry) => entry.name === `${name}` && (type === undefined || entry.entryType === `${type}`));
    },
  };
}

class PerformanceObserverEntryList {
  constructor() {
    throw illegalConstructor();
  }

  /** @this {any} @param {number} _depth @param {object} options @param {Function} inspect */
  [customInspect](_depth, options, inspect) {
    return `PerformanceObserverEntryList ${inspect(this.$entries, options)}`;
  }
}
Object.assign(PerformanceObserverEntryList.prototype, queries((list) => list.$entries));
defineInterface(PerformanceObserverEntryList);

function deliver() {
  isDeliveryDue = false;
  for (const [observer, { records, callback }] of [...observations]) {
    if (records.length === 0) continue;
    const list = Object.create(PerformanceObserverEntryList.prototype);
    list.$entries = records.splice(0);
    $call(callback, observer, list, observer);
  }
}

/** @param {Observation} observation @param {Entry} entry */
function offer(observation, entry) {
  observation.records.push(entry);
  if (!isDeliveryDue) timers.setImmediate(deliver);
  isDeliveryDue = true;
}

/** @param {Entry} entry */
function announce(entry) {
  for (const observation of observations.values()) {
    if (observation.types.has(entry.entryType)) offer(observation, entry);
  }
  return entry;
}

/** @param {string} type */
const isObserved = (type) => observations.size > 0 && [...observations.values()].some(({ types }) => types.has(type));

/** For the kinds that only observers see. @param {string} name @param {string} entryType @param {number} startTime @param {number} duration @param {unknown} detail */
const recordEntry = (name, entryType, startTime, duration, detail) =>
  announce(createEntry(PerformanceNodeEntry, { name, entryType, startTime, duration, detail }));

class PerformanceObserver {
  /** @type {Observation} */
  #observation;
  /** Whether it was given a list of types, or one at a time. @type {boolean | undefined} */
  #takesLists;

  static get supportedEntryTypes() {
    return ENTRY_TYPES;
  }

  /** @param {Function} callback */
  constructor(callback) {
    validateFunction(callback, 'callback');
    this.#observation = { types: new Set(), records: [], callback };
  }

  /** @param {{entryTypes?: string[], type?: string, buffered?: boolean}} options */
  observe(options = {}) {
    validateObject(options, 'options');
    const { entryTypes, type, buffered } = options;
    const isList = entryTypes !== undefined;
    if (!isList && type === undefined) throw missingArgs('options.entryTypes', 'options.type');
    if (isList && type !== undefined) throw invalidArgValue('options.entryTypes', entryTypes, 'can not be set with options.type');
    if ((this.#takesLists ??= isList) !== isList) {
      throw new (require('internal/web/dom-exception'))('PerformanceObserver can not change its kind of observation', 'InvalidModificationError');
    }
    if (isList) validateArray(entryTypes, 'options.entryTypes');
    const observation = this.#observation;
    observation.types = setOf(entryTypes ?? [...observation.types, `${type}`]);
    observations.set(this, observation);
    if (!isList && buffered && Object.hasOwn(kept, `${type}`)) for (const entry of kept[`${type}`]) offer(observation, entry);
    if (observation.types.has('gc')) require('internal/perf_hooks/collections').watchCollections();
  }

  disconnect() {
    observations.delete(this);
    this.#observation.types.clear();
    this.#observation.records.length = 0;
    this.#takesLists = undefined;
  }

  takeRecords() {
    return this.#observation.records.splice(0);
  }
}
defineInterface(PerformanceObserver);

module.exports = { PerformanceObserver, PerformanceObserverEntryList, announce, isObserved, kept, queries, recordEntry };
