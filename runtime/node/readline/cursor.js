// Escape sequences that move the cursor and clear the screen.
'use strict';

const { codedError, invalidArgValue } = require('internal/base/errors');
const { validateFunction } = require('internal/base/validators');

/** @param {number} distance @param {string} back @param {string} forth */
const move = (distance, back, forth) => (distance ? `\x1b[${Math.abs(distance)}${distance < 0 ? back : forth}` : '');

const sequences = {
  /** @param {number} x @param {number} [y] */
  cursorTo: (x, y) => (typeof y === 'number' ? `\x1b[${y + 1};${x + 1}H` : `\x1b[${x + 1}G`),
  /** @param {number} dx @param {number} dy */
  moveCursor: (dx, dy) => move(dx, 'D', 'C') + move(dy, 'A', 'B'),
  /** @param {number} direction */
  clearLine: (direction) => `\x1b[${direction < 0 ? 1 : direction > 0 ? 0 : 2}K`,
  clearScreenDown: () => '\x1b[0J',
};

/** @param {any} stream @param {string} text @param {unknown} callback @returns {boolean} */
function send(stream, text, callback) {
  if (callback !== undefined) validateFunction(callback, 'callback');
  if (stream !== undefined && stream !== null && text !== '') return stream.write(text, callback);
  if (callback) process.nextTick(callback, null);
  return true;
}

/** @param {any} stream @param {any} x @param {any} [y] @param {unknown} [callback] */
function cursorTo(stream, x, y, callback) {
  if (typeof y === 'function') [y, callback] = [undefined, y];
  if (Number.isNaN(x) || Number.isNaN(y)) throw invalidArgValue(Number.isNaN(x) ? 'x' : 'y', NaN);
  if (stream && typeof x !== 'number' && typeof y === 'number') {
    throw codedError(TypeError, 'ERR_INVALID_CURSOR_POS', 'Cannot set cursor row without setting its column');
  }
  return send(stream, typeof x === 'number' ? sequences.cursorTo(x, y) : '', callback);
}

/** @param {any} stream @param {number} dx @param {number} dy @param {unknown} [callback] */
const moveCursor = (stream, dx, dy, callback) => send(stream, sequences.moveCursor(dx, dy), callback);

/** @param {any} stream @param {number} direction @param {unknown} [callback] */
const clearLine = (stream, direction, callback) => send(stream, sequences.clearLine(direction), callback);

/** @param {any} stream @param {unknown} [callback] */
const clearScreenDown = (stream, callback) => send(stream, sequences.clearScreenDown(), callback);

module.exports = { clearLine, clearScreenDown, cursorTo, moveCursor, sequences };
