// node:readline/promises.
'use strict';

const { invalidArgType } = require('internal/base/errors');
const { sequences } = require('internal/readline/cursor');
const base = require('internal/readline/interface');
const { isWritable } = require('internal/stream/status');
const { validateInteger } = require('internal/base/validators');

class Interface extends /** @type {any} */ (base.Interface) {
  /** @param {string} query @param {object} [options] */
  question(query, options) {
    return base.promiseAnswer.call(this, query, options);
  }
}

/** Collects cursor movements, to be written together. */
class Readline {
  #pending = '';
  #stream;
  #autoCommit;

  /** @param {any} stream @param {{autoCommit?: boolean}} [options] */
  constructor(stream, options) {
    if (!isWritable(stream)) throw invalidArgType('stream', 'Writable', stream);
    this.#stream = stream;
    this.#autoCommit = Boolean(options?.autoCommit);
  }

  /** @param {string} text */
  #add(text) {
    if (this.#autoCommit) process.nextTick(() => this.#stream.write(text));
    else this.#pending += text;
    return this;
  }

  /** @param {number} x @param {number} [y] */
  cursorTo(x, y) {
    validateInteger(x, 'x');
    if (y !== undefined && y !== null) validateInteger(y, 'y');
    return this.#add(sequences.cursorTo(x, y));
  }

  /** @param {number} dx @param {number} dy */
  moveCursor(dx, dy) {
    validateInteger(dx, 'dx');
    validateInteger(dy, 'dy');
    return this.#add(sequences.moveCursor(dx, dy));
  }

  /** @param {number} direction */
  clearLine(direction) {
    validateInteger(direction, 'dir', -1, 1);
    return this.#add(sequences.clearLine(direction));
  }

  clearScreenDown() {
    return this.#add(sequences.clearScreenDown());
  }

  commit() {
    const text = this.#pending;
    this.#pending = '';
    return new Promise((resolve) => this.#stream.write(text, resolve));
  }

  rollback() {
    this.#pending = '';
    return this;
  }
}

module.exports = {
  Interface,
  Readline,
  createInterface: function (/** @type {unknown[]} */ ...args) {
    return Reflect.construct(Interface, args);
  },
};
