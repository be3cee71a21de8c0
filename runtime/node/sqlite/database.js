// A database, which can be closed and opened again.
'use strict';

const { codedError } = require('internal/base/errors');
const { badState, badValue, checked, readOptions, toLocation } = require('internal/sqlite/arguments');
const { Connection } = require('internal/sqlite/connection');
const definitions = require('internal/sqlite/definitions');
const { liveLimits, readLimits } = require('internal/sqlite/limits');
const { Session, applyChangeset } = require('internal/sqlite/session');
const { STATEMENT_DEFAULTS, prepare } = require('internal/sqlite/statement');
const { SQLTagStore } = require('internal/sqlite/tag-store');

const DEFAULTS = {
  open: true,
  readOnly: false,
  enableForeignKeyConstraints: true,
  enableDoubleQuotedStringLiterals: false,
  allowExtension: false,
  timeout: 0,
  defensive: true,
};
/** SQLITE_DBCONFIG_…. */
const CONFIG = { foreignKeys: 1002, loadExtension: 1005, defensive: 1010, quotesInDml: 1013, quotesInDdl: 1014 };

/** Throws unless it is open. @type {(database: Database) => Connection} */
let connectionOf;

class Database {
  #location;
  #options;
  #statementOptions;
  #firstLimits;
  #limits = liveLimits(() => this.#open);
  /** @type {Connection | undefined} */
  #connection;
  #loadsExtensions = false;

  static {
    connectionOf = (database) => database.#open;
  }

  /** @param {string | Uint8Array | URL} path @param {Record<string, unknown>} [options] */
  constructor(path, options) {
    this.#location = toLocation(path);
    this.#options = readOptions(options, DEFAULTS);
    this.#statementOptions = readOptions(options, STATEMENT_DEFAULTS);
    this.#firstLimits = readLimits(options?.limits);
    Object.defineProperty(this, Symbol.for('sqlite-type'), { value: 'node:sqlite', enumerable: true });
    if (this.#options.open) this.open();
  }

  get #open() {
    if (this.#connection === undefined) throw badState('database is not open');
    return this.#connection;
  }

  /** @param {number} option @param {boolean} enabled */
  #configure(option, enabled) {
    this.#open.natives.configure(this.#open.handle, option, enabled);
  }

  get isOpen() {
    return this.#connection !== undefined;
  }

  get isTransaction() {
    return this.#open.natives.isTransaction(this.#open.handle);
  }

  get limits() {
    return this.#limits;
  }

  open() {
    if (this.#connection !== undefined) throw badState('database is already open');
    const options = this.#options;
    const { natives, handle } = (this.#connection = new Connection(this.#location, options.readOnly));
    this.#configure(CONFIG.foreignKeys, options.enableForeignKeyConstraints);
    this.#configure(CONFIG.quotesInDml, options.enableDoubleQuotedStringLiterals);
    this.#configure(CONFIG.quotesInDdl, options.enableDoubleQuotedStringLiterals);
    this.#configure(CONFIG.defensive, options.defensive);
    this.#configure(CONFIG.loadExtension, (this.#loadsExtensions = options.allowExtension));
    natives.setBusyTimeout(handle, options.timeout);
    Object.assign(this.#limits, this.#firstLimits);
  }

  close() {
    this.#open.close();
    this.#connection = undefined;
  }

  /** @param {string} sql @param {object} [options] */
  prepare(sql, options) {
    return prepare(this.#open, checked(sql, 'sql', 'a string'), readOptions(options, this.#statementOptions));
  }

  /** @param {string} sql */
  exec(sql) {
    this.#open.natives.exec(this.#open.handle, checked(sql, 'sql', 'a string'));
  }

  /** @param {string} name @param {...unknown} rest */
  function(name, ...rest) {
    definitions.defineFunction(this.#open, name, rest);
  }

  createTagStore(capacity = 1000) {
    void this.#open;
    return new SQLTagStore(this, checked(capacity, 'maxSize', 'an integer'), () => this.#open);
  }

  location(dbName = 'main') {
    return this.#open.natives.location(this.#open.handle, checked(dbName, 'dbName', 'a string')) || null;
  }

  /** @param {string} name @param {object} options */
  aggregate(name, options) {
    definitions.defineAggregate(this.#open, name, options);
  }

  /** @param {object} [options] */
  createSession(options) {
    return new Session(this.#open, options);
  }

  /** @param {Uint8Array} changeset @param {object} [options] */
  applyChangeset(changeset, options) {
    return applyChangeset(this.#open, changeset, options);
  }

  /** @param {boolean} allow */
  enableLoadExtension(allow) {
    if (checked(allow, 'allow', 'a boolean') && !this.#options.allowExtension) {
      throw badState('Cannot enable extension loading because it was disabled at database creation.');
    }
    this.#configure(CONFIG.loadExtension, (this.#loadsExtensions = allow));
  }

  /** @param {boolean} active */
  enableDefensive(active) {
    this.#configure(CONFIG.defensive, checked(active, 'active', 'a boolean'));
  }

  /** @param {string} path @param {string} [entryPoint] */
  loadExtension(path, entryPoint) {
    const { natives, handle } = this.#open;
    if (!this.#loadsExtensions) throw badState('extension loading is not allowed');
    natives.loadExtension(handle, checked(path, 'path', 'a string'), entryPoint);
  }

  serialize(dbName = 'main') {
    return this.#open.natives.serialize(this.#open.handle, checked(dbName, 'dbName', 'a string'));
  }

  /** @param {Uint8Array} buffer @param {object} [options] */
  deserialize(buffer, options) {
    const connection = this.#open;
    if (checked(buffer, 'buffer', 'a Uint8Array').length === 0) throw badValue('The "buffer" argument must not be empty.');
    const { dbName } = readOptions(options, { dbName: 'main' });
    connection.natives.finalizeAll(connection.handle);
    connection.generation++;
    connection.natives.deserialize(connection.handle, dbName, buffer);
  }

  /** @param {Function | null} callback */
  setAuthorizer(callback) {
    definitions.setAuthorizer(this.#open, callback);
  }

  /** @param {string} name @param {object} options */
  createModule(name, options) {
    definitions.defineModule(this.#open, name, options);
  }

  [Symbol.dispose]() {
    if (this.isOpen) this.close();
  }
}

// A call without `new` has an error code of its own, which a class cannot give.
const Constructor = new Proxy(Database, {
  apply() {
    throw codedError(TypeError, 'ERR_CONSTRUCT_CALL_REQUIRED', 'Cannot call constructor without `new`');
  },
});
Database.prototype.constructor = Constructor;

module.exports = { Database: Constructor, connectionOf };
