// The default reporter.
'use strict';

const { failureText, indentOf, paint, resultLine } = require('internal/test/reporters/lines');
const { relative } = require('path');
const { Transform } = require('stream');

/** @typedef {Record<string, any>} Data */

const LEVEL_COLORS = /** @type {Record<string, string>} */ ({ info: 'blue', warn: 'yellow', error: 'red' });

function createSpecReporter() {
  const cwd = process.cwd();
  /** Tests that have started, whose heading is printed only once a subtest needs it. @type {Data[]} */
  const unprinted = [];
  /** @type {Data[]} */
  const failures = [];

  /** @param {Data} data */
  const placeOf = ({ file, line, column }) => `${relative(cwd, file)}:${line}:${column}`;

  /** @param {Data} data */
  function result(data) {
    if (data.details.error && data.details.error.failureType !== 'subtestsFailed') failures.push(data);
    const parents = unprinted.splice(0).filter(({ nesting }) => nesting < data.nesting);
    const headings = parents.map(({ nesting, name }) => `${indentOf(nesting)}▶ ${name}\n`);
    return `${headings.join('')}${indentOf(data.nesting)}${resultLine(data)}\n`;
  }

  function listFailures() {
    if (failures.length === 0) return '';
    const entries = failures.splice(0).map((data) => (data.file ? `test at ${placeOf(data)}\n` : '') + failureText(data));
    return `\n${paint('red', '✖ failing tests:')}\n\n${entries.join('\n')}`;
  }

  /** @param {Data} data */
  const note = ({ level = 'info', nesting, message }) => `${paint(LEVEL_COLORS[level], `${indentOf(nesting)}ℹ ${message}`)}\n`;

  /** @type {Record<string, ((data: Data) => string | void) | undefined>} */
  const formats = {
    'test:start': (data) => void unprinted.push(data),
    'test:pass': result,
    'test:fail': result,
    'test:stdout': ({ message }) => message,
    'test:stderr': ({ message }) => message,
    'test:diagnostic': note,
    'test:log': note,
    'test:summary': ({ file }) => (file === undefined ? listFailures() : ''),
    'test:watch:restarted': () => `\nRestarted at ${new Date().toLocaleString()}\n`,
    'test:interrupted'({ tests }) {
      const lines = tests.map((/** @type {Data} */ test) => `${indentOf(test.nesting)}⚠ ${test.name}${test.file ? ` (${placeOf(test)})` : ''}\n`);
      return `\n${paint('yellow', 'Interrupted while running:')}\n\n${lines.join('')}`;
    },
  };
  return new Transform({
    writableObjectMode: true,
    /** @param {{type: string, data: Data}} event @param {unknown} _encoding @param {Function} done */
    transform: ({ type, data }, _encoding, done) => done(null, formats[type]?.(data) || undefined),
    /** @param {Function} done */
    flush: (done) => done(null, listFailures() || undefined),
  });
}

module.exports = { createSpecReporter };
