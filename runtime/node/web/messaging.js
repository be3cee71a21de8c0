// MessageChannel and BroadcastChannel, within the one thread.
'use strict';

const { defineInterface, pick } = require('internal/base/define');
const { illegalConstructor, missingArgs } = require('internal/base/errors');
const DOMException = require('internal/web/dom-exception');
const { CustomEvent, Event } = require('internal/web/event');
const { EventTarget, defineHandlerAttribute } = require('internal/web/event-target');
const { cloneWithTransfer } = require('internal/web/structured-clone');

const LONGEST_DELAY = 2 ** 31 - 1;

class MessageEvent extends Event {
  #init;

  /** @param {...any} args The type, and options. */
  constructor(...args) {
    super(...args);
    const { data = null, origin = '', lastEventId = '', source = null, ports = [] } = args[1] ?? {};
    this.#init = { data, origin: `${origin}`, lastEventId: `${lastEventId}`, source, ports: Object.freeze([...ports]) };
  }

  get data() {
    return this.#init.data;
  }

  get origin() {
    return this.#init.origin;
  }

  get lastEventId() {
    return this.#init.lastEventId;
  }

  get source() {
    return this.#init.source;
  }

  get ports() {
    return this.#init.ports;
  }
}
defineInterface(MessageEvent);

/** Where messages wait. While it is referenced and open, the process stays alive. */
class Mailbox {
  /** @type {{data: unknown, ports?: unknown[]}[]} */
  messages = [];
  started = false;
  closed = false;
  /** @type {Mailbox | undefined} */
  peer;
  #scheduled = false;
  #inBackground = false;
  /** @type {unknown} */
  #keepAlive;
  #owner;

  /** @param {EventTarget} owner */
  constructor(owner) {
    this.#owner = owner;
    owner.$eventTarget.onChange = (type, count) => {
      if (type !== 'message') return;
      this.setReferenced(count > 0);
      if (count > 0) this.start();
    };
  }

  get referenced() {
    return this.#keepAlive !== undefined;
  }

