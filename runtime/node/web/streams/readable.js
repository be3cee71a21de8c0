// ReadableStream and its readers.
'use strict';

const { defineHidden, defineInterface, pick } = require('internal/base/define');
const { codedError, invalidArgType, invalidArgValue } = require('internal/base/errors');
const { ByteSource } = require('internal/web/streams/byte-source');
const { Deferred, defineStatusSymbols, ignore, misuse, requireOptions } = require('internal/web/streams/common');
const { createSource } = require('internal/web/streams/source');

/** @typedef {import('./common.js').Strategy} Strategy */
/** @typedef {import('./common.js').Underlying} Underlying */

/** A reader's hold on a stream. */
class Lock {
  closed = new Deferred();

  /** @param {unknown} stream */
  constructor(stream) {
    if (!(stream instanceof ReadableStream)) throw invalidArgType('stream', 'ReadableStream', stream);
    if (stream.locked) throw misuse('ReadableStream is locked');
    /** @type {any} */
    this.source = stream.$webStream;
    this.source.readerClosed = this.closed;
    if (this.source.state === 'closed') this.closed.resolve();
    if (this.source.state === 'errored') this.closed.reject(this.source.error);
  }

  /** @param {(source: any, request: object) => void} action @returns {Promise<any>} */
  use(action) {
    return new Promise((resolve, reject) => {
      if (this.source === undefined) throw misuse('The reader is not attached to a stream');
      action(this.source, { resolve, reject });
    });
  }

  release() {
    if (this.source === undefined) return;
    this.closed = this.closed.reject(misuse('Reader released'));
    this.source.readerClosed = undefined;
    this.source.rejectRequests(misuse('Releasing reader'));
    this.source = undefined;
  }
}

class Reader {
  /** @param {unknown} stream */
  constructor(stream) {
    this.$lock = new Lock(stream);
  }

  get closed() {
    return this.$lock.closed.promise;
  }

  /** @param {unknown} [reason] */
  cancel(reason) {
    return this.$lock.use((source, /** @type {any} */ { resolve }) => resolve(source.cancel(reason)));
  }

  releaseLock() {
    this.$lock.release();
  }
}
defineInterface(Reader);

class ReadableStreamDefaultReader extends Reader {
  read() {
    return this.$lock.use((source, request) => source.read(request));
  }
}
defineInterface(ReadableStreamDefaultReader);

class ReadableStreamBYOBReader extends Reader {
  /** @param {any} stream */
  constructor(stream) {
    if (stream?.$webStream && !(stream.$webStream instanceof ByteSource))
      throw invalidArgValue('stream', stream, 'must be a byte stream');
    super(stream);
  }

  /** @param {ArrayBufferView} view */
  read(view, { min = 1 } = {}) {
    return this.$lock.use((source, request) => source.readInto(view, min, request));
  }
}
defineInterface(ReadableStreamBYOBReader);

/** @param {ReadableStream} stream */
function tee(stream) {
  const lock = new Lock(stream);
  const isBytes = stream.$webStream instanceof ByteSource;
  /** @type {unknown[]} */
  const reasons = [];
  const cancelled = new Deferred();
  /** @type {Promise<void> | undefined} */
  let reading;
  /** A branch's reader that brings a buffer has the source asked for as many bytes. @param {number | undefined} size */
  const forward = async (size) => {
    const { value, done } = await lock.use((source, request) =>
      size ? source.readInto(new Uint8Array(size), 1, request) : source.read(request),
    );
    reading = undefined;
    const values = [value, isBytes ? value?.slice() : value];
    for (const [index, { $webStream: branch }] of branches.entries()) {
      if (done) branch.finish();
      else if (branch.isOpen) branch.enqueue(values[index]);
    }
  };
  /** @type {ReadableStream[]} */
  const branches = [0, 1].map(
    (index) =>
      new ReadableStream({
        type: isBytes ? 'bytes' : undefined,
        /** @param {{byobRequest?: {view: Uint8Array} | null}} controller */
        pull: (controller) => (reading ??= forward(controller.byobRequest?.view.length).catch(ignore)),
        /** @param {unknown} reason */
        cancel(reason) {
          reasons[index] = reason;
          if (0 in reasons && 1 in reasons) cancelled.resolve(lock.source.cancel(reasons));
          return cancelled.promise;
        },
      }),
  );
  lock.closed.promise
    .catch((error) => branches.forEach((branch) => branch.$webStream.fail(error)))
    .then(() => cancelled.resolve());
  return branches;
}

class ReadableStream {
  /** @param {Underlying} underlying @param {Strategy} [strategy] */
  constructor(underlying = {}, strategy = undefined) {
    if (!$isObject(underlying)) throw invalidArgType('source', 'Object', underlying);
    const { type } = underlying;
    if (type !== undefined && `${type}` !== 'bytes') throw invalidArgValue('source.type', type);
    this.$webStream = type === undefined ? createSource(underlying, strategy) : new ByteSource(underlying, strategy);
  }

