// For errors of listeners, which must neither be lost nor reach the code that notified them.
'use strict';

/** Makes it an uncaught exception. @param {unknown} error */
function rethrowLater(error) {
  process.nextTick(() => {
    throw error;
  });
}

module.exports = { rethrowLater };
