// A Writable on a descriptor that has written everything by the time `write` returns, so that no exit loses output.
'use strict';

const { extend } = require('internal/base/define');
const { nextTick } = require('internal/loop/tasks');
const { errnoError } = require('internal/base/system-errors');
const { Writable } = require('stream');

const base = Writable.prototype;

/** @this {any} @param {number} descriptor */
function SyncWriteStream(descriptor) {
  $call(Writable, this);
  this.fd = descriptor;
  this.bytesWritten = 0;
  // While this holds, nothing is buffered and text can skip the stream's machinery.
  this.$direct = true;
  this.$directWrite = methods.write;
}
extend(SyncWriteStream, Writable);

const methods = {
  /** @this {any} @param {any} chunk @param {any} [encoding] @param {any} [callback] */
  write(chunk, encoding, callback) {
    const done = typeof encoding === 'function' ? encoding : callback;
    const isText = typeof chunk === 'string' && (encoding === undefined || encoding === done || encoding === 'utf8');
    const count = isText && this.$direct && this._write === methods._write ? $system.writeAll(this.fd, chunk) : -1;
    if (count < 0) return $call(base.write, this, chunk, encoding, callback);
    this.bytesWritten += count;
    if (typeof done === 'function') nextTick(done, null);
    return true;
  },

  /** @this {any} @param {Uint8Array} chunk @param {string} _encoding @param {Function} callback */
  _write(chunk, _encoding, callback) {
    const count = $system.writeAll(this.fd, chunk);
    if (count >= 0) this.bytesWritten += count;
    callback(count < 0 ? errnoError(count, 'write') : null);
  },

  ref() {
    return this;
  },

  unref() {
    return this;
  },
};
Object.assign(SyncWriteStream.prototype, methods, { destroySoon: base.end });

for (const name of ['cork', 'end', 'destroy', 'setDefaultEncoding']) {
  /** @param {...unknown} args */
  SyncWriteStream.prototype[name] = function (...args) {
    this.$direct = false;
    return $apply(base[name], this, args);
  };
}

module.exports = { SyncWriteStream };
