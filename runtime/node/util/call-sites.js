// The stack as data, for util.getCallSites and assert.ok.
'use strict';

/** @param {Function} callee Its frame and those above are left out. @param {number} count @returns {any[]} */
function callSitesBelow(callee, count) {
  const { prepareStackTrace, stackTraceLimit } = /** @type {any} */ (Error);
  /** @type {any} */
  const holder = {};
  Object.assign(Error, {
    prepareStackTrace: (/** @type {unknown} */ _, /** @type {unknown} */ sites) => sites,
    stackTraceLimit: count,
  });
  try {
    Error.captureStackTrace(holder, callee);
    return holder.stack;
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  }
}

/** @param {unknown} [count] */
function getCallSites(count) {
  return callSitesBelow(getCallSites, typeof count === 'number' ? count : 10).map((site) => ({
    __proto__: /** @type {null} */ (null),
    functionName: site.getFunctionName() ?? '',
    scriptName: site.getFileName() ?? '',
    lineNumber: site.getLineNumber(),
    columnNumber: site.getColumnNumber(),
    column: site.getColumnNumber(),
  }));
}

module.exports = { callSitesBelow, getCallSites };
