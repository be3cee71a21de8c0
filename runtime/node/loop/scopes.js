// Who is calling back. Each tick, timer, handle and request has a scope: its async id, that of its cause, and the
// asynchronous context in which it was made. async_hooks listens here, once a program enables a hook.
'use strict';

/**
 * @typedef {object} Scoped
 * @property {number} asyncId
 * @property {number} triggerId
 * @property {unknown} context
 * @property {object | undefined} resource What programs see of it; made on demand where there is none.
 */

/**
 * @typedef {object} Hooks
 * @property {(scope: Scoped, type: string) => void} init
 * @property {(scope: Scoped) => void} before
 * @property {(scope: Scoped) => void} after
 * @property {(scope: Scoped) => void} destroy
 * @property {() => void} reportDestroyed
 */

/** That of the program's first run. @type {Scoped} */
const ENTRY = { asyncId: 1, triggerId: 0, context: undefined, resource: {} };
/** For what no resource has caused, and for promise jobs while no hook follows them. @type {Scoped} */
const NO_SCOPE = { asyncId: 0, triggerId: 0, context: undefined, resource: ENTRY.resource };

const scopes = {
  current: NO_SCOPE,
  lastId: ENTRY.asyncId,
  /** @type {Hooks | undefined} */
  hooks: undefined,
};

class Scope {
  /** @param {object} [resource] */
  constructor(resource) {
    this.asyncId = ++scopes.lastId;
    this.triggerId = scopes.current.asyncId;
    this.context = $jobs.context;
    this.resource = resource;
  }
}

/**
 * Calls within the current callback, and then goes back to its scope.
 * @param {Scoped} scope @param {Function} callback @param {unknown} receiver @param {unknown[]} args
 */
function runNested(scope, callback, receiver, args) {
  const outer = scopes.current;
  const outerContext = $jobs.context;
  scopes.current = scope;
  $jobs.context = scope.context;
  scopes.hooks?.before(scope);
  try {
    return $apply(callback, receiver, args);
  } finally {
    scopes.hooks?.after(scope);
    scopes.current = outer;
    $jobs.context = outerContext;
  }
}

module.exports = { ENTRY, NO_SCOPE, Scope, runNested, scopes };
