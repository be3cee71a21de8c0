// Recording changes, and applying them elsewhere.
'use strict';

const { illegalConstructor } = require('internal/base/errors');
const { badState, checked, readOptions } = require('internal/sqlite/arguments');
const { Connection } = require('internal/sqlite/connection');

const CHANGESET_ABORT = 2;

class Session {
  #connection;
  /** @type {SqliteHandle | undefined} */
  #native;

  /** @param {Connection} connection @param {object} [options] */
  constructor(connection, options) {
    if (!(connection instanceof Connection)) throw illegalConstructor();
    const { db, table } = readOptions(options, { table: '', db: 'main' });
    this.#connection = connection;
    this.#native = connection.natives.createSession(connection.handle, db, table || undefined);
  }

  get #handle() {
    void this.#connection.handle;
    if (this.#native === undefined) throw badState('session is not open');
    return this.#native;
  }

  changeset() {
    return this.#connection.natives.changesOf(this.#handle, false);
  }

  patchset() {
    return this.#connection.natives.changesOf(this.#handle, true);
  }

  close() {
    this.#connection.natives.closeSession(this.#handle);
    this.#native = undefined;
  }

  [Symbol.dispose]() {
    if (this.#native !== undefined && this.#connection.isOpen) this.close();
  }
}

/** @param {Connection} connection @param {Uint8Array} changeset @param {object} [options] */
function applyChangeset(connection, changeset, options) {
  checked(changeset, 'changeset', 'a Uint8Array');
  /** @type {Record<'filter' | 'onConflict', (subject: unknown) => any>} */
  const { filter, onConflict } = readOptions(options, { filter: () => true, onConflict: () => CHANGESET_ABORT });
  /** SQLite refuses -1 as a misuse. @param {number} kind */
  const resolve = (kind) => {
    const answer = onConflict(kind);
    return typeof answer === 'number' && (answer | 0) === answer ? answer : -1;
  };
  return connection.natives.applyChangeset(connection.handle, changeset, (/** @type {string} */ table) => (filter(table) ? 1 : 0), resolve);
}

module.exports = { Session, applyChangeset };
