// The writing side of a stream: its queue, and the way from end() to 'finish'.
'use strict';

const { Buffer } = require('buffer');
const { wrapView } = require('internal/buffer/core');
const { unknownEncoding } = require('internal/base/errors');
const { alreadyDestroyed, invalidChunk, multipleCallback, nullValue, streamError } = require('internal/stream/errors');
const { SideState, failStream } = require('internal/stream/lifecycle');

/** @typedef {(error?: any) => void} Callback */
/** @typedef {{chunk: any, encoding: string | undefined, callback: Callback}} Write */

/** @type {Callback} */
const noCallback = () => {};

class WritableState extends SideState {
  /** Synchronous writes with one callback share a tick. @type {{count: number, callback: Callback} | null} */
  #completed = null;
  /** @type {Callback[]} */
  #endCallbacks = [];
  #stream;

  /** @param {any} options @param {any} stream @param {boolean} [isDuplex] */
  constructor(options, stream, isDuplex) {
    super(options, isDuplex ? 'writable' : undefined);
    this.#stream = stream;
    this.decodeStrings = options?.decodeStrings !== false;
    /** @type {Write[]} */
    this.buffered = [];
    /** False once the program has said that this side is not in use. @type {boolean | undefined} */
    this.writable = undefined;
    this.corked = 0;
    this.writing = false;
    this.bufferProcessing = false;
    this.needDrain = false;
    this.ending = false;
    this.finalCalled = false;
    this.prefinished = false;
    this.finished = false;
    this.pendingcb = 0;
    this.writelen = 0;
    /** @type {Callback | null} */
    this.writecb = null;
    /** @type {Callback} */
    this.onwrite = (error) => this.#written(error);
  }

  getBuffer() {
    return this.buffered.slice();
  }

  get bufferedRequestCount() {
    return this.buffered.length;
  }

  start() {
    if (!this.writing) this.flush();
    if (this.ending) this.finishIfIdle(false);
  }

  revive() {
    super.revive();
    this.finalCalled = this.prefinished = false;
    this.ended = this.ending = this.finished = this.writable === false;
  }

  /**
   * Whether there is room for more, or the error for the write.
   * @param {any} chunk
   * @param {any} encoding
   * @param {any} callback
   */
  write(chunk, encoding, callback) {
    if (typeof callback !== 'function') callback = noCallback;
    if (chunk === null) throw nullValue();
    if (!this.objectMode) {
      if (!encoding) encoding = this.defaultEncoding;
      else if (encoding !== 'buffer' && !Buffer.isEncoding(encoding)) throw unknownEncoding(encoding);
      if (typeof chunk !== 'string' || this.decodeStrings) {
        if (typeof chunk === 'string') chunk = Buffer.from(chunk, encoding);
        else if (!ArrayBuffer.isView(chunk)) throw invalidChunk(chunk);
        else if (!(chunk instanceof Buffer)) chunk = wrapView(chunk);
        encoding = 'buffer';
      }
    }
    if (this.ending || this.destroyed) {
      const error = this.ending ? streamError('WRITE_AFTER_END', 'write after end') : alreadyDestroyed('write');
      process.nextTick(callback, error);
      failStream(this.#stream, error, true);
      return error;
    }

    const size = this.objectMode ? 1 : chunk.length;
    this.pendingcb++;
    this.length += size;
    if (this.writing || this.corked || this.errored || !this.constructed)
      this.buffered.push({ chunk, encoding, callback });
    else this.#send(chunk, encoding, size, callback);
    const hasRoom = this.length < this.highWaterMark || this.length === 0;
    if (!hasRoom) this.needDrain = true;
    return hasRoom && !this.errored && !this.destroyed;
  }

  /** @param {any} chunk @param {string | undefined} encoding @param {number} size @param {Callback} callback */
  #send(chunk, encoding, size, callback, isBatch = false) {
    this.writelen = size;
    this.writecb = callback;
    this.writing = this.sync = true;
    if (this.destroyed) this.onwrite(alreadyDestroyed('write'));
    else if (isBatch) this.#stream._writev(chunk, this.onwrite);
    else this.#stream._write(chunk, encoding, this.onwrite);
    this.sync = false;
  }

