// AbortController and AbortSignal.
'use strict';

const { setOf } = require('internal/base/collections');
const { defineInterface, pick } = require('internal/base/define');
const { illegalConstructor, invalidThis } = require('internal/base/errors');
const { validateAbortSignal, validateUint32 } = require('internal/base/validators');
const DOMException = require('internal/web/dom-exception');
const { Event } = require('internal/web/event');
const { EventTarget, defineHandlerAttribute } = require('internal/web/event-target');

/** @returns {any} */
function createSignal() {
  /** @type {any} */
  const signal = Reflect.construct(EventTarget, [], AbortSignal);
  signal.$eventTarget.maxListeners = 0;
  signal.$abort = { aborted: false, reason: undefined, followers: new Set(), sources: [] };
  return signal;
}

/** Every follower is aborted before any listener runs. @param {any} first @param {unknown} reason */
function abortSignal(first, reason = new DOMException('This operation was aborted', 'AbortError')) {
  if (first.$abort.aborted) return;
  const affected = setOf([first]);
  for (const signal of affected) {
    const state = Object.assign(signal.$abort, { aborted: true, reason });
    for (const follower of state.followers) affected.add(follower);
    for (const source of state.sources.splice(0)) source.$abort.followers.delete(signal);
  }
  for (const signal of affected) {
    const event = new Event('abort');
    event.$event.trusted = true;
    signal.dispatchEvent(event);
  }
}

/** Options often reach Node's modules inside a proxy. @param {any} signal @returns {{aborted: boolean, reason: unknown}} */
function stateOf(signal) {
  const state = $isObject(signal) ? signal.$abort : undefined;
  if (state !== undefined) return state;
  const target = $isObject(signal) && $proxyDetails(signal)?.[0];
  if (!target) throw invalidThis('AbortSignal');
  return stateOf(target);
}

class AbortSignal extends EventTarget {
  constructor() {
    super();
    /** @type {any} */
    this.$abort = undefined;
    throw illegalConstructor();
  }

  get aborted() {
    return stateOf(this).aborted;
  }

  get reason() {
    return stateOf(this).reason;
  }

  throwIfAborted() {
    if (stateOf(this).aborted) throw stateOf(this).reason;
  }

  /** @param {unknown} [reason] */
  static abort(reason) {
    const signal = createSignal();
    abortSignal(signal, reason);
    return signal;
  }

  /** @param {number} delay */
  static timeout(delay) {
    validateUint32(delay, 'delay');
    const signal = createSignal();
    const expire = () =>
      abortSignal(signal, new DOMException('The operation was aborted due to timeout', 'TimeoutError'));
    require('timers').setTimeout(expire, delay).unref();
    return signal;
  }

  /** @param {Iterable<any>} signals */
  static any(signals) {
    const sources = [...signals];
    for (const [i, source] of sources.entries()) validateAbortSignal(source ?? null, `signals[${i}]`);
    const aborted = sources.find((source) => source.aborted);
    if (aborted) return AbortSignal.abort(aborted.reason);
    const signal = createSignal();
    signal.$abort.sources = sources;
    for (const source of sources) source.$abort.followers.add(signal);
    return signal;
  }
}
defineInterface(AbortSignal, pick('aborted'));
defineHandlerAttribute(AbortSignal.prototype, 'abort');

class AbortController {
  #signal = createSignal();

  get signal() {
    return this.#signal;
  }

  /** @param {unknown} [reason] */
  abort(reason = undefined) {
    abortSignal(this.#signal, reason);
  }
}
defineInterface(AbortController, pick('signal'));

module.exports = { AbortController, AbortSignal };
