// An EventEmitter whose listeners run in the asynchronous context in which it was made.
'use strict';

const { AsyncResource } = require('async_hooks');
const EventEmitter = require('events');
const { validateString } = require('internal/base/validators');

class EventEmitterAsyncResource extends /** @type {any} */ (EventEmitter) {
  /** @type {any} */
  #resource;

  /** @param {any} [options] */
  constructor(options) {
    const settings = typeof options === 'string' ? { name: options } : options;
    if (new.target === EventEmitterAsyncResource) validateString(settings?.name, 'options.name');
    super(settings);
    this.#resource = new AsyncResource(settings?.name ?? new.target.name, settings);
    this.#resource.eventEmitter = this;
  }

  /** @param {...unknown} args */
  emit(...args) {
    return this.#resource.runInAsyncScope(super.emit, this, ...args);
  }

  emitDestroy() {
    this.#resource.emitDestroy();
  }

  get asyncId() {
    return this.#resource.asyncId();
  }

  get triggerAsyncId() {
    return this.#resource.triggerAsyncId();
  }

  get asyncResource() {
    return this.#resource;
  }
}

module.exports = EventEmitterAsyncResource;
