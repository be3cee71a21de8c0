// Running a script: its timeout, and the jobs of a context that has a queue of its own.
'use strict';

const { codedError } = require('internal/base/errors');
const { validateBoolean, validateInteger, validateObject } = require('internal/base/validators');
const { scopes } = require('internal/loop/scopes');

const LATE = Symbol('late');
const SIGNALLED = Symbol('signalled');

/** @typedef {{timeout?: number, displayErrors?: boolean, breakOnSigint?: boolean}} RunOptions */

/** No `finally` runs on the way out, so what the host keeps in them is put back here. @param {() => unknown} script @param {RunOptions} options */
function runWatched(script, { timeout = 0, breakOnSigint }) {
  const { context, running } = $jobs;
  const { current } = scopes;
  const result = $system.callWatched(script, timeout, LATE, breakOnSigint ? SIGNALLED : undefined);
  if (result !== LATE && result !== SIGNALLED) return result;
  Object.assign($jobs, { context, running });
  scopes.current = current;
  if (result === SIGNALLED) throw codedError(Error, 'ERR_SCRIPT_EXECUTION_INTERRUPTED', 'Script execution was interrupted by `SIGINT`');
  throw codedError(Error, 'ERR_SCRIPT_EXECUTION_TIMEOUT', `Script execution timed out after ${timeout}ms`);
}

/** @param {() => unknown} script */
const thenItsJobs = (script) => () => {
  const result = script();
  $runJobs();
  return result;
};

/** @param {RunOptions} options */
function validateRunOptions(options) {
  validateObject(options, 'options');
  const { timeout, displayErrors = true, breakOnSigint = false } = options;
  if (timeout !== undefined) validateInteger(timeout, 'options.timeout', 1, 2 ** 32 - 1);
  validateBoolean(displayErrors, 'options.displayErrors');
  validateBoolean(breakOnSigint, 'options.breakOnSigint');
}

/** @param {() => any} script @param {{$ownsJobs?: boolean} | undefined} context @param {RunOptions} options @returns {any} */
function runScript(script, context, options) {
  if (!context?.$ownsJobs) return options.timeout || options.breakOnSigint ? runWatched(script, options) : script();
  const { first, last } = $jobs;
  $jobs.first = $jobs.last = undefined;
  try {
    return runScript(thenItsJobs(script), undefined, options);
  } finally {
    Object.assign($jobs, { first, last });
  }
}

module.exports = { runScript, validateRunOptions };
