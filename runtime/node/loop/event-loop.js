// The event loop, with Node's phases: timers, input and output, immediates. See loop.h for its native half.
'use strict';

const { TaskQueue, runCallback } = require('internal/loop/tasks');
const { immediates, referenced, runTimers, timeToNextTimer } = require('internal/timers/timers');

const MAIN_LOOP = 0;

const completions = new TaskQueue();
/** @type {Set<Watcher>} */
const active = new Set();
let isFirstTurn = true;

/** @typedef {(first: any, second: any, third: any) => void} Listener */

/** The owner of a native Handle. It keeps the process alive until it is closed or unreferenced. */
class Watcher {
  isReferenced = true;
  context = $jobs.context;

  /** @param {number} id @param {Listener} listener @param {string} kind For process.getActiveResourcesInfo. */
  constructor(id, listener, kind = 'Watcher') {
    this.id = id;
    this.listener = listener;
    this.kind = kind;
    $system.ownHandle(id, this);
    active.add(this);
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
  }

  /** @type {Listener} */
  deliver(first, second, third) {
    if (this.id !== 0) runCallback(this.listener, undefined, [first, second, third], this.context);
  }
}

/** The owner of a native Request or Work, whose listener is called once. */
class Request {
  context = $jobs.context;

  /** @param {Listener} listener @param {unknown} [held] The buffers that native code uses until then. */
  constructor(listener, held) {
    this.listener = listener;
    this.held = held;
  }

  /** @type {Listener} */
  deliver(first, second, third) {
    runCallback(this.listener, undefined, [first, second, third], this.context);
  }
}

/**
 * Calls back in the next turn, as if a thread had done some work.
 * @param {Function} callback
 * @param {...unknown} args
 */
const complete = (callback, ...args) => completions.add(callback, args);

/** One wait for a descriptor to be readable or writable. */
class Readiness {
  /** @type {Watcher | undefined} */
  #watcher;
  /** A descriptor can have only one watcher, so each wait has its own copy. */
  #copy = -1;
  #isOver = false;

  /** @param {number} descriptor @param {boolean} forWriting @param {() => void} callback */
  constructor(descriptor, forWriting, callback) {
    const finish = () => {
      if (this.#isOver) return;
      this.cancel();
      callback();
    };
    if (forWriting || !$system.isReadable(descriptor)) this.#copy = $system.duplicate(descriptor);
    const address = this.#copy < 0 ? -1 : $system.watchDescriptor(MAIN_LOOP, this.#copy, forWriting);
    if (address < 0) complete(finish);
    else this.#watcher = new Watcher(address, finish);
  }

  /** @param {boolean} wanted */
  setReferenced(wanted) {
    this.#watcher?.setReferenced(wanted);
  }

  cancel() {
    this.#isOver = true;
    this.#watcher?.close();
    if (this.#copy >= 0) $system.close(this.#copy);
    this.#copy = -1;
  }
}

/** @param {import('internal/loop/tasks').Task | undefined} first */
function runTasks(first) {
  for (let task = first; task !== undefined; task = task.next) {
    runCallback(task.callback, undefined, task.args, task.context);
  }
}

/** @param {number} milliseconds */
function runWatchers(milliseconds) {
  const events = $system.wait(MAIN_LOOP, milliseconds);
  if (events === undefined) return;
  for (let i = 0; i < events.length; i += 4) events[i].deliver?.(events[i + 1], events[i + 2], events[i + 3]);
}

const hasWork = () =>
  completions.first !== undefined || referenced.timers + referenced.immediates > 0 || $system.isLoopAlive();

/** What keeps the process alive, by Node's names for timers, immediates and file operations. */
function activeResources() {
  const names = [];
  for (let task = completions.first; task !== undefined; task = task.next) names.push('FSReqCallback');
  for (const watcher of active) if (watcher.isReferenced) names.push(watcher.kind);
  const counts = { Timeout: referenced.timers, Immediate: referenced.immediates };
  return names.concat(Object.entries(counts).flatMap(([name, count]) => new Array(count).fill(name)));
}

/** Until nothing keeps the process alive. */
function runEventLoop() {
  /** @type {import('internal/loop/tasks').Task | undefined} */
  let due;
  while (due !== undefined || hasWork()) {
    runTimers(isFirstTurn);
    isFirstTurn = false;
    const mayWait = due === undefined && completions.first === undefined && referenced.immediates === 0 && hasWork();
    if (mayWait || $system.hasLoopStarted()) runWatchers(mayWait ? timeToNextTimer() : 0);
    runTasks(due);
    // What completes waits for a whole turn, so that immediates set beside it come first, as in Node.
    due = completions.takeAll();
    runTasks(immediates.takeAll());
  }
}

module.exports = { MAIN_LOOP, Readiness, Request, Watcher, activeResources, complete, hasWork, runEventLoop };
