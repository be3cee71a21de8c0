// async_hooks.createHook: tells a program of each scope's life. Promises get scopes only while a hook is enabled.
'use strict';

const { isStackOverflow, promiseHooks } = require('internal/async_hooks/promise-hooks');
const { codedError, invalidArgValue } = require('internal/base/errors');
const { validateBoolean } = require('internal/base/validators');
const { NO_SCOPE, Scope, scopes } = require('internal/loop/scopes');
const { drainQueues } = require('internal/loop/tasks');
const { exitBecauseOf } = require('internal/process/exit');

/** @typedef {import('internal/loop/scopes').Scoped} Scoped */
/** @typedef {'init' | 'before' | 'after' | 'destroy' | 'promiseResolve'} Moment */
/** @typedef {Partial<Record<Moment, Function>> & {trackPromises?: boolean}} Callbacks */

const MOMENTS = /** @type {Moment[]} */ (['init', 'before', 'after', 'destroy', 'promiseResolve']);

/** Replaced, never changed, so that an event reaches those that were enabled when it began. @type {AsyncHook[]} */
let enabled = [];
/** The ids that `destroy` has yet to hear of. @type {number[]} */
const destroyed = [];
/** @type {(() => void) | undefined} */
let stopFollowingPromises;

/** @param {Moment} moment @param {unknown[]} args */
function emit(moment, args, isPromise = false) {
  try {
    for (const hook of enabled) {
      const callback = hook.$callbacks[moment];
      if (callback !== undefined && (hook.$tracksPromises || !isPromise)) $apply(callback, hook, args);
    }
  } catch (error) {
    if (isStackOverflow(error)) throw error;
    exitBecauseOf(error);
  }
}

const wantsDestroy = () => enabled.some((hook) => hook.$callbacks.destroy !== undefined);

/** @param {number} asyncId */
function noteDestroyed(asyncId) {
  if (wantsDestroy()) destroyed.push(asyncId);
}

const collected = new FinalizationRegistry(noteDestroyed);

/** Until it is destroyed otherwise. @param {Scoped} scope */
function destroyWhenCollected(scope) {
  if (wantsDestroy()) collected.register(scope, scope.asyncId, scope);
}

/** @type {import('internal/loop/scopes').Hooks} */
const scopeHooks = {
  init: (scope, type) => emit('init', [scope.asyncId, type, scope.triggerId, (scope.resource ??= {})], type === 'PROMISE'),
  before: (scope) => emit('before', [scope.asyncId]),
  after(scope) {
    // The entry was running before any hook could see it begin.
    if (scope.asyncId > 1) emit('after', [scope.asyncId]);
  },
  destroy(scope) {
    collected.unregister(scope);
    noteDestroyed(scope.asyncId);
  },
  reportDestroyed() {
    while (destroyed.length > 0) {
      for (const asyncId of destroyed.splice(0)) emit('destroy', [asyncId]);
      drainQueues();
    }
  },
};

/** @param {Promise<unknown> & {$scope?: Scoped}} promise */
const scopeOf = (promise) => (promise.$scope ??= new Scope(promise));

const followPromises = () =>
  promiseHooks.createHook({
    init(promise, parent) {
      const triggerId = parent === undefined ? scopes.current.asyncId : scopeOf(parent).asyncId;
      const scope = scopeOf(promise);
      scope.triggerId = triggerId;
      scopeHooks.init(scope, 'PROMISE');
      destroyWhenCollected(scope);
    },
    before(promise) {
      scopes.current = scopeOf(promise);
      emit('before', [scopes.current.asyncId], true);
    },
    after(promise) {
      emit('after', [scopeOf(promise).asyncId], true);
      scopes.current = NO_SCOPE;
      connect(false);
    },
    settled: (promise) => emit('promiseResolve', [scopeOf(promise).asyncId], true),
  });

/** @param {boolean} isInJob Its end must still be seen, to leave its scope. */
function connect(isInJob) {
  scopes.hooks = enabled.length > 0 ? scopeHooks : undefined;
  if (enabled.some((hook) => hook.$tracksPromises)) {
    stopFollowingPromises ??= followPromises();
  } else if (!isInJob) {
    stopFollowingPromises?.();
    stopFollowingPromises = undefined;
  }
}

class AsyncHook {
  /** @param {Callbacks} given */
  constructor(given) {
    /** @type {Callbacks} */
    this.$callbacks = $create(null);
    for (const moment of MOMENTS) {
      const callback = (this.$callbacks[moment] = given[moment]);
      if (callback === undefined || typeof callback === 'function') continue;
      throw codedError(TypeError, 'ERR_ASYNC_CALLBACK', `hook.${moment} must be a function`);
    }
    const { trackPromises = true } = given;
    validateBoolean(trackPromises, 'trackPromises');
    if (!trackPromises && given.promiseResolve) {
      throw invalidArgValue('trackPromises', trackPromises, 'must not be false when promiseResolve is enabled');
    }
    this.$tracksPromises = trackPromises;
  }

  enable() {
    if (!enabled.includes(this)) enabled = [...enabled, this];
    connect($jobs.running !== undefined);
    return this;
  }

  disable() {
    enabled = enabled.filter((hook) => hook !== this);
    connect($jobs.running !== undefined);
    return this;
  }
}

module.exports = { AsyncHook, destroyWhenCollected };
