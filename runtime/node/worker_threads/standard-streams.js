// A worker's standard streams, which are messages on its control port. Each batch waits for the reader to want more.
'use strict';

const { Readable, Writable } = require('stream');

/** @typedef {import('internal/worker_threads/endpoint').Endpoint} Endpoint */
/** @typedef {{chunk: string | Uint8Array | null, encoding?: string}} Piece */

/** The port keeps the thread alive while any stream waits on it. @param {Endpoint} control @param {number} change */
function hold(control, change) {
  const counted = /** @type {Endpoint & {holds?: number}} */ (control);
  counted.holds = (counted.holds ?? 0) + change;
  control.watcher.setReferenced(counted.holds > 0);
}

class PortReader extends /** @type {any} */ (Readable) {
  #isHolding = false;

  /** @param {Endpoint} control @param {number} descriptor @param {boolean} keepsAlive */
  constructor(control, descriptor, keepsAlive) {
    super();
    this.$control = control;
    this.$descriptor = descriptor;
    this.$keepsAlive = keepsAlive;
  }

  _read() {
    if (this.$keepsAlive && !this.#isHolding) {
      this.#isHolding = true;
      hold(this.$control, 1);
      this.once('end', () => hold(this.$control, -1));
    }
    this.$control.post({ type: 'wanted', descriptor: this.$descriptor });
  }
}

class PortWriter extends /** @type {any} */ (Writable) {
  /** @param {Endpoint} control @param {number} descriptor */
  constructor(control, descriptor) {
    super({ decodeStrings: false });
    this.$control = control;
    this.$descriptor = descriptor;
    /** @type {Function | undefined} */
    this.$written = undefined;
  }

  /** @param {Piece[]} pieces @param {Function} callback */
  _writev(pieces, callback) {
    const bare = pieces.map(({ chunk, encoding }) => ({ chunk: $isObject(chunk) ? new Uint8Array(/** @type {Uint8Array} */ (chunk)) : chunk, encoding }));
    this.$control.post({ type: 'output', descriptor: this.$descriptor, pieces: bare });
    if (process._exiting) return callback();
    this.$written = callback;
    return hold(this.$control, 1);
  }

  /** @param {Function} callback */
  _final(callback) {
    this.$control.post({ type: 'output', descriptor: this.$descriptor, pieces: [{ chunk: null }] });
    callback();
  }
}

/** @param {PortWriter | null} writer */
function resumeWriting(writer) {
  const callback = writer?.$written;
  if (!writer || callback === undefined) return;
  writer.$written = undefined;
  hold(writer.$control, -1);
  callback();
}

/** @param {any[]} streams By descriptor. @param {{type: string, descriptor: number, pieces: Piece[]}} message */
function handleStreamMessage(streams, { type, descriptor, pieces }) {
  if (type === 'wanted') return resumeWriting(streams[descriptor]);
  return pieces.forEach(({ chunk, encoding }) => streams[descriptor].push(chunk, encoding));
}

module.exports = { PortReader, PortWriter, handleStreamMessage, resumeWriting };
