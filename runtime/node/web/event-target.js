// EventTarget.
'use strict';

const { defineInterface, pick } = require('internal/base/define');
const { codedError, invalidArgType, missingArgs } = require('internal/base/errors');
const { rethrowLater } = require('internal/base/rethrow');
const { validateAbortSignal } = require('internal/base/validators');

/**
 * @typedef {object} Registration
 * @property {any} callback
 * @property {boolean} capture
 * @property {boolean} once
 * @property {boolean} passive
 * @property {boolean} unstoppable It runs even after stopImmediatePropagation.
 * @property {boolean} removed
 */

/**
 * @typedef {object} TargetState
 * @property {Map<string, Registration[]>} listeners
 * @property {number} [maxListeners]
 * @property {boolean} [hasWarned]
 * @property {(type: string, count: number) => void} [onChange]
 */

/** @param {any} options */
const capturesOf = (options) => Boolean(typeof options === 'boolean' ? options : options?.capture);

/** @param {EventTarget} target @param {string} type @returns {Registration[]} */
const registrationsOf = (target, type) => target.$eventTarget.listeners.get(type) ?? [];

/**
 * Lists are replaced, never changed, so a dispatch sees the listeners that it started with.
 * @param {EventTarget} target
 * @param {string} type
 * @param {Registration[]} list
 */
function setRegistrations(target, type, list) {
  if (list.length > 0) target.$eventTarget.listeners.set(type, list);
  else target.$eventTarget.listeners.delete(type);
  target.$eventTarget.onChange?.(type, list.length);
}

/** @param {EventTarget} target @param {string} type @param {Registration} registration */
function unregister(target, type, registration) {
  registration.removed = true;
  setRegistrations(
    target,
    type,
    registrationsOf(target, type).filter((other) => other !== registration),
  );
}

/** @param {EventTarget} target @param {string} type @param {unknown} callback @param {boolean} capture */
const findRegistration = (target, type, callback, capture) =>
  registrationsOf(target, type).find((other) => other.callback === callback && other.capture === capture);

/** @param {EventTarget} target @param {string} type */
function warnOfLeak(target, type) {
  const state = target.$eventTarget;
  const limit = state.maxListeners ?? Reflect.get(require('events'), 'defaultMaxListeners');
  const count = registrationsOf(target, type).length;
  if (limit === 0 || count <= limit || state.hasWarned) return;
  state.hasWarned = true;
  const shown = require('internal/inspect/inspect').inspect(target, { depth: -1 });
  const warning = new Error(
    `Possible EventTarget memory leak detected. ${count} ${type} listeners added to ${shown}. ` +
      `MaxListeners is ${limit}. Use events.setMaxListeners() to increase limit`,
  );
  process.emitWarning(Object.assign(warning, { name: 'MaxListenersExceededWarning', target, type, count }));
}

class EventTarget {
  constructor() {
    /** @type {TargetState} */
    this.$eventTarget = { listeners: new Map() };
  }

  /** @param {...any} args The type, the listener and options. */
  addEventListener(...args) {
    if (args.length < 2) throw missingArgs('type', 'listener');
    const [type, callback, options] = [`${args[0]}`, args[1], args[2]];
    const { capture = options === true, once, passive, signal } = $isObject(options) ? options : $create(null);
    validateAbortSignal(signal, 'options.signal');
    if (callback === null || callback === undefined) return;
    if (!$isObject(callback)) throw invalidArgType('listener', 'EventListener', callback);
    if (signal?.aborted || findRegistration(this, type, callback, Boolean(capture))) return;
    const registration = {
      callback,
      capture: Boolean(capture),
      once: Boolean(once),
      passive: Boolean(passive),
      unstoppable: $isObject(options) && options.$unstoppable === true,
      removed: false,
    };
    setRegistrations(this, type, [...registrationsOf(this, type), registration]);
    warnOfLeak(this, type);
    signal?.addEventListener('abort', () => unregister(this, type, registration), {
      once: true,
      $unstoppable: true,
    });
  }

  /** @param {unknown} type @param {unknown} callback @param {unknown} [options] */
  removeEventListener(type, callback, options = undefined) {
    const registration = findRegistration(this, `${type}`, callback, capturesOf(options));
    if (registration) unregister(this, `${type}`, registration);
  }

  /** @param {any} event */
  dispatchEvent(event) {
    const state = $isObject(event) ? event.$event : undefined;
    if (state === undefined) throw invalidArgType('event', 'Event', event);
    if (state.dispatching)
      throw codedError(Error, 'ERR_EVENT_RECURSION', `The event "${state.type}" is already being dispatched`);
    Object.assign(state, { target: this, dispatching: true });
    for (const registration of registrationsOf(this, state.type)) {
      if (registration.removed || (state.stoppedImmediately && !registration.unstoppable)) continue;
      if (registration.once) unregister(this, state.type, registration);
      state.inPassiveListener = registration.passive;
      const { callback } = registration;
      try {
        const result = typeof callback === 'function' ? callback.call(this, event) : callback.handleEvent?.(event);
        if (typeof result?.then === 'function') result.then(undefined, rethrowLater);
      } catch (error) {
        rethrowLater(error);
      }
    }
    Object.assign(state, { dispatching: false, inPassiveListener: false });
    return !state.prevented;
  }
}
defineInterface(EventTarget, pick());

/** Defines the `onabort` kind of property. @param {object} prototype @param {string} type */
function defineHandlerAttribute(prototype, type) {
  /** @type {WeakMap<object, unknown>} */
  const handlers = new WeakMap();
  /** @this {object} @param {unknown} event */
  function callHandler(event) {
    return /** @type {Function} */ (handlers.get(this)).call(this, event);
  }
  Object.defineProperty(prototype, `on${type}`, {
    get() {
      return handlers.get(this) ?? null;
    },
    set(handler) {
      const isCallable = typeof handler === 'function';
      handlers.set(this, isCallable ? handler : null);
      this[isCallable ? 'addEventListener' : 'removeEventListener'](type, callHandler);
    },
    enumerable: true,
    configurable: true,
  });
}

module.exports = { EventTarget, defineHandlerAttribute };