  /** @param {any} error */
  #written(error) {
    const stream = this.#stream;
    const callback = this.writecb;
    if (callback === null) {
      failStream(stream, multipleCallback());
      return;
    }
    this.writing = false;
    this.writecb = null;
    this.length -= this.writelen;
    this.writelen = 0;
    if (error) {
      this.errored ||= error;
      if (stream._readableState) stream._readableState.errored ||= error;
      if (this.sync) process.nextTick(() => this.#writeFailed(error, callback));
      else this.#writeFailed(error, callback);
      return;
    }
    if (this.buffered.length > 0) this.flush();
    if (!this.sync) {
      this.#acknowledge(1, callback);
    } else if (this.#completed?.callback === callback) {
      this.#completed.count++;
    } else if (callback !== noCallback || this.destroyed || (this.needDrain && this.length === 0)) {
      const completed = (this.#completed = { count: 1, callback });
      process.nextTick(() => {
        this.#completed = null;
        this.#acknowledge(completed.count, callback);
      });
    } else {
      this.pendingcb--;
      if (this.ending) this.finishIfIdle(true);
    }
  }

  /** @param {unknown} error @param {Callback} callback */
  #writeFailed(error, callback) {
    this.pendingcb--;
    callback(error);
    this.discardQueue();
    failStream(this.#stream, error);
  }

  /** @param {number} count @param {Callback} callback */
  #acknowledge(count, callback) {
    if (this.needDrain && this.length === 0 && !this.ending && !this.destroyed) {
      this.needDrain = false;
      this.#stream.emit('drain');
    }
    for (let i = 0; i < count; i++) {
      this.pendingcb--;
      callback(null);
    }
    if (this.destroyed) this.discardQueue();
    if (this.ending) this.finishIfIdle(true);
  }

  hasWaitingCallbacks() {
    return this.buffered.length > 0 || this.#endCallbacks.length > 0;
  }

  /** Tells every waiting callback that it will not be served. */
  discardQueue() {
    if (this.writing) return;
    for (const { chunk, callback } of this.buffered.splice(0)) {
      this.length -= this.objectMode ? 1 : chunk.length;
      callback(this.errored ?? alreadyDestroyed('write'));
    }
    for (const callback of this.#endCallbacks.splice(0)) callback(this.errored ?? alreadyDestroyed('end'));
  }

  flush() {
    if (this.corked || this.bufferProcessing || this.destroyed || !this.constructed) return;
    this.bufferProcessing = true;
    if (this.buffered.length > 1 && this.#stream._writev) {
      const batch = this.buffered.splice(0);
      this.pendingcb -= batch.length - 1;
      const allBuffers = batch.every(({ encoding }) => encoding === 'buffer');
      /** @type {Callback} */
      const callback = (error) => batch.forEach((write) => write.callback(error));
      this.#send(Object.assign(batch.slice(), { allBuffers }), '', this.length, callback, true);
    } else {
      while (this.buffered.length > 0 && !this.writing) {
        const { chunk, encoding, callback } = /** @type {Write} */ (this.buffered.shift());
        this.#send(chunk, encoding, this.objectMode ? 1 : chunk.length, callback);
      }
    }
    this.bufferProcessing = false;
  }

  /** @param {Error | undefined} failure Of the last write. @param {any} callback */
  end(failure, callback) {
    let error = failure;
    if (!error && !this.errored && !this.ending) {
      this.ending = true;
      this.finishIfIdle(true);
      this.ended = true;
    } else if (!error && this.finished) {
      error = streamError('ALREADY_FINISHED', 'Cannot call end after a stream was finished');
    } else if (!error && this.destroyed) {
      error = alreadyDestroyed('end');
    }
    if (typeof callback !== 'function') return;
    if (error || this.errored || this.finished) process.nextTick(callback, error ?? this.errored);
    else this.#endCallbacks.push(callback);
  }

  #canFinish() {
    const isIdle = this.constructed && this.length === 0 && this.buffered.length === 0 && !this.writing;
    return (
      this.ending &&
      isIdle &&
      !this.finished &&
      !this.destroyed &&
      !this.errored &&
      !this.errorEmitted &&
      !this.closeEmitted
    );
  }

  /** @param {boolean} later */
  finishIfIdle(later) {
    if (!this.#canFinish()) return;
    if (!this.prefinished && !this.finalCalled) {
      if (typeof this.#stream._final === 'function') this.#runFinal();
      else this.#prefinish();
    }
    if (this.pendingcb > 0) return;
    if (later || this.#canFinish()) this.pendingcb++;
    if (later) process.nextTick(() => (this.#canFinish() ? this.#finish() : this.pendingcb--));
    else if (this.pendingcb > 0) this.#finish();
  }

  #prefinish() {
    this.prefinished = true;
    this.#stream.emit('prefinish');
  }

  #runFinal() {
    let called = false;
    /** @type {Callback} */
    const done = (error) => {
      if (called) {
        failStream(this.#stream, error ?? multipleCallback());
        return;
      }
      called = true;
      this.pendingcb--;
      if (error) {
        for (const callback of this.#endCallbacks.splice(0)) callback(error);
        failStream(this.#stream, error, this.sync);
      } else if (this.#canFinish()) {
        this.#prefinish();
        this.pendingcb++;
        process.nextTick(() => this.#finish());
      }
    };
    this.finalCalled = this.sync = true;
    this.pendingcb++;
    try {
      this.#stream._final(done);
    } catch (error) {
      done(error);
    }
    this.sync = false;
  }

  #finish() {
    const stream = this.#stream;
    this.pendingcb--;
    this.finished = true;
    for (const callback of this.#endCallbacks.splice(0)) callback(null);
    stream.emit('finish');
    const reading = stream._readableState;
    if (this.autoDestroy && (!reading || (reading.autoDestroy && (reading.endEmitted || reading.readable === false)))) {
      stream.destroy();
    }
  }
}

module.exports = WritableState;
