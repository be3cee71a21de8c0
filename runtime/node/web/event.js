// Event and CustomEvent. There is no tree, so an event only ever has one target.
'use strict';

const { defineInterface, pick } = require('internal/base/define');
const { missingArgs } = require('internal/base/errors');
const { validateObject } = require('internal/base/validators');

const PHASES = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };

class Event {
  /** @param {...any} args The type, and options. */
  constructor(...args) {
    if (args.length === 0) throw missingArgs('type');
    const options = args[1] ?? {};
    validateObject(options, 'options');
    this.$event = {
      type: `${args[0]}`,
      bubbles: Boolean(options.bubbles),
      cancelable: Boolean(options.cancelable),
      composed: Boolean(options.composed),
      /** @type {number} */
      timeStamp: performance.now(),
      /** @type {unknown} */
      target: null,
      dispatching: false,
      inPassiveListener: false,
      prevented: false,
      stopped: false,
      stoppedImmediately: false,
      trusted: false,
    };
  }

  /** @param {unknown} type */
  initEvent(type, bubbles = false, cancelable = false) {
    if (this.$event.dispatching) return;
    Object.assign(this.$event, { type: `${type}`, bubbles: Boolean(bubbles), cancelable: Boolean(cancelable) });
  }

  stopImmediatePropagation() {
    this.$event.stopped = this.$event.stoppedImmediately = true;
  }

  preventDefault() {
    if (this.$event.cancelable && !this.$event.inPassiveListener) this.$event.prevented = true;
  }

  get target() {
    return this.$event.target;
  }

  get currentTarget() {
    return this.$event.dispatching ? this.$event.target : null;
  }

  get srcElement() {
    return this.$event.target;
  }

  get type() {
    return this.$event.type;
  }

  get cancelable() {
    return this.$event.cancelable;
  }

  get defaultPrevented() {
    return this.$event.prevented;
  }

  get timeStamp() {
    return this.$event.timeStamp;
  }

  composedPath() {
    return this.$event.dispatching ? [this.$event.target] : [];
  }

  get returnValue() {
    return !this.$event.prevented;
  }

  set returnValue(value) {
    if (!value) this.preventDefault();
  }

  get bubbles() {
    return this.$event.bubbles;
  }

  get composed() {
    return this.$event.composed;
  }

  get eventPhase() {
    return this.$event.dispatching ? PHASES.AT_TARGET : PHASES.NONE;
  }

  get cancelBubble() {
    return this.$event.stopped;
  }

  set cancelBubble(value) {
    if (value) this.$event.stopped = true;
  }

  stopPropagation() {
    this.$event.stopped = true;
  }

  get isTrusted() {
    return this.$event.trusted;
  }
}
defineInterface(Event, pick('type', 'defaultPrevented', 'cancelable', 'timeStamp'));
for (const [name, value] of Object.entries(PHASES)) Object.defineProperty(Event, name, { value, enumerable: true });

class CustomEvent extends Event {
  #detail;

  /** @param {...any} args */
  constructor(...args) {
    super(...args);
    this.#detail = args[1]?.detail ?? null;
  }

  get detail() {
    return this.#detail;
  }
}
defineInterface(CustomEvent);

module.exports = { CustomEvent, Event };
