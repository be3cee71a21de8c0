// The asynchronous form of work that only computes. There is one thread, so it runs in a later turn.
'use strict';

/** @param {() => unknown} work @param {(error: unknown, result?: unknown) => void} callback */
function callLater(work, callback) {
  setImmediate(() => {
    let result;
    try {
      result = work();
    } catch (error) {
      callback(error);
      return;
    }
    callback(null, result);
  });
}

module.exports = { callLater };
