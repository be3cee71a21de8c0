// The entries that network operations give to a PerformanceObserver.
'use strict';

const { isObserved, recordEntry } = require('internal/perf_hooks/timeline');

/**
 * Undefined unless somebody observes the type.
 * @param {string} type @param {string} name @returns {((detail: object) => void) | undefined} Ends the entry.
 */
function beginEntry(type, name) {
  if (!isObserved(type)) return undefined;
  const start = $system.now();
  return (detail) => recordEntry(name, type, start, $system.now() - start, detail);
}

module.exports = { beginEntry };
