// The methods of a console, as closures over where its text goes.
'use strict';

const { validateArray } = require('internal/base/validators');

/**
 * @typedef {object} Sink Its streams are numbered 1 and 2.
 * @property {(stream: number, text: string) => void} write
 * @property {(stream: number) => boolean} usesColor
 * @property {() => any} stdout
 * @property {(stream: number) => Record<string, unknown> | undefined} [inspectOptions]
 * @property {number} groupIndentation
 */

/** For diagnostics channels. @type {{notify?: (method: string, args: unknown[]) => void}} */
const observer = { notify: undefined };

/** @param {number} milliseconds */
function durationText(milliseconds) {
  if (milliseconds < 1000) return `${Number(milliseconds.toFixed(3))}ms`;
  if (milliseconds < 60_000) return `${(milliseconds / 1000).toFixed(3)}s`;
  const seconds = ((milliseconds % 60_000) / 1000).toFixed(3).padStart(6, '0');
  const minutes = Math.floor(milliseconds / 60_000);
  if (minutes < 60) return `${minutes}:${seconds} (m:ss.mmm)`;
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}:${seconds} (h:mm:ss.mmm)`;
}

/**
 * Strings with no placeholders, and integers when colours are off, need no formatter.
 * @param {Sink} sink
 * @param {number} stream
 * @param {unknown[]} args
 */
function plainText(sink, stream, args) {
  let text = '';
  for (let i = 0; i < args.length; i++) {
    const value = args[i];
    if (typeof value === 'string') {
      if (i === 0 && args.length > 1 && value.includes('%')) return undefined;
    } else if (typeof value !== 'number' || !(value > 0 || 1 / value === Infinity) || !showsBareNumbers(sink, stream)) {
      return undefined;
    }
    text = i === 0 ? `${value}` : `${text} ${value}`;
  }
  return text;
}

/** @param {Sink} sink @param {number} stream */
function showsBareNumbers(sink, stream) {
  const { defaultOptions } = require('internal/inspect/inspect');
  return !sink.inspectOptions && !defaultOptions.colors && !defaultOptions.numericSeparator && !sink.usesColor(stream);
}

/**
 * @param {Record<string, any>} self Methods that print through another look it up here, so that patches apply.
 * @param {Sink} sink
 * @returns {Record<string, Function>}
 */
function createMethods(self, sink) {
  let indentation = '';
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @type {Map<string, bigint>} */
  const startTimes = new Map();

  /** @param {number} stream */
  const optionsFor = (stream) =>
    sink.usesColor(stream) ? { colors: true, ...sink.inspectOptions?.(stream) } : sink.inspectOptions?.(stream);
  /** @param {number} stream @param {unknown[]} args @returns {string} */
  const format = (stream, args) =>
    plainText(sink, stream, args) ?? require('internal/inspect/format').formatList(optionsFor(stream), args);
  /** @param {number} stream @param {string} text */
  const printLine = (stream, text) =>
    sink.write(stream, `${indentation === '' ? text : indentation + text.replaceAll('\n', `\n${indentation}`)}\n`);
  /** @param {string} method @param {number} stream @param {unknown[]} args */
  const print = (method, stream, args) => {
    observer.notify?.(method, args);
    printLine(stream, format(stream, args));
  };
  /** @param {string} method @param {string} label @param {unknown[]} data */
  const printElapsed = (method, label, data) => {
    const start = startTimes.get(label);
    if (start === undefined) process.emitWarning(`No such label '${label}' for console.${method}()`);
    else self.log('%s: %s', label, durationText(Number(process.hrtime.bigint() - start) / 1e6), ...data);
  };
  /** @param {unknown[]} label */
  const openGroup = (label) => {
    if (label.length > 0) self.log(...label);
    indentation += ' '.repeat(sink.groupIndentation);
  };

  /** @type {Record<string, (...args: any[]) => void>} */
  const methods = {
    log: (...args) => print('log', 1, args),
    info: (...args) => print('info', 1, args),
    debug: (...args) => print('debug', 1, args),
    warn: (...args) => print('warn', 2, args),
    error: (...args) => print('error', 2, args),
    dir(value, options) {
      printLine(1, require('internal/inspect/inspect').inspect(value, { customInspect: false, ...optionsFor(1), ...options }));
    },
    time(label = 'default') {
      if (startTimes.has(`${label}`)) process.emitWarning(`Label '${label}' already exists for console.time()`);
      else startTimes.set(`${label}`, process.hrtime.bigint());
    },
    timeEnd(label = 'default') {
      printElapsed('timeEnd', `${label}`, []);
      startTimes.delete(`${label}`);
    },
    timeLog: (label = 'default', ...data) => printElapsed('timeLog', `${label}`, data),
    trace(...args) {
      const holder = { name: 'Trace', message: format(2, args), stack: '' };
      Error.captureStackTrace(holder, methods.trace);
      self.error(holder.stack);
    },
    assert(condition, ...args) {
      if (condition) return;
      if (typeof args[0] === 'string') self.warn(`Assertion failed: ${args[0]}`, ...args.slice(1));
      else self.warn('Assertion failed', ...args);
    },
    clear() {
      if (sink.stdout().isTTY && process.env.TERM !== 'dumb') sink.write(1, '\x1b[1;1H\x1b[0J');
    },
    count(label = 'default') {
      const count = (counts.get(`${label}`) ?? 0) + 1;
      counts.set(`${label}`, count);
      self.log(`${label}: ${count}`);
    },
    countReset(label = 'default') {
      if (!counts.delete(`${label}`)) process.emitWarning(`Count for '${label}' does not exist`);
    },
    group: (...label) => openGroup(label),
    groupEnd() {
      indentation = indentation.slice(sink.groupIndentation);
    },
    table(data, properties) {
      if (properties !== undefined) validateArray(properties, 'properties');
      const isTable = typeof data === 'object' && data !== null;
      self.log(isTable ? require('internal/console/table').tableText(data, properties, optionsFor(1)) : data);
    },
    dirxml: (...args) => printLine(1, format(1, args)),
    groupCollapsed: (...label) => openGroup(label),
  };
  return methods;
}

module.exports = { createMethods, observer };
