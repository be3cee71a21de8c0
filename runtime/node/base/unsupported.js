// Stand-ins for the parts of Node that jsrun lacks. They can be imported, copied and extended; calling one throws.
'use strict';

const { notImplemented } = require('internal/base/errors');

/** @param {string} owner @param {string} names Separated by white space. @returns {Record<string, Function>} */
function missingFunctions(owner, names) {
  /** @type {Record<string, Function>} */
  const functions = {};
  for (const name of names.split(/\s+/)) {
    functions[name] = function () {
      throw notImplemented(`${owner}.${name}`);
    };
    Object.defineProperty(functions[name], 'name', { value: name });
  }
  return functions;
}

module.exports = { missingFunctions };
