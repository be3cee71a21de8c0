// A stream on a descriptor that may have to wait: the standard input, or a socket to another process.
'use strict';

const { Buffer } = require('buffer');
const { Readiness } = require('internal/loop/event-loop');
const { errnoError, errnoOf } = require('internal/base/system-errors');
const { Duplex } = require('stream');

const CHUNK_BYTES = 64 << 10;
const EAGAIN = errnoOf('EAGAIN');
const ECONNRESET = errnoOf('ECONNRESET');

/** @type {Uint8Array | undefined} */
let scratch;

class Pipe extends /** @type {any} */ (Duplex) {
  /** @type {InstanceType<typeof Readiness> | undefined} */
  #reading;
  /** @type {InstanceType<typeof Readiness> | undefined} */
  #writing;
  #isReferenced = true;

  /** @param {number} descriptor @param {{readable?: boolean, writable?: boolean}} [options] */
  constructor(descriptor, options) {
    super({ allowHalfOpen: false, ...options });
    this.fd = descriptor;
    this.bytesRead = 0;
    this.bytesWritten = 0;
  }

  _read() {
    this.#reading = new Readiness(this.fd, false, () => {
      if (this.$isHandedOver) return;
      scratch ??= new Uint8Array(CHUNK_BYTES);
      const count = $system.read(this.fd, scratch, 0, CHUNK_BYTES, -1);
      // A peer that exits with input unread resets the socket.
      if (count === EAGAIN) {
        this._read();
      } else if (count === 0 || count === ECONNRESET) {
        this.push(null);
        this.read(0);
      } else if (count < 0) {
        this.destroy(errnoError(count, 'read'));
      } else {
        this.bytesRead += count;
        this.push(Buffer.from(scratch.subarray(0, count)));
      }
    });
    this.#reading.setReferenced(this.#isReferenced);
  }

  /** @param {Uint8Array} chunk @param {string} encoding @param {Function} callback @returns {void} */
  _write(chunk, encoding, callback) {
    const result = $system.send(this.fd, chunk, 0, chunk.length);
    if (result < 0 && result !== EAGAIN) return void callback(errnoError(result, 'write'));
    const count = Math.max(result, 0);
    this.bytesWritten += count;
    if (count === chunk.length) return void callback();
    this.#writing = new Readiness(this.fd, true, () => this._write(chunk.subarray(count), encoding, callback));
    return undefined;
  }

  /** @param {Function} callback */
  _final(callback) {
    $system.endWriting(this.fd);
    callback();
  }

  /** @param {unknown} error @param {Function} callback */
  _destroy(error, callback) {
    this.#reading?.cancel();
    this.#writing?.cancel();
    if (this.fd > 2) $system.close(this.fd);
    callback(error);
  }

  ref() {
    this.#reading?.setReferenced(true);
    this.#isReferenced = true;
    return this;
  }

  unref() {
    this.#reading?.setReferenced(false);
    this.#isReferenced = false;
    return this;
  }
}

module.exports = { Pipe };
