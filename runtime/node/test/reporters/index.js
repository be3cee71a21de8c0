// node:test/reporters.
'use strict';

/** @typedef {AsyncIterable<{type: string, data: any}>} Events */

/** With or without `new`. */
function spec() {
  return require('internal/test/reporters/spec').createSpecReporter();
}

function lcov() {
  return require('internal/test/reporters/lcov').createLcovReporter();
}

/** @param {string} name */
const generator = (name) =>
  ({
    /** @param {Events} events */
    async *[name](events) {
      yield* require(`internal/test/reporters/${name}`)[name](events);
    },
  })[name];

module.exports = { dot: generator('dot'), junit: generator('junit'), spec, tap: generator('tap'), lcov };
