// The changes to process.env of threads that share it: one table of JSON in shared memory, behind a lock.
'use strict';

const { UTF8 } = require('internal/buffer/encodings');

/** @typedef {Map<string, string | undefined>} Changes */

const [LOCK, VERSION, LENGTH] = [0, 1, 2];
const HEADER_BYTES = 12;
const MOST_BYTES = 16 << 20;

class SharedEnvironment {
  #header;
  #seen = 0;

  constructor(memory = new SharedArrayBuffer(HEADER_BYTES, { maxByteLength: MOST_BYTES })) {
    this.memory = memory;
    this.#header = new Int32Array(memory, 0, HEADER_BYTES / 4);
  }

  /** @param {() => void} action */
  #locked(action) {
    while (Atomics.compareExchange(this.#header, LOCK, 0, 1) !== 0) Atomics.wait(this.#header, LOCK, 1);
    try {
      action();
    } finally {
      Atomics.store(this.#header, LOCK, 0);
      Atomics.notify(this.#header, LOCK);
    }
  }

  /** @param {Changes} changes */
  #load(changes) {
    if (this.#header[VERSION] === this.#seen) return;
    this.#seen = this.#header[VERSION];
    const bytes = new Uint8Array(this.memory, HEADER_BYTES, this.#header[LENGTH]);
    for (const { 0: name, 1: value } of JSON.parse($decodeBytes(bytes, 0, bytes.length, UTF8))) changes.set(name, value ?? undefined);
  }

  /** Brings in what other threads have written. @param {Changes} changes */
  refresh(changes) {
    if (Atomics.load(this.#header, VERSION) !== this.#seen) this.#locked(() => this.#load(changes));
  }

  /** @param {Changes} changes @param {string} name @param {string | undefined} value */
  write(changes, name, value) {
    this.#locked(() => {
      this.#load(changes);
      changes.set(name, value);
      const bytes = new Uint8Array($encodeString(JSON.stringify([...changes]), UTF8));
      if (HEADER_BYTES + bytes.length > this.memory.byteLength) this.memory.grow(HEADER_BYTES + bytes.length);
      new Uint8Array(this.memory).set(bytes, HEADER_BYTES);
      this.#header[LENGTH] = bytes.length;
      this.#seen = Atomics.add(this.#header, VERSION, 1) + 1;
    });
  }
}

module.exports = { SharedEnvironment };
