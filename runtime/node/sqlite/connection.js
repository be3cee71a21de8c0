// One opening of a database, which its statements and sessions share.
'use strict';

const { badState, makeError } = require('internal/sqlite/arguments');

/** @type {NativeLibraries['sqlite'] | undefined} */
let natives;

class Connection {
  /** What SQLite may call. The first two places are fixed; see library/connection.h. @type {Function[]} */
  callbacks = [makeError, () => {}];
  isOpen = true;
  /** How often `deserialize` has ended all its statements. */
  generation = 0;
  #handle;

  /** @param {string | Uint8Array} location @param {boolean} readOnly */
  constructor(location, readOnly) {
    this.natives = natives ??= $nativeLibrary('sqlite');
    this.#handle = natives.open(location, readOnly, this.callbacks);
  }

  get handle() {
    if (!this.isOpen) throw badState('database is not open');
    return this.#handle;
  }

  /** Gives the place of the first. @param {Function[]} functions */
  addCallbacks(functions) {
    return this.callbacks.push(...functions) - functions.length;
  }

  close() {
    this.natives.close(this.handle);
    this.isOpen = false;
  }
}

module.exports = { Connection };
