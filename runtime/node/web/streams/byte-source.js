// The inside of a ReadableStream of type 'bytes', whose readers may bring their own buffers.
// Bytes always pass through the queue, from which waiting views are then filled.
'use strict';

const { defineInterface, pick } = require('internal/base/define');
const { invalidArgValue, outOfRange } = require('internal/base/errors');
const { validateBuffer } = require('internal/base/validators');
const { INTERNAL, misuse, requireInternal } = require('internal/web/streams/common');
const { Source, defineController } = require('internal/web/streams/source');

/** The same bytes, with the caller's buffer detached. @param {ArrayBufferView} view */
function takeOver(view) {
  const { byteOffset, byteLength } = view;
  if (byteLength === 0) throw misuse('View or Viewed ArrayBuffer is zero-length or detached');
  return new Uint8Array(/** @type {ArrayBuffer} */ (view.buffer).transfer(), byteOffset, byteLength);
}

class ReadableStreamBYOBRequest {
  #source;
  #capacity;

  /** @param {unknown} key @param {ByteSource} source @param {Uint8Array} view */
  constructor(key, source, view) {
    requireInternal(key);
    this.#source = source;
    this.#capacity = view.buffer.byteLength;
    /** @type {Uint8Array | null} */
    this.$view = view;
  }

  get view() {
    return this.$view;
  }

  /** @param {number} count */
  respond(count) {
    if (this.$view === null) throw misuse('This BYOB request has been invalidated');
    if (count > this.$view.length) throw outOfRange('bytesWritten', `<= ${this.$view.length}`, count);
    this.#accept(this.$view.subarray(0, count));
  }

  /** @param {ArrayBufferView} view */
  respondWithNewView(view) {
    validateBuffer(view, 'view');
    if (this.$view === null) throw misuse('This BYOB request has been invalidated');
    if (/** @type {ArrayBuffer} */ (view.buffer).detached) throw misuse('Viewed ArrayBuffer is detached');
    if (view.byteOffset !== this.$view.byteOffset || view.buffer.byteLength !== this.#capacity) {
      throw invalidArgValue('view', view, 'is invalid', RangeError);
    }
    this.#accept(view);
  }

  /** @param {ArrayBufferView} view */
  #accept(view) {
    if ((view.byteLength === 0) !== (this.#source.state === 'closed')) throw invalidArgValue('bytesWritten', view.byteLength);
    if (view.byteLength > 0) this.#source.enqueue(view);
    else this.#source.serve();
  }
}
defineInterface(ReadableStreamBYOBRequest, pick('view'));

class ByteSource extends Source {
  /** @type {ReadableStreamBYOBRequest | null} */
  #byobRequest = null;
  #chunkSize;

  /** @param {any} underlying @param {any} strategy */
  constructor(underlying, strategy) {
    if (strategy?.size !== undefined) throw outOfRange('strategy.size', 'undefined', strategy.size);
    super(underlying, strategy, 0);
    this.#chunkSize = underlying.autoAllocateChunkSize;
    this.start(underlying, new ReadableByteStreamController(INTERNAL, this));
  }

  get byobRequest() {
    const [request] = this.requests;
    const size = request?.bytes ? request.bytes.length - this.queue.total : request && this.#chunkSize;
    if (size) this.#byobRequest ??= new ReadableStreamBYOBRequest(INTERNAL, this, new Uint8Array(size));
    return this.#byobRequest;
  }

  /** @param {ArrayBufferView} chunk */
  enqueue(chunk) {
    validateBuffer(chunk, 'buffer');
    const bytes = takeOver(chunk);
    this.queue.push(bytes, bytes.length);
    this.serve();
    this.pullIfNeeded();
  }

  requestClose() {
    super.requestClose();
    if (this.state === 'readable') this.serve();
  }

  /** A view stays with the source until that responds with no bytes. */
  endRequests() {
    if (this.#byobRequest === null || !this.requests[0]?.bytes) this.serve();
  }

  /** Moves whole elements from the queue into the request's view. @param {any} request */
  #fill({ bytes, View }) {
    const elementSize = View.BYTES_PER_ELEMENT ?? 1;
    const count = Math.floor(Math.min(bytes.length, this.queue.total) / elementSize);
    for (let at = 0; at < count * elementSize;) {
      const chunk = this.queue.shift();
      const copied = $copyBytes(chunk, 0, bytes, at, count * elementSize - at);
      at += copied;
      if (copied === chunk.length) continue;
      this.queue.entries.unshift({ value: chunk.subarray(copied), size: chunk.length - copied });
      this.queue.total += chunk.length - copied;
    }
    return new View(bytes.buffer, bytes.byteOffset, count);
  }

  /** Answers the requests that can be answered. */
  serve() {
    if (this.#byobRequest) this.#byobRequest.$view = null;
    this.#byobRequest = null;
    while (this.requests.length > 0) {
      const [request] = this.requests;
      const isShort = this.queue.total < (request.minBytes ?? 1);
      if (isShort && this.isOpen) return;
      if (isShort && this.queue.total % (request.View?.BYTES_PER_ELEMENT ?? 1) !== 0) {
        this.fail(misuse('Partial read'));
        return;
      }
      this.requests.shift();
      const value = request.bytes ? this.#fill(request) : isShort ? undefined : this.queue.shift();
      request.resolve({ value, done: isShort });
      if (this.state === 'readable' && this.closeRequested && this.queue.total === 0) this.close();
    }
  }

  /** @param {any} view @param {number} min @param {import('./source.js').ReadRequest} request */
  readInto(view, min, request) {
    this.disturbed = true;
    if (this.state === 'errored') throw this.error;
    const View = view instanceof require('buffer').Buffer ? Uint8Array : view.constructor;
    const waiting = this.requests.push({
      ...request,
      View,
      minBytes: min * (View.BYTES_PER_ELEMENT ?? 1),
      bytes: takeOver(view),
    });
    if (waiting === 1) this.serve();
    this.pullIfNeeded();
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
