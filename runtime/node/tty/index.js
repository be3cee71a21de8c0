'use strict';

const { extend } = require('internal/base/define');
const { colorDepth } = require('internal/process/color-depth');
const { Pipe } = require('internal/loop/pipe');
const { SyncWriteStream } = require('internal/process/sync-write-stream');
const { errnoError } = require('internal/base/system-errors');
const { validateInteger } = require('internal/base/validators');

/** @param {any} descriptor */
const isatty = (descriptor) =>
  Number.isInteger(descriptor) && descriptor >= 0 && descriptor < 2 ** 31 && $system.isTerminal(descriptor);

class ReadStream extends Pipe {
  isRaw = false;
  isTTY = true;

  /** @param {number} descriptor */
  constructor(descriptor) {
    super(descriptor, /** @type {object} */ ({ writable: false, readableHighWaterMark: 0 }));
  }

  /** @param {unknown} wanted */
  setRawMode(wanted) {
    const result = $system.setRawMode(this.fd, Boolean(wanted));
    if (result < 0) this.emit('error', errnoError(result, 'setRawMode'));
    else this.isRaw = Boolean(wanted);
    return this;
  }
}

/** @this {any} @param {number} descriptor @returns {any} */
function WriteStream(descriptor) {
  if (!(this instanceof WriteStream)) return new /** @type {any} */ (WriteStream)(descriptor);
  $call(SyncWriteStream, this, descriptor);
  /** @type {any} */ (this)._refreshSize();
  return this;
}
extend(WriteStream, SyncWriteStream);

Object.assign(WriteStream.prototype, {
  isTTY: true,
  getColorDepth: colorDepth,

  /** @param {any} [count] @param {any} [env] */
  hasColors(count = 16, env = undefined) {
    if (typeof count === 'object' && count !== null) return colorDepth(count) >= 4;
    validateInteger(count, 'count', 2);
    return count <= 2 ** colorDepth(env);
  },

  /** @this {any} */
  getWindowSize() {
    return [this.columns, this.rows];
  },

  /** @this {any} */
  _refreshSize() {
    const size = $system.windowSize(this.fd);
    if (typeof size === 'number' || (size[0] === this.columns && size[1] === this.rows)) return;
    const wasKnown = this.columns !== undefined;
    [this.columns, this.rows] = size;
    if (wasKnown) this.emit('resize');
  },
});

for (const name of ['cursorTo', 'moveCursor', 'clearLine', 'clearScreenDown']) {
  /** @param {...unknown} args */
  WriteStream.prototype[name] = function (...args) {
    return /** @type {any} */ (require('readline'))[name](this, ...args);
  };
}

module.exports = { isatty, ReadStream, WriteStream };
