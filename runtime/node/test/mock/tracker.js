// `mock`: makes mocks, and remembers them so that they can be undone.
'use strict';

const { invalidArgType, invalidArgValue } = require('internal/base/errors');
const { validateBoolean, validateFunction, validateInteger, validateObject } = require('internal/base/validators');
const { defineHidden } = require('internal/base/define');
const { isGiven } = require('internal/test/settings');
const { MockFunctionContext, mockedFunction } = require('internal/test/mock/function');

/** @param {{times?: number}} options */
function timesOf(options) {
  validateObject(options, 'options');
  const { times = Infinity } = options;
  if (times !== Infinity) validateInteger(times, 'options.times', 1);
  return times;
}

/** @param {unknown} key @param {string} name */
function validateKey(key, name) {
  if (typeof key !== 'string' && typeof key !== 'symbol') throw invalidArgType(name, ['string', 'symbol'], key);
}

/** The implementation may be left out before the options. @param {any} implementation @param {any} options */
const shifted = (implementation, options = {}) =>
  typeof implementation === 'object' && implementation !== null ? [undefined, implementation] : [implementation, options];

/** @param {object | null} object @param {PropertyKey} key @returns {PropertyDescriptor | undefined} */
const findDescriptor = (object, key) =>
  object === null ? undefined : (Object.getOwnPropertyDescriptor(object, key) ?? findDescriptor(Object.getPrototypeOf(object), key));

class MockTracker {
  /** @type {{restore(): void}[]} */
  #mocks = [];
  /** @type {import('./timers').MockTimers | undefined} */
  #timers;

  static {
    /** @this {MockTracker} @param {string | URL} specifier @param {object} [options] */
    function module(specifier, options) {
      const mock = require('internal/test/mock/module').mockModule(specifier, options, module);
      this.#mocks.push(mock);
      return mock;
    }
    if (isGiven('--experimental-test-module-mocks')) defineHidden(this.prototype, 'module', module);
  }

  get timers() {
    return (this.#timers ??= new (require('internal/test/mock/timers').MockTimers)());
  }

  /** @param {...any} args An original, an implementation and options; each may be left out. */
  fn(...args) {
    if (typeof args[0] === 'object' && args[0] !== null) args.unshift(undefined);
    const { 0: original = function () {} } = args;
    const { 0: implementation = original, 1: options } = shifted(args[1], args[2]);
    validateFunction(original, 'original');
    validateFunction(implementation, 'implementation');
    const mock = new MockFunctionContext(original, implementation, timesOf(options));
    this.#mocks.push(mock);
    return mockedFunction(original, mock);
  }

  /** @param {object} object @param {string | symbol} key @param {...any} rest An implementation and options. */
  method(object, key, ...rest) {
    const [implementation, options] = shifted(rest[0], rest[1]);
    validateKey(key, 'methodName');
    if (typeof object !== 'function') validateObject(object, 'object');
    if (implementation !== undefined) validateFunction(implementation, 'implementation');
    const times = timesOf(options);
    const { getter = false, setter = false } = options;
    validateBoolean(getter, 'options.getter');
    validateBoolean(setter, 'options.setter');
    if (getter && setter) throw invalidArgValue('options.setter', setter, "cannot be used with 'options.getter'");

    const part = getter ? 'get' : setter ? 'set' : 'value';
    const descriptor = findDescriptor(object, key) ?? {};
    const original = descriptor[part];
    if (typeof original !== 'function') throw invalidArgValue('methodName', original, 'must be a method');
    const isOwn = Object.hasOwn(object, key);
    const putBack = () => Object.defineProperty(object, key, isOwn ? descriptor : { ...descriptor, configurable: true });
    const mock = new MockFunctionContext(original, implementation ?? original, times, putBack);
    const mocked = mockedFunction(original, mock);
    Object.defineProperty(object, key, { ...descriptor, [part]: mocked, ...(!isOwn && { configurable: true }) });
    this.#mocks.push(mock);
    return mocked;
  }

  /** @param {'getter' | 'setter'} kind @param {object} object @param {string | symbol} key @param {any[]} rest */
  #accessor(kind, object, key, rest) {
    const [implementation, options] = shifted(rest[0], rest[1]);
    validateObject(options, 'options');
    if (options[kind] === false) throw invalidArgValue(`options.${kind}`, false, 'cannot be false');
    return this.method(object, key, implementation, { ...options, [kind]: true });
  }

  /** @param {object} object @param {string | symbol} key @param {...unknown} rest */
  getter(object, key, ...rest) {
    return this.#accessor('getter', object, key, rest);
  }

  /** @param {object} object @param {string | symbol} key @param {...unknown} rest */
  setter(object, key, ...rest) {
    return this.#accessor('setter', object, key, rest);
  }

  /** @param {object} object @param {string | symbol} key @param {...unknown} replacement */
  property(object, key, ...replacement) {
    if (typeof object !== 'function') validateObject(object, 'object');
    validateKey(key, 'propertyName');
    const mock = new (require('internal/test/mock/property').MockPropertyContext)(object, key, replacement);
    this.#mocks.push(mock);
    return new Proxy(object, { get: (target, name) => (name === 'mock' ? mock : Reflect.get(target, name)) });
  }

  reset() {
    this.restoreAll();
    this.#timers?.reset();
    this.#mocks = [];
  }

  /** The latest first, so that what was mocked twice ends as it began. */
  restoreAll() {
    for (const mock of this.#mocks.toReversed()) mock.restore();
  }
}

module.exports = { MockTracker };
