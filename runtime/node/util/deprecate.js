// util.deprecate.
'use strict';

const { validateString } = require('internal/base/validators');

/** @type {Set<string>} */
const warnedCodes = new Set();

/**
 * @template {Function} F
 * @param {F} original
 * @param {string} message
 * @param {string} [code]
 * @returns {F}
 */
function deprecate(original, message, code, { modifyPrototype = true } = {}) {
  if (code !== undefined) validateString(code, 'code');
  let warned = false;
  /** @this {unknown} @param {...unknown} args @returns {unknown} */
  function deprecated(...args) {
    if (!warned && !process.noDeprecation) {
      warned = true;
      if (code === undefined || !warnedCodes.has(code)) process.emitWarning(message, 'DeprecationWarning', code);
      if (code !== undefined) warnedCodes.add(code);
    }
    return new.target ? Reflect.construct(original, args, new.target) : Reflect.apply(original, this, args);
  }
  if (modifyPrototype) {
    Object.setPrototypeOf(deprecated, original);
    if (original.prototype) deprecated.prototype = original.prototype;
    Object.defineProperty(deprecated, 'length', { value: original.length });
  }
  return /** @type {any} */ (deprecated);
}

module.exports = deprecate;
