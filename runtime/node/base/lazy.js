// Properties whose value is made on first use.
'use strict';

/**
 * Defines an accessor that turns into a plain property when it is read or written.
 * @param {object} object
 * @param {PropertyKey} key
 * @param {() => unknown} make
 */
function defineLazy(object, key, make, enumerable = true) {
  /** @type {{value: unknown} | undefined} */
  let made;
  /** @param {object} holder @param {unknown} value */
  const settle = (holder, value) =>
    Reflect.defineProperty(holder, key, { value, writable: true, enumerable, configurable: true });
  const get = () => {
    // The accessor outlives its first use in a copy, and in a frozen object.
    made ??= { value: make() };
    if (Object.getOwnPropertyDescriptor(object, key)?.get === get) settle(object, made.value);
    return made.value;
  };
  Object.defineProperty(object, key, {
    get,
    set(value) {
      settle(this, value);
    },
    enumerable,
    configurable: true,
  });
}

/** As an object's `$plainValue`, which inspection calls, it turns the lazy properties into plain ones. @this {object} */
function settleProperties() {
  Object.values(this);
  return this;
}

module.exports = { defineLazy, settleProperties };
