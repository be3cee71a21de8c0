// EventEmitter. Libraries read `_events` directly: each entry is one listener, or an array of them.
'use strict';

const { defineMembers } = require('internal/base/define');
const { codedError, invalidArgType } = require('internal/base/errors');
const { defineLazy } = require('internal/base/lazy');
const { validateBoolean, validateFunction, validateNumber } = require('internal/base/validators');

/** @typedef {any} Emitter Any object: the methods are often mixed into others. */
/** @typedef {string | symbol} EventName */
/** @typedef {Function & {listener?: Function}} Listener */

const errorMonitor = Symbol('events.errorMonitor');
const captureRejectionSymbol = Symbol.for('nodejs.rejection');
let defaultMaxListeners = 10;
let capturesByDefault = false;

/** @this {Emitter} @param {{captureRejections?: boolean}} [options] */
function EventEmitter(options) {
  EventEmitter.init.call(this, options);
}

/** @this {Emitter} @param {{captureRejections?: boolean}} [options] */
EventEmitter.init = function init(options) {
  if (this._events === undefined || this._events === Object.getPrototypeOf(this)._events) clearListeners(this);
  this._maxListeners ||= undefined;
  if (options?.captureRejections) validateBoolean(options.captureRejections, 'options.captureRejections');
  this.$capturesRejections = Boolean(options?.captureRejections) || capturesByDefault;
};

/** @param {Emitter} emitter */
function clearListeners(emitter) {
  emitter._events = Object.create(null);
  emitter._eventsCount = 0;
}

/** @param {Emitter} emitter @param {EventName} type @returns {Listener[]} */
function storedListeners(emitter, type) {
  const entry = emitter._events?.[type];
  if (entry === undefined) return [];
  return typeof entry === 'function' ? [entry] : entry;
}

/** @param {Emitter} emitter @returns {number} */
const maxListenersOf = (emitter) => emitter._maxListeners ?? defaultMaxListeners;

/** @param {Emitter} emitter @param {EventName} type @param {number} count */
function warnOfLeak(emitter, type, count) {
  const shown = require('internal/inspect/inspect').inspect(emitter, { depth: -1 });
  const warning = new Error(
    `Possible EventEmitter memory leak detected. ${count} ${String(type)} listeners added to ${shown}. ` +
      `MaxListeners is ${maxListenersOf(emitter)}. Use emitter.setMaxListeners() to increase limit`,
  );
  process.emitWarning(Object.assign(warning, { name: 'MaxListenersExceededWarning', emitter, type, count }));
}

/** @param {Emitter} emitter @param {EventName} type @param {Listener} listener @param {boolean} first */
function insertListener(emitter, type, listener, first) {
  validateFunction(listener, 'listener');
  if (emitter._events === undefined) clearListeners(emitter);
  else if (emitter._events.newListener !== undefined) emitter.emit('newListener', type, listener.listener ?? listener);
  const events = emitter._events;
  let entry = events[type];
  if (entry === undefined) {
    events[type] = listener;
    emitter._eventsCount++;
    return emitter;
  }
  if (typeof entry === 'function') entry = events[type] = [entry];
  if (first) entry.unshift(listener);
  else entry.push(listener);
  const max = maxListenersOf(emitter);
  if (max > 0 && entry.length > max && !entry.warned) {
    entry.warned = true;
    warnOfLeak(emitter, type, entry.length);
  }
  return emitter;
}

/** @param {Emitter} emitter @param {EventName} type @param {Function} listener @returns {Listener} */
function wrapOnce(emitter, type, listener) {
  validateFunction(listener, 'listener');
  let fired = false;
  /** @param {...unknown} args */
  const onceWrapper = (...args) => {
    if (fired) return undefined;
    fired = true;
    emitter.removeListener(type, onceWrapper);
    return $apply(listener, emitter, args);
  };
  onceWrapper.listener = listener;
  return onceWrapper;
}

