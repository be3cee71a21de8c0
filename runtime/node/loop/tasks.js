// What runs between callbacks: ticks, then promise jobs, then reports of unhandled rejections.
'use strict';

const { codedError } = require('internal/base/errors');
const { handleUncaught } = require('internal/process/exit');
const { process } = require('internal/process/object');
const { options } = require('internal/process/options');
const { validateFunction } = require('internal/base/validators');

/** @typedef {{callback: Function, args: unknown[], context: unknown, next: Task | undefined}} Task */

/** First in, first out. Each task runs in the asynchronous context in which it was added. */
class TaskQueue {
  /** @type {Task | undefined} */
  first = undefined;
  /** @type {Task | undefined} */
  last = undefined;

  /** @param {Function} callback @param {unknown[]} args */
  add(callback, args) {
    /** @type {Task} */
    const task = { callback, args, context: $jobs.context, next: undefined };
    if (this.first === undefined) this.first = task;
    else /** @type {Task} */ (this.last).next = task;
    this.last = task;
  }

  /** The first task, which still leads to the others. */
  takeAll() {
    const { first } = this;
    this.first = this.last = undefined;
    return first;
  }
}

const ticks = new TaskQueue();
const rejections = new TaskQueue();

/** @param {Function} callback @param {...unknown} args */
function nextTick(callback, ...args) {
  if (typeof callback !== 'function') validateFunction(callback, 'callback');
  if (!process._exiting) ticks.add(callback, args);
}

/** @param {() => void} callback */
const callAlone = (callback) => callback();

/** @param {() => void} callback */
function queueMicrotask(callback) {
  validateFunction(callback, 'callback');
  $enqueueJob(callAlone, callback);
}

/** @param {unknown} reason */
function rejectionError(reason) {
  if ($isObject(reason) && Object.hasOwn(/** @type {object} */ (reason), 'stack')) return reason;
  const message = `A promise was rejected with the reason "${$describe(reason)}", and nothing handled that.`;
  return Object.assign(codedError(Error, 'ERR_UNHANDLED_REJECTION', message), { name: 'UnhandledPromiseRejection' });
}

/** @param {any} promise */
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

/** @param {any} promise */
function reportLateHandler(promise) {
  if (process.emit('rejectionHandled', promise)) return;
  process.emitWarning('Promise rejection was handled asynchronously', 'PromiseRejectionHandledWarning');
}

$jobs.trackRejection = (promise, nowHandled) => {
  if (!nowHandled) rejections.add(reportRejection, [promise]);
  else if (promise.$reported) rejections.add(reportLateHandler, [promise]);
};

/** Also runs the tasks that are added meanwhile. @param {TaskQueue} queue */
function runQueue(queue) {
  for (let task = queue.first; task !== undefined; task = queue.first) {
    queue.first = task.next;
    if (task.next === undefined) queue.last = undefined;
    $jobs.context = task.context;
    $apply(task.callback, undefined, task.args);
  }
  $jobs.context = undefined;
}

function drainQueues() {
  // At least once, since $runJobs also releases WeakRef targets and queues finalizers.
  do {
    try {
      if (ticks.first !== undefined) runQueue(ticks);
      $runJobs();
      if (ticks.first === undefined && rejections.first !== undefined) runQueue(rejections);
    } catch (error) {
      handleUncaught(error, 'uncaughtException');
    }
  } while (ticks.first !== undefined || $jobs.first !== undefined || rejections.first !== undefined);
}

/**
 * Calls the program from the event loop.
 * @param {Function} callback
 * @param {unknown} receiver
 * @param {unknown[]} args
 * @param {unknown} context
 */
function runCallback(callback, receiver, args, context) {
  $jobs.context = context;
  try {
    $apply(callback, receiver, args);
  } catch (error) {
    handleUncaught(error, 'uncaughtException');
  }
  $jobs.context = undefined;
  drainQueues();
}

module.exports = { TaskQueue, drainQueues, nextTick, queueMicrotask, runCallback };
