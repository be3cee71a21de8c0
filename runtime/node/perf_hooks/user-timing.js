// Marks and measures.
'use strict';

const { codedError, invalidArgValue, missingArgs } = require('internal/base/errors');
const { validateString } = require('internal/base/validators');
const { MILESTONES, PerformanceMark, PerformanceMeasure, checkTime, cloneDetail, createEntry } = require('internal/perf_hooks/entries');
const { nodeTiming } = require('internal/perf_hooks/loop-timing');
const { announce, kept } = require('internal/perf_hooks/timeline');

/** The time of the latest mark of each name. @type {Map<string, number>} */
const markTimes = new Map();

/** @param {any} entry */
function keep(entry) {
  kept[entry.entryType].push(entry);
  return announce(entry);
}

/** @param {unknown} mark @returns {number | undefined} */
function timeOf(mark) {
  if (mark === undefined) return undefined;
  if (typeof mark === 'number') return checkTime(mark);
  const name = `${mark}`;
  const time = MILESTONES.includes(name) ? nodeTiming[name] : markTimes.get(name);
  if (time !== undefined) return time;
  throw new (require('internal/web/dom-exception'))(`The "${name}" performance mark has not been set`, 'SyntaxError');
}

/** @param {string} message */
const badOptions = (message) => codedError(TypeError, 'ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS', message);

/** @param {string} type @param {string | undefined} name */
function clear(type, name) {
  kept[type] = name === undefined ? [] : kept[type].filter((entry) => entry.name !== name);
}

const userTiming = {
  /** @param {string} name @param {object} [options] */
  mark(name, options = undefined) {
    if (arguments.length === 0) throw missingArgs('name');
    const mark = keep(new PerformanceMark(name, options));
    markTimes.set(mark.name, mark.startTime);
    return mark;
  },

  /** @param {string} name @param {any} [from] @param {string} [to] */
  measure(name, from = undefined, to = undefined) {
    if (arguments.length === 0) throw missingArgs('name');
    validateString(name, 'name');
    const { start, end, duration, detail } = $isObject(from) ? from : /** @type {any} */ ({ start: from ?? undefined });
    if ($isObject(from) && (start ?? end) !== undefined && to !== undefined) throw badOptions('endMark must not be specified');
    if (start !== undefined && end !== undefined && duration !== undefined) {
      throw badOptions('Must not have options.start, options.end, and options.duration specified');
    }
    const [givenStart, length] = [timeOf(start), timeOf(duration)];
    const endTime = timeOf(to ?? end) ?? (givenStart !== undefined && length !== undefined ? givenStart + length : $system.now());
    const startTime = givenStart ?? (length === undefined || end === undefined ? 0 : endTime - length);
    const fields = { name, entryType: 'measure', startTime, duration: endTime - startTime, detail: cloneDetail(detail) };
    return keep(createEntry(PerformanceMeasure, fields));
  },

  /** @param {unknown} [given] */
  clearMarks(given = undefined) {
    const name = given === undefined ? undefined : `${given}`;
    if (name !== undefined && MILESTONES.includes(name)) throw invalidArgValue('name', name);
    clear('mark', name);
    if (name === undefined) markTimes.clear();
    else markTimes.delete(name);
  },

  /** @param {unknown} [name] */
  clearMeasures(name = undefined) {
    clear('measure', name === undefined ? undefined : `${name}`);
  },
};

module.exports = { userTiming };
