// Asynchronous context. The current one is an immutable map from storage to value in `$jobs.context`,
// which every job, tick, timer and completion carries along.
'use strict';

const { mapOf } = require('internal/base/collections');
const { codedError } = require('internal/base/errors');
const { defineLazy } = require('internal/base/lazy');
const { validateFunction, validateObject, validateString } = require('internal/base/validators');
const { Scope, runNested, scopes } = require('internal/loop/scopes');

class AsyncResource {
  /** @param {string} type @param {number | {triggerAsyncId?: number, requireManualDestroy?: boolean}} options */
  constructor(type, options = {}) {
    validateString(type, 'type');
    const { triggerAsyncId = scopes.current.asyncId, requireManualDestroy = false } =
      typeof options === 'number' ? { triggerAsyncId: options } : options;
    if (!Number.isSafeInteger(triggerAsyncId) || triggerAsyncId < -1) {
      throw codedError(RangeError, 'ERR_INVALID_ASYNC_ID', `Invalid triggerAsyncId value: ${triggerAsyncId}`);
    }
    this.$scope = new Scope(this);
    this.$scope.triggerId = triggerAsyncId;
    if (scopes.hooks === undefined) return;
    if (type === '') throw codedError(TypeError, 'ERR_ASYNC_TYPE', 'Invalid name for async "type": ');
    scopes.hooks.init(this.$scope, type);
    if (!requireManualDestroy) require('internal/async_hooks/hooks').destroyWhenCollected(this.$scope);
  }

  /** @param {Function} callback @param {unknown} receiver @param {...unknown} args */
  runInAsyncScope(callback, receiver, ...args) {
    return runNested(this.$scope, callback, receiver, args);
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
    return new AsyncResource(type || callback?.name || 'bound-anonymous-fn').bind(callback, receiver);
  }

  emitDestroy() {
    scopes.hooks?.destroy(this.$scope);
    return this;
  }

  asyncId() {
    return this.$scope.asyncId;
  }

  triggerAsyncId() {
    return this.$scope.triggerId;
  }
}

/** Gives a storage its earlier store back. */
class RunScope {
  /** @type {(() => void) | undefined} */
  #restore;

  /** @param {() => void} restore */
  constructor(restore) {
    this.#restore = restore;
  }

  dispose() {
    this.#restore?.();
    this.#restore = undefined;
  }

  [Symbol.dispose]() {
    this.dispose();
  }
}

class AsyncLocalStorage {
  #defaultValue;
  #name;

  /** @param {{defaultValue?: unknown, name?: string}} options */
  constructor(options = {}) {
    validateObject(options, 'options');
    const { defaultValue, name = '' } = options;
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
    return AsyncResource.bind((/** @type {Function} */ callback, /** @type {unknown[]} */ ...args) => callback(...args));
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
    const outer = $jobs.context;
    const outerStore = this.getStore();
    const inner = ($jobs.context = mapOf(outer).set(this, store));
    const { size } = inner;
    try {
      return $apply(callback, null, args);
    } finally {
      // What the callback entered or disabled in other storages stays.
      if ($jobs.context === inner && inner.size === size) $jobs.context = outer;
      else this.enterWith(outerStore);
    }
  }

  /** @param {unknown} store */
  withScope(store) {
    const outerStore = this.getStore();
    this.enterWith(store);
    return new RunScope(() => this.enterWith(outerStore));
  }

  /** @param {Function} callback @param {...unknown} args */
  exit(callback, ...args) {
    return this.run(undefined, callback, ...args);
  }

  disable() {
    $jobs.context?.delete(this);
  }
}

module.exports = {
  AsyncLocalStorage,
  AsyncResource,
  /** @param {import('internal/async_hooks/hooks').Callbacks} callbacks */
  createHook: function (callbacks) {
    return new (require('internal/async_hooks/hooks').AsyncHook)(callbacks);
  },
  executionAsyncId: () => scopes.current.asyncId,
  executionAsyncResource: () => (scopes.current.resource ??= {}),
  triggerAsyncId: () => scopes.current.triggerId,
};
defineLazy(module.exports, 'asyncWrapProviders', () => require('internal/async_hooks/providers'));
