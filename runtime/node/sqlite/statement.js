// Prepared statements.
'use strict';

const { illegalConstructor } = require('internal/base/errors');
const { badState, badValue, checked } = require('internal/sqlite/arguments');

/** @typedef {import('./connection').Connection} Connection */

const STATEMENT_DEFAULTS = {
  readBigInts: false,
  returnArrays: false,
  allowBareNamedParameters: true,
  allowUnknownNamedParameters: false,
};
/** SQLITE_STMTSTATUS_…. @type {Record<string, number>} */
const COUNTERS = { fullscanStep: 1, sort: 2, autoindex: 3, vmStep: 4, reprepare: 5, run: 6, filterMiss: 7, filterHit: 8, memused: 99 };
const INTERNAL = Symbol('internal');

/** @param {boolean} done @param {unknown} value @returns {IteratorResult<unknown, any>} */
const step = (done, value) => /** @type {any} */ ({ __proto__: /** @type {null} */ (null), done, value });

class StatementIterator extends Iterator {
  #read;
  #isDone = false;

  /** @param {(stops: boolean) => unknown} read */
  constructor(read) {
    super();
    this.#read = read;
  }

  next() {
    if (this.#isDone) return step(true, null);
    const row = this.#read(false);
    this.#isDone = row === undefined;
    return step(this.#isDone, row ?? null);
  }

  return() {
    if (!this.#isDone) this.#read(true);
    this.#isDone = true;
    return step(true, null);
  }
}

class Statement {
  #connection;
  #natives;
  #generation;
  /** @type {SqliteHandle | undefined} */
  #native;
  #options;
  #names;
  /** Whether any parameter has a name that is not a number. */
  #hasNames;
  /** How often it has been started. */
  #runs = 0;

  /** @param {symbol} key @param {Connection} connection @param {string} sql @param {typeof STATEMENT_DEFAULTS} options */
  constructor(key, connection, sql, options) {
    if (key !== INTERNAL) throw Object.setPrototypeOf(illegalConstructor(), Error.prototype);
    this.#connection = connection;
    this.#natives = connection.natives;
    this.#generation = connection.generation;
    this.#native = this.#natives.prepare(connection.handle, sql);
    this.#options = options;
    this.#names = this.#natives.parameterNames(this.#native).map((name) => (name?.[0] === '?' ? null : name));
    this.#hasNames = this.#names.some(Boolean);
  }

  get #isFinalized() {
    return this.#native === undefined || !this.#connection.isOpen || this.#generation !== this.#connection.generation;
  }

  get #handle() {
    if (this.#isFinalized) throw badState('statement has been finalized');
    return /** @type {SqliteHandle} */ (this.#native);
  }

  /** As library/statement.cpp reads them. */
  get #flags() {
    return (this.#options.readBigInts ? 1 : 0) | (this.#options.returnArrays ? 2 : 0);
  }

  /** Negative if there is none. @param {string} key */
  #indexOf(key) {
    const exact = key[0] === '?' ? this.#natives.parameterNames(this.#handle).indexOf(key) : this.#names.indexOf(key);
    if (exact >= 0 || !this.#options.allowBareNamedParameters) return exact;
    const { 0: first, 1: second } = this.#names.filter((name) => name?.length === key.length + 1 && name.endsWith(key));
    if (second === undefined) return first === undefined ? -1 : this.#names.indexOf(first);
    throw badState(`Cannot create bare named parameter '${key}' because of conflicting names '${first}' and '${second}'.`);
  }

  /** The value of each parameter. It may run the program's getters, so the handle is read after it. @param {any[]} args */
  #valuesOf(args) {
    this.#runs++;
    const named = args[0];
    const hasObject = $isObject(named) && !ArrayBuffer.isView(named) && !$classOf(named).endsWith('ArrayBuffer');
    if (!hasObject && !this.#hasNames) return args;
    /** @type {unknown[]} */
    const values = this.#names.map(() => /** @type {unknown} */ (null));
    for (const key of hasObject ? Object.keys(named) : []) {
      const index = this.#indexOf(key);
      if (index >= 0) values[index] = named[key];
      else if (!this.#options.allowUnknownNamedParameters) throw badState(`Unknown named parameter '${key}'`);
    }
    for (let from = hasObject ? 1 : 0, to = 0; from < args.length; from++, to++) {
      while (this.#names[to]) to++;
      $defineField(values, to, args[from]);
    }
    return values;
  }

  get sourceSQL() {
    return this.#natives.sourceSql(this.#handle);
  }

  get expandedSQL() {
    return this.#natives.expandedSql(this.#handle);
  }

  /** @param {...unknown} args */
  iterate(...args) {
    const values = this.#valuesOf(args);
    this.#natives.start(this.#handle, values);
    const run = this.#runs;
    return new StatementIterator((stops) => {
      if (stops) return run === this.#runs && !this.#isFinalized ? this.#natives.reset(this.#handle) : undefined;
      if (run !== this.#runs) throw badState('iterator was invalidated');
      return this.#natives.next(this.#handle, this.#flags);
    });
  }

  /** @param {...unknown} args */
  all(...args) {
    const values = this.#valuesOf(args);
    return this.#natives.all(this.#handle, values, this.#flags);
  }

  /** @param {...unknown} args */
  get(...args) {
    const values = this.#valuesOf(args);
    return this.#natives.first(this.#handle, values, this.#flags);
  }

  /** @param {...unknown} args */
  run(...args) {
    const values = this.#valuesOf(args);
    const { 0: changes, 1: lastInsertRowid } = this.#natives.run(this.#handle, values, this.#flags);
    return { changes, lastInsertRowid };
  }

  columns() {
    return this.#natives
      .columns(this.#handle)
      .map(([column, database, name, table, type]) => Object.assign(Object.create(null), { column, database, name, table, type }));
  }

  /** @param {string} counter */
  stat(counter) {
    checked(counter, 'counter', 'a string');
    if (!Object.hasOwn(COUNTERS, counter)) throw badValue('The "counter" argument is not a valid statistic name.');
    return this.#natives.statistic(this.#handle, COUNTERS[counter], false);
  }

  resetStats() {
    for (const counter of Object.values(COUNTERS)) this.#natives.statistic(this.#handle, counter, true);
  }

  /** @param {keyof STATEMENT_DEFAULTS} option @param {boolean} enabled @param {string} name */
  #set(option, enabled, name = option) {
    void this.#handle;
    this.#options[option] = checked(enabled, name, 'a boolean');
  }

  /** @param {boolean} enabled */
  setAllowBareNamedParameters(enabled) {
    this.#set('allowBareNamedParameters', enabled);
  }

  /** @param {boolean} enabled */
  setAllowUnknownNamedParameters(enabled) {
    this.#set('allowUnknownNamedParameters', enabled, 'enabled');
  }

  /** @param {boolean} enabled */
  setReadBigInts(enabled) {
    this.#set('readBigInts', enabled);
  }

  /** @param {boolean} enabled */
  setReturnArrays(enabled) {
    this.#set('returnArrays', enabled);
  }

  close() {
    this.#natives.finalize(this.#handle);
    this.#native = undefined;
  }

  [Symbol.dispose]() {
    if (!this.#isFinalized) this.close();
  }
}

/** @param {Connection} connection @param {string} sql @param {typeof STATEMENT_DEFAULTS} options */
const prepare = (connection, sql, options) => new Statement(INTERNAL, connection, sql, options);

module.exports = { STATEMENT_DEFAULTS, Statement, prepare };