/** @param {unknown} reason */
function unhandledError(reason) {
  if (reason instanceof Error) return reason;
  let shown;
  try {
    shown = require('internal/inspect/inspect').inspect(reason);
  } catch {
    shown = reason;
  }
  return codedError(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${shown})`, { context: reason });
}

/** @param {Emitter} emitter */
const capturesRejections = (emitter) => emitter.$capturesRejections ?? capturesByDefault;

/** @param {Emitter} emitter @param {any} result @param {EventName} type @param {unknown[]} args */
function captureRejection(emitter, result, type, args) {
  /** @param {unknown} error */
  const report = (error) => {
    if (typeof emitter[captureRejectionSymbol] === 'function') {
      emitter[captureRejectionSymbol](error, type, ...args);
      return;
    }
    // An async 'error' listener that rejects must not loop.
    emitter.$capturesRejections = false;
    try {
      emitter.emit('error', error);
    } finally {
      emitter.$capturesRejections = true;
    }
  };
  try {
    const then = result?.then;
    if (typeof then === 'function') $call(then, result, undefined, (/** @type {unknown} */ error) => process.nextTick(report, error));
  } catch (error) {
    emitter.emit('error', error);
  }
}

/** @type {ThisType<Emitter> & Record<string, any>} */
const methods = {
  _events: undefined,
  _eventsCount: 0,
  _maxListeners: undefined,

  /** @param {number} count */
  setMaxListeners(count) {
    validateNumber(count, 'setMaxListeners', 0);
    this._maxListeners = count;
    return this;
  },

  getMaxListeners() {
    return maxListenersOf(this);
  },

  /** @param {EventName} type @param {...unknown} args */
  emit(type, ...args) {
    if (type === 'error') {
      if (this._events?.[errorMonitor] !== undefined) this.emit(errorMonitor, ...args);
      if (this._events?.error === undefined) throw unhandledError(args[0]);
    }
    const entry = this._events?.[type];
    if (entry === undefined) return false;
    if (typeof entry === 'function') {
      const result = $apply(entry, this, args);
      if (result !== undefined && capturesRejections(this)) captureRejection(this, result, type, args);
      return true;
    }
    const listeners = entry.slice();
    for (let i = 0; i < listeners.length; i++) {
      const result = $apply(listeners[i], this, args);
      if (result !== undefined && capturesRejections(this)) captureRejection(this, result, type, args);
    }
    return true;
  },

  /** @param {EventName} type @param {Listener} listener */
  addListener(type, listener) {
    return insertListener(this, type, listener, false);
  },

  /** @param {EventName} type @param {Listener} listener */
  prependListener(type, listener) {
    return insertListener(this, type, listener, true);
  },

  /** @param {EventName} type @param {Listener} listener */
  once(type, listener) {
    this.on(type, wrapOnce(this, type, listener));
    return this;
  },

  /** @param {EventName} type @param {Listener} listener */
  prependOnceListener(type, listener) {
    this.prependListener(type, wrapOnce(this, type, listener));
    return this;
  },

  /** @param {EventName} type @param {Listener} listener */
  removeListener(type, listener) {
    validateFunction(listener, 'listener');
    const listeners = storedListeners(this, type);
    let index = listeners.length - 1;
    while (index >= 0 && listeners[index] !== listener && listeners[index].listener !== listener) index--;
    if (index < 0) return this;
    const events = this._events;
    const removed = listeners[index];
    if (listeners.length === 1) {
      delete events[type];
      this._eventsCount--;
    } else {
      listeners.splice(index, 1);
      if (listeners.length === 1) events[type] = listeners[0];
    }
    if (events.removeListener !== undefined) this.emit('removeListener', type, removed.listener ?? removed);
    return this;
  },

  /** @param {[EventName?]} named */
  removeAllListeners(...named) {
    const events = this._events;
    if (events === undefined) return this;
    const observed = events.removeListener !== undefined;
    if (named.length === 0) {
      if (observed) {
        for (const name of Reflect.ownKeys(events)) if (name !== 'removeListener') this.removeAllListeners(name);
        this.removeAllListeners('removeListener');
      }
      clearListeners(this);
      return this;
    }
    const type = /** @type {EventName} */ (named[0]);
    if (observed) {
      for (const listener of storedListeners(this, type).toReversed()) this.removeListener(type, listener);
    } else if (events[type] !== undefined) {
      delete events[type];
      this._eventsCount--;
    }
    return this;
  },

  /** @param {EventName} type */
  listeners(type) {
    return storedListeners(this, type).map((stored) => stored.listener ?? stored);
  },

  /** @param {EventName} type */
  rawListeners(type) {
    return storedListeners(this, type).slice();
  },

  /** @param {EventName} type @param {Function} [listener] */
  listenerCount(type, listener) {
    if (listener !== undefined && listener !== null) {
      return storedListeners(this, type).filter((stored) => stored === listener || stored.listener === listener).length;
    }
    const entry = this._events?.[type];
    if (entry === undefined) return 0;
    return typeof entry === 'function' ? 1 : entry.length;
  },

  eventNames() {
    return Reflect.ownKeys(this._events ?? {}).filter((name) => this._events[name] !== undefined);
  },
};
Object.assign(EventEmitter.prototype, methods, { on: methods.addListener, off: methods.removeListener });

/** @param {any} target @param {string} name @returns {any} Its listeners and their limit. */
function eventTargetState(target, name) {
  if (target?.$eventTarget === undefined) throw invalidArgType(name, ['EventEmitter', 'EventTarget'], target);
  return target.$eventTarget;
}

/** @param {any} emitter @param {EventName} type @returns {unknown[]} */
function getEventListeners(emitter, type) {
  if (typeof emitter.listeners === 'function') return emitter.listeners(type);
  const records = eventTargetState(emitter, 'emitter').listeners.get(type) ?? [];
  return records.map((/** @type {{callback: unknown}} */ record) => record.callback);
}

defineMembers(EventEmitter, {
  EventEmitter,
  usingDomains: false,
  captureRejectionSymbol,
  errorMonitor,
  getEventListeners,

  get captureRejections() {
    return capturesByDefault;
  },
  set captureRejections(value) {
    validateBoolean(value, 'EventEmitter.captureRejections');
    capturesByDefault = value;
  },

  get defaultMaxListeners() {
    return defaultMaxListeners;
  },
  set defaultMaxListeners(value) {
    validateNumber(value, 'defaultMaxListeners', 0);
    defaultMaxListeners = value;
  },

  /** @param {any} emitter */
  getMaxListeners(emitter) {
    if (typeof emitter?.getMaxListeners === 'function') return maxListenersOf(emitter);
    return eventTargetState(emitter, 'emitter').maxListeners ?? defaultMaxListeners;
  },

  /** @param {...any} targets */
  setMaxListeners(count = defaultMaxListeners, ...targets) {
    validateNumber(count, 'setMaxListeners', 0);
    if (targets.length === 0) defaultMaxListeners = count;
    for (const target of targets) {
      if (typeof target?.setMaxListeners === 'function') target.setMaxListeners(count);
      else eventTargetState(target, 'eventTargets').maxListeners = count;
    }
  },

  /** @param {any} emitter @param {EventName} type */
  listenerCount(emitter, type) {
    return typeof emitter.listenerCount === 'function'
      ? emitter.listenerCount(type)
      : getEventListeners(emitter, type).length;
  },

  ...require('internal/events/await-events'),
});

Object.defineProperty(EventEmitter, 'defaultMaxListeners', { configurable: false });
defineLazy(EventEmitter, 'EventEmitterAsyncResource', () => require('internal/events/emitter-resource'));

module.exports = EventEmitter;
