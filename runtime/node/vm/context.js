// A vm context: a realm whose global variables are the properties of an object from outside, the sandbox.
'use strict';

const { setOf } = require('internal/base/collections');

const { defineProperty, deleteProperty, get, getOwnPropertyDescriptor, has, ownKeys, set } = Reflect;
const { hasOwn } = Object;

/**
 * The traps of the realm's global object. Their target holds the built-ins, and what a proxy may only
 * call permanent if its target agrees.
 * @param {any} sandbox
 * @returns {ProxyHandler<any>}
 */
const trapsFor = (sandbox) => ({
  get(builtins, key) {
    if (!has(sandbox, key) || (!hasOwn(sandbox, key) && key in $ObjectPrototype)) return get(builtins, key);
    const value = get(sandbox, key);
    return value === sandbox ? builtins.globalThis : value;
  },
  has: (builtins, key) => has(sandbox, key) || has(builtins, key),
  set: (builtins, key, value) =>
    getOwnPropertyDescriptor(builtins, key)?.writable !== false && set(sandbox, key, value),
  deleteProperty: (builtins, key) => deleteProperty(builtins, key) && deleteProperty(sandbox, key),
  ownKeys: (builtins) => [...setOf([...ownKeys(builtins), ...ownKeys(sandbox)])],
  getOwnPropertyDescriptor(builtins, key) {
    const inner = getOwnPropertyDescriptor(builtins, key);
    const outer = getOwnPropertyDescriptor(sandbox, key);
    if (inner?.configurable === false) return inner.writable && outer ? { ...inner, value: outer.value } : inner;
    return outer === undefined ? inner : { ...outer, configurable: true };
  },
  defineProperty(builtins, key, wanted) {
    const isPermanent = wanted.configurable === false;
    if (isPermanent && !defineProperty(builtins, key, wanted)) return false;
    return defineProperty(sandbox, key, isPermanent ? { ...wanted, configurable: true } : wanted);
  },
});

/**
 * Gives what stands for the context. With no sandbox that is its own, ordinary global object.
 * @param {any} [sandbox]
 */
function contextify(sandbox) {
  const builtins = $system.createRealm();
  const { Object: ofRealm } = builtins;
  // Each context has a console, which in Node prints nowhere.
  const silent = Object.keys(require('console'))
    .filter((name) => /^[a-z]/.test(name))
    .map((name) => [name, () => {}]);
  $defineMethods(builtins, { console: Object.fromEntries(silent) });
  if (sandbox !== undefined) {
    builtins.globalThis = new Proxy(builtins, Object.setPrototypeOf(trapsFor(sandbox), null));
    $system.replaceGlobal(ofRealm, builtins.globalThis);
  }
  const context = sandbox ?? builtins;
  context.$ofRealm = ofRealm;
  return context;
}

module.exports = { contextify };
