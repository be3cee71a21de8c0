// What a program adds to SQL: functions, aggregates, tables, and an authorizer.
'use strict';

const { badType, badValue, checked, readOptions } = require('internal/sqlite/arguments');

/** @typedef {import('./connection').Connection} Connection */

const FUNCTION_DEFAULTS = { useBigIntArguments: false, varargs: false, deterministic: false, directOnly: false };
const SQLITE_DETERMINISTIC = 0x800;
const SQLITE_DIRECTONLY = 0x80000;
const AUTHORIZER_SLOT = 1;
const COLUMN_TYPES = ['INTEGER', 'TEXT', 'REAL', 'BLOB', 'ANY'];

/** @param {Connection} connection @param {string} name @param {object | undefined} given @param {Function[]} parts @param {number} arity */
function define(connection, name, given, parts, arity) {
  const { useBigIntArguments, varargs, deterministic, directOnly } = readOptions(given, FUNCTION_DEFAULTS);
  const flags = (deterministic ? SQLITE_DETERMINISTIC : 0) | (directOnly ? SQLITE_DIRECTONLY : 0);
  const slot = connection.addCallbacks(parts);
  connection.natives.defineFunction(connection.handle, name, varargs ? -1 : Number(arity), flags, slot, useBigIntArguments, parts.length);
}

/** @param {Connection} connection @param {string} name @param {any[]} rest Options, which may be left out, and the function. */
function defineFunction(connection, name, rest) {
  checked(name, 'name', 'a string');
  const [options, body] = rest.length > 1 ? [checked(rest[0], 'options', 'an object'), rest[1]] : [undefined, rest[0]];
  define(connection, name, options, [body], checked(body, 'function', 'a function').length);
}

/** @param {Connection} connection @param {string} name @param {Record<string, any>} options */
function defineAggregate(connection, name, options) {
  checked(name, 'name', 'a string');
  const { start, step, inverse } = checked(options, 'options', 'an object');
  if (start === undefined) throw badType('options.start', 'a function or a primitive value');
  checked(step, 'options.step', 'a function');
  const { result } = readOptions(options, { result: (/** @type {unknown} */ state) => state });
  const parts = [step, typeof start === 'function' ? start : () => start, result];
  if (inverse !== undefined) parts.push(checked(inverse, 'options.inverse', 'a function'));
  define(connection, name, options, parts, Math.max(step.length, inverse?.length ?? 0, 1) - 1);
}

/** @param {{name: string, type: string, hidden?: boolean}} column */
function declareColumn(column) {
  checked(checked(column, 'options.columns[]', 'an object').name, 'options.columns[].name', 'a string');
  if (!COLUMN_TYPES.includes(column.type)) {
    throw badValue(`The column "type" property must be one of 'INTEGER', 'TEXT', 'REAL', 'BLOB', or 'ANY'.`);
  }
  return `"${column.name.replaceAll('"', '""')}" ${column.type}${column.hidden ? ' HIDDEN' : ''}`;
}

/** @param {Connection} connection @param {string} name @param {Record<string, any>} options */
function defineModule(connection, name, options) {
  checked(name, 'name', 'a string');
  /** @type {Parameters<typeof declareColumn>[0][]} */
  const columns = [...checked(checked(options, 'options', 'an object').columns, 'options.columns', 'an array')];
  const rows = checked(options.rows, 'options.rows', 'a function');
  const { useBigIntArguments, directOnly } = readOptions(options, FUNCTION_DEFAULTS);
  const schema = `CREATE TABLE x(${columns.map(declareColumn).join(', ')})`;
  const isHidden = columns.map((column) => Boolean(column.hidden));
  /** @param {[column: number, value: unknown][]} pairs */
  const open = (pairs) => {
    const given = isHidden.map((_, column) => pairs.find((pair) => pair[0] === column)?.[1] ?? null);
    const iterator = Iterator.from(rows(...given.filter((_, column) => isHidden[column])));
    return (stops = false) => {
      if (stops) return void iterator.return?.();
      const { done, value } = iterator.next();
      if (done) return undefined;
      const visible = checked(value, 'row', 'an array');
      let next = 0;
      return given.map((parameter, column) => (isHidden[column] ? parameter : visible[next++]));
    };
  };
  const slot = connection.addCallbacks([open]);
  connection.natives.defineModule(connection.handle, name, slot, schema, isHidden, useBigIntArguments, directOnly);
}

/** @param {Connection} connection @param {Function | null} callback */
function setAuthorizer(connection, callback) {
  if (callback !== null && typeof callback !== 'function') throw badType('callback', 'a function or null');
  connection.callbacks[AUTHORIZER_SLOT] = (/** @type {unknown[]} */ ...args) => {
    const verdict = callback?.(...args);
    if (!Number.isInteger(verdict)) throw new TypeError('Authorizer callback must return an integer authorization code');
    if (verdict < 0 || verdict > 2) throw new RangeError('Authorizer callback returned a invalid authorization code');
    return verdict;
  };
  connection.natives.useAuthorizer(connection.handle, callback !== null);
}

module.exports = { defineAggregate, defineFunction, defineModule, setAuthorizer };
