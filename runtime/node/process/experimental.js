// The warning that Node gives, once, for a feature that it may still change.
'use strict';

/** @type {Set<string>} */
const warned = new Set();

/** @param {string} feature */
function warnExperimental(feature) {
  if (warned.has(feature)) return;
  warned.add(feature);
  process.emitWarning(`${feature} is an experimental feature and might change at any time`, 'ExperimentalWarning');
}

module.exports = { warnExperimental };
