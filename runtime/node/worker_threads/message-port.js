// MessagePort, MessageChannel and BroadcastChannel.
'use strict';

const { customInspect, defineHidden, defineInterface, defineMembers } = require('internal/base/define');
const { codedError, invalidThis, missingArgs } = require('internal/base/errors');
const { rethrowLater } = require('internal/base/rethrow');
const { CustomEvent, Event } = require('internal/web/event');
const { EventTarget, defineHandlerAttribute } = require('internal/web/event-target');
const { MessageEvent } = require('internal/web/message-event');
const { Endpoint } = require('internal/worker_threads/endpoint');

/** @typedef {InstanceType<typeof EventTarget> & {$port: InstanceType<typeof Endpoint>}} Connected */

/** Node's ports are emitters too, whose listeners get the data in place of the event. @type {WeakMap<Function, Function>} */
const adapters = new WeakMap();

/** @param {Function} listener */
function adapterFor(listener) {
  if (typeof listener !== 'function') return listener;
  /** @this {unknown} @param {any} event */
  function adapter(event) {
    return $call(listener, this, event.$emitted ? event.$emitted.value : event);
  }
  adapter.$listener = listener;
  if (!adapters.has(listener)) adapters.set(listener, adapter);
  return adapters.get(listener);
}

/** @param {Connected} target @param {string} type @returns {{callback: any, once: boolean, removed: boolean}[]} */
const registrationsOf = (target, type) => target.$eventTarget.listeners.get(type) ?? [];

/** An event is made only if some listener takes one. @param {Connected} target @param {string} type @param {unknown} value @param {object[]} ports */
function emit(target, type, value, ports) {
  const registrations = registrationsOf(target, type);
  if (registrations.length === 1 && registrations[0].callback.$listener !== undefined && !registrations[0].once) {
    try {
      const result = $call(registrations[0].callback.$listener, target, value);
      if (typeof result?.then === 'function') result.then(undefined, rethrowLater);
    } catch (error) {
      rethrowLater(error);
    }
  } else if (registrations.length > 0) {
    const isMessage = type === 'message' || type === 'messageerror';
    const event = isMessage ? new MessageEvent(type, { data: value, ports }) : type === 'close' ? new Event(type) : new CustomEvent(type, { detail: value });
    /** @type {any} */ (event).$emitted = { value };
    $call(EventTarget.prototype.dispatchEvent, target, event);
  }
  return registrations.length > 0;
}

/** @param {Connected} target @param {number} id */
function connect(target, id) {
  target.$port = new Endpoint(id, {
    message: (data, ports) => emit(target, 'message', data, ports),
    damaged: (error) => emit(target, 'messageerror', error, []),
    closed: () => emit(target, 'close', undefined, []),
  });
  target.$port.watcher.owner = target;
}

/** @param {any} options A transfer list, or `{transfer}`. @returns {Iterable<unknown> | undefined} */
function transferListOf(options) {
  if (options === undefined || options === null) return undefined;
  if (!$isObject(options)) throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'Optional transferList argument must be an iterable');
  const given = typeof options[Symbol.iterator] === 'function' ? options : options.transfer;
  if (given === undefined || Array.isArray(given)) return given;
  const iterator = $isObject(given) && typeof given[Symbol.iterator] === 'function' ? given[Symbol.iterator]() : null;
  if (typeof iterator?.next === 'function') return [...{ [Symbol.iterator]: () => iterator }];
  throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'Optional options.transfer argument must be an iterable');
}

/** @constructor */
function MessagePort() {
  throw codedError(TypeError, 'ERR_CONSTRUCT_CALL_INVALID', 'Constructor cannot be called');
}

/** @type {ThisType<Connected & Record<string, Function>> & Record<string, Function>} */
const emitterMethods = {
  /** @param {string} type @param {Function} listener */
  on(type, listener) {
    this.addEventListener(type, adapterFor(listener));
    return this;
  },
  /** @param {string} type @param {Function} listener */
  once(type, listener) {
    this.addEventListener(type, adapterFor(listener), { once: true });
    return this;
  },
  /** @param {string} type @param {Function} listener */
  off(type, listener) {
    this.removeEventListener(type, adapterFor(listener));
    this.removeEventListener(type, listener);
    return this;
  },
  /** @param {string} [type] */
  removeAllListeners(type) {
    for (const name of type === undefined ? this.eventNames() : [type]) {
      for (const { callback } of registrationsOf(this, name)) this.removeEventListener(name, callback);
    }
    return this;
  },
  /** @param {string} type @param {unknown} value */
  emit(type, value) {
    return emit(this, type, value, []);
  },
  eventNames() {
    return [...this.$eventTarget.listeners.keys()];
  },
  /** @param {string} type */
  listenerCount(type) {
    return registrationsOf(this, type).length;
  },
  getMaxListeners() {
    return /** @type {any} */ (require('events')).getMaxListeners(this);
  },
  /** @param {number} count */
  setMaxListeners(count) {
    /** @type {any} */ (require('events')).setMaxListeners(count, this);
  },
};
const emitterPrototype = Object.create(EventTarget.prototype);
defineMembers(emitterPrototype, { ...emitterMethods, addListener: emitterMethods.on, removeListener: emitterMethods.off });
Object.setPrototypeOf(MessagePort.prototype, emitterPrototype);
Object.setPrototypeOf(MessagePort, EventTarget);

