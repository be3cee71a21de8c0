// What Node-API's functions in library/ ask of JavaScript, by name.
'use strict';

const { Buffer } = require('buffer');
const { drainQueues, runCallback } = require('internal/loop/tasks');
const { handleUncaught } = require('internal/process/exit');

const natives = $nativeLibrary('addon');

// The bits of napi_key_filter.
const WRITABLE = 1;
const ENUMERABLE = 2;
const CONFIGURABLE = 4;
const SKIP_STRINGS = 8;
const SKIP_SYMBOLS = 16;

/** @param {string | symbol} key @param {PropertyDescriptor | undefined} found @param {number} filter */
const passes = (key, found, filter) =>
  found !== undefined &&
  !(filter & (typeof key === 'string' ? SKIP_STRINGS : SKIP_SYMBOLS)) &&
  !(filter & WRITABLE && found.writable === false) &&
  !(filter & ENUMERABLE && !found.enumerable) &&
  !(filter & CONFIGURABLE && !found.configurable);

/** @param {object} object @param {boolean} ownOnly @param {number} filter @param {boolean} keepsNumbers */
function propertyNames(object, ownOnly, filter, keepsNumbers) {
  const seen = new Set();
  const names = [];
  for (let holder = object; holder !== null; holder = ownOnly ? null : Object.getPrototypeOf(holder)) {
    for (const key of Reflect.ownKeys(holder)) {
      const isIndex = keepsNumbers && typeof key === 'string' && `${+key >>> 0}` === key && +key !== 2 ** 32 - 1;
      if (!seen.has(key) && passes(key, Object.getOwnPropertyDescriptor(holder, key), filter)) {
        names.push(isIndex ? +key : key);
      }
      seen.add(key);
    }
  }
  return names;
}

const hooks = {
  bufferPrototype: Buffer.prototype,
  nodeVersion: process.versions.node.split('.').map(Number),
  drainQueues,
  propertyNames,
  currentContext: () => $jobs.context,
  /** @param {unknown} context */
  swapContext(context) {
    const previous = $jobs.context;
    $jobs.context = context;
    return previous;
  },
  /** @param {string} description */
  symbolFor: (description) => Symbol.for(description),
  /** @param {string} code */
  runScript: (code) => require('vm').runInThisContext(code),
  /** @param {unknown} error */
  reportUncaught: (error) => handleUncaught(error, 'uncaughtException'),
  /** The event loop calls this for each Task. @param {number} task @param {unknown} context */
  deliver(task, context) {
    let again;
    const run = () => (again = natives.runTask(task));
    do {
      again = false;
      runCallback(run, undefined, [], context);
    } while (again);
  },
};

require('internal/start/teardown').atTeardown(natives.tearDown);

module.exports = { hooks, natives };
