// What zlib's stream classes share. `_handle`, `_writeState` and `_processChunk` are as in Node,
// because widely used packages (tar, pngjs) drive a stream synchronously through them.
'use strict';

const { Buffer } = require('buffer');
const { extend } = require('internal/base/define');
const { invalidState } = require('internal/base/errors');
const { validateNumber } = require('internal/base/validators');
const { drain, errorIn, open, readOptions, toBytes } = require('internal/zlib/codec');
const { constants } = require('internal/zlib/constants');
const { Transform, finished } = require('stream');

const abandoned = new FinalizationRegistry((/** @type {number} */ handle) => $codecClose(handle));

/** @param {any} stream */
function openCodec(stream) {
  stream.$codec = open(stream.$settings);
  abandoned.register(stream, stream.$codec, stream);
}

/** @param {any} stream */
function closeCodec(stream) {
  if (stream.$codec !== undefined) $codecClose(stream.$codec);
  stream.$codec = undefined;
  abandoned.unregister(stream);
}

/** @param {any} stream @returns {number} */
function codecOf(stream) {
  if (stream.$codec === undefined) throw invalidState('zlib binding closed');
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
  openCodec(this);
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
  while (!stream.destroyed && stream.$codec !== undefined) {
    const out = stream._outBuffer.subarray(stream._outOffset);
    const report = $codecRun(stream.$codec, flush, input, out);
    const [room, left] = report;
    if (report.length > 2) return callback(errorIn(report));
    stream.bytesWritten += input.length - left;
    input = input.subarray(input.length - left);
    stream._outOffset = room === 0 ? 0 : stream._chunkSize - room;
    if (room === 0) stream._outBuffer = Buffer.alloc(stream._chunkSize);
    const wantsMore = room === out.length || stream.push(out.subarray(0, out.length - room));
    // Input that is left while there is room follows the end of the compressed data.
    if (room > 0 && left > 0) stream.push(null);
    if (room > 0) break;
    if (!wantsMore) {
      stream.$continue = () => setImmediate(pump, stream, input, flush, callback);
      return undefined;
    }
  }
  return callback();
}

/** @type {ThisType<any> & Record<string, Function>} */
const methods = {
  /** @param {any} chunk @param {string} _encoding @param {() => void} callback */
  _transform(chunk, _encoding, callback) {
    const isLast = this.writableEnded && this.writableLength === chunk.length;
    const flush = isLast ? this.$settings.finishFlush : (chunk.$flush ?? this.$settings.flush);
    setImmediate(pump, this, chunk, flush, callback);
  },

  /** @param {() => void} callback */
  _flush(callback) {
    setImmediate(pump, this, new Uint8Array(), this.$settings.finishFlush, callback);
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
    if (typeof callback === 'function') return void setImmediate(pump, this, input, +flush, callback);
    const { output, taken } = drain(codecOf(this), this.$settings, input, +flush, () => this._handle.close());
    this.bytesWritten = taken;
    return Buffer.from(output);
  },

  /** @param {any} [kind] @param {any} [callback] */
  flush(kind, callback) {
    if (typeof kind === 'function') return this.flush(undefined, kind);
    if (kind !== undefined) validateNumber(kind, 'kind', 0, constants.Z_BLOCK);
    if (!this.writableEnded) {
      const marker = Buffer.alloc(0);
      marker.$flush = kind ?? this.$settings.fullFlush;
      this.write(marker, callback);
    } else if (callback) {
      if (this.writableFinished) process.nextTick(callback);
      else this.once('end', callback);
    }
    return undefined;
  },

  /** @param {number} level @param {number} strategy @param {() => void} [callback] */
  params(level, strategy, callback) {
    validateNumber(level, 'level', constants.Z_MIN_LEVEL, constants.Z_MAX_LEVEL);
    validateNumber(strategy, 'strategy', constants.Z_DEFAULT_STRATEGY, constants.Z_FIXED);
    this.flush(constants.Z_SYNC_FLUSH, () => {
      if (this.destroyed) return;
      const out = Buffer.alloc(constants.Z_DEFAULT_CHUNK);
      const room = $codecSet(codecOf(this), level, strategy, out);
      if (room >= 0 && room < out.length) this.push(out.subarray(0, out.length - room));
      Object.assign(this.$settings, { level, strategy });
      callback?.();
    });
  },

  reset() {
    codecOf(this);
    closeCodec(this);
    openCodec(this);
  },

  /** @param {() => void} [callback] */
  close(callback) {
    if (callback) finished(this, callback);
    this.destroy();
  },
};
Object.assign(ZlibBase.prototype, methods);

module.exports = { ZlibBase };
