// A worker's uncaught error, on its way to the parent. Unlike a clone, it keeps its class's name and its properties.
'use strict';

const { structuredClone } = require('internal/worker_threads/cloning');

/** @type {Record<string, ErrorConstructor>} */
const CLASSES = { Error, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };

/**
 * @typedef {object} Packed
 * @property {unknown} [value]
 * @property {string} [symbol]
 * @property {string} [base]
 * @property {[key: string, value: Packed, isEnumerable: boolean][]} [properties]
 */

/** @param {unknown} value @returns {Packed} */
function packValue(value) {
  if (typeof value === 'symbol' && Symbol.keyFor(value) !== undefined) return { symbol: Symbol.keyFor(value) };
  try {
    return { value: structuredClone(value) };
  } catch {
    return { value: require('internal/inspect/inspect').inspect(value) };
  }
}

/** @param {any} error @param {Set<unknown>} outer @returns {Packed} */
function pack(error, outer = new Set()) {
  if ($classOf(error) !== 'Error') return packValue(error);
  if (outer.has(error)) return { value: '[Circular object]' };
  outer.add(error);
  /** @type {Packed['properties']} */
  const properties = [];
  const base = Object.keys(CLASSES).findLast((name) => error instanceof CLASSES[name]) ?? 'Error';
  const keys = Object.getOwnPropertyNames(error);
  for (const key of keys.includes('name') ? keys : ['name', ...keys]) {
    try {
      const value = error[key];
      const isEnumerable = Object.getOwnPropertyDescriptor(error, key)?.enumerable ?? false;
      if (typeof value !== 'function') properties.push([key, pack(value, outer), isEnumerable]);
    } catch {
      // A getter that throws has nothing to tell.
    }
  }
  outer.delete(error);
  return { base, properties };
}

/** @param {Packed} packed @returns {unknown} */
function unpack({ value, symbol, base, properties }) {
  if (symbol !== undefined) return Symbol.for(symbol);
  if (base === undefined) return value;
  const error = new CLASSES[base]();
  for (const [key, item, enumerable] of properties ?? []) {
    Object.defineProperty(error, key, { value: unpack(item), enumerable, writable: true, configurable: true });
  }
  return error;
}

module.exports = { pack, unpack };
