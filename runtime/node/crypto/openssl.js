// The natives over OpenSSL, whose library is opened on first use, and their asynchronous forms.
'use strict';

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
 * @param {(result: T) => unknown} [convert]
 */
function runOnPool(job, callback, convert = (result) => result) {
  $usePool();
  job(
    new Request((result, failure) => {
      let converted;
      try {
        if (failure === undefined) converted = convert(result);
      } catch (error) {
        failure = error;
      }
      if (failure === undefined) callback(null, converted);
      else callback(failure);
    }),
  );
}

module.exports = { openssl, runOnPool };
