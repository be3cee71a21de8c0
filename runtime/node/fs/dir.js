// fs.Dir, over a listing that was read when it was opened.
'use strict';

const { codedError, invalidThis, missingArgs } = require('internal/base/errors');
const { validateFunction } = require('internal/base/validators');
const { callBack, promiseOf } = require('internal/fs/asynchronous');

/** @typedef {InstanceType<typeof import('internal/fs/stats').Dirent>} Dirent */

class Dir {
  #path;
  /** @type {Iterator<Dirent> | undefined} */
  #entries;
  #unreported = 0;

  /** @param {unknown} path @param {Dirent[]} entries */
  constructor(path, entries) {
    if (entries === undefined) throw missingArgs('handle');
    this.#path = path;
    this.#entries = entries.values();
  }

  get path() {
    if (!(#path in this)) throw invalidThis('Dir');
    return this.#path;
  }

  #openEntries() {
    if (this.#entries === undefined) throw codedError(Error, 'ERR_DIR_CLOSED', 'Directory handle was closed');
    return this.#entries;
  }

  #next() {
    return this.#openEntries().next().value ?? null;
  }

  #end() {
    this.#openEntries();
    this.#entries = undefined;
  }

  #requireIdle() {
    this.#openEntries();
    if (this.#unreported === 0) return;
    const message = 'Cannot do synchronous work on directory handle with concurrent asynchronous operations';
    throw codedError(Error, 'ERR_DIR_CONCURRENT_OPERATION', message);
  }

  /** @param {() => unknown} operation @param {Function | undefined} callback @returns {Promise<any> | void} */
  #later(operation, callback) {
    if (callback !== undefined) validateFunction(callback, 'callback');
    this.#unreported++;
    if (callback === undefined) return promiseOf(operation, []).finally(() => this.#unreported--);
    return callBack(operation, [], (/** @type {unknown[]} */ ...outcome) => {
      this.#unreported--;
      callback(...outcome);
    });
  }

  readSync() {
    this.#requireIdle();
    return this.#next();
  }

  closeSync() {
    this.#requireIdle();
    this.#end();
  }

  /** @param {Function} [callback] */
  read(callback) {
    return this.#later(() => this.#next(), callback);
  }

  /** @param {Function} [callback] */
  close(callback) {
    return this.#later(() => this.#end(), callback);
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
