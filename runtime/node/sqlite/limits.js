// SQLite's limits on one connection.
'use strict';

const { checked, makeError } = require('internal/sqlite/arguments');

/** @typedef {import('./connection').Connection} Connection */

/** In the order of SQLITE_LIMIT_…. */
const NAMES = 'length sqlLength column exprDepth compoundSelect vdbeOp functionArg attach likePatternLength variableNumber triggerDepth'.split(' ');
/** SQLite lowers it to what it was built for. */
const HIGHEST = 2 ** 31 - 1;

/** @param {any} given @returns {Record<string, number>} */
function readLimits(given = {}) {
  checked(given, 'options.limits', 'an object');
  const entries = NAMES.map((name) => [name, given[name]]).filter(([, value]) => value !== undefined);
  for (const [name, value] of entries) {
    if (checked(value, `options.limits.${name}`, 'an integer') >= 0) continue;
    throw makeError('ERR_OUT_OF_RANGE', `The "options.limits.${name}" argument must be non-negative.`);
  }
  return Object.fromEntries(entries);
}

/** An object whose properties are the limits. @param {() => Connection} connectionOf */
function liveLimits(connectionOf) {
  /** @param {number} index @param {number} value */
  const limit = (index, value) => connectionOf().natives.limit(connectionOf().handle, index, value);
  /** @param {number} index */
  const property = (index) => ({
    enumerable: true,
    get: () => limit(index, -1),
    /** @param {number} value */
    set(value) {
      if (value !== Infinity && !Number.isInteger(value)) {
        throw makeError('ERR_INVALID_ARG_TYPE', 'Limit value must be a non-negative integer or Infinity.');
      }
      if (value < 0) throw makeError('ERR_OUT_OF_RANGE', 'Limit value must be non-negative.');
      limit(index, Math.min(value, HIGHEST));
    },
  });
  return Object.defineProperties({}, Object.fromEntries(NAMES.map((name, index) => [name, property(index)])));
}

module.exports = { liveLimits, readLimits };
