// The program's side of the thread on which the hooks of `module.register` run. They may wait for anything there,
// while this thread can still block for their answer.
'use strict';

const { codedError } = require('internal/base/errors');
const { handleUncaught } = require('internal/process/exit');
const { unpack } = require('internal/worker_threads/errors');
const { MessageChannel, Worker, receiveMessageOnPort } = /** @type {any} */ (require('worker_threads'));

/** @typedef {import('../customization').Context} Context */
/** With none of the last three, the hooks have nothing left to do and will never answer. @typedef {{id: number, exitCode?: number, crash?: object, error?: object, result?: Context}} Reply */

class ThreadClient {
  #port;
  /** Counts the replies that have been sent. */
  #signal = new Int32Array(new SharedArrayBuffer(4));
  #lastId = 0;
  /** @type {Map<number, PromiseWithResolvers<Context>>} */
  #pending = new Map();

  constructor() {
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    /** @type {Record<string, unknown>} */
    const options = { workerData: { port: port2, signal: this.#signal }, transferList: [port2] };
    options.$entryModule = 'internal/module/hooks/thread';
    new Worker('', options).unref();
    port1.on('message', (/** @type {Reply} */ reply) => this.#receive(reply));
    port1.unref();
  }

  /** @param {string} step @param {string} subject @param {Context} context */
  #send(step, subject, { transferList, ...context }) {
    this.#port.postMessage({ id: ++this.#lastId, step, subject, context }, transferList);
    return this.#lastId;
  }

  /** @param {Reply} reply */
  #receive({ id, exitCode, crash, error, result }) {
    if (exitCode !== undefined) process.exit(exitCode);
    if (crash !== undefined) handleUncaught(unpack(crash), 'uncaughtException');
    if (error !== undefined) this.#pending.get(id)?.reject(unpack(error));
    if (result !== undefined) this.#pending.get(id)?.resolve(result);
    this.#pending.delete(id);
    if (this.#pending.size === 0) this.#port.unref();
  }

  /** @param {string} step @param {string} subject @param {Context} context @returns {Promise<Context>} */
  ask(step, subject, context) {
    const answer = Promise.withResolvers();
    this.#pending.set(this.#send(step, subject, context), answer);
    this.#port.ref();
    return answer.promise;
  }

  /** @param {string} step @param {string} subject @param {Context} context @returns {Context} */
  askNow(step, subject, context) {
    const id = this.#send(step, subject, context);
    for (;;) {
      const seen = Atomics.load(this.#signal, 0);
      /** @type {Reply | undefined} */
      const reply = receiveMessageOnPort(this.#port)?.message;
      if (reply === undefined) Atomics.wait(this.#signal, 0, seen);
      else if (reply.id !== id) this.#receive(reply);
      else if (reply.result !== undefined) return reply.result;
      else if (reply.error !== undefined) throw unpack(reply.error);
      else throw codedError(Error, 'ERR_ASYNC_LOADER_REQUEST_NEVER_SETTLED', 'Async loader request never settled');
    }
  }
}

module.exports = { ThreadClient };
