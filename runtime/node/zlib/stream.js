// What zlib's stream classes share. `_handle`, `_writeState` and `_processChunk` are as in Node,
// because widely used packages (tar, pngjs) drive a stream synchronously through them.
'use strict';

const { Buffer } = require('buffer');
const { defineMembers, extend } = require('internal/base/define');
const { invalidState } = require('internal/base/errors');
const { errorIn, open, pumpLater, readOptions, toBytes, validateRange, wholeLimit, wholeOutput } = require('internal/zlib/codec');
const { constants } = require('internal/zlib/constants');
const { Transform, finished } = require('stream');

/** How far a stream works ahead of its reader, so that a trip to the pool is worth its cost. */
const OUTPUT_PER_TRIP = 256 << 10;

/** One that the pool is still using is left to the collector. @param {any} stream */
function closeCodec(stream) {
  if (stream.$codec !== undefined && stream.$codec !== stream.$busyCodec) $codecClose(stream.$codec);
  stream.$codec = undefined;
}

/** @param {any} stream @returns {NativeCodec} */
function codecOf(stream) {
  if (stream.$codec === undefined) throw invalidState('zlib binding closed');
  if (stream.$codec === stream.$busyCodec) throw invalidState('a write is in progress');
  return stream.$codec;
}

/** @param {any} stream */
const createHandle = (stream) => ({
  close: () => closeCodec(stream),
  /** @type {(flush: number, input: any, from: number, count: number, out: any, to: number, room: number) => void} */
  writeSync(flush, input, from, count, out, to, room) {
    const sides = [input?.subarray(from, from + count), out.subarray(to, to + room)];
    const report = $codecRun(codecOf(stream), +flush, sides[0], sides[1]);
    stream._writeState.set(report.slice(0, 2));
    if (report.length > 2) stream.destroy(errorIn(report));
  },
});

/** @this {any} @param {number} mode @param {any} options */
function ZlibBase(mode, options) {
  const settings = readOptions(mode, options);
  Transform.call(this, { ...options, flush: undefined, encoding: null, objectMode: false, writableObjectMode: false });
  this.$settings = settings;
  this.$codec = open(settings);
  this.$busyCodec = undefined;
  this._level = settings.level;
  this._strategy = settings.strategy;
  this.bytesWritten = 0;
  this._handle = createHandle(this);
  this._writeState = new Uint32Array(2);
  this._chunkSize = settings.chunkSize;
  this._outBuffer = Buffer.alloc(settings.chunkSize);
  this._outOffset = 0;
  this._finishFlushFlag = settings.finishFlush;
}
extend(ZlibBase, Transform);

/**
 * Pushes the output for `input`, and waits for the reader whenever it has enough.
 * @param {any} stream @param {any} input @param {number} flush @param {(error?: Error) => void} callback
 */
function pump(stream, input, flush, callback) {
  if (stream.$codec === undefined) return callback();
  const { mode, chunkSize } = stream.$settings;
  const limit = Math.max(chunkSize, OUTPUT_PER_TRIP);
  return pumpLater((stream.$busyCodec = codecOf(stream)), mode, flush, input, limit, (report) => {
    stream.$busyCodec = undefined;
    const { 0: output, 1: left } = report;
    stream.bytesWritten += input.length - left;
    let offset = 0;
    const pushRest = () => {
      while (offset < output.byteLength && !stream.destroyed) {
        const chunk = Buffer.from(output, offset, Math.min(chunkSize, output.byteLength - offset));
        offset += chunk.length;
        if (stream.push(chunk) || (offset === output.byteLength && offset < limit)) continue;
        stream.$continue = () => process.nextTick(pushRest);
        return undefined;
      }
      if (stream.destroyed) return callback();
      if (report.length > 2) return callback(errorIn(report));
      if (offset === limit) return pump(stream, input.subarray(input.length - left), flush, callback);
      // Input that is left while there is room follows the end of the compressed data.
      if (left > 0) stream.push(null);
      return callback();
    };
    pushRest();
  });
}

