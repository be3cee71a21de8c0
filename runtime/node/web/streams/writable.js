// WritableStream, its writer and its controller.
'use strict';

const { defineInterface, pick } = require('internal/base/define');
const { invalidArgType, invalidArgValue } = require('internal/base/errors');
const { AbortController } = require('internal/web/abort');
const { Deferred, INTERNAL, SizedQueue, defineStatusSymbols, hookOf, misuse, requireInternal } = require('internal/web/streams/common');

/** @typedef {import('./common.js').Strategy} Strategy */
/** @typedef {import('./common.js').Underlying} Underlying */
/** @typedef {InstanceType<typeof Deferred>} Pending */

/** The inside of a WritableStream. It runs one operation of the underlying sink at a time. */
class Sink {
  state = 'writable';
  /** @type {unknown} */
  error;
  done = new Deferred();
  aborter = new AbortController();
  /** The promises of the writer that holds the lock. @type {{ready: Pending, closed: Pending} | undefined} */
  writer;
  /** @type {Pending | undefined} */
  closing;
  /** @type {{request: Pending, reason: unknown, wasErroring: boolean} | undefined} */
  #aborting;
  /** @type {PromiseWithResolvers<void>[]} */
  #writes = [];
  #busy = true;
  #hooks;
  #controller = new WritableStreamDefaultController(INTERNAL, this);

