// What runs between callbacks: ticks, then promise jobs, then reports of unhandled rejections.
'use strict';

const { codedError } = require('internal/base/errors');
const { handleUncaught } = require('internal/process/exit');
const { NO_SCOPE, Scope, runNested, scopes } = require('internal/loop/scopes');
const { process } = require('internal/process/object');
const { options } = require('internal/process/options');
const { validateFunction } = require('internal/base/validators');

/** @typedef {import('internal/loop/scopes').Scoped} Scoped */
/** @typedef {Scoped & {callback: Function, args: unknown[], next: Task | undefined}} Task */

/** First in, first out. Each task is its own scope. */
class TaskQueue {
  /** @type {Task | undefined} */
  first = undefined;
  /** @type {Task | undefined} */
  last = undefined;

  /** @param {Function} callback @param {unknown[]} args @param {object} [resource] */
  add(callback, args, resource) {
    const asyncId = ++scopes.lastId;
    const triggerId = scopes.current.asyncId;
    /** @type {Task} */
    const task = { asyncId, triggerId, context: $jobs.context, resource, callback, args, next: undefined };
    if (this.first === undefined) this.first = task;
    else /** @type {Task} */ (this.last).next = task;
    this.last = task;
    return task;
  }

  /** The first task, which still leads to the others. */
  takeAll() {
    const { first } = this;
    this.first = this.last = undefined;
    return first;
  }
}

const ticks = new TaskQueue();
/** @type {{promise: TrackedPromise, nowHandled: boolean, context: unknown}[]} */
const rejections = [];

/** @param {Function} callback @param {...unknown} args */
function nextTick(callback, ...args) {
  if (typeof callback !== 'function') validateFunction(callback, 'callback');
  if (process._exiting) return;
  const task = ticks.add(callback, args);
  scopes.hooks?.init(task, 'TickObject');
}

/** @param {{scope: Scoped, callback: Function}} microtask */
function runMicrotask({ scope, callback }) {
  try {
    runNested(scope, callback, undefined, []);
  } finally {
    scopes.hooks?.destroy(scope);
  }
}

/** @param {() => void} callback */
function queueMicrotask(callback) {
  validateFunction(callback, 'callback');
  const scope = new Scope();
  scopes.hooks?.init(scope, 'Microtask');
  $enqueueJob(runMicrotask, { scope, callback });
}

/** @typedef {{$promiseHandled: boolean, $promiseValue: unknown, $reported?: boolean, $scope?: Scoped}} TrackedPromise */

/** @param {unknown} reason */
function rejectionError(reason) {
  if ($isObject(reason) && Object.hasOwn(/** @type {object} */ (reason), 'stack')) return reason;
  const message = `A promise was rejected with the reason "${$describe(reason)}", and nothing handled that.`;
  return Object.assign(codedError(Error, 'ERR_UNHANDLED_REJECTION', message), { name: 'UnhandledPromiseRejection' });
}

/** @param {TrackedPromise} promise */
function reportRejection(promise) {
  if (promise.$promiseHandled) return;
  promise.$reported = true;
  const reason = promise.$promiseValue;
  const mode = options.unhandledRejections;
  if (mode === 'strict') handleUncaught(rejectionError(reason), 'unhandledRejection');
  const isHandled = process.emit('unhandledRejection', reason, promise);
  if (mode === 'warn' || (mode === 'warn-with-error-code' && !isHandled)) {
    process.emitWarning(`${/** @type {any} */ (rejectionError(reason)).stack}`, 'UnhandledPromiseRejectionWarning');
    if (mode !== 'warn') process.exitCode = 1;
  } else if (mode === 'throw' && !isHandled) {
    handleUncaught(rejectionError(reason), 'unhandledRejection');
  }
}

/** @param {TrackedPromise} promise */
function reportLateHandler(promise) {
  if (process.emit('rejectionHandled', promise)) return;
  process.emitWarning('Promise rejection was handled asynchronously', 'PromiseRejectionHandledWarning');
}

$jobs.trackRejection = (promise, nowHandled) => {
  if (!nowHandled || promise.$reported) $append(rejections, { promise, nowHandled, context: $jobs.context });
};

function reportRejections() {
  for (const { promise, nowHandled, context } of rejections.splice(0)) {
    scopes.current = promise.$scope ?? NO_SCOPE;
    $jobs.context = context;
    callGuarded(nowHandled ? reportLateHandler : reportRejection, undefined, [promise]);
  }
}

/** @param {Function} callback @param {unknown} receiver @param {unknown[]} args */
function callGuarded(callback, receiver, args) {
  try {
    $apply(callback, receiver, args);
  } catch (error) {
    handleUncaught(error, 'uncaughtException');
  }
}

/** @param {Scoped} scope @param {Function} callback @param {unknown[]} args @param {boolean} isLast For this scope. */
function enter(scope, callback, args, isLast) {
  scopes.current = scope;
  $jobs.context = scope.context;
  scopes.hooks?.before(scope);
  callGuarded(callback, undefined, args);
  if (scopes.hooks === undefined) return;
  scopes.hooks.after(scope);
  if (isLast) scopes.hooks?.destroy(scope);
}

function drainQueues() {
  // At least once, since $runJobs also releases WeakRef targets and queues finalizers.
  do {
    for (let task = ticks.first; task !== undefined; task = ticks.first) {
      ticks.first = task.next;
      if (task.next === undefined) ticks.last = undefined;
      enter(task, task.callback, task.args, true);
    }
    scopes.current = NO_SCOPE;
    $jobs.context = undefined;
    try {
      $runJobs();
    } catch (error) {
      handleUncaught(error, 'uncaughtException');
    }
    if (rejections.length > 0 && ticks.first === undefined && $jobs.first === undefined) reportRejections();
  } while (ticks.first !== undefined || $jobs.first !== undefined || rejections.length > 0);
  scopes.current = NO_SCOPE;
  $jobs.context = undefined;
}

/**
 * Calls the program from the event loop.
 * @param {Scoped} scope @param {Function} callback @param {unknown[]} args @param {boolean} isLast For this scope.
 */
function runInScope(scope, callback, args, isLast) {
  enter(scope, callback, args, isLast);
  drainQueues();
}

/**
 * The same, for what is no resource of async_hooks.
 * @param {Function} callback @param {unknown} receiver @param {unknown[]} args @param {unknown} context
 */
function runCallback(callback, receiver, args, context) {
  $jobs.context = context;
  callGuarded(callback, receiver, args);
  drainQueues();
}

module.exports = { TaskQueue, drainQueues, nextTick, queueMicrotask, runCallback, runInScope };
