// This thread's hold on a native port: it takes the messages that arrive, and gives each to a receiver.
'use strict';

const { Watcher, completeAs } = require('internal/loop/event-loop');
const { runInScope } = require('internal/loop/tasks');
const { hooks, takeArrivedPorts, writeWith } = require('internal/worker_threads/cloning');

const NONE = Symbol('none');
const END = Symbol('end');
const CLOSED = { id: 0 };
/** However quickly more arrive, timers get their turn after so many, or after all that waited at first. */
const FEWEST_IN_ONE_TURN = 1000;

/**
 * @typedef {object} Receiver
 * @property {(data: any, ports: object[]) => void} message
 * @property {(error: unknown) => void} [damaged]
 * @property {() => void} [closed]
 */

class Endpoint {
  isStarted = false;
  /** Whether it is a MessagePort's. */
  isMovable = false;
  isClosing = false;
  #isDelivering = false;
  #receiver;

  /** @param {number} id @param {Receiver} receiver */
  constructor(id, receiver) {
    this.#receiver = receiver;
    this.watcher = new Watcher(id, () => {}, 'MessagePort');
    this.watcher.deliver = (count) => this.#deliver(Math.max(count, FEWEST_IN_ONE_TURN));
    this.watcher.setReferenced(false);
  }

  /** @param {boolean} onlyEnd */
  #take(onlyEnd) {
    return this.watcher.id === 0 ? NONE : $system.receiveMessage(this.watcher.id, hooks, NONE, END, onlyEnd);
  }

  /** False if there was none. @param {(callback: Function, args: unknown[]) => void} run */
  #deliverOne(run) {
    let data;
    try {
      data = this.#take(!this.isStarted);
    } catch (error) {
      if (this.#receiver.damaged) run(this.#receiver.damaged, [error]);
      return true;
    }
    if (data === END) this.closeNow();
    if (data === NONE || data === END) return false;
    run(this.#receiver.message, [data, takeArrivedPorts()]);
    return true;
  }

  /** @type {(callback: Function, args: unknown[]) => void} */
  #runAsCallback = (callback, args) => runInScope(this.watcher.scope, callback, args, false);

  /** @param {number} most */
  #deliver(most) {
    let count = 0;
    this.#isDelivering = true;
    while (count < most && this.#deliverOne(this.#runAsCallback)) count++;
    this.#isDelivering = false;
    if (this.isClosing) this.closeNow();
    else if (count === most) this.#signal();
  }

  #signal() {
    if (this.watcher.id !== 0) $system.signalPort(this.watcher.id);
  }

  /** For a port that stands for another thread's, and so must not keep this one alive. */
  moveToBackground() {
    this.watcher.setReferenced(false);
    this.watcher.setReferenced = () => {};
  }

  start() {
    if (!this.isStarted) this.#signal();
    this.isStarted = true;
  }

  /** Delivers all that waits now, started or not. */
  drain() {
    this.isStarted = true;
    while (this.#deliverOne((callback, args) => $apply(callback, undefined, args)));
  }

  /** The next message, without waiting. */
  poll() {
    const message = this.#take(false);
    takeArrivedPorts();
    return message === NONE || message === END ? undefined : { message };
  }

  /** @param {unknown} value @param {Iterable<unknown>} [transfer] @param {object} [sender] */
  post(value, transfer, sender) {
    const from = this.isClosing ? CLOSED : this.watcher;
    const isKept = writeWith(transfer, sender, (buffers, ports) => $system.postMessage(value, buffers, ports, hooks, from));
    if (!isKept) process.emitWarning('The target port was posted to itself, and the communication channel was lost');
  }

  /** What has arrived in this turn is still delivered. */
  close() {
    this.isClosing = true;
    if (!this.#isDelivering) this.closeNow();
  }

  closeNow() {
    this.isClosing = true;
    if (this.watcher.id === 0) return;
    this.watcher.close();
    if (this.#receiver.closed) completeAs('MESSAGEPORT', this.#receiver.closed, []);
  }
}

module.exports = { Endpoint };
