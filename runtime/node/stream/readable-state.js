// The reading side of a stream: its queue, and when it asks for more and emits events.
'use strict';

const { Buffer } = require('buffer');
const { wrapView } = require('internal/buffer/core');
const { outOfRange } = require('internal/base/errors');
const { invalidChunk, streamError } = require('internal/stream/errors');
const { SideState, failStream } = require('internal/stream/lifecycle');

const MAX_HIGH_WATER_MARK = 2 ** 30;

class ReadableState extends SideState {
  /** @param {any} options @param {any} _stream @param {boolean} [isDuplex] */
  constructor(options, _stream, isDuplex) {
    super(options, isDuplex ? 'readable' : undefined);
    /** @type {any[]} */
    this.buffer = [];
    /** @type {any[]} */
    this.pipes = [];
    /** The pipe target that is full; a Set of them once there have been several targets. @type {any} */
    this.awaitDrainWriters = null;
    this.multiAwaitDrain = false;
    /** @type {boolean | null} */
    this.flowing = null;
    /** @type {boolean | null} */
    this.paused = null;
    /** False once the program has said that this side is not in use. @type {boolean | undefined} */
    this.readable = undefined;
    this.endEmitted = false;
    this.dataEmitted = false;
    this.reading = false;
    this.readingMore = false;
    this.needReadable = false;
    this.emittedReadable = false;
    this.readableListening = false;
    this.resumeScheduled = false;
    /** @type {any} */
    this.decoder = null;
    /** @type {string | null} */
    this.encoding = null;
    if (options?.encoding) this.decodeAs(options.encoding);
  }

  get pipesCount() {
    return this.pipes.length;
  }

  /** @param {any} stream */
  start(stream) {
    if (!this.needReadable) return;
    if (this.highWaterMark === 0 && !this.flowing) stream.read(0);
    else this.readAheadSoon(stream);
  }

  revive() {
    super.revive();
    this.reading = false;
    this.ended = this.endEmitted = this.readable === false;
  }

  /** @param {string} encoding */
  decodeAs(encoding) {
    this.decoder = new (require('string_decoder').StringDecoder)(encoding);
    this.encoding = this.decoder.encoding;
    const text = this.buffer.map((chunk) => this.decoder.write(chunk)).join('');
    this.buffer = text === '' ? [] : [text];
    this.length = text.length;
  }

  /** Whether the source should go on pushing. */
  wantsMore() {
    return !this.ended && (this.length < this.highWaterMark || this.length === 0);
  }

  /**
   * push and unshift.
   * @param {any} stream
   * @param {any} chunk
   * @param {string | undefined} encoding
   * @param {boolean} atFront
   */
  accept(stream, chunk, encoding, atFront) {
    if (chunk === null) {
      this.reading = false;
      this.#endInput(stream);
      return false;
    }
    let isDecoded = this.objectMode && Boolean(encoding);
    if (!this.objectMode && chunk !== undefined) {
      if (typeof chunk === 'string') {
        isDecoded = (encoding || this.defaultEncoding) === this.encoding;
        if (!isDecoded) chunk = Buffer.from(chunk, encoding || this.defaultEncoding);
        if (!isDecoded && atFront && this.encoding) chunk = chunk.toString(this.encoding);
      } else if (!ArrayBuffer.isView(chunk)) {
        failStream(stream, invalidChunk(chunk));
        return false;
      } else if (!(chunk instanceof Buffer)) {
        chunk = wrapView(chunk);
      }
    }
    if (this.objectMode || chunk?.length > 0) {
      if (atFront ? this.endEmitted : this.ended) {
        const error = atFront
          ? streamError('UNSHIFT_AFTER_END_EVENT', 'stream.unshift() after end event')
          : streamError('PUSH_AFTER_EOF', 'stream.push() after EOF');
        failStream(stream, error);
        return false;
      }
      if (this.destroyed || this.errored) return false;
      if (this.decoder && !isDecoded && !atFront) chunk = this.decoder.write(chunk);
    }
    if (!atFront) this.reading = false;
    if (this.objectMode || chunk?.length > 0) this.#deliver(stream, chunk, atFront);
    else if (atFront) return this.wantsMore();
    this.readAheadSoon(stream);
    return this.wantsMore();
  }

