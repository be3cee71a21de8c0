// fs.ReadStream and fs.WriteStream. They are plain functions that call the public fs, since libraries
// such as graceful-fs inherit from them and replace parts of both.
'use strict';

const { Buffer } = require('buffer');
const fs = require('fs');
const { defineMembers, extend } = require('internal/base/define');
const { codedError, invalidArgType, invalidThis, outOfRange } = require('internal/base/errors');
const { toDescriptor, toOptions, toPath } = require('internal/fs/arguments');
const { FileHandle } = require('internal/fs/file-handle');
const { validateBoolean, validateFunction, validateInteger } = require('internal/base/validators');
const { Readable, Writable, finished } = require('stream');

/** @typedef {import('internal/fs/arguments').Options} Options */

/** For a descriptor that takes nothing. */
const MOST_RETRIES = 5;

/** With the inherited ones. @param {unknown} given @returns {Options} */
function copyOptions(given) {
  /** @type {Options} */
  const copy = {};
  const options = toOptions(given);
  for (const name in options) copy[name] = options[name];
  return copy;
}

/** What a stream calls in place of `fs`. @param {any} handle A FileHandle. */
function operationsOfHandle(handle) {
  /** @param {string} method @param {string} [count] */
  const viaPromise =
    (method, count) =>
    (/** @type {number} */ _fd, /** @type {any[]} */ ...args) => {
      const callback = args.pop();
      handle[method](...args).then(
        (/** @type {Record<string, number>} */ result) => process.nextTick(callback, null, count && result[count]),
        (/** @type {unknown} */ error) => process.nextTick(callback, error),
      );
    };
  return {
    close: viaPromise('close'),
    fsync: viaPromise('sync'),
    read: viaPromise('read', 'bytesRead'),
    write: viaPromise('write', 'bytesWritten'),
    writev: viaPromise('writev', 'bytesWritten'),
  };
}

/** @param {any} stream @param {unknown} path @param {Options} options @param {string} flags */
function initialize(stream, path, options, flags) {
  const { fd, start } = options;
  stream.$files = options.fs ?? fs;
  stream.$isBusy = false;
  if (fd === undefined || fd === null) {
    validateFunction(stream.$files.open, 'options.fs.open');
    stream.fd = null;
    stream.path = toPath(path);
    stream.flags = options.flags ?? flags;
    stream.mode = options.mode ?? 0o666;
  } else if (fd instanceof FileHandle) {
    if (options.fs) throw codedError(Error, 'ERR_METHOD_NOT_IMPLEMENTED', 'The FileHandle with fs method is not implemented');
    stream.$files = operationsOfHandle(fd);
    stream.fd = fd.fd;
    fd.once('close', () => stream.destroy());
  } else {
    if (typeof fd !== 'number') throw invalidArgType('options.fd', ['number', 'FileHandle'], fd);
    stream.fd = toDescriptor(fd);
  }
  options.autoDestroy = options.autoClose ?? true;
  if (options.autoDestroy) validateFunction(stream.$files.close, 'options.fs.close');
  if (start !== undefined) validateInteger(start, 'start', 0);
  stream.start = stream.pos = start;
}

/** Tells whether the stream goes on, now that its read or write is over. @param {any} stream */
function endTransfer(stream) {
  stream.$isBusy = false;
  const waiting = stream.$afterTransfer;
  stream.$afterTransfer = undefined;
  waiting?.();
  return !stream.destroyed;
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
    // Its number could otherwise go to another file while the thread pool still uses it.
    if (this.$isBusy) {
      this.$afterTransfer = () => $call(shared._destroy, this, error, callback);
      return;
    }
    const { fd, $files: files } = this;
    /** @param {unknown} [failure] */
    const close = (failure) => {
      files.close(fd, (/** @type {unknown} */ closeError) => callback(error ?? failure ?? closeError));
      this.fd = null;
    };
    if (fd === null || fd === 0) callback(error);
    else if (this.$flushes) files.fsync(fd, close);
    else close();
  },

  get autoClose() {
    const state = this._readableState ?? this._writableState;
    if (state === undefined) throw invalidThis(this.constructor.name);
    return state.autoDestroy;
  },

  set autoClose(value) {
    (this._readableState ?? this._writableState).autoDestroy = value;
  },

  get pending() {
    return this.fd === null;
  },
};

