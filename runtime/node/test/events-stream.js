// The stream of a run's events, which reporters read.
'use strict';

const { nextTick } = require('internal/loop/tasks');
const { Readable } = require('stream');

class TestsStream extends /** @type {any} */ (Readable) {
  constructor() {
    super({ objectMode: true, highWaterMark: Number.MAX_SAFE_INTEGER });
  }

  _read() {}

  /** @param {string} type @param {unknown} data */
  send(type, data) {
    this.emit(type, data);
    this.#pushLater({ __proto__: null, type, data });
  }

  finish() {
    this.#pushLater(null);
  }

  /** As in Node, what tests print comes before the report of those that never waited. @param {object | null} event */
  #pushLater(event) {
    nextTick(() => this._readableState.ended || this.push(event));
  }
}

module.exports = { TestsStream };
