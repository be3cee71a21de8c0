// Giving properties the attributes that they have in Node.
'use strict';

const customInspect = Symbol.for('nodejs.util.inspect.custom');

/** Copies methods and accessors. @param {object} target @param {object} members */
function defineMembers(target, members, enumerable = true) {
  for (const key of Reflect.ownKeys(members)) {
    Object.defineProperty(target, key, { ...Object.getOwnPropertyDescriptor(members, key), enumerable });
  }
}

/** @param {object} target @param {PropertyKey} key @param {unknown} value */
function defineHidden(target, key, value) {
  Object.defineProperty(target, key, { value, writable: true, enumerable: false, configurable: true });
}

/** For plain functions, which unlike classes allow `Base.call(this)`. @param {Function} Derived @param {Function} Base */
function extend(Derived, Base) {
  Object.setPrototypeOf(Derived.prototype, Base.prototype);
  Object.setPrototypeOf(Derived, Base);
}

/**
 * Makes a class look like a Web IDL interface: enumerable members and static methods, and a tag.
 * @param {Function} Interface
 * @param {(instance: any) => object} [summarize] What util.inspect shows of an instance.
 */
function defineInterface(Interface, summarize) {
  const { prototype } = Interface;
  for (const key of Object.getOwnPropertyNames(prototype)) {
    if (key !== 'constructor') Object.defineProperty(prototype, key, { enumerable: true });
  }
  for (const key of Object.getOwnPropertyNames(Interface)) {
    if (typeof Object.getOwnPropertyDescriptor(Interface, key)?.value !== 'function') continue;
    Object.defineProperty(Interface, key, { enumerable: true });
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: Interface.name, configurable: true });
  if (!summarize) return;
  const methods = {
    /** @this {object} @param {number | null} depth @param {object} options @param {Function} inspect */
    [customInspect](depth, options, inspect) {
      if (!$isObject(this)) throw require('internal/base/errors').invalidThis(Interface.name);
      if (!(this instanceof Interface) || (depth !== null && depth < 0)) return this;
      return `${this.constructor.name} ${inspect(summarize(this), { ...options, depth })}`;
    },
  };
  defineMembers(prototype, methods, false);
}

/** A summary for defineInterface. @param {...string} keys @returns {(instance: any) => object} */
const pick =
  (...keys) =>
  (instance) =>
    Object.fromEntries(keys.map((key) => [key, instance[key]]));

module.exports = { customInspect, defineHidden, defineInterface, defineMembers, extend, pick };
