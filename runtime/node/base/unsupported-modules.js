// Node's modules that jsrun lacks. Each imports cleanly, with the plain facts that programs read while
// they load, and its functions throw when called.
'use strict';

const { missingFunctions } = require('internal/base/unsupported');

/** The functions of each. @type {Record<string, string>} */
const SURFACES = {
  inspector: 'open close waitForDebugger Session',
  'inspector/promises': 'open close waitForDebugger Session',
  repl: 'start Recoverable REPLServer',
  sea: 'getAsset getAssetAsBlob getAssetKeys getRawAsset',
  trace_events: 'createTracing getEnabledCategories',
};

/** @type {Record<string, () => object>} */
const FACTS = {
  inspector: () => ({ url() {} }),
  sea: () => ({ isSea: () => false }),
};

/** @type {Map<string, object>} */
const made = new Map();

/** @param {string} name @returns {object} */
function standIn(name) {
  if (!made.has(name)) made.set(name, { ...missingFunctions(name, SURFACES[name]), ...FACTS[name]?.() });
  return /** @type {object} */ (made.get(name));
}

module.exports = { SURFACES, standIn };
