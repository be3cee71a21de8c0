// Template tags that keep the statements of their latest queries.
'use strict';

const { makeError } = require('internal/sqlite/arguments');

/** @typedef {import('./statement').Statement} Statement */

class SQLTagStore {
  #database;
  #capacity;
  #connectionOf;
  /** The least recently used is first. @type {Map<string, Statement>} */
  #statements = new Map();
  /** The opening that they belong to. @type {[object, number] | undefined} */
  #epoch;

  /**
   * @param {{prepare(sql: string): Statement}} database
   * @param {number} capacity
   * @param {() => import('./connection').Connection} connectionOf
   */
  constructor(database, capacity, connectionOf) {
    this.#database = database;
    this.#capacity = capacity;
    this.#connectionOf = connectionOf;
  }

  get capacity() {
    return this.#capacity;
  }

  get db() {
    return this.#database;
  }

  get size() {
    return this.#statements.size;
  }

  /** @param {'get' | 'all' | 'iterate' | 'run'} method @param {string[]} strings @param {unknown[]} values */
  #call(method, strings, values) {
    const connection = this.#connectionOf();
    if (this.#epoch?.[0] !== connection || this.#epoch[1] !== connection.generation) this.clear();
    this.#epoch = [connection, connection.generation];
    if (!Array.isArray(strings) || !strings.every((part) => typeof part === 'string')) {
      throw makeError('ERR_INVALID_ARG_TYPE', 'First argument must be an array of strings (template literal).');
    }
    const sql = strings.join('?');
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
    this.#statements.delete(sql);
    this.#statements.set(sql, statement);
    if (this.size > this.#capacity) this.#statements.delete(/** @type {string} */ (this.#statements.keys().next().value));
    // An object among the values must not be taken for named parameters.
    return statement[method]({}, ...values);
  }

  /** @param {string[]} strings @param {...unknown} values */
  get(strings, ...values) {
    return this.#call('get', strings, values);
  }

  /** @param {string[]} strings @param {...unknown} values */
  all(strings, ...values) {
    return this.#call('all', strings, values);
  }

  /** @param {string[]} strings @param {...unknown} values */
  iterate(strings, ...values) {
    return this.#call('iterate', strings, values);
  }

  /** @param {string[]} strings @param {...unknown} values */
  run(strings, ...values) {
    return this.#call('run', strings, values);
  }

  clear() {
    this.#statements.clear();
  }
}

module.exports = { SQLTagStore };
