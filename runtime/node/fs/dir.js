// fs.Dir, over a listing that was read when it was opened.
'use strict';

const { codedError } = require('internal/base/errors');
const { promiseOf } = require('internal/fs/asynchronous');

/** @param {Promise<unknown>} promise @param {Function} [callback] */
function promiseOrCallback(promise, callback) {
  if (callback === undefined) return promise;
  return void promise.then(
    (value) => process.nextTick(callback, null, value),
    (error) => process.nextTick(callback, error),
  );
}

class Dir {
  #path;
  /** @type {Iterator<any> | undefined} */
  #entries;

  /** @param {unknown} path @param {unknown[]} entries */
  constructor(path, entries) {
    this.#path = path;
    this.#entries = entries.values();
  }

  get path() {
    return this.#path;
  }

  #openEntries() {
    if (this.#entries === undefined) throw codedError(Error, 'ERR_DIR_CLOSED', 'Directory handle was closed');
    return this.#entries;
  }

  readSync() {
    return this.#openEntries().next().value ?? null;
  }

  closeSync() {
    this.#openEntries();
    this.#entries = undefined;
  }

  /** @param {Function} [callback] */
  read(callback) {
    return promiseOrCallback(
      promiseOf(() => this.readSync(), []),
      callback,
    );
  }

  /** @param {Function} [callback] */
  close(callback) {
    return promiseOrCallback(
      promiseOf(() => this.closeSync(), []),
      callback,
    );
  }

  async *entries() {
    try {
      for (let entry = await this.read(); entry !== null; entry = await this.read()) yield entry;
    } finally {
      this.#entries = undefined;
    }
  }

  [Symbol.asyncIterator]() {
    return this.entries();
  }

  [Symbol.dispose]() {
    this.#entries = undefined;
  }

  async [Symbol.asyncDispose]() {
    this.#entries = undefined;
  }
}

module.exports = { Dir };
