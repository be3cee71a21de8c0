// Between functions that take callbacks and functions that give promises.
'use strict';

const { codedError } = require('internal/base/errors');
const { validateFunction } = require('internal/base/validators');

const custom = Symbol.for('nodejs.util.promisify.custom');

/** @param {Function} promised */
const markPromisified = (promised) => Object.defineProperty(promised, custom, { value: promised, configurable: true });

/** @param {any} original @returns {Function} */
function promisify(original) {
  validateFunction(original, 'original');
  if (original[custom]) {
    validateFunction(original[custom], 'util.promisify.custom');
    return markPromisified(original[custom]);
  }
  /** @this {unknown} @param {...unknown} args */
  function promised(...args) {
    return new Promise((resolve, reject) => {
      const returned = original.call(this, ...args, (/** @type {unknown} */ error, /** @type {unknown} */ result) =>
        error ? reject(error) : resolve(result),
      );
      if (!$isPromise(returned)) return;
      const message = 'Calling promisify on a function that returns a Promise is likely a mistake.';
      process.emitWarning(message, 'DeprecationWarning', 'DEP0174');
    });
  }
  Object.setPrototypeOf(promised, Object.getPrototypeOf(original));
  return Object.defineProperties(markPromisified(promised), Object.getOwnPropertyDescriptors(original));
}
promisify.custom = custom;

/** @param {Function} original */
function callbackify(original) {
  validateFunction(original, 'original');
  /** @this {unknown} @param {...any} args */
  function callbackified(...args) {
    validateFunction(args.at(-1), 'last argument');
    const callback = args.pop().bind(this);
    /** @param {unknown} reason */
    const fail = (reason) =>
      callback(
        reason || codedError(Error, 'ERR_FALSY_VALUE_REJECTION', 'Promise was rejected with falsy value', { reason }),
      );
    original.apply(this, args).then(
      (/** @type {unknown} */ value) => process.nextTick(callback, null, value),
      (/** @type {unknown} */ reason) => process.nextTick(fail, reason),
    );
  }
  const descriptors = Object.getOwnPropertyDescriptors(original);
  if (typeof descriptors.length?.value === 'number') descriptors.length.value++;
  if (typeof descriptors.name?.value === 'string') descriptors.name.value += 'Callbackified';
  return Object.defineProperties(callbackified, descriptors);
}

module.exports = { callbackify, promisify };
