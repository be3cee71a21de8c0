// process.finalization: calls at the end of the process, for objects that are still alive then.
'use strict';

const { invalidArgType } = require('internal/base/errors');
const { validateFunction } = require('internal/base/validators');
const { warnExperimental } = require('internal/process/experimental');

/** @typedef {{target: WeakRef<object>, event: string, callback: Function}} Registration */

/** @type {Set<Registration>} */
const registrations = new Set();
const collected = new FinalizationRegistry((/** @type {Registration} */ each) => registrations.delete(each));
/** @type {Set<string>} */
const heardEvents = new Set();

/** @param {string} event */
function announce(event) {
  for (const each of registrations) {
    const target = each.event === event ? each.target.deref() : undefined;
    if (target === undefined) continue;
    registrations.delete(each);
    each.callback(target, event);
  }
}

/** @param {string} event @param {object} target @param {Function} callback */
function register(event, target, callback) {
  warnExperimental('process.finalization');
  if (!$isObject(target)) throw invalidArgType('obj', 'Object', target);
  validateFunction(callback, 'fn');
  const registration = { target: new WeakRef(target), event, callback };
  registrations.add(registration);
  collected.register(target, registration);
  if (!heardEvents.has(event)) process.on(event, () => announce(event));
  heardEvents.add(event);
}

module.exports = {
  register: (/** @type {object} */ target, /** @type {Function} */ callback) => register('exit', target, callback),
  registerBeforeExit: (/** @type {object} */ target, /** @type {Function} */ callback) =>
    register('beforeExit', target, callback),
  /** @param {object} target */
  unregister(target) {
    for (const each of registrations) if (each.target.deref() === target) registrations.delete(each);
  },
};
