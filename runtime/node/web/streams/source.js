// The inside of a ReadableStream: its state, its queue, and when it pulls.
'use strict';

const { defineInterface } = require('internal/base/define');
const { Deferred, INTERNAL, SizedQueue, hookOf, misuse, requireInternal } = require('internal/web/streams/common');

/** @typedef {import('./common.js').Strategy} Strategy */
/** @typedef {import('./common.js').Underlying} Underlying */
/** @typedef {{resolve(result: {value: unknown, done: boolean}): void, reject(error: unknown): void}} ReadRequest */

class Source {
  state = 'readable';
  /** @type {unknown} */
  error;
  disturbed = false;
  closeRequested = false;
  done = new Deferred();
  /** The `closed` of the reader that holds the lock. @type {InstanceType<typeof Deferred> | undefined} */
  readerClosed;
  /** @type {ReadRequest[]} */
  requests = [];
  /** @type {unknown} */
  controller;
  #started = false;
  #pulling = false;
  #pullAgain = false;
  #pull;
  #cancel;

  /** @param {Underlying} underlying @param {Strategy | undefined} strategy */
  constructor(underlying, strategy, defaultMark = 1) {
    this.queue = new SizedQueue(strategy, defaultMark);
    this.#cancel = hookOf(underlying, 'cancel', 'source');
    this.#pull = hookOf(underlying, 'pull', 'source');
  }

  /** @param {Underlying} underlying @param {unknown} controller */
  start(underlying, controller) {
    this.controller = controller;
    Promise.resolve(underlying.start?.(controller)).then(
      () => {
        this.#started = true;
        this.pullIfNeeded();
      },
      (error) => this.fail(error),
    );
  }

  get isOpen() {
    return this.state === 'readable' && !this.closeRequested;
  }

  get desiredSize() {
    if (this.state === 'errored') return null;
    return this.state === 'closed' ? 0 : this.queue.room;
  }

  get wantsData() {
    return this.isOpen && this.#started && (this.requests.length > 0 || this.queue.room > 0);
  }

  pullIfNeeded() {
    if (!this.wantsData) return;
    this.#pullAgain = this.#pulling;
    if (this.#pulling) return;
    this.#pulling = true;
    this.#pull(this.controller).then(
      () => {
        this.#pulling = false;
        if (this.#pullAgain) this.pullIfNeeded();
      },
      (error) => this.fail(error),
    );
  }

  requireOpen() {
    if (!this.isOpen) throw misuse('Controller is already closed');
  }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    if (this.requests.length > 0) {
      this.requests.shift()?.resolve({ value: chunk, done: false });
    } else {
      try {
        this.queue.push(chunk);
      } catch (error) {
        this.fail(error);
        throw error;
      }
    }
    this.pullIfNeeded();
  }

  requestClose() {
    if (!this.isOpen) return;
    this.closeRequested = true;
    if (this.queue.entries.length === 0) this.close();
  }

  /** Closes for a source that knows nothing of the readers' buffers. */
  finish() {
    this.requestClose();
  }

  discard() {
    this.queue.clear();
  }

  close() {
    this.state = 'closed';
    this.done.resolve();
    this.readerClosed?.resolve();
    this.endRequests();
  }

  endRequests() {
    for (const request of this.requests.splice(0)) request.resolve({ value: undefined, done: true });
  }

  /** @param {unknown} error */
  fail(error) {
    if (this.state !== 'readable') return;
    Object.assign(this, { state: 'errored', error });
    this.discard();
    this.done.reject(error);
    this.readerClosed?.reject(error);
    this.rejectRequests(error);
  }

  /** @param {unknown} error */
  rejectRequests(error) {
    for (const request of this.requests.splice(0)) request.reject(error);
  }

  /** @param {unknown} reason */
  async cancel(reason) {
    this.disturbed = true;
    if (this.state === 'errored') throw this.error;
    if (this.state === 'closed') return;
    this.discard();
    this.close();
    for (const request of this.requests.splice(0)) request.resolve({ value: undefined, done: true });
    await this.#cancel(reason);
  }

  /** After a reader has taken from the queue. */
  taken() {
    if (this.closeRequested && this.queue.entries.length === 0) this.close();
    else this.pullIfNeeded();
  }

  /** @param {ReadRequest} request */
  read(request) {
    this.disturbed = true;
    if (this.state === 'errored') {
      request.reject(this.error);
    } else if (this.state === 'closed') {
      request.resolve({ value: undefined, done: true });
    } else if (this.queue.entries.length > 0) {
      const value = this.queue.shift();
      this.taken();
      request.resolve({ value, done: false });
    } else {
      this.requests.push(request);
      this.pullIfNeeded();
    }
  }
}

/** What both kinds of controller offer. @param {string} name */
function defineController(name) {
  const Controller = class {
    /** @param {unknown} key @param {Source} source */
    constructor(key, source) {
      requireInternal(key);
      this.$source = source;
    }

    get desiredSize() {
      return this.$source.desiredSize;
    }

    close() {
      this.$source.requireOpen();
      this.$source.requestClose();
    }

    /** @param {unknown} [chunk] */
    enqueue(chunk) {
      this.$source.requireOpen();
      this.$source.enqueue(chunk);
    }

    /** @param {unknown} [error] */
    error(error) {
      this.$source.fail(error);
    }
  };
  defineInterface(Object.defineProperty(Controller, 'name', { value: name }), () => ({}));
  return Controller;
}

const ReadableStreamDefaultController = defineController('ReadableStreamDefaultController');

/** @param {Underlying} underlying @param {Strategy | undefined} strategy */
function createSource(underlying, strategy) {
  const source = new Source(underlying, strategy);
  source.start(underlying, new ReadableStreamDefaultController(INTERNAL, source));
  return source;
}

module.exports = { ReadableStreamDefaultController, Source, createSource, defineController };
