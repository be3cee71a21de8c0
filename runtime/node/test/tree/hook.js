// One call of a `before`, `after`, `beforeEach` or `afterEach` function.
'use strict';

const { bareFailure } = require('internal/test/failure');
const { Runnable, callBody } = require('internal/test/tree/runnable');

/** @typedef {'before' | 'after' | 'beforeEach' | 'afterEach'} HookKind */
/**
 * @typedef {object} Hook
 * @property {HookKind} kind
 * @property {Function} body
 * @property {import('./runnable').Location} location
 * @property {number} timeout
 * @property {AbortSignal} [signal]
 */

/**
 * Runs them in turn, up to the first that fails, and gives its failure.
 * @param {Hook[]} hooks
 * @param {import('./test').Test} test The one that they are run for.
 */
async function runHooks(hooks, test) {
  for (const hook of hooks) {
    const call = new Runnable(`Test hook "${hook.kind}"`, hook.location, hook.timeout);
    call.owner = test;
    call.obey(hook.signal);
    test.root.activeHooks.add(call);
    await call.perform(() => callBody(hook.body, test.context));
    test.root.activeHooks.delete(call);
    call.finish();
    if (call.error) return bareFailure(call.error.cause, 'hookFailed', `failed running ${hook.kind} hook`);
  }
  return undefined;
}

module.exports = { runHooks };
