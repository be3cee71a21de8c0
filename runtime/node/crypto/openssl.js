// The natives over OpenSSL, whose library is opened on first use, and their asynchronous forms.
'use strict';

const { validateFunction } = require('internal/base/validators');
const { Request } = require('internal/loop/event-loop');

/** @type {OpenSslNatives | undefined} */
let natives;
const openssl = () => (natives ??= $nativeLibrary('crypto'));

/** @typedef {(error: Error | null, result?: any) => void} Callback */
/** @template T @typedef {(request?: object) => T} Job It gives its result, or with a request starts on the pool. */

/**
 * @template T
 * @param {Job<T>} job
 * @param {Callback} callback
 * @param {string} resource Its type for async_hooks.
 * @param {(result: T) => unknown} [convert]
 */
function runOnPool(job, callback, resource, convert = (result) => result) {
  validateFunction(callback, 'callback');
  $usePool();
  /** @param {T} result @param {any} failure */
  const finish = (result, failure) => {
    let converted;
    try {
      if (failure === undefined) converted = convert(result);
    } catch (error) {
      failure = error;
    }
    if (failure === undefined) callback(null, converted);
    else callback(failure);
  };
  job(new Request(finish, undefined, resource));
}

/**
 * The result of a function that takes an optional callback.
 * @template T
 * @param {Job<T>} job
 * @param {Callback | undefined} callback
 * @param {string} resource
 * @param {(result: T) => unknown} [convert]
 */
const runEitherWay = (job, callback, resource, convert = (result) => result) =>
  callback === undefined ? convert(job()) : runOnPool(job, callback, resource, convert);

module.exports = { openssl, runEitherWay, runOnPool };
