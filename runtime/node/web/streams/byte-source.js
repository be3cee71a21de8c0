// The inside of a ReadableStream of type 'bytes', whose readers may bring their own buffers.
'use strict';

const { defineInterface, pick } = require('internal/base/define');
const { codedError, invalidArgValue, outOfRange } = require('internal/base/errors');
const { validateBuffer } = require('internal/base/validators');
const { INTERNAL, misuse, requireInternal } = require('internal/web/streams/common');
const { Source, defineController } = require('internal/web/streams/source');

/** @typedef {import('./common.js').Strategy} Strategy */
/** @typedef {import('./common.js').Underlying} Underlying */
/** @typedef {import('./source.js').ReadRequest} ReadRequest */
/** @typedef {{new (buffer: ArrayBuffer, offset: number, length: number): ArrayBufferView, BYTES_PER_ELEMENT?: number}} ViewClass */

/** @param {ArrayBufferView} view */
const bufferOf = (view) => /** @type {ArrayBuffer} */ (view.buffer);

/** The same bytes, with the caller's buffer detached. @param {ArrayBufferView} view */
function takeOver(view) {
  const { byteOffset, byteLength } = view;
  return new Uint8Array(bufferOf(view).transferToFixedLength(), byteOffset, byteLength);
}

/** @param {ArrayBufferView} view */
function requireBytes(view) {
  if (bufferOf(view).detached || view.byteLength === 0)
    throw misuse('View or Viewed ArrayBuffer is zero-length or detached');
}

/** A buffer that a read waits to have filled. It outlives a reader that lets go while the source is writing to it. */
class Target {
  filled = 0;
  isAbandoned = false;

  /** @param {Uint8Array} bytes @param {ViewClass} View @param {number} min In elements. */
  constructor(bytes, View, min) {
    this.View = View;
    this.elementSize = View.BYTES_PER_ELEMENT ?? 1;
    this.minBytes = min * this.elementSize;
    this.buffer = bufferOf(bytes);
    this.capacity = this.buffer.byteLength;
    this.offset = bytes.byteOffset;
    this.length = bytes.length;
  }

  /** @param {number} from @param {number} to */
  part(from, to) {
    return new Uint8Array(this.buffer, this.offset + from, to - from);
  }

  /** Takes the buffer from the source, which may have been given a view of it. */
  reclaim(buffer = this.buffer) {
    if (buffer.detached) throw misuse('Viewed ArrayBuffer is detached');
    this.buffer = buffer.transfer();
  }

  get contents() {
    return new this.View(this.buffer, this.offset, Math.floor(this.filled / this.elementSize));
  }
}

class ReadableStreamBYOBRequest {
  #source;
  #target;

  /** @param {unknown} key @param {ByteSource} source @param {Target} target */
  constructor(key, source, target) {
    requireInternal(key);
    this.#source = source;
    this.#target = target;
    /** @type {Uint8Array | null} */
    this.$view = target.part(target.filled, target.length);
  }

  get view() {
    return this.$view;
  }

  /** @param {number} bytesWritten */
  respond(bytesWritten) {
    this.#accept(Number(bytesWritten), this.#validTarget.buffer);
  }

  /** @param {ArrayBufferView} view */
  respondWithNewView(view) {
    const { offset, filled, capacity } = this.#validTarget;
    validateBuffer(view, 'view');
    if (bufferOf(view).detached) throw misuse('Viewed ArrayBuffer is detached');
    this.#requireFitting(view.byteLength);
    if (view.byteOffset !== offset + filled || view.buffer.byteLength !== capacity)
      throw invalidArgValue('view', view, 'is invalid', RangeError);
    this.#accept(view.byteLength, bufferOf(view));
  }

  get #validTarget() {
    if (this.$view === null) throw misuse('This BYOB request has been invalidated');
    return this.#target;
  }

  /** No bytes are the answer of a closed stream, and only of that. @param {number} count */
  #requireFitting(count) {
    if (this.#source.state === 'closed' ? count !== 0 : !(count > 0)) throw invalidArgValue('bytesWritten', count);
    if (count > this.#target.length - this.#target.filled)
      throw invalidArgValue('bytesWritten', count, 'is invalid', RangeError);
  }

  /** @param {number} count @param {ArrayBuffer} buffer */
  #accept(count, buffer) {
    if (buffer.detached) throw misuse('Viewed ArrayBuffer is detached');
    this.#requireFitting(count);
    this.#target.reclaim(buffer);
    this.#source.written(count);
  }
}
defineInterface(ReadableStreamBYOBRequest, pick('view'));

class ByteSource extends Source {
  /** @type {ReadableStreamBYOBRequest | null} */
  #byobRequest = null;
  /** One for each request that has a buffer, after the abandoned one if there is one. @type {Target[]} */
  #targets = [];
  /** Whether the reader brings its own buffers. */
  #isBrought = false;
  #chunkSize;

  /** @param {Underlying & {autoAllocateChunkSize?: number}} underlying @param {Strategy} [strategy] */
  constructor(underlying, strategy) {
    if (strategy?.size !== undefined) throw outOfRange('strategy.size', 'undefined', strategy.size);
    super(underlying, strategy, 0);
    const size = (this.#chunkSize = underlying.autoAllocateChunkSize);
    if (size !== undefined && !(size > 0)) throw invalidArgValue('source.autoAllocateChunkSize', size);
    this.start(underlying, new ReadableByteStreamController(INTERNAL, this));
  }

  get byobRequest() {
    if (this.#targets.length > 0) this.#byobRequest ??= new ReadableStreamBYOBRequest(INTERNAL, this, this.#targets[0]);
    return this.#byobRequest;
  }

  #invalidate() {
    if (this.#byobRequest) this.#byobRequest.$view = null;
    this.#byobRequest = null;
  }

  /** @param {Uint8Array} bytes */
  #keep(bytes) {
    if (bytes.length > 0) this.queue.push(bytes, bytes.length);
  }

  #salvage() {
    const [first] = this.#targets;
    if (!first?.isAbandoned) return;
    this.#targets.shift();
    this.#keep(first.part(0, first.filled).slice());
  }

