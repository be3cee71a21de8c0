// v8.promiseHooks, on which async_hooks follows promises too. The engine calls `$jobs.hooks` only while there is one.
'use strict';

const { invalidArgType } = require('internal/base/errors');
const { handleUncaught } = require('internal/process/exit');

/** @typedef {'init' | 'before' | 'after' | 'settled'} Moment */
/** @typedef {(promise: Promise<unknown>, parent?: Promise<unknown>) => void} Hook */

const MOMENTS = /** @type {Moment[]} */ (['init', 'before', 'after', 'settled']);

/** Lists are replaced, never changed, since a hook may stop itself. @type {Record<Moment, {hook: Hook}[]>} */
const lists = { init: [], before: [], after: [], settled: [] };

/** @param {unknown} error */
const isStackOverflow = (error) => error instanceof RangeError && error.message === 'Maximum call stack size exceeded';

/** @param {Moment} moment @param {Promise<unknown> | undefined} promise @param {Promise<unknown>} [parent] */
function emit(moment, promise, parent) {
  if (promise === undefined) return;
  for (const { hook } of lists[moment]) {
    try {
      hook(promise, parent);
    } catch (error) {
      if (isStackOverflow(error)) throw error;
      handleUncaught(error, 'uncaughtException');
    }
  }
}

/** @type {PromiseHooks} */
const dispatcher = {
  init: (promise, parent) => emit('init', promise, parent),
  before: (promise) => emit('before', promise),
  after: (promise) => emit('after', promise),
  settled: (promise) => emit('settled', promise),
};

function connect() {
  $jobs.hooks = MOMENTS.some((moment) => lists[moment].length > 0) ? dispatcher : undefined;
}

/** @param {Moment} moment @param {unknown} hook */
function validateHook(moment, hook) {
  if (typeof hook === 'function' && !$functionKindOf(hook).startsWith('Async')) return;
  throw invalidArgType(`${moment}Hook`, 'Function', hook);
}

/** Gives the function that stops it. @param {Moment} moment @param {Hook} hook */
function on(moment, hook) {
  validateHook(moment, hook);
  const entry = { hook };
  lists[moment] = [...lists[moment], entry];
  connect();
  return () => {
    lists[moment] = lists[moment].filter((other) => other !== entry);
    connect();
  };
}

const promiseHooks = {
  /** @param {Partial<Record<Moment, Hook>>} hooks */
  createHook(hooks = {}) {
    const moments = MOMENTS.filter((moment) => hooks[moment]);
    for (const moment of moments) validateHook(moment, hooks[moment]);
    const stops = moments.map((moment) => on(moment, /** @type {Hook} */ (hooks[moment])));
    return () => stops.forEach((stop) => stop());
  },
  onInit: (/** @type {Hook} */ hook) => on('init', hook),
  onBefore: (/** @type {Hook} */ hook) => on('before', hook),
  onAfter: (/** @type {Hook} */ hook) => on('after', hook),
  onSettled: (/** @type {Hook} */ hook) => on('settled', hook),
};

module.exports = { isStackOverflow, promiseHooks };
