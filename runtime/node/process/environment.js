// process.env. The program's own writes stay in the heap, so they are no looks, and reading them back needs no guard.
'use strict';

const { setOf } = require('internal/base/collections');
const { codedError } = require('internal/base/errors');

/** Undefined marks a deleted variable. @type {Map<string, string | undefined>} */
const changes = new Map();
/** @type {InstanceType<typeof import('internal/worker_threads/shared-environment').SharedEnvironment> | undefined} */
let shared;

/** Joins the threads that share this memory, or else gives the memory for others to join. @param {SharedArrayBuffer} [memory] */
function shareEnvironment(memory) {
  shared ??= new (require('internal/worker_threads/shared-environment').SharedEnvironment)(memory);
  return shared.memory;
}

/** The system keeps UTF-8 that ends at the first NUL. @param {string} text */
function asStored(text) {
  const end = text.indexOf('\0');
  return (end < 0 ? text : text.slice(0, end)).toWellFormed();
}

/** @param {string | symbol} key @returns {string | undefined} */
function read(key) {
  if (typeof key !== 'string') return undefined;
  const name = asStored(key);
  shared?.refresh(changes);
  return changes.has(name) ? changes.get(name) : $system.variable(name);
}

/** @param {string} key @param {string | undefined} text */
function write(key, text) {
  const name = asStored(key);
  const value = text && asStored(text);
  if (name === '' || name.includes('=')) return true;
  if (name === 'TZ') {
    $system.setTimeZone(value);
    $resetTimeZone();
  }
  if (shared === undefined) changes.set(name, value);
  else shared.write(changes, name, value);
  return true;
}

function names() {
  shared?.refresh(changes);
  const all = setOf([...$system.variableNames(), ...changes.keys()]);
  return [...all].filter((name) => read(name) !== undefined);
}

/** @type {ProxyHandler<any>} */
const handler = {
  get: (_, name) => read(name) ?? $ObjectPrototype[name],
  has: (_, name) => read(name) !== undefined || name in $ObjectPrototype,
  set: (_, name, value, receiver) =>
    receiver === env ? write(`${/** @type {string} */ (name)}`, `${value}`) : Reflect.set({}, name, value, receiver),
  deleteProperty: (_, name) => typeof name !== 'string' || write(name, undefined),
  ownKeys: names,
  getOwnPropertyDescriptor(_, name) {
    const value = read(name);
    if (value === undefined) return undefined;
    return { __proto__: null, value, writable: true, enumerable: true, configurable: true };
  },
  defineProperty(_, name, { value, writable, enumerable, configurable, get, set }) {
    if (writable && enumerable && configurable) return write(`${/** @type {string} */ (name)}`, `${value}`);
    const message =
      (get ?? set)
        ? "'process.env' does not accept an accessor(getter/setter) descriptor"
        : "'process.env' only accepts a configurable, writable, and enumerable data descriptor";
    throw codedError(TypeError, 'ERR_INVALID_OBJECT_DEFINE_PROPERTY', message);
  },
  preventExtensions: () => false,
};
Object.setPrototypeOf(handler, null);

/** @type {Record<string, string | undefined>} */
const env = new Proxy({}, handler);
// For inspection and cloning, which would otherwise see a proxy.
/** @type {any} */ (env).$plainValue = () => ({ ...env });

module.exports = { env, readVariable: read, shareEnvironment };
