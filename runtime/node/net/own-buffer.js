// A socket's `onread` option: its input goes to a callback, in the program's own buffer, and not through the stream.
'use strict';

const { nextTick } = require('internal/loop/tasks');

class OwnBufferReader {
  #socket;
  #options;
  /** @type {Uint8Array} */
  #buffer;
  /** What did not fit before a pause. @type {Uint8Array | undefined} */
  #rest = undefined;
  #isPaused = false;

  /** @param {any} socket @param {{buffer: any, callback: Function}} options */
  constructor(socket, options) {
    this.#socket = socket;
    this.#options = options;
    this.#buffer = this.#nextBuffer();
  }

  /** @returns {Uint8Array} */
  #nextBuffer() {
    const { buffer } = this.#options;
    const next = typeof buffer === 'function' ? buffer() : buffer;
    return next instanceof Uint8Array ? next : this.#buffer;
  }

  /** @param {Uint8Array} input */
  take(input) {
    let taken = 0;
    while (taken < input.length && !this.#isPaused && !this.#socket.destroyed) {
      const count = this.#buffer === undefined ? 0 : $copyBytes(input, taken, this.#buffer, 0, input.length);
      if (count === 0) {
        const { errnoError, errnoOf } = require('internal/base/system-errors');
        this.#socket.destroy(errnoError(errnoOf('ENOBUFS'), 'read'));
        return;
      }
      taken += count;
      if (this.#options.callback.call(this.#socket, count, this.#buffer) === false) this.#isPaused = true;
      this.#buffer = this.#nextBuffer();
    }
    this.#rest = taken < input.length ? input.subarray(taken) : undefined;
    if (this.#isPaused) this.#socket._handle?.readStop();
  }

  /** @param {boolean} isPaused */
  setPaused(isPaused) {
    this.#isPaused = isPaused;
    if (isPaused) {
      this.#socket._handle?.readStop();
      return;
    }
    nextTick(() => {
      if (this.#rest !== undefined) this.take(this.#rest);
      if (!this.#isPaused) this.#socket._read();
    });
  }
}

module.exports = { OwnBufferReader };
