// cluster.Worker, which stands for a worker both in the primary and in itself, and the messages between the two.
'use strict';

const EventEmitter = require('events');
const { extend } = require('internal/base/define');

/** @this {any} @param {any} [options] @returns {any} */
function Worker(options) {
  if (!(this instanceof Worker)) return Reflect.construct(Worker, [options]);
  const self = /** @type {any} */ (this);
  EventEmitter.call(self);
  self.exitedAfterDisconnect = undefined;
  self.state = options?.state || 'none';
  self.id = options?.id | 0;
  if (!options?.process) return self;
  self.process = options.process;
  for (const type of ['error', 'message']) self.process.on(type, (/** @type {unknown[]} */ ...args) => self.emit(type, ...args));
  return self;
}
extend(Worker, EventEmitter);

/** @type {ThisType<any> & Record<string, Function>} */
const methods = {
  /** @param {string} [signal] */
  kill(signal) {
    this.destroy(signal);
  },

  /** @param {...unknown} args */
  send(...args) {
    return this.process.send(...args);
  },

  isDead() {
    return (this.process.exitCode ?? this.process.signalCode ?? null) !== null;
  },

  isConnected() {
    return this.process.connected;
  },
};
Object.assign(Worker.prototype, methods);

/** One end of the talk with the other process. */
class Link {
  /** @type {Map<number, Function>} */
  #awaited = new Map();
  #lastNumber = 0;
  #peer;

  /** @param {any} peer @param {Record<string, (message: any, handle: any) => void>} actions */
  constructor(peer, actions) {
    this.#peer = peer;
    peer.on('internalMessage', (/** @type {any} */ message, /** @type {unknown} */ handle) => {
      if (message.cmd !== 'NODE_CLUSTER') return;
      const action = this.#awaited.get(message.ack) ?? actions[message.act];
      this.#awaited.delete(message.ack);
      action?.(message, handle);
    });
  }

  /** Whether the other is still there. @param {object} message @param {unknown} [handle] @param {Function} [onReply] */
  send(message, handle, onReply) {
    if (!this.#peer.connected) return false;
    const seq = ++this.#lastNumber;
    if (onReply !== undefined) this.#awaited.set(seq, onReply);
    // A failed write shows as a disconnection.
    this.#peer.send({ cmd: 'NODE_CLUSTER', ...message, seq }, handle, () => {});
    return true;
  }
}

module.exports = { Link, Worker: /** @type {any} */ (Worker) };
