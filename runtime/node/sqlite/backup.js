// Copying a database that is in use. The event loop turns between each two batches of pages.
'use strict';

const { checked, readOptions, toLocation } = require('internal/sqlite/arguments');
const { Connection } = require('internal/sqlite/connection');
const { connectionOf } = require('internal/sqlite/database');
const { globals: timers } = require('internal/timers/timers');

const DEFAULTS = { source: 'main', target: 'main', rate: 100, progress: (/** @type {object} */ _) => {} };
const WAIT_FOR_LOCK = 10;

/** @param {Connection} from @param {string | Uint8Array} location @param {typeof DEFAULTS} options */
async function copy(from, location, { source, target, rate, progress }) {
  const { natives } = from;
  const to = new Connection(location, false);
  let job;
  try {
    job = natives.startBackup(from.handle, source, to.handle, target);
    for (let waitsForLock = false; ; ) {
      await new Promise(waitsForLock ? (resume) => timers.setTimeout(resume, WAIT_FOR_LOCK) : (resume) => timers.setImmediate(resume));
      // Closing the source has ended the backup.
      void from.handle;
      const [isDone, isHeldUp, totalPages, remainingPages] = natives.stepBackup(job, rate || -1);
      if (isDone) return totalPages;
      waitsForLock = isHeldUp;
      if (!isHeldUp) progress({ totalPages, remainingPages });
    }
  } finally {
    if (job) natives.finishBackup(job);
    to.close();
  }
}

/** @param {any} sourceDb @param {string | Uint8Array | URL} path @param {object} [options] */
function backup(sourceDb, path, options = undefined) {
  return copy(connectionOf(checked(sourceDb, 'sourceDb', 'an object')), toLocation(path), readOptions(options, DEFAULTS));
}

module.exports = { backup };