  /** @param {ArrayBufferView} chunk */
  enqueue(chunk) {
    validateBuffer(chunk, 'buffer');
    requireBytes(chunk);
    const bytes = takeOver(chunk);
    this.#targets[0]?.reclaim();
    this.#invalidate();
    this.#salvage();
    this.#keep(bytes);
    this.#serve([]);
  }

  /** The source has put bytes into the first target. @param {number} count */
  written(count) {
    this.#invalidate();
    const [first] = this.#targets;
    first.filled += count;
    if (this.state === 'closed') {
      const targets = this.#targets.splice(0).filter((target) => !target.isAbandoned);
      for (const [index, request] of this.requests.splice(0).entries())
        request.resolve({ value: targets[index].contents, done: true });
    } else if (first.isAbandoned || first.filled < first.minBytes) {
      this.#salvage();
      this.#serve([]);
    } else {
      this.#targets.shift();
      this.#keep(first.part(first.filled - (first.filled % first.elementSize), first.filled).slice());
      this.#serve([first.contents]);
    }
  }

  /** Moves bytes from the queue; whole elements if they complete the read, which is the result. @param {Target} target */
  #fill(target) {
    const reachable = Math.min(target.length, target.filled + this.queue.total);
    const whole = reachable - (reachable % target.elementSize);
    const end = whole >= target.minBytes ? whole : reachable;
    while (target.filled < end) {
      const [head] = this.queue.entries;
      const copied = Math.min(head.size, end - target.filled);
      target.part(target.filled, end).set(head.value.subarray(0, copied));
      target.filled += copied;
      if (copied === head.size) {
        this.queue.shift();
      } else {
        head.value = head.value.subarray(copied);
        head.size -= copied;
        this.queue.total -= copied;
      }
    }
    return whole >= target.minBytes;
  }

  /** Answers the requests that can be answered. @param {ArrayBufferView[]} values For the first of them. */
  #serve(values) {
    while (values.length < this.requests.length && this.queue.total > 0) {
      if (this.#isBrought && !this.#fill(this.#targets[0])) break;
      const target = this.#targets.shift();
      values.push(this.#isBrought ? target?.contents : this.queue.shift());
    }
    const answered = this.requests.splice(0, values.length);
    for (const [index, request] of answered.entries()) request.resolve({ value: values[index], done: false });
    this.pullIfNeeded();
  }

  requestClose() {
    const [first] = this.#targets;
    if (this.isOpen && this.queue.total === 0 && first && first.filled % first.elementSize !== 0) {
      this.fail(misuse('Partial read'));
      throw this.error;
    }
    super.requestClose();
  }

  /** Closes, and hands back the buffers of waiting reads. */
  finish() {
    this.requestClose();
    if (this.state === 'closed' && this.#targets.length > 0) this.written(0);
  }

  /** A reader's buffer stays with the source until that responds with no bytes. */
  endRequests() {
    if (!this.#isBrought) super.endRequests();
  }

  discard() {
    super.discard();
    this.#invalidate();
    this.#targets = [];
  }

  /** @param {unknown} error */
  rejectRequests(error) {
    super.rejectRequests(error);
    this.#targets.splice(1);
    for (const target of this.#targets) target.isAbandoned = true;
  }

  /** @param {ReadRequest} request */
  read(request) {
    this.#isBrought = false;
    if (this.#chunkSize && this.state === 'readable' && this.queue.total === 0)
      this.#targets.push(new Target(new Uint8Array(this.#chunkSize), Uint8Array, 1));
    super.read(request);
  }

  /** @param {ArrayBufferView & {length?: number}} view @param {unknown} min @param {ReadRequest} request */
  readInto(view, min, request) {
    validateBuffer(view, 'view');
    requireBytes(view);
    if (typeof min !== 'number' || !Number.isInteger(min) || min < 1) throw invalidArgValue('options.min', min);
    if (min > (view.length ?? view.byteLength))
      throw codedError(RangeError, 'ERR_OUT_OF_RANGE', `The value of "options.min" is out of range. Received ${min}`);
    this.disturbed = this.#isBrought = true;
    if (this.state === 'errored') throw this.error;
    const View = /** @type {ViewClass} */ (view instanceof Uint8Array ? Uint8Array : view.constructor);
    const target = new Target(takeOver(view), View, min);
    const isFirst = this.#targets.length === 0;
    if (isFirst && this.state === 'closed') {
      request.resolve({ value: target.contents, done: true });
    } else if (isFirst && this.#fill(target)) {
      this.taken();
      request.resolve({ value: target.contents, done: false });
    } else if (isFirst && this.closeRequested) {
      this.fail(misuse('Partial read'));
      request.reject(this.error);
    } else {
      this.#targets.push(target);
      this.requests.push(request);
      if (isFirst) this.pullIfNeeded();
    }
  }
}

const ReadableByteStreamController = defineController('ReadableByteStreamController');
Object.defineProperty(ReadableByteStreamController.prototype, 'byobRequest', {
  get() {
    return this.$source.byobRequest;
  },
  enumerable: true,
  configurable: true,
});

module.exports = { ByteSource, ReadableByteStreamController, ReadableStreamBYOBRequest };
