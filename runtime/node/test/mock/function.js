// Functions that record their calls.
'use strict';

const { validateFunction, validateInteger } = require('internal/base/validators');

/** What stands in for one call, or one access, by its number. @template T */
class OneOffs {
  /** @type {Map<number, T>} */
  #values = new Map();

  /** @param {T} value @param {number | undefined} when @param {string} name @param {number} next */
  set(value, when, name, next) {
    validateInteger(when ?? next, name, next);
    this.#values.set(when ?? next, value);
  }

  /** @param {number} when @param {T} usual */
  take(when, usual) {
    const value = this.#values.has(when) ? /** @type {T} */ (this.#values.get(when)) : usual;
    this.#values.delete(when);
    return value;
  }
}

/** @type {(context: MockFunctionContext, args: unknown[], receiver: unknown, newTarget?: Function) => any} */
let invoke;

class MockFunctionContext {
  /** @type {object[]} */
  #calls = [];
  /** @type {OneOffs<Function>} */
  #once = new OneOffs();
  #original;
  #implementation;
  #times;
  #putBack;

  /** @param {Function} original @param {Function} implementation @param {number} times @param {() => void} [putBack] */
  constructor(original, implementation, times, putBack) {
    this.#original = original;
    this.#implementation = implementation;
    this.#times = times;
    this.#putBack = putBack;
  }

  static {
    invoke = (context, args, receiver, newTarget) => {
      const number = context.#calls.length;
      const implementation = context.#once.take(number, context.#implementation);
      if (number + 1 === context.#times) context.restore();
      let [result, error] = /** @type {unknown[]} */ ([]);
      try {
        return (result = newTarget ? $construct(implementation, args, newTarget) : $apply(implementation, receiver, args));
      } catch (thrown) {
        throw (error = thrown);
      } finally {
        const target = newTarget && context.#original;
        context.#calls.push({ __proto__: null, arguments: args, error, result, stack: new Error(), target, this: newTarget ? result : receiver });
      }
    };
  }

  get calls() {
    return [...this.#calls];
  }

  callCount() {
    return this.#calls.length;
  }

  /** @param {Function} implementation */
  mockImplementation(implementation) {
    validateFunction(implementation, 'implementation');
    this.#implementation = implementation;
  }

  /** @param {Function} implementation @param {number} [onCall] */
  mockImplementationOnce(implementation, onCall) {
    validateFunction(implementation, 'implementation');
    this.#once.set(implementation, onCall, 'onCall', this.#calls.length);
  }

  /** @param {unknown} value */
  mockReturnValue(value) {
    this.#implementation = () => value;
  }

  /** @param {unknown} value */
  mockResolvedValue(value) {
    this.#implementation = async () => value;
  }

  /** @param {unknown} reason */
  mockRejectedValue(reason) {
    this.#implementation = () => Promise.reject(reason);
  }

  /** @param {unknown} error */
  mockThrownValue(error) {
    this.#implementation = () => {
      throw error;
    };
  }

  restore() {
    if (this.#putBack) this.#putBack();
    else this.#implementation = this.#original;
  }

  resetCalls() {
    this.#calls = [];
  }
}

/** Looks like the original, and has the context as `mock`. @param {Function} original @param {MockFunctionContext} mock */
const mockedFunction = (original, mock) =>
  new Proxy(original, {
    apply: (_target, receiver, args) => invoke(mock, args, receiver),
    construct: (_target, args, newTarget) => invoke(mock, args, undefined, newTarget),
    get: (target, key, receiver) => (key === 'mock' ? mock : Reflect.get(target, key, receiver)),
  });

module.exports = { MockFunctionContext, OneOffs, mockedFunction };