  /** @param {boolean} referenced */
  setReferenced(referenced) {
    const { clearInterval, setInterval } = require('timers');
    clearInterval(this.#keepAlive);
    this.#keepAlive =
      referenced && !this.closed && !this.#inBackground ? setInterval(() => {}, LONGEST_DELAY) : undefined;
  }

  moveToBackground() {
    this.#inBackground = true;
    this.setReferenced(false);
  }

  start() {
    this.started = true;
    this.#schedule();
  }

  /** @param {{data: unknown, ports?: unknown[]}} message */
  receive(message) {
    if (this.closed) return;
    this.messages.push(message);
    this.#schedule();
  }

  #schedule() {
    if (this.#scheduled || !this.started || this.messages.length === 0) return;
    this.#scheduled = true;
    require('timers').setImmediate(() => {
      this.#scheduled = false;
      for (let count = this.messages.length; count > 0 && this.messages.length > 0; count--) {
        this.#owner.dispatchEvent(new MessageEvent('message', this.messages.shift()));
      }
    });
  }

  /** @param {boolean} dropsMessages */
  close(dropsMessages) {
    if (this.closed) return;
    this.closed = true;
    if (dropsMessages) this.messages.length = 0;
    this.setReferenced(false);
    require('timers').setImmediate(() => this.#owner.dispatchEvent(new Event('close')));
    this.peer?.close(false);
  }
}

/**
 * Node's ports are EventEmitters too, whose listeners get the data instead of the event.
 * @type {WeakMap<Function, Function>}
 */
const adapters = new WeakMap();

/** @param {Function} listener */
function adapterFor(listener) {
  /** @this {unknown} @param {any} event */
  function adapter(event) {
    return listener.call(this, event instanceof MessageEvent ? event.data : (event.detail ?? event));
  }
  if (!adapters.has(listener)) adapters.set(listener, adapter);
  return adapters.get(listener);
}

class MessagePort extends EventTarget {
  constructor() {
    super();
    /** @type {Mailbox} */
    this.$port = undefined;
    throw illegalConstructor();
  }

  /** @param {unknown} value @param {any} [options] A transfer list, or `{transfer}`. */
  postMessage(value, options = undefined) {
    const transfer = [...(options?.[Symbol.iterator] ? options : (options?.transfer ?? []))];
    const data = cloneWithTransfer(value, transfer);
    this.$port.peer?.receive({ data, ports: transfer.filter((item) => item instanceof MessagePort) });
  }

  start() {
    this.$port.start();
  }

  /** @param {Function} [onClosed] */
  close(onClosed = undefined) {
    if (typeof onClosed === 'function') this.once('close', onClosed);
    this.$port.close(true);
  }

  ref() {
    this.$port.setReferenced(true);
  }

  unref() {
    this.$port.setReferenced(false);
  }

  hasRef() {
    return this.$port.referenced;
  }

  /** @param {string} type @param {Function} listener */
  on(type, listener) {
    this.addEventListener(type, adapterFor(listener));
    return this;
  }

  /** @param {string} type @param {Function} listener */
  once(type, listener) {
    this.addEventListener(type, adapterFor(listener), { once: true });
    return this;
  }

  /** @param {string} type @param {Function} listener */
  off(type, listener) {
    this.removeEventListener(type, adapterFor(listener));
    return this;
  }

  /** @param {string} type @param {unknown} detail */
  emit(type, detail) {
    const isHeard = this.$eventTarget.listeners.has(type);
    this.dispatchEvent(
      type === 'message' ? new MessageEvent(type, { data: detail }) : new CustomEvent(type, { detail }),
    );
    return isHeard;
  }
}
Object.assign(MessagePort.prototype, {
  addListener: MessagePort.prototype.on,
  removeListener: MessagePort.prototype.off,
});
defineInterface(MessagePort, (port) => ({ active: !port.$port.closed, refed: port.hasRef() }));

class MessageChannel {
  constructor() {
    /** @type {any[]} */
    const ports = [0, 1].map(() => Reflect.construct(EventTarget, [], MessagePort));
    for (const port of ports) port.$port = new Mailbox(port);
    [ports[0].$port.peer, ports[1].$port.peer] = [ports[1].$port, ports[0].$port];
    this.port1 = ports[0];
    this.port2 = ports[1];
  }
}

/** @type {Set<BroadcastChannel>} */
const openChannels = new Set();

class BroadcastChannel extends EventTarget {
  #name;

  /** @param {...unknown} args The name. */
  constructor(...args) {
    if (args.length === 0) throw missingArgs('name');
    super();
    this.#name = `${args[0]}`;
    this.$port = new Mailbox(this);
    this.$port.setReferenced(true);
    openChannels.add(this);
  }

  get name() {
    return this.#name;
  }

  /** @param {unknown} value */
  postMessage(value) {
    if (this.$port.closed) throw new DOMException('BroadcastChannel is closed.', 'InvalidStateError');
    for (const other of openChannels) {
      if (other !== this && other.#name === this.#name) other.$port.receive({ data: cloneWithTransfer(value, []) });
    }
  }

  close() {
    openChannels.delete(this);
    this.$port.close(true);
  }

  ref() {
    this.$port.setReferenced(true);
    return this;
  }

  unref() {
    this.$port.setReferenced(false);
    return this;
  }
}
defineInterface(BroadcastChannel, pick('name'));

for (const { prototype } of [MessagePort, BroadcastChannel]) {
  for (const type of ['message', 'messageerror']) defineHandlerAttribute(prototype, type);
}

/** worker_threads' function of this name. @param {MessagePort} port */
function receiveMessageOnPort(port) {
  const next = port.$port.messages.shift();
  return next && { message: next.data };
}

module.exports = { BroadcastChannel, MessageChannel, MessageEvent, MessagePort, receiveMessageOnPort };
