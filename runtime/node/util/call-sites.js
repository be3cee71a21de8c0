// The stack as data, for util.getCallSites and assert.ok.
'use strict';

const { validateInteger, validateObject } = require('internal/base/validators');

/**
 * Records the stack now, which is no look, and gives a function that describes it.
 * @param {Function} callee Its frame and those above are left out. @param {number} count @returns {() => any[]}
 */
function recordCallSites(callee, count) {
  /** @type {{stack?: unknown}} */
  const holder = {};
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = count;
  Error.captureStackTrace(holder, callee);
  Error.stackTraceLimit = stackTraceLimit;
  return () => {
    const { prepareStackTrace } = Error;
    Error.prepareStackTrace = (/** @type {unknown} */ _, /** @type {unknown} */ sites) => sites;
    try {
      return /** @type {any[]} */ (holder.stack);
    } finally {
      Error.prepareStackTrace = prepareStackTrace;
    }
  };
}

/** @param {Function} callee @param {number} count */
const callSitesBelow = (callee, count) => recordCallSites(callee, count)();

/** @param {number | object} count @param {object} options */
function getCallSites(count = 10, options = {}) {
  if (typeof count === 'object') [count, options] = [10, count];
  validateObject(options, 'options');
  validateInteger(count, 'frameCount', 1, 200);
  return callSitesBelow(getCallSites, count).map((site) => ({
    __proto__: /** @type {null} */ (null),
    functionName: site.getFunctionName() ?? '',
    scriptName: site.getFileName() ?? '',
    lineNumber: site.getLineNumber(),
    columnNumber: site.getColumnNumber(),
    column: site.getColumnNumber(),
  }));
}

module.exports = { callSitesBelow, getCallSites, recordCallSites };
