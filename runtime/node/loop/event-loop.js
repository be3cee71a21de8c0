// The event loop, with Node's phases: timers, input and output, immediates. See loop.h for its native half.
'use strict';

const { Scope, scopes } = require('internal/loop/scopes');
const { TaskQueue, runInScope } = require('internal/loop/tasks');
const { referenced, runImmediates, runTimers, timeToNextTimer } = require('internal/timers/timers');

const MAIN_LOOP = 0;

const completions = new TaskQueue();
/** @type {Set<Watcher>} */
const active = new Set();
/** The file operations that the thread pool has. @type {Set<Request>} */
const pooled = new Set();
/** The completions of this turn. @type {import('internal/loop/tasks').Task | undefined} */
let due;
/** For perf_hooks. `idle` is in milliseconds, and `onTurn` is called before each turn's input and output. */
const loopMetrics = { turns: 0, idle: 0, events: 0, eventsWaiting: 0, onTurn: /** @type {Set<Function>} */ (new Set()) };

/** @typedef {(first: any, second: any, third: any) => void} Listener */

/** The owner of a native Handle. It keeps the process alive until it is closed or unreferenced. */
class Watcher {
  isReferenced = true;
  /** What process._getActiveHandles shows for it. @type {object | undefined} */
  owner = undefined;

  /** @param {number} id @param {Listener} listener @param {string} kind Node's name for it, such as 'PipeWrap'. */
  constructor(id, listener, kind = 'Watcher') {
    this.id = id;
    this.listener = listener;
    this.kind = kind;
    $system.ownHandle(id, this);
    active.add(this);
    this.scope = new Scope(this);
    scopes.hooks?.init(this.scope, kind.replace('Socket', '').toUpperCase());
  }

  hasRef() {
    return this.isReferenced;
  }

  /** @param {boolean} wanted */
  setReferenced(wanted) {
    if (this.id === 0 || wanted === this.isReferenced) return;
    $system.referenceHandle(this.id, wanted);
    this.isReferenced = wanted;
  }

  /** No event comes after this. */
  close() {
    if (this.id === 0) return;
    active.delete(this);
    $system.closeHandle(this.id);
    this.id = 0;
    this.isReferenced = false;
    scopes.hooks?.destroy(this.scope);
  }

  /** @type {Listener} */
  deliver(first, second, third) {
    if (this.id !== 0) runInScope(this.scope, this.listener, [first, second, third], false);
  }
}

/** The owner of a native Request or Work, whose listener is called once. */
class Request {
  /**
   * @param {Listener} listener
   * @param {unknown} [held] The buffers that native code uses until then.
   * @param {string} type Its name in async_hooks, such as 'WRITEWRAP'.
   */
  constructor(listener, held, type = 'REQUEST') {
    this.listener = listener;
    this.held = held;
    this.scope = new Scope(this);
    scopes.hooks?.init(this.scope, type);
  }

  /** @type {Listener} */
  deliver(first, second, third) {
    runInScope(this.scope, this.listener, [first, second, third], true);
  }
}

/**
 * Calls back in the next turn, as if a thread had done some work.
 * @param {string} type Its name in async_hooks. @param {Function} callback @param {unknown[]} args
 */
function completeAs(type, callback, args) {
  const task = completions.add(callback, args);
  scopes.hooks?.init(task, type);
}

/** @param {Function} callback @param {...unknown} args */
const complete = (callback, ...args) => completeAs('FSREQCALLBACK', callback, args);

/** @param {number} milliseconds */
function runWatchers(milliseconds) {
  const start = milliseconds === 0 ? 0 : $system.now();
  const events = $system.wait(MAIN_LOOP, milliseconds);
  if (milliseconds !== 0) loopMetrics.idle += $system.now() - start;
  if (events === undefined) return;
  loopMetrics.events += events.length / 4;
  if (milliseconds === 0) loopMetrics.eventsWaiting += events.length / 4;
  for (let i = 0; i < events.length; i += 4) events[i].deliver?.(events[i + 1], events[i + 2], events[i + 3]);
}

const hasWork = () =>
  completions.first !== undefined || referenced.timers + referenced.immediates > 0 || $system.isLoopAlive();

function activeRequests() {
  /** @type {object[]} */
  const requests = [...pooled];
  for (let task of [due, completions.first]) {
    for (; task !== undefined; task = task.next) requests.push((task.resource ??= {}));
  }
  return requests;
}

const referencedWatchers = () => [...active].filter((watcher) => watcher.isReferenced);
const activeHandles = () => referencedWatchers().map((watcher) => watcher.owner ?? watcher);

/** What keeps the process alive, by Node's names. @returns {string[]} */
const activeResources = () => [
  ...activeRequests().map(() => 'FSReqCallback'),
  ...referencedWatchers().map((watcher) => watcher.kind),
  ...new Array(referenced.timers).fill('Timeout'),
  ...new Array(referenced.immediates).fill('Immediate'),
];

/** Until nothing keeps the process alive. */
function runEventLoop() {
  while (due !== undefined || hasWork()) {
    if (++loopMetrics.turns === 1) $system.markLoopStart();
    runTimers(loopMetrics.turns === 1);
    if (loopMetrics.onTurn.size > 0) for (const listener of loopMetrics.onTurn) listener();
    scopes.hooks?.reportDestroyed();
    const mayWait = due === undefined && completions.first === undefined && referenced.immediates === 0 && hasWork();
    if (mayWait || $system.hasLoopStarted()) runWatchers(mayWait ? timeToNextTimer() : 0);
    for (; due !== undefined; due = due.next) runInScope(due, due.callback, due.args, true);
    // What completes waits for a whole turn, so that immediates set beside it come first, as in Node.
    due = completions.takeAll();
    scopes.hooks?.reportDestroyed();
    runImmediates();
  }
  scopes.hooks?.reportDestroyed();
}

module.exports = {
  MAIN_LOOP,
  Request,
  Watcher,
  activeHandles,
  activeRequests,
  activeResources,
  complete,
  completeAs,
  hasWork,
  pooled,
  loopMetrics,
  runEventLoop,
};