  /** @param {any} iterable */
  static from(iterable) {
    const open = iterable?.[Symbol.asyncIterator] ?? iterable?.[Symbol.iterator];
    if (typeof open !== 'function')
      throw codedError(TypeError, 'ERR_ARG_NOT_ITERABLE', `${String(iterable)} must be iterable`);
    const iterator = open.call(iterable);
    /** @template T @param {T} result */
    const checked = (result) => {
      if (!$isObject(result)) throw misuse('The iterator and its results must be objects');
      return result;
    };
    checked(iterator);
    const underlying = {
      /** @param {{close(): void, enqueue(chunk: unknown): void}} controller */
      async pull(controller) {
        const { value, done } = checked(await iterator.next());
        if (done) controller.close();
        else controller.enqueue(await value);
      },
      /** @param {unknown} reason */
      async cancel(reason) {
        const method = iterator.return;
        if (method !== undefined && method !== null) checked(await method.call(iterator, reason));
      },
    };
    return new ReadableStream(underlying, { highWaterMark: 0 });
  }

  get locked() {
    return this.$webStream.readerClosed !== undefined;
  }

  /** @param {unknown} [reason] */
  cancel(reason) {
    return this.locked ? Promise.reject(misuse('ReadableStream is locked')) : this.$webStream.cancel(reason);
  }

  /** @overload @returns {ReadableStreamDefaultReader} */
  /** @overload @param {{mode?: string}} [options] @returns {ReadableStreamDefaultReader | ReadableStreamBYOBReader} */
  /** @param {{mode?: string}} [options] */
  getReader(options) {
    requireOptions(options);
    if (options?.mode === undefined) return new ReadableStreamDefaultReader(this);
    if (`${options.mode}` !== 'byob') throw invalidArgValue('options.mode', options.mode);
    return new ReadableStreamBYOBReader(this);
  }

  /** @param {{readable: unknown, writable: unknown}} pair @param {object} [options] */
  pipeThrough(pair, options) {
    const readable = pair?.readable;
    if (!(readable instanceof ReadableStream)) throw invalidArgType('transform.readable', 'ReadableStream', readable);
    require('internal/web/streams/pipe').pipe(this, pair.writable, options).catch(ignore);
    return readable;
  }

  /** @param {unknown} target @param {object} [options] */
  async pipeTo(target, options) {
    await require('internal/web/streams/pipe').pipe(this, target, options);
  }

  tee() {
    return tee(this);
  }

  /** @param {{preventCancel?: boolean}} [options] */
  values(options) {
    requireOptions(options);
    const reader = new ReadableStreamDefaultReader(this);
    /** Calls wait for one another. @type {Promise<unknown> | undefined} */
    let ongoing;
    let hasRead = false;
    /** @param {() => Promise<unknown>} step */
    const inTurn = (step) => {
      const result = (ongoing = ongoing === undefined ? step() : ongoing.then(step, step));
      const forget = () => {
        if (ongoing === result) ongoing = undefined;
      };
      result.then(forget, forget);
      return result;
    };
    const read = async () => {
      if (reader.$lock.source === undefined) return { value: undefined, done: true };
      try {
        const result = await reader.read();
        if (result.done) reader.releaseLock();
        return result;
      } catch (error) {
        reader.releaseLock();
        throw error;
      }
    };
    /** @param {unknown} value */
    const stop = async (value) => {
      const cancelling = reader.$lock.source && !options?.preventCancel && reader.cancel(value);
      reader.releaseLock();
      await cancelling;
      return { value, done: true };
    };
    const iterator = {
      next() {
        // As in Node, the first read waits for one job, in which the source starts.
        if (!hasRead) ongoing ??= Promise.resolve();
        hasRead = true;
        return inTurn(read);
      },
      return: (/** @type {unknown} */ value) => inTurn(() => stop(value)),
    };
    return Object.setPrototypeOf(iterator, $AsyncIteratorPrototype);
  }
}
defineInterface(ReadableStream, (stream) => ({
  ...pick('locked')(stream),
  state: stream.$webStream.state,
  supportsBYOB: stream.$webStream instanceof ByteSource,
}));
defineStatusSymbols(ReadableStream.prototype, {
  'stream.disturbed': (/** @type {InstanceType<typeof ByteSource>} */ source) => source.disturbed,
  'stream.readable': (source) => source.state === 'readable',
});
defineHidden(ReadableStream.prototype, Symbol.asyncIterator, ReadableStream.prototype.values);

module.exports = { ReadableStream, ReadableStreamBYOBReader, ReadableStreamDefaultReader };