  /** @param {Underlying} underlying @param {Strategy | undefined} strategy */
  constructor(underlying, strategy) {
    this.queue = new SizedQueue(strategy, 1);
    this.#hooks = Object.fromEntries(
      ['write', 'close', 'abort'].map((name) => [name, hookOf(underlying, name, 'sink')]),
    );
    this.#await(() => Promise.resolve(underlying.start?.(this.#controller)), () => {});
  }

  /** @param {() => Promise<unknown>} operation @param {() => void} onSuccess @param {(error: unknown) => void} [onFailure] */
  #await(operation, onSuccess, onFailure) {
    this.#busy = true;
    const proceed = () => {
      this.#busy = false;
      this.#advance();
    };
    operation().then(
      () => {
        onSuccess();
        proceed();
      },
      (error) => {
        onFailure?.(error);
        this.fail(error);
        proceed();
      },
    );
  }

  #advance() {
    if (this.#busy) return;
    if (this.state === 'erroring') {
      this.#finishErroring();
    } else if (this.state === 'writable' && this.#writes.length > 0) {
      const request = /** @type {PromiseWithResolvers<void>} */ (this.#writes.shift());
      const written = () => {
        request.resolve();
        this.queue.shift();
        this.updateReady();
      };
      this.#await(() => this.#hooks.write(this.queue.entries[0].value, this.#controller), written, request.reject);
    } else if (this.state === 'writable' && this.closing) {
      const failed = (/** @type {unknown} */ error) => {
        for (const pending of [this.closing, this.#aborting?.request]) pending?.reject(error);
        this.#aborting = undefined;
      };
      this.#await(() => this.#hooks.close(), () => this.#closed(), failed);
    }
  }

  #closed() {
    Object.assign(this, { state: 'closed', error: undefined });
    for (const pending of [this.closing, this.#aborting?.request, this.writer?.closed, this.done]) pending?.resolve();
  }

  updateReady() {
    if (this.writer === undefined || this.state !== 'writable') return;
    if (this.queue.room > 0 || this.closing) this.writer.ready.resolve();
    else if (!this.writer.ready.pending) this.writer.ready = new Deferred();
  }

  /** @param {unknown} error */
  fail(error) {
    if (this.state !== 'writable') return;
    Object.assign(this, { state: 'erroring', error });
    if (this.writer) this.writer.ready = this.writer.ready.reject(error);
    this.#advance();
  }

  #finishErroring() {
    this.state = 'errored';
    this.queue.clear();
    for (const request of this.#writes.splice(0)) request.reject(this.error);
    const rejectRest = () => {
      for (const pending of [this.closing, this.writer?.closed, this.done])
        if (pending?.pending) pending.reject(this.error);
    };
    if (this.#aborting === undefined || this.#aborting.wasErroring) {
      this.#aborting?.request.reject(this.error);
      rejectRest();
      return;
    }
    const { request, reason } = this.#aborting;
    this.#hooks.abort(reason).then(
      () => {
        request.resolve();
        rejectRest();
      },
      (error) => {
        request.reject(error);
        rejectRest();
      },
    );
  }

  /** @param {unknown} chunk @returns {Promise<void>} */
  write(chunk) {
    let size = 1;
    try {
      if (this.state === 'writable') size = Number(this.queue.measure.call(undefined, chunk));
    } catch (error) {
      this.fail(error);
    }
    if (this.state === 'errored' || this.state === 'erroring') return Promise.reject(this.error);
    if (this.closing) return Promise.reject(misuse('WritableStream is closed'));
    /** @type {PromiseWithResolvers<void>} */
    const request = Promise.withResolvers();
    this.#writes.push(request);
    try {
      this.queue.push(chunk, size);
    } catch (error) {
      this.fail(error);
    }
    this.updateReady();
    this.#advance();
    return request.promise;
  }

  /** @returns {Promise<unknown>} */
  close() {
    if (this.closing || this.state === 'errored') return Promise.reject(misuse('WritableStream is closed'));
    const { promise } = (this.closing = new Deferred(true));
    this.updateReady();
    this.#advance();
    return promise;
  }

  /** @param {unknown} reason @returns {Promise<unknown>} */
  abort(reason) {
    const isOver = () => this.state === 'closed' || this.state === 'errored';
    if (!isOver()) this.aborter.abort(reason);
    if (isOver()) return Promise.resolve();
    const { request } = (this.#aborting ??= {
      request: new Deferred(true),
      reason,
      wasErroring: this.state === 'erroring',
    });
    this.fail(reason);
    return request.promise;
  }
}

class WritableStreamDefaultController {
  #sink;

  /** @param {unknown} key @param {Sink} sink */
  constructor(key, sink) {
    requireInternal(key);
    this.#sink = sink;
  }

  get signal() {
    return this.#sink.aborter.signal;
  }

  /** @param {unknown} [error] */
  error(error) {
    this.#sink.fail(error);
  }
}
defineInterface(WritableStreamDefaultController, pick());

const notBound = () => misuse('Writer is not bound to a WritableStream');

class WritableStreamDefaultWriter {
  /** @type {Sink | undefined} */
  #sink;
  #promises = { ready: new Deferred(), closed: new Deferred() };

  /** @param {unknown} stream */
  constructor(stream) {
    if (!(stream instanceof WritableStream)) throw invalidArgType('stream', 'WritableStream', stream);
    if (stream.locked) throw misuse('WritableStream is locked');
    const sink = (this.#sink = stream.$webStream);
    const { ready, closed } = (sink.writer = this.#promises);
    sink.updateReady();
    if (sink.state === 'closed') for (const pending of [ready, closed]) pending.resolve();
    if (sink.state.startsWith('error')) ready.reject(sink.error);
    if (sink.state === 'errored') closed.reject(sink.error);
  }

  get closed() {
    return this.#promises.closed.promise;
  }

  get ready() {
    return this.#promises.ready.promise;
  }

  get desiredSize() {
    if (this.#sink === undefined) throw notBound();
    if (this.#sink.state === 'closed') return 0;
    return this.#sink.state === 'writable' ? this.#sink.queue.room : null;
  }

  /** @param {unknown} [reason] */
  abort(reason) {
    return this.#sink?.abort(reason) ?? Promise.reject(notBound());
  }

  close() {
    return this.#sink?.close() ?? Promise.reject(notBound());
  }

  /** @param {unknown} [chunk] */
  write(chunk) {
    return this.#sink?.write(chunk) ?? Promise.reject(notBound());
  }

  releaseLock() {
    if (this.#sink === undefined) return;
    const error = misuse('Writer has been released');
    this.#promises = { ready: this.#promises.ready.reject(error), closed: this.#promises.closed.reject(error) };
    this.#sink = this.#sink.writer = undefined;
  }
}
defineInterface(WritableStreamDefaultWriter);

class WritableStream {
  /** @param {Underlying} underlying @param {Strategy} [strategy] */
  constructor(underlying = {}, strategy = undefined) {
    if (!$isObject(underlying)) throw invalidArgType('sink', 'Object', underlying);
    if (underlying.type !== undefined) throw invalidArgValue('type', underlying.type);
    this.$webStream = new Sink(underlying, strategy);
  }

  get locked() {
    return this.$webStream.writer !== undefined;
  }

  /** @param {unknown} [reason] */
  abort(reason) {
    return this.locked ? Promise.reject(misuse('WritableStream is locked')) : this.$webStream.abort(reason);
  }

  close() {
    return this.locked ? Promise.reject(misuse('WritableStream is locked')) : this.$webStream.close();
  }

  getWriter() {
    return new WritableStreamDefaultWriter(this);
  }
}
defineInterface(WritableStream, (stream) => ({ locked: stream.locked, state: stream.$webStream.state }));
defineStatusSymbols(WritableStream.prototype, { 'stream.writable': (sink) => sink.state === 'writable' });

module.exports = { WritableStream, WritableStreamDefaultController, WritableStreamDefaultWriter };
