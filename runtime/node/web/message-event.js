// MessageEvent.
'use strict';

const { defineInterface } = require('internal/base/define');
const { Event } = require('internal/web/event');

/** @param {any} port @param {string} name */
function checkedPort(port, name) {
  if (port?.$port?.isMovable) return port;
  const shown = require('internal/inspect/inspect').inspect(port);
  throw new TypeError(`MessageEvent constructor: Expected ${name} ("${shown}") to be an instance of MessagePort.`);
}

class MessageEvent extends Event {
  #init;

  /** @param {...any} args The type, and options. */
  constructor(...args) {
    super(...args);
    const { data = null, origin = '', lastEventId = '', source = null, ports = [] } = args[1] ?? {};
    this.#init = {
      data,
      origin: `${origin}`.toWellFormed(),
      lastEventId: `${lastEventId}`,
      source: source === null ? null : checkedPort(source, 'eventInitDict.source'),
      ports: Object.freeze([...ports].map((port, index) => checkedPort(port, `eventInitDict.ports[${index}]`))),
    };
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

module.exports = { MessageEvent };