/** @type {ThisType<any> & Record<string, Function>} */
const methods = {
  /** @param {any} chunk @param {string} _encoding @param {(error?: Error) => void} callback */
  _transform(chunk, _encoding, callback) {
    const isLast = this.writableEnded && this.writableLength === chunk.length;
    const flush = isLast ? this.$settings.finishFlush : (chunk.$flush ?? this.$settings.flush);
    pump(this, chunk, flush, (error) => {
      if (!error) chunk.$afterwards?.();
      callback(error);
    });
  },

  /** @param {() => void} callback */
  _flush(callback) {
    pump(this, new Uint8Array(), this.$settings.finishFlush, callback);
  },

  // Writing is finished before the last output is read.
  /** @param {() => void} callback */
  _final(callback) {
    callback();
  },

  /** @param {number} size */
  _read(size) {
    const resume = this.$continue;
    this.$continue = undefined;
    if (resume === undefined) Transform.prototype._read.call(this, size);
    else resume();
  },

  /** @param {unknown} error @param {(error: unknown) => void} callback */
  _destroy(error, callback) {
    closeCodec(this);
    this._handle = null;
    callback(error);
  },

  /** @param {unknown} chunk @param {number} flush @param {() => void} [callback] */
  _processChunk(chunk, flush, callback) {
    const input = toBytes(chunk, 'chunk');
    if (typeof callback === 'function') return void pump(this, input, +flush, callback);
    const report = $codecPump(codecOf(this), +flush, input, wholeLimit(this.$settings));
    this._handle.close();
    this.bytesWritten = input.length - report[1];
    return wholeOutput(report, this.$settings);
  },

  /** @param {any} [kind] @param {any} [callback] @returns {void} */
  flush(kind, callback) {
    if (typeof kind === 'function') [kind, callback] = [undefined, kind];
    if (kind !== undefined) validateRange(kind, 'kind', 0, constants.Z_BLOCK);
    if (!this.writableEnded) {
      const marker = Buffer.alloc(0);
      marker.$flush = kind ?? this.$settings.fullFlush;
      this.write(marker, callback);
    } else if (callback) {
      if (this.writableFinished) process.nextTick(callback);
      else this.once('end', callback);
    }
  },

  /** @param {number} level @param {number} strategy @param {() => void} [callback] */
  params(level, strategy, callback) {
    validateRange(level, 'level', constants.Z_MIN_LEVEL, constants.Z_MAX_LEVEL);
    validateRange(strategy, 'strategy', constants.Z_DEFAULT_STRATEGY, constants.Z_FIXED);
    const marker = Buffer.alloc(0);
    marker.$flush = constants.Z_SYNC_FLUSH;
    // Between this write and the next, when the pool has no use for the codec.
    marker.$afterwards = () => {
      if (this.destroyed) return;
      const out = Buffer.alloc(constants.Z_DEFAULT_CHUNK);
      const room = $codecSet(codecOf(this), level, strategy, out);
      if (room >= 0 && room < out.length) this.push(out.subarray(0, out.length - room));
      Object.assign(this.$settings, { level, strategy });
      Object.assign(this, { _level: level, _strategy: strategy });
    };
    if (!this.writableEnded) this.write(marker, () => callback?.());
    else this.flush(callback);
  },

  reset() {
    if (this.$codec === undefined) codecOf(this);
    closeCodec(this);
    this.$codec = open(this.$settings);
  },

  /** @param {() => void} [callback] */
  close(callback) {
    if (callback) finished(this, callback);
    this.destroy();
  },
};
Object.assign(ZlibBase.prototype, methods);
defineMembers(ZlibBase.prototype, {
  get _closed() {
    return !Reflect.get(this, '_handle');
  },
});

module.exports = { ZlibBase };
