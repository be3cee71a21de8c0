// Connects a run's events to the reporters and destinations that the command line names.
'use strict';

const { invalidArgType, invalidArgValue } = require('internal/base/errors');
const { TestsStream } = require('internal/test/events-stream');
const { failToStart, importFromFolder } = require('internal/test/global-setup');
const { valuesOf } = require('internal/test/settings');
const { PassThrough, compose } = require('stream');
const builtIn = require('test/reporters');

/** @param {string} name @returns {Promise<any>} A stream, or a function from events to text. */
async function loadReporter(name) {
  let reporter = Object.hasOwn(builtIn, name) ? /** @type {any} */ (builtIn)[name] : await importFromFolder(name);
  reporter = reporter?.default ?? reporter;
  if (typeof reporter === 'function' && Object.hasOwn(reporter.prototype ?? {}, 'constructor')) return new reporter();
  if (typeof reporter === 'function' || typeof reporter?.pipe === 'function') return reporter;
  throw invalidArgType('Reporter', ['function', 'stream'], reporter);
}

/** @param {unknown} events @param {string} name @param {string} destination */
async function report(events, name, destination) {
  const isStandard = destination === 'stdout' || destination === 'stderr';
  const output = isStandard ? process[destination] : require('fs').createWriteStream(destination);
  const text = compose(events, await loadReporter(name));
  await require('stream/promises').pipeline(text, output, { end: !isStandard });
}

/** `written` settles when the stream has ended and every report is out. */
function connectReporters() {
  const names = valuesOf('--test-reporter');
  const destinations = valuesOf('--test-reporter-destination');
  if (names.length === 0) names.push('spec');
  if (names.length === 1 && destinations.length === 0) destinations.push('stdout');
  if (names.length !== destinations.length) {
    throw invalidArgValue('--test-reporter', names, "must match the number of specified '--test-reporter-destination'");
  }
  const stream = new TestsStream();
  const copy = () => stream.pipe(new PassThrough({ objectMode: true, highWaterMark: Number.MAX_SAFE_INTEGER }));
  const reports = names.map((name, index) => report(copy(), name, destinations[index]));
  return { stream, written: Promise.all(reports).catch(failToStart) };
}

module.exports = { connectReporters };
