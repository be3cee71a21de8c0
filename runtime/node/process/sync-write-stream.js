// Streams on a descriptor that have written everything by the time `write` returns, so that no exit loses output.
'use strict';

const { extend } = require('internal/base/define');
const { nextTick } = require('internal/loop/tasks');
const { errnoError } = require('internal/base/system-errors');
const { Writable } = require('stream');

const base = Writable.prototype;

/** @this {any} @param {number} descriptor */
function SyncWriteStream(descriptor) {
  $call(Writable, this);
  writeTo(this, descriptor);
}
extend(SyncWriteStream, Writable);

/** @param {any} stream @param {number} descriptor */
function writeTo(stream, descriptor) {
  stream.fd = descriptor;
  $defineField(stream, 'bytesWritten', 0);
  // While this holds, nothing is buffered and text can skip the stream's machinery.
  stream.$direct = true;
  stream.$directWrite = methods.write;
}

/** @type {Record<string, any>} */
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

  _writev: null,
  destroySoon: base.end,
};

for (const name of ['cork', 'end', 'destroy', 'setDefaultEncoding']) {
  /** @param {...unknown} args */
  methods[name] = function (...args) {
    this.$direct = false;
    return $apply(base[name], this, args);
  };
}
Object.assign(SyncWriteStream.prototype, methods);

module.exports = { SyncWriteStream, directMethods: methods, writeTo };
