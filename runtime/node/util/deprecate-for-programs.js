// The deprecations that Node reports only to those who can mend the call: not to the users of an installed package.
'use strict';

const { nextTick } = require('internal/loop/tasks');
const { options } = require('internal/process/options');
const { recordCallSites } = require('internal/util/call-sites');

/** Finding the caller is slow, and old packages make these calls in loops. */
const MOST_CHECKS = 16;

/** By code. @type {Map<string, number>} */
const checks = new Map();

/** @param {Function} callee @param {string} code @param {string} message */
function deprecateForPrograms(callee, code, message) {
  const count = checks.get(code) ?? 0;
  if (count >= MOST_CHECKS) return;
  checks.set(code, count + 1);
  const describeSites = recordCallSites(callee, 1);
  // A file's name is a look, so it is read only once the program has finished loading.
  nextTick(() => {
    if (checks.get(code) === Infinity) return;
    const file = describeSites()[0]?.getFileName();
    if (!options.pendingDeprecation && (!file || /[/\\]node_modules[/\\]/.test(file))) return;
    checks.set(code, Infinity);
    process.emitWarning(message, 'DeprecationWarning', code);
  });
}

module.exports = { deprecateForPrograms };
