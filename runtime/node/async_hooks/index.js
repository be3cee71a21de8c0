// Asynchronous context. The current one is an immutable map from storage to value in `$jobs.context`,
// which every job, tick, timer and completion carries along.
'use strict';

const { mapOf } = require('internal/base/collections');
const { validateFunction, validateString } = require('internal/base/validators');

/** @param {unknown} context @param {Function} callback @param {unknown} receiver @param {unknown[]} args */
function runIn(context, callback, receiver, args) {
  const previous = $jobs.context;
  $jobs.context = context;
  try {
    return $apply(callback, receiver, args);
  } finally {
    $jobs.context = previous;
  }
}

let lastAsyncId = 1;
let currentAsyncId = 1;

class AsyncResource {
  #context = $jobs.context;
  #id = ++lastAsyncId;
  #trigger;

  /** @param {string} type @param {any} [options] */
  constructor(type, options) {
    validateString(type, 'type');
    this.#trigger = typeof options === 'number' ? options : (options?.triggerAsyncId ?? currentAsyncId);
  }

  /** @param {Function} callback @param {unknown} receiver @param {...unknown} args */
  runInAsyncScope(callback, receiver, ...args) {
    const previous = currentAsyncId;
    currentAsyncId = this.#id;
    try {
      return runIn(this.#context, callback, receiver, args);
    } finally {
      currentAsyncId = previous;
    }
  }

  /** @param {Function} callback @param {unknown} [receiver] */
  bind(callback, receiver) {
    validateFunction(callback, 'fn');
    const resource = this;
    /** @this {unknown} @param {...unknown} args */
    function bound(...args) {
      return resource.runInAsyncScope(callback, receiver === undefined ? this : receiver, ...args);
    }
    return Object.defineProperty(bound, 'length', { value: callback.length });
  }

  /** @param {Function} callback @param {string} [type] @param {unknown} [receiver] */
  static bind(callback, type, receiver) {
    return new AsyncResource(type || 'bound-anonymous-fn').bind(callback, receiver);
  }

  emitDestroy() {
    return this;
  }

  asyncId() {
    return this.#id;
  }

  triggerAsyncId() {
    return this.#trigger;
  }
}

class AsyncLocalStorage {
  #defaultValue;
  #name;

  /** @param {{defaultValue?: unknown, name?: string}} options */
  constructor({ defaultValue, name = '' } = {}) {
    this.#defaultValue = defaultValue;
    this.#name = `${name}`;
  }

  get name() {
    return this.#name;
  }

  /** @param {Function} callback */
  static bind(callback) {
    return AsyncResource.bind(callback);
  }

  static snapshot() {
    const { context } = $jobs;
    return (/** @type {Function} */ callback, /** @type {unknown[]} */ ...args) =>
      runIn(context, callback, undefined, args);
  }

  getStore() {
    return $jobs.context?.has(this) ? $jobs.context.get(this) : this.#defaultValue;
  }

  /** @param {unknown} store */
  enterWith(store) {
    $jobs.context = mapOf($jobs.context).set(this, store);
  }

  /** @param {unknown} store @param {Function} callback @param {...unknown} args */
  run(store, callback, ...args) {
    return runIn(mapOf($jobs.context).set(this, store), callback, null, args);
  }

  /** @param {Function} callback @param {...unknown} args */
  exit(callback, ...args) {
    return this.run(undefined, callback, ...args);
  }

  disable() {
    $jobs.context?.delete(this);
  }
}

const { createHook, executionAsyncResource } = require('internal/base/unsupported').missingFunctions(
  'async_hooks',
  'createHook executionAsyncResource',
);

module.exports = {
  AsyncLocalStorage,
  AsyncResource,
  createHook,
  executionAsyncId: () => currentAsyncId,
  executionAsyncResource,
  triggerAsyncId: () => 0,
};
