// The parent's side of a worker.
'use strict';

const { codedError } = require('internal/base/errors');
const { errnoError } = require('internal/base/system-errors');
const { Watcher } = require('internal/loop/event-loop');
const { Endpoint } = require('internal/worker_threads/endpoint');
const { MessageChannel } = require('internal/worker_threads/message-port');
const { readOptions } = require('internal/worker_threads/options');
const { PortReader, PortWriter, handleStreamMessage } = require('internal/worker_threads/standard-streams');
const { thisThread } = require('internal/worker_threads/this-thread');
const EventEmitter = require('events');

const MIB = 1 << 20;
/** What the engine keeps for natives, the compiler and the collector. */
const SMALLEST_STACK = MIB;

/** Many workers may pipe into one stream. @param {any} from @param {any} to */
function pipeQuietly(from, to) {
  const limit = to.getMaxListeners();
  to.setMaxListeners(0);
  from.pipe(to, { end: false });
  to.setMaxListeners(limit);
}

class Worker extends /** @type {any} */ (EventEmitter) {
  #id;
  #settings;
  #control;
  #port;
  /** Until it has ended. @type {InstanceType<typeof Watcher> | undefined} */
  #thread;
  /** @type {any[]} */
  #streams;
  /** @type {Map<number, PromiseWithResolvers<unknown>>} */
  #questions = new Map();
  #lastQuestion = 0;

  /** @param {string | URL} filename @param {Record<string, any>} options */
  constructor(filename, options = {}) {
    super();
    this.#settings = readOptions(filename, options);
    const [near, far] = $system.openChannel();
    const control = (this.#control = new Endpoint(near, { message: (message) => this.#handle(message) }));
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    this.#id = $system.nextThreadId();
    try {
      const { workerData, stdin, transferList = [] } = options;
      const start = { ...this.#settings, id: this.#id, parentPort: port2, workerData, hasInput: Boolean(stdin) };
      control.post({ ...start, environmentData: thisThread.environmentData }, [port2, ...transferList]);
      this.#start(far);
    } catch (error) {
      control.close();
      port1.close();
      throw error;
    } finally {
      $system.closeHandle(far);
    }
    control.start();
    this.#streams = [
      options.stdin ? new PortWriter(control, 0) : null,
      new PortReader(control, 1, Boolean(options.stdout)),
      new PortReader(control, 2, Boolean(options.stderr)),
    ];
    if (!options.stdout) pipeQuietly(this.stdout, process.stdout);
    if (!options.stderr) pipeQuietly(this.stderr, process.stderr);
    this.#forwardMessages();
    if (options.$entryModule) return;
    process.nextTick(() => process.emit('worker', this));
    const channel = require('diagnostics_channel').channel('worker_threads');
    if (channel.hasSubscribers) channel.publish({ worker: this });
  }

  /** @param {number} port */
  #start(port) {
    const { stackSizeMb, maxOldGenerationSizeMb: old, maxYoungGenerationSizeMb: young } = this.#settings.resourceLimits;
    const heapBytes = old > 0 ? (old + Math.max(young, 0)) * MIB : 0;
    const { kind, text } = this.#settings.entry;
    const id = $system.startThread(port, Math.max(stackSizeMb * MIB, SMALLEST_STACK), heapBytes, kind === 'file' ? text : '');
    if (id < 0) throw codedError(Error, 'ERR_WORKER_INIT_FAILED', `Worker initialization failure: ${errnoError(id, 'pthread_create').code}`);
    this.#thread = new Watcher(id, (status, isOutOfMemory) => this.#ended(status, isOutOfMemory), 'Worker');
  }

  /** Messages wait in the port until there is a listener. */
  #forwardMessages() {
    const port = this.#port;
    port.on('message', (/** @type {unknown} */ message) => this.emit('message', message));
    port.on('messageerror', (/** @type {unknown} */ error) => this.emit('messageerror', error));
    port.unref();
    port.$port.isStarted = false;
    this.on('newListener', (/** @type {string} */ name) => name === 'message' && port.start());
    this.on('removeListener', () => this.listenerCount('message') === 0 && (port.$port.isStarted = false));
  }

  /** @param {any} message */
  #handle(message) {
    switch (message.type) {
      case 'online':
        return this.emit('online');
      case 'error':
        this.#port.$port.drain();
        return this.emit('error', require('internal/worker_threads/errors').unpack(message.error));
      case 'answer':
        this.#questions.get(message.question)?.resolve(message.answer);
        return this.#questions.delete(message.question);
      default:
        return handleStreamMessage(this.#streams, message);
    }
  }

  /** @param {number} status @param {boolean} isOutOfMemory */
  #ended(status, isOutOfMemory) {
    this.#port.$port.drain();
    try {
      this.#control.drain();
    } finally {
      this.#thread?.close();
      this.#thread = undefined;
      this.#control.close();
      this.#port.close();
      for (const stream of [this.stdout, this.stderr]) if (!stream._readableState.ended) stream.push(null);
      for (const { reject } of this.#questions.values()) reject(notRunning());
    }
    if (isOutOfMemory) {
      const message = 'Worker terminated due to reaching memory limit: JS heap out of memory';
      this.emit('error', codedError(Error, 'ERR_WORKER_OUT_OF_MEMORY', message));
    }
    this.emit('exit', status);
    this.removeAllListeners();
  }

  /** @param {string} subject */
  #ask(subject) {
    if (this.#thread === undefined) return Promise.reject(notRunning());
    const answer = Promise.withResolvers();
    this.#questions.set(++this.#lastQuestion, answer);
    this.#control.post({ type: 'question', question: this.#lastQuestion, subject });
    return answer.promise;
  }

  /** @param {...unknown} args */
  postMessage(...args) {
    if (this.#thread !== undefined) this.#port.postMessage(...args);
  }

  terminate() {
    if (this.#thread === undefined) return Promise.resolve();
    this.#thread.setReferenced(true);
    $system.stopThread(this.#thread.id);
    return new Promise((resolve) => this.once('exit', resolve));
  }

  async [Symbol.asyncDispose]() {
    await this.terminate();
  }

  ref() {
    this.#thread?.setReferenced(true);
  }

  unref() {
    this.#thread?.setReferenced(false);
  }

  getHeapStatistics() {
    return this.#ask('heap');
  }

  /** @param {{user: number, system: number}} [previous] */
  cpuUsage(previous) {
    if (previous) process.cpuUsage(previous);
    const { user = 0, system = 0 } = previous || {};
    return this.#ask('processor').then((/** @type {any} */ used) => ({ user: used.user - user, system: used.system - system }));
  }

  get threadId() {
    return this.#thread === undefined ? -1 : this.#id;
  }

  get threadName() {
    return this.#thread === undefined ? null : this.#settings.name;
  }

  get resourceLimits() {
    return this.#thread === undefined ? {} : { ...this.#settings.resourceLimits };
  }

  get stdin() {
    return this.#streams[0];
  }

  get stdout() {
    return this.#streams[1];
  }

  get stderr() {
    return this.#streams[2];
  }
}

const notRunning = () => codedError(Error, 'ERR_WORKER_NOT_RUNNING', 'Worker instance not running');

module.exports = { Worker };