/** @type {ThisType<Connected & Record<string, Function>> & Record<string, Function>} */
const portMethods = {
  /** @param {...unknown} args The value, and what to transfer. */
  postMessage(...args) {
    if (args.length === 0) throw codedError(TypeError, 'ERR_MISSING_ARGS', 'Not enough arguments to MessagePort.postMessage');
    this.$port.post(args[0], transferListOf(args[1]), this);
  },
  start() {
    this.$port.start();
  },
  /** @param {Function} [onClosed] */
  close(onClosed) {
    if (typeof onClosed === 'function') this.once('close', onClosed);
    this.$port.close();
  },
  ref() {
    this.$port.watcher.setReferenced(true);
  },
  unref() {
    this.$port.watcher.setReferenced(false);
  },
  hasRef() {
    return this.$port.watcher.isReferenced;
  },
};
defineMembers(MessagePort.prototype, portMethods);
defineInterface(MessagePort, ({ $port: { watcher } }) => ({ active: watcher.id !== 0, refed: watcher.isReferenced }));

/** @param {number} id @returns {Connected & Record<string, any>} */
function createPort(id) {
  /** @type {any} */
  const port = Reflect.construct(EventTarget, [], MessagePort);
  connect(port, id);
  port.$port.isMovable = true;
  let listenerCount = 0;
  port.$eventTarget.onChange = (/** @type {string} */ type, /** @type {number} */ count) => {
    if (type !== 'message' || count > 0 === listenerCount > 0) return;
    listenerCount = count;
    port.$port.watcher.setReferenced(count > 0);
    if (count > 0) port.$port.start();
    else port.$port.isStarted = false;
  };
  return port;
}

/** @constructor */
function MessageChannel() {
  if (new.target === undefined) throw codedError(TypeError, 'ERR_CONSTRUCT_CALL_REQUIRED', 'Cannot call constructor without `new`');
  const ids = $system.openChannel();
  this.port1 = createPort(ids[0]);
  this.port2 = createPort(ids[1]);
}

/** @param {any} channel @returns {InstanceType<typeof Endpoint>} */
function endpointOf(channel) {
  if (channel?.$channelName === undefined) throw invalidThis('BroadcastChannel');
  return channel.$port;
}

class BroadcastChannel extends EventTarget {
  /** @param {...unknown} args The name. */
  constructor(...args) {
    if (args.length === 0) throw missingArgs('name');
    super();
    this.$channelName = `${args[0]}`;
    connect(/** @type {any} */ (this), $system.openBroadcast(this.$channelName));
    endpointOf(this).start();
    this.ref();
  }

  get name() {
    endpointOf(this);
    return this.$channelName;
  }

  /** @param {...unknown} args The value. */
  postMessage(...args) {
    const endpoint = endpointOf(this);
    if (args.length === 0) throw missingArgs('message');
    if (endpoint.isClosing) throw new (require('internal/web/dom-exception'))('BroadcastChannel is closed.', 'InvalidStateError');
    endpoint.post(args[0]);
  }

  close() {
    endpointOf(this).closeNow();
  }

  ref() {
    endpointOf(this).watcher.setReferenced(true);
    return this;
  }

  unref() {
    endpointOf(this).watcher.setReferenced(false);
    return this;
  }
}
defineInterface(BroadcastChannel);
/** @this {BroadcastChannel} @param {number} depth @param {object} options @param {Function} inspect */
function inspectChannel(depth, options, inspect) {
  const summary = { name: this.name, active: endpointOf(this).watcher.id !== 0 };
  return depth < 0 ? 'BroadcastChannel' : `BroadcastChannel ${inspect(summary, options)}`;
}
defineHidden(BroadcastChannel.prototype, customInspect, inspectChannel);

for (const { prototype } of [MessagePort, BroadcastChannel]) {
  for (const type of ['message', 'messageerror']) defineHandlerAttribute(prototype, type);
}

/** @param {any} port */
function receiveMessageOnPort(port) {
  if (port?.$port !== undefined) return port.$port.poll();
  throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'The "port" argument must be a MessagePort instance');
}

module.exports = { BroadcastChannel, MessageChannel, MessagePort, createPort, receiveMessageOnPort };