/** @this {any} @param {unknown} path @param {unknown} [given] @returns {any} */
function ReadStream(path, given) {
  if (!(this instanceof ReadStream)) return new /** @type {any} */ (ReadStream)(path, given);
  const stream = /** @type {any} */ (this);
  const options = copyOptions(given);
  initialize(stream, path, options, 'r');
  validateFunction(stream.$files.read, 'options.fs.read');
  const { start = 0, end = Infinity } = options;
  if (end !== Infinity) validateInteger(end, 'end', 0);
  if (start > end) throw outOfRange('start', `<= "end" (here: ${end})`, start);
  stream.end = end;
  stream.bytesRead = 0;
  $call(Readable, stream, { highWaterMark: 64 << 10, ...options });
  return stream;
}
extend(ReadStream, Readable);
defineMembers(ReadStream.prototype, shared, false);

/** @this {any} @param {number} size */
ReadStream.prototype._read = function (size) {
  const wanted = Math.min(size, this.end - (this.pos ?? this.bytesRead) + 1);
  if (wanted <= 0) return void this.push(null);
  const chunk = Buffer.alloc(wanted);
  this.$isBusy = true;
  return this.$files.read(
    this.fd,
    chunk,
    0,
    wanted,
    this.pos ?? null,
    (/** @type {unknown} */ error, /** @type {number} */ count) => {
      if (!endTransfer(this)) return undefined;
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

/** @this {any} @param {unknown} path @param {unknown} [given] @returns {any} */
function WriteStream(path, given) {
  if (!(this instanceof WriteStream)) return new /** @type {any} */ (WriteStream)(path, given);
  const stream = /** @type {any} */ (this);
  const options = copyOptions(given);
  initialize(stream, path, options, 'w');
  const { write, writev, fsync } = stream.$files;
  if (write || !writev) validateFunction(write, 'options.fs.write');
  if (writev) validateFunction(writev, 'options.fs.writev');
  validateBoolean(options.flush ?? false, 'options.flush');
  if (options.flush) validateFunction(fsync, 'options.fs.fsync');
  stream.bytesWritten = 0;
  stream.$flushes = options.flush;
  $call(Writable, stream, { ...options, decodeStrings: true });
  if (options.encoding) stream.setDefaultEncoding(options.encoding);
  return stream;
}
extend(WriteStream, Writable);
defineMembers(WriteStream.prototype, shared, false);

/** @param {any} stream @param {Uint8Array[]} chunks @param {Function} callback */
function writeChunks(stream, chunks, callback, retries = MOST_RETRIES) {
  const { fd, pos, $files: files } = stream;
  /** @param {{code?: string} | null} error @param {number} [count] */
  const written = (error, count = 0) => {
    if (!endTransfer(stream) || (error && error.code !== 'EAGAIN')) return callback(error);
    if (pos !== undefined) stream.pos += count;
    stream.bytesWritten += count;
    if (count === chunks.reduce((total, chunk) => total + chunk.length, 0)) return callback();
    if (count === 0 && retries === 0) return callback(error ?? codedError(Error, 'ERR_SYSTEM_ERROR', 'write failed'));
    const rest = (chunks.length === 1 ? chunks[0] : Buffer.concat(chunks)).subarray(count);
    return writeChunks(stream, [rest], callback, count === 0 ? retries - 1 : MOST_RETRIES);
  };
  stream.$isBusy = true;
  if (files.writev && (chunks.length > 1 || !files.write)) {
    files.writev(fd, chunks, pos, written);
  } else {
    const chunk = chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
    files.write(fd, chunk, 0, chunk.length, pos, written);
  }
}

/** @param {Uint8Array} chunk @param {string} _encoding @param {Function} callback */
WriteStream.prototype._write = function (chunk, _encoding, callback) {
  writeChunks(this, [chunk], callback);
};

/** @param {{chunk: Uint8Array}[]} writes @param {Function} callback */
WriteStream.prototype._writev = function (writes, callback) {
  writeChunks(this, writes.map((write) => write.chunk), callback);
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