  /** @param {any} stream @param {any} chunk @param {boolean} atFront */
  #deliver(stream, chunk, atFront) {
    if (this.flowing && this.length === 0 && !this.sync && stream.listenerCount('data') > 0) {
      this.#emitData(stream, chunk);
      return;
    }
    this.length += this.objectMode ? 1 : chunk.length;
    if (atFront) this.buffer.unshift(chunk);
    else this.buffer.push(chunk);
    if (this.needReadable) this.announceSoon(stream);
  }

  #forgetFullTargets() {
    if (this.multiAwaitDrain) this.awaitDrainWriters.clear();
    else this.awaitDrainWriters = null;
  }

  /** @param {any} stream @param {unknown} chunk */
  #emitData(stream, chunk) {
    this.#forgetFullTargets();
    this.dataEmitted = true;
    stream.emit('data', chunk);
  }

  /** @param {any} stream */
  #endInput(stream) {
    if (this.ended) return;
    const rest = this.decoder?.end();
    if (rest) {
      this.buffer.push(rest);
      this.length += this.objectMode ? 1 : rest.length;
    }
    this.ended = true;
    if (this.sync) {
      this.announceSoon(stream);
    } else {
      this.needReadable = false;
      this.emittedReadable = true;
      this.#announce(stream);
    }
  }

  /** Schedules 'readable'. @param {any} stream */
  announceSoon(stream) {
    this.needReadable = false;
    if (this.emittedReadable) return;
    this.emittedReadable = true;
    process.nextTick(() => this.#announce(stream));
  }

  /** @param {any} stream */
  #announce(stream) {
    if (!this.destroyed && !this.errored && (this.length > 0 || this.ended)) {
      stream.emit('readable');
      this.emittedReadable = false;
    }
    if (!this.flowing && !this.ended && this.length <= this.highWaterMark) this.needReadable = true;
    this.flow(stream);
  }

  /** @param {any} stream */
  flow(stream) {
    while (this.flowing && stream.read() !== null);
  }

  /** Fills the queue up to the high-water mark, while the source answers at once. @param {any} stream */
  readAheadSoon(stream) {
    if (this.readingMore || this.reading || !this.constructed) return;
    this.readingMore = true;
    process.nextTick(() => {
      while (
        !this.ended &&
        !this.reading &&
        (this.length < this.highWaterMark || (this.flowing && this.length === 0))
      ) {
        const before = this.length;
        stream.read(0);
        if (this.length === before) break;
      }
      this.readingMore = false;
    });
  }

  /** How much a read of `size`, NaN for any, gets now. @param {number} size */
  #available(size) {
    if (size <= 0 || (this.length === 0 && this.ended)) return 0;
    if (this.objectMode) return 1;
    if (Number.isNaN(size))
      return this.length > 0 && (this.flowing || !this.decoder) ? this.buffer[0].length : this.length;
    if (size <= this.length) return size;
    return this.ended ? this.length : 0;
  }

  /** @param {number} size */
  #take(size) {
    const { buffer } = this;
    if (this.length === 0) return null;
    this.length -= size;
    if (this.objectMode || buffer[0].length === size) return buffer.shift();
    const parts = [];
    for (let missing = size; missing > 0; missing -= parts[parts.length - 1].length) {
      const [chunk] = buffer;
      if (chunk.length <= missing) {
        parts.push(buffer.shift());
      } else {
        parts.push(chunk.slice(0, missing));
        buffer[0] = chunk.slice(missing);
      }
    }
    if (this.decoder) return parts.join('');
    return parts.length === 1 ? parts[0] : Buffer.concat(parts);
  }

  /** @param {any} stream */
  #askSource(stream) {
    this.reading = this.sync = true;
    if (this.length === 0) this.needReadable = true;
    try {
      stream._read(this.highWaterMark);
    } catch (error) {
      failStream(stream, error);
    }
    this.sync = false;
  }

  /** @param {any} stream @param {number} size NaN for whatever there is. */
  read(stream, size) {
    if (size > this.highWaterMark) {
      if (size > MAX_HIGH_WATER_MARK) throw outOfRange('size', '<= 1GiB', size);
      this.highWaterMark = 2 ** (32 - Math.clz32(size - 1));
    }
    if (size !== 0) this.emittedReadable = false;
    const isFull = this.length > 0 && this.length >= this.highWaterMark;
    if (size === 0 && this.needReadable && (isFull || this.ended)) {
      if (this.length === 0 && this.ended) this.#endSoon(stream);
      else this.announceSoon(stream);
      return null;
    }

    let count = this.#available(size);
    if (count === 0 && this.ended) {
      if (this.length === 0) this.#endSoon(stream);
      return null;
    }
    const runsLow = this.needReadable || this.length === 0 || this.length - count < this.highWaterMark;
    const hadEnded = this.ended;
    if (runsLow && !hadEnded && !this.reading && !this.destroyed && !this.errored && this.constructed) {
      this.#askSource(stream);
      if (!this.reading) count = this.#available(size);
    }

    const chunk = count > 0 ? this.#take(count) : null;
    if (chunk === null && this.length <= this.highWaterMark) this.needReadable = true;
    if (chunk !== null) this.#forgetFullTargets();
    if (this.length === 0) {
      // While bytes flow, an end that this very read brought about is left to the next one.
      const endWaits = !hadEnded && chunk !== null && this.flowing && !this.objectMode;
      if (!this.ended) this.needReadable = true;
      else if (!endWaits && size !== (chunk === null ? 0 : count)) this.#endSoon(stream);
    }
    if (chunk !== null && !this.errorEmitted && !this.closeEmitted) this.#emitData(stream, chunk);
    return chunk;
  }

  /** @param {any} stream */
  #endSoon(stream) {
    if (!this.endEmitted) process.nextTick(() => this.#emitEnd(stream));
  }

  /** @param {any} stream */
  #emitEnd(stream) {
    // An unshift may have come in between.
    if (this.errored || this.closeEmitted || this.endEmitted || this.length > 0) return;
    this.endEmitted = true;
    stream.emit('end');
    const writing = stream._writableState;
    if (stream.writable && stream.allowHalfOpen === false) {
      process.nextTick(() => stream.writable && stream.end());
    } else if (
      this.autoDestroy &&
      (!writing || (writing.autoDestroy && (writing.finished || writing.writable === false)))
    ) {
      stream.destroy();
    }
  }

  /** @param {any} stream */
  resumeSoon(stream) {
    if (this.resumeScheduled) return;
    this.resumeScheduled = true;
    process.nextTick(() => {
      if (!this.reading) stream.read(0);
      this.resumeScheduled = false;
      stream.emit('resume');
      this.flow(stream);
      if (this.flowing && !this.reading) stream.read(0);
    });
  }
}

module.exports = ReadableState;
