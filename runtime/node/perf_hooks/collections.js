// Entries for garbage collections, which are gathered once in each turn of the event loop.
'use strict';

const { loopMetrics } = require('internal/loop/event-loop');
const { isObserved, recordEntry } = require('internal/perf_hooks/timeline');

/** @type {number | undefined} */
let seen;

/** @returns {void} */
function report() {
  if (!isObserved('gc')) return void loopMetrics.onTurn.delete(report);
  const { constants } = require('perf_hooks');
  const [count, ...collections] = $system.collectionsSince(seen);
  seen = count;
  for (const [age, duration, isFull, isForced] of collections) {
    const kind = isFull ? constants.NODE_PERFORMANCE_GC_MAJOR : constants.NODE_PERFORMANCE_GC_MINOR;
    const flags = isForced ? constants.NODE_PERFORMANCE_GC_FLAGS_FORCED : constants.NODE_PERFORMANCE_GC_FLAGS_NO;
    recordEntry('gc', 'gc', $system.now() - age, duration, { kind, flags });
  }
  return undefined;
}

function watchCollections() {
  if (!loopMetrics.onTurn.has(report)) [seen] = $system.collectionsSince();
  loopMetrics.onTurn.add(report);
}

module.exports = { watchCollections };
