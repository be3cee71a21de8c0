// node:readline.
'use strict';

const { clearLine, clearScreenDown, cursorTo, moveCursor } = require('internal/readline/cursor');
const { Interface } = require('internal/readline/interface');
const { emitKeypressEvents } = require('internal/readline/keys');

module.exports = {
  Interface,
  clearLine,
  clearScreenDown,
  createInterface: function (/** @type {unknown[]} */ ...args) {
    return Reflect.construct(Interface, args);
  },
  cursorTo,
  emitKeypressEvents,
  moveCursor,
  promises: require('readline/promises'),
};
