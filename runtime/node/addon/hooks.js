// What Node-API's functions in library/ ask of JavaScript, by name.
'use strict';

const { Buffer } = require('buffer');
const { Scope, scopes } = require('internal/loop/scopes');
const { drainQueues, runCallback, runInScope } = require('internal/loop/tasks');
const { handleUncaught } = require('internal/process/exit');

/** @typedef {{scope: Scope | undefined, outer: import('internal/loop/scopes').Scoped, outerContext: unknown}} Entered */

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
  /** @param {object | undefined} resource @param {unknown} name */
  createScope(resource, name) {
    const scope = new Scope(resource === undefined ? undefined : $toObject(resource));
    scopes.hooks?.init(scope, `${name}`);
    return scope;
  },
  /** @param {Scope} scope */
  destroyScope: (scope) => scopes.hooks?.destroy(scope),
  /** @param {Scope | undefined} scope @returns {Entered} */
  enterScope(scope) {
    const entered = { scope, outer: scopes.current, outerContext: $jobs.context };
    if (scope === undefined) return entered;
    scopes.current = scope;
    $jobs.context = scope.context;
    scopes.hooks?.before(scope);
    return entered;
  },
  /** @param {Entered} entered */
  leaveScope({ scope, outer, outerContext }) {
    if (scope !== undefined) scopes.hooks?.after(scope);
    scopes.current = outer;
    $jobs.context = outerContext;
  },
  /** @param {string} description */
  symbolFor: (description) => Symbol.for(description),
  /** @param {string} code */
  runScript: (code) => require('vm').runInThisContext(code),
  /** @param {unknown} error */
  reportUncaught: (error) => handleUncaught(error, 'uncaughtException'),
  /** The event loop calls this for each Task. @param {number} task @param {Scope | undefined} scope */
  deliver(task, scope) {
    let again;
    const run = () => (again = natives.runTask(task));
    do {
      again = false;
      if (scope === undefined) runCallback(run, undefined, [], undefined);
      else runInScope(scope, run, [], false);
    } while (again);
  },
};

require('internal/start/teardown').atTeardown(natives.tearDown);

module.exports = { hooks, natives };
