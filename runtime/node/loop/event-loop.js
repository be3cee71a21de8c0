// The event loop, with Node's phases: timers, input and output, immediates. File operations are done
// when they are asked for, and only their completions pass through here.
'use strict';

const { TaskQueue, runCallback } = require('internal/loop/tasks');
const { immediates, referenced, runTimers, timeToNextTimer } = require('internal/timers/timers');

const MAIN_LOOP = 0;

const completions = new TaskQueue();
/** By address. @type {Map<number, Watcher>} */
const watchers = new Map();
let referencedWatchers = 0;
let isFirstTurn = true;

/** Something that libuv waits for. It keeps the process alive until it is closed or unreferenced. */
class Watcher {
  isReferenced = false;
  context = $jobs.context;

  /** @param {number} address @param {(first: number, second: number, name: string) => void} listener */
  constructor(address, listener) {
    this.address = address;
    this.listener = listener;
    watchers.set(address, this);
    this.setReferenced(true);
  }

  /** @param {boolean} wanted */
  setReferenced(wanted) {
    if (this.address === 0 || wanted === this.isReferenced) return;
    referencedWatchers += wanted ? 1 : -1;
    this.isReferenced = wanted;
  }

  close() {
    if (this.address === 0) return;
    this.setReferenced(false);
    watchers.delete(this.address);
    $system.closeWatcher(this.address);
    this.address = 0;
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
  for (let i = 0; i < events.length; i += 4) {
    const watcher = watchers.get(events[i]);
    if (watcher === undefined) continue;
    runCallback(watcher.listener, undefined, [events[i + 1], events[i + 2], events[i + 3]], watcher.context);
  }
}

const hasWork = () =>
  completions.first !== undefined || referenced.timers + referenced.immediates + referencedWatchers > 0;

/** What keeps the process alive, by Node's names for timers, immediates and file operations. */
function activeResources() {
  const names = [];
  for (let task = completions.first; task !== undefined; task = task.next) names.push('FSReqCallback');
  const counts = { Watcher: referencedWatchers, Timeout: referenced.timers, Immediate: referenced.immediates };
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
    if (mayWait || watchers.size > 0) runWatchers(mayWait ? timeToNextTimer() : 0);
    runTasks(due);
    // What completes waits for a whole turn, so that immediates set beside it come first, as in Node.
    due = completions.takeAll();
    runTasks(immediates.takeAll());
  }
}

module.exports = { MAIN_LOOP, Readiness, Watcher, activeResources, complete, hasWork, runEventLoop };
