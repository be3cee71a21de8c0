// fs.ReadStream and fs.WriteStream. They are plain functions that call the public fs, since libraries
// such as graceful-fs inherit from them and replace parts of both.
'use strict';

const { Buffer } = require('buffer');
const fs = require('fs');
const { defineMembers, extend } = require('internal/base/define');
const { outOfRange } = require('internal/base/errors');
const { toDescriptor, toOptions, toPath } = require('internal/fs/arguments');
const { FileHandle } = require('internal/fs/file-handle');
const { validateInteger } = require('internal/base/validators');
const { Readable, Writable, finished } = require('stream');

/** @typedef {import('internal/fs/arguments').Options} Options */

/**
 * Gives the options for the base class.
 * @param {any} stream
 * @param {any} path
 * @param {Options} options
 * @param {string} flags
 */
function initialize(stream, path, options, flags) {
  stream.$files = options.fs ?? fs;
  if (options.fd === undefined || options.fd === null) {
    stream.fd = null;
    stream.path = toPath(path);
    stream.flags = options.flags ?? flags;
    stream.mode = options.mode ?? 0o666;
  } else if (options.fd instanceof FileHandle) {
    stream.$handle = options.fd;
    stream.fd = options.fd.fd;
    options.fd.once('close', () => stream.destroy());
  } else {
    stream.fd = toDescriptor(options.fd);
  }
  if (options.start !== undefined) validateInteger(options.start, 'start', 0);
  stream.start = stream.pos = options.start;
  stream.autoClose = options.autoClose ?? true;
  return { ...options, autoDestroy: stream.autoClose };
}

/** A replaced `open` tells its outcome by an event. @param {any} stream @param {Function} callback */
function openAsPatched(stream, callback) {
  const { emit } = stream;
  stream.emit = (/** @type {string} */ name, /** @type {unknown[]} */ ...args) => {
    if (name === 'open' || name === 'error') {
      stream.emit = emit;
      if (name === 'error') return callback(args[0]);
      callback();
    }
    return $call(emit, stream, name, ...args);
  };
  stream.open();
}

/** @type {Record<string, any> & ThisType<any>} */
const shared = {
  open() {},

  /** @param {Function} callback */
  _construct(callback) {
    if (typeof this.fd === 'number') return callback();
    if (this.open !== shared.open) return openAsPatched(this, callback);
    return this.$files.open(
      this.path,
      this.flags,
      this.mode,
      (/** @type {unknown} */ error, /** @type {number} */ fd) => {
        if (error) return void callback(error);
        this.fd = fd;
        callback();
        this.emit('open', fd);
        return this.emit('ready');
      },
    );
  },

  /** @param {unknown} error @param {Function} callback */
  _destroy(error, callback) {
    const { fd } = this;
    this.fd = null;
    /** @param {unknown} [closeError] */
    const closed = (closeError) => callback(error ?? closeError);
    if (fd === null || fd === 0) closed();
    else if (this.$handle !== undefined) this.$handle.close().then(closed, closed);
    else if (this.$flushes)
      this.$files.fsync(fd, (/** @type {unknown} */ failure) => this.$files.close(fd, () => closed(failure)));
    else this.$files.close(fd, closed);
  },

  get pending() {
    return this.fd === null;
  },
};

/** @this {any} @param {any} path @param {any} [given] @returns {any} */
function ReadStream(path, given) {
  if (!(this instanceof ReadStream)) return new /** @type {any} */ (ReadStream)(path, given);
  const stream = /** @type {any} */ (this);
  const options = initialize(stream, path, toOptions(given), 'r');
  const { start = 0, end = Infinity } = /** @type {Options} */ (options);
  if (end !== Infinity) validateInteger(end, 'end', 0);
  if (start > end) throw outOfRange('start', `<= "end" (here: ${end})`, start);
  stream.end = end;
  stream.bytesRead = 0;
  $call(Readable, stream, { highWaterMark: 64 << 10, ...options });
  return stream;
}
extend(ReadStream, Readable);
defineMembers(ReadStream.prototype, shared);

/** @this {any} @param {number} size */
ReadStream.prototype._read = function (size) {
  const wanted = Math.min(size, this.end - (this.pos ?? this.bytesRead) + 1);
  if (wanted <= 0) return void this.push(null);
  const chunk = Buffer.alloc(wanted);
  return this.$files.read(
    this.fd,
    chunk,
    0,
    wanted,
    this.pos ?? null,
    (/** @type {unknown} */ error, /** @type {number} */ count) => {
      if (this.destroyed) return undefined;
      if (error) return this.autoClose ? this.destroy(error) : this.emit('error', error);
      if (this.pos !== undefined) this.pos += count;
      this.bytesRead += count;
      if (count === 0) return this.push(null);
      return this.push(count === wanted ? chunk : Buffer.from(chunk.subarray(0, count)));
    },
  );
};

/** @this {any} @param {Function} [callback] */
ReadStream.prototype.close = function (callback) {
  if (typeof callback === 'function') finished(this, callback);
  this.destroy();
};

/** @this {any} @param {any} path @param {any} [given] @returns {any} */
function WriteStream(path, given) {
  if (!(this instanceof WriteStream)) return new /** @type {any} */ (WriteStream)(path, given);
  const stream = /** @type {any} */ (this);
  const options = /** @type {Options} */ (initialize(stream, path, toOptions(given), 'w'));
  stream.bytesWritten = 0;
  stream.$flushes = options.flush;
  $call(Writable, stream, { ...options, decodeStrings: true });
  if (options.encoding) stream.setDefaultEncoding(options.encoding);
  return stream;
}
extend(WriteStream, Writable);
defineMembers(WriteStream.prototype, shared);

/** @this {any} @param {Uint8Array} chunk @param {string} encoding @param {Function} callback */
WriteStream.prototype._write = function (chunk, encoding, callback) {
  this.$files.write(
    this.fd,
    chunk,
    0,
    chunk.length,
    this.pos,
    (/** @type {unknown} */ error, /** @type {number} */ count) => {
      if (error) return callback(error);
      if (this.pos !== undefined) this.pos += count;
      this.bytesWritten += count;
      return count < chunk.length ? this._write(chunk.subarray(count), encoding, callback) : callback();
    },
  );
};

/** @this {any} @param {{chunk: Uint8Array}[]} writes @param {Function} callback */
WriteStream.prototype._writev = function (writes, callback) {
  this._write(Buffer.concat(writes.map((write) => write.chunk)), 'buffer', callback);
};

/** @this {any} @param {Function} [callback] @returns {void} */
WriteStream.prototype.close = function (callback) {
  if (callback && this.closed) return void process.nextTick(callback);
  if (callback) this.on('close', callback);
  if (!this.autoClose) this.on('finish', () => this.destroy());
  return void this.end();
};
WriteStream.prototype.destroySoon = Writable.prototype.end;

module.exports = { ReadStream, WriteStream };
