// What the kinds of web stream share: promises that may go unheard, sized queues, and strategies.
'use strict';

const { defineInterface, pick } = require('internal/base/define');
const { codedError, illegalConstructor, invalidArgType, invalidState } = require('internal/base/errors');
const { validateFunction, validateObject } = require('internal/base/validators');

/** @typedef {{highWaterMark?: unknown, size?: (chunk: unknown) => number}} Strategy */
/** @typedef {{start?(controller: unknown): unknown, [name: string]: unknown}} Underlying A source, sink or transformer. */

const ignore = () => {};

/** A promise with its resolvers, whose rejection by default needs no handler. */
class Deferred {
  pending = true;
  /** @type {PromiseWithResolvers<unknown>} */
  #parts = Promise.withResolvers();
  promise = this.#parts.promise;

  constructor(needsHandler = false) {
    this.needsHandler = needsHandler;
  }

  /** @param {unknown} [value] */
  resolve(value) {
    this.pending = false;
    this.#parts.resolve(value);
    return this;
  }

  /** Gives a new one if this is settled already. @param {unknown} error @returns {Deferred} */
  reject(error) {
    if (!this.pending) return new Deferred().reject(error);
    this.pending = false;
    if (!this.needsHandler) this.promise.catch(ignore);
    this.#parts.reject(error);
    return this;
  }
}

/** @param {string} name @param {unknown} value */
const invalidSize = (name, value) =>
  codedError(RangeError, 'ERR_INVALID_ARG_VALUE', `The argument '${name}' is invalid. Received ${value}`);

class SizedQueue {
  /** @type {{value: any, size: number}[]} */
  entries = [];
  total = 0;

  /** @param {Strategy | undefined} strategy @param {number} defaultMark */
  constructor(strategy, defaultMark) {
    const { highWaterMark = defaultMark, size = () => 1 } = strategy ?? {};
    this.highWaterMark = Number(highWaterMark);
    if (!(this.highWaterMark >= 0)) throw invalidSize('strategy.highWaterMark', this.highWaterMark);
    /** @type {(chunk: unknown) => number} */
    this.measure = size;
    validateFunction(this.measure, 'strategy.size');
  }

  get room() {
    return this.highWaterMark - this.total;
  }

  /** @param {unknown} value */
  push(value, size = Number(this.measure.call(undefined, value))) {
    if (!(size >= 0 && size < Infinity)) throw invalidSize('size', size);
    this.entries.push({ value, size });
    this.total += size;
  }

  shift() {
    const { value, size } = /** @type {{value: any, size: number}} */ (this.entries.shift());
    this.total = Math.max(this.total - size, 0);
    return value;
  }

  clear() {
    this.entries = [];
    this.total = 0;
  }
}

/**
 * A method of an underlying source, sink or transformer, as a function that always gives a promise.
 * @param {Underlying} holder
 * @param {string} name
 * @param {string} path
 */
function hookOf(holder, name, path) {
  const method = holder[name];
  if (method !== undefined) validateFunction(method, `${path}.${name}`);
  return (/** @type {unknown[]} */ ...args) => {
    try {
      return Promise.resolve(typeof method === 'function' ? Reflect.apply(method, holder, args) : undefined);
    } catch (error) {
      return Promise.reject(error);
    }
  };
}

/** @param {string} text */
const misuse = (text) => invalidState(text, TypeError);

/** @param {unknown} options */
function requireOptions(options) {
  if (options !== undefined && options !== null && !$isObject(options))
    throw invalidArgType('options', 'object', options);
}

/**
 * The symbols by which the npm package readable-stream, a copy of Node's streams, asks after a web stream.
 * @template {{state: string, done: Deferred, fail(error: unknown): void}} Inside
 * @param {object} prototype @param {Record<string, (inside: Inside) => unknown>} own
 */
function defineStatusSymbols(prototype, own) {
  /** @type {typeof own} */
  const getters = {
    'stream.errored': (inside) => inside.state === 'errored',
    'webstream.isClosedPromise': (inside) => inside.done,
    'webstream.controllerErrorFunction': (inside) => inside.fail.bind(inside),
    ...own,
  };
  for (const [name, read] of Object.entries(getters)) {
    Object.defineProperty(prototype, Symbol.for(`nodejs.${name}`), {
      get() {
        return this.$webStream && read(this.$webStream);
      },
      configurable: true,
    });
  }
}

const INTERNAL = Symbol('internal');

/** For the constructors that only streams may call. @param {unknown} key */
function requireInternal(key) {
  if (key !== INTERNAL) throw illegalConstructor();
}

/** @param {string} name @param {(chunk: ArrayBufferView) => number} size */
function defineStrategy(name, size) {
  Object.defineProperty(size, 'name', { value: 'size' });
  const Strategy = class {
    #highWaterMark;

    /** @param {{highWaterMark: number}} init */
    constructor(init) {
      validateObject(init, 'init');
      if (init.highWaterMark === undefined)
        throw codedError(TypeError, 'ERR_MISSING_OPTION', 'init.highWaterMark is required');
      this.#highWaterMark = Number(init.highWaterMark);
    }

    get highWaterMark() {
      return this.#highWaterMark;
    }

    get size() {
      return size;
    }
  };
  defineInterface(Object.defineProperty(Strategy, 'name', { value: name }), pick('highWaterMark'));
  return Strategy;
}

module.exports = {
  ByteLengthQueuingStrategy: defineStrategy('ByteLengthQueuingStrategy', (chunk) => chunk.byteLength),
  CountQueuingStrategy: defineStrategy('CountQueuingStrategy', () => 1),
  Deferred,
  INTERNAL,
  SizedQueue,
  defineStatusSymbols,
  hookOf,
  ignore,
  misuse,
  requireInternal,
  requireOptions,
};
