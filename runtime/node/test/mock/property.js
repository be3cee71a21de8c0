// Properties that record their reads and writes.
'use strict';

const { invalidArgValue } = require('internal/base/errors');
const { OneOffs } = require('internal/test/mock/function');

class MockPropertyContext {
  /** @type {object[]} */
  #accesses = [];
  /** @type {OneOffs<unknown>} */
  #once = new OneOffs();
  #object;
  #key;
  #descriptor;
  #value;

  /** @param {any} object @param {string | symbol} key @param {unknown[]} replacement A value, or nothing. */
  constructor(object, key, replacement) {
    const descriptor = Object.getOwnPropertyDescriptor(object, key);
    if (descriptor === undefined) throw invalidArgValue('propertyName', key, 'is not a property of the object');
    this.#object = object;
    this.#key = key;
    this.#descriptor = descriptor;
    this.#value = replacement.length > 0 ? replacement[0] : object[key];
    Object.defineProperty(object, key, {
      get: () => this.#access('get', this.#value),
      set: this.mockImplementation.bind(this),
    });
  }

  /** @param {'get' | 'set'} type @param {unknown} usual */
  #access(type, usual) {
    const value = this.#once.take(this.#accesses.length, usual);
    this.#accesses.push({ __proto__: null, type, value, stack: new Error() });
    return value;
  }

  get accesses() {
    return [...this.#accesses];
  }

  accessCount() {
    return this.#accesses.length;
  }

  /** @param {unknown} value */
  mockImplementation(value) {
    if (!this.#descriptor.writable && !this.#descriptor.set) throw invalidArgValue('propertyName', this.#key, 'cannot be set');
    this.#value = this.#access('set', value);
  }

  /** @param {unknown} value @param {number} [onAccess] */
  mockImplementationOnce(value, onAccess) {
    this.#once.set(value, onAccess, 'onAccess', this.#accesses.length);
  }

  resetAccesses() {
    this.#accesses = [];
  }

  restore() {
    Object.defineProperty(this.#object, this.#key, this.#descriptor);
  }
}

module.exports = { MockPropertyContext };
