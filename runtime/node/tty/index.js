'use strict';

const { extend } = require('internal/base/define');
const { colorDepth } = require('internal/process/color-depth');
const { codedError } = require('internal/base/errors');
const { Socket } = require('internal/net/socket');
const { StreamHandle } = require('internal/net/stream-handle');
const { OutputHandle } = require('internal/process/output-handle');
const { directMethods, writeTo } = require('internal/process/sync-write-stream');
const { describeErrno, errnoError, errnoOf, systemError } = require('internal/base/system-errors');
const { validateInteger } = require('internal/base/validators');

/** @param {any} descriptor */
const isatty = (descriptor) =>
  Number.isInteger(descriptor) && descriptor >= 0 && descriptor < 2 ** 31 && $system.isTerminal(descriptor);

/** @param {number} descriptor */
function validateDescriptor(descriptor) {
  if (descriptor >> 0 === descriptor && descriptor >= 0) return;
  throw codedError(RangeError, 'ERR_INVALID_FD', `"fd" must be a positive integer: ${descriptor}`);
}

/** @param {number} errno */
function initializationFailed(errno) {
  const [code, message] = describeErrno(errno);
  return systemError('ERR_TTY_INIT_FAILED', 'TTY initialization failed', { errno, code, message, syscall: 'uv_tty_init' });
}

/** @this {any} @param {number} descriptor @param {object} [options] @returns {any} */
function ReadStream(descriptor, options) {
  if (!(this instanceof ReadStream)) return Reflect.construct(ReadStream, [descriptor, options]);
  validateDescriptor(descriptor);
  const handle = new StreamHandle('TTY');
  const status = handle.open(descriptor);
  if (status < 0) throw initializationFailed(status);
  $call(Socket, this, { readableHighWaterMark: 0, handle, manualStart: true, ...options });
  return Object.assign(this, { isRaw: false, isTTY: true });
}
extend(ReadStream, Socket);

/** @this {any} @param {unknown} wanted */
ReadStream.prototype.setRawMode = function (wanted) {
  const result = this._handle ? $system.setRawMode(this._handle.fd, Boolean(wanted)) : 0;
  if (result < 0) this.emit('error', errnoError(result, 'setRawMode'));
  else this.isRaw = Boolean(wanted);
  return this;
};

/** @this {any} @param {number} descriptor @returns {any} */
function WriteStream(descriptor) {
  if (!(this instanceof WriteStream)) return Reflect.construct(WriteStream, [descriptor]);
  validateDescriptor(descriptor);
  if (['FILE', 'UNKNOWN'].includes($system.descriptorType(descriptor))) throw initializationFailed(errnoOf('EINVAL'));
  $call(Socket, this, { handle: new OutputHandle('TTY', descriptor), readable: false });
  writeTo(this, descriptor);
  /** @type {any} */ (this)._refreshSize();
  return this;
}
extend(WriteStream, Socket);

Object.assign(WriteStream.prototype, directMethods, {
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
