// ReadableStream and its readers.
'use strict';

const { defineHidden, defineInterface, pick } = require('internal/base/define');
const { codedError, invalidArgType, invalidArgValue } = require('internal/base/errors');
const { validateBuffer, validateInteger } = require('internal/base/validators');
const { ByteSource } = require('internal/web/streams/byte-source');
const { Deferred, ignore, misuse } = require('internal/web/streams/common');
const { createSource } = require('internal/web/streams/source');

/** A reader's hold on a stream. */
class Lock {
  closed = new Deferred();

  /** @param {any} stream */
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

  /** @param {any} view */
  read(view, { min = 1 } = {}) {
    return this.$lock.use((source, request) => {
      validateBuffer(view, 'view');
      validateInteger(min, 'options.min', 1, Math.max(view.length ?? view.byteLength, 1));
      source.readInto(view, min, request);
    });
  }
}
defineInterface(ReadableStreamBYOBReader);

/** @param {ReadableStream} stream */
function tee(stream) {
  const reader = new ReadableStreamDefaultReader(stream);
  const isBytes = stream.$webStream instanceof ByteSource;
  /** @type {unknown[]} */
  const reasons = [];
  const cancelled = new Deferred();
  /** @type {Promise<void> | undefined} */
  let reading;
  const forward = async () => {
    const { value, done } = await reader.read();
    reading = undefined;
    for (const [index, { $webStream: branch }] of branches.entries()) {
      if (done) branch.requestClose();
      else if (branch.isOpen) branch.enqueue(isBytes && index === 0 ? value.slice() : value);
    }
  };
  /** @type {ReadableStream[]} */
  const branches = [0, 1].map(
    (index) =>
      new ReadableStream({
        type: isBytes ? 'bytes' : undefined,
        pull: () => (reading ??= forward().catch(ignore)),
        /** @param {unknown} reason */
        cancel(reason) {
          reasons[index] = reason;
          if (0 in reasons && 1 in reasons) cancelled.resolve(reader.cancel(reasons));
          return cancelled.promise;
        },
      }),
  );
  reader.closed
    .catch((error) => branches.forEach((branch) => branch.$webStream.fail(error)))
    .then(() => cancelled.resolve());
  return branches;
}

class ReadableStream {
  /** @param {any} underlying @param {unknown} [strategy] */
  constructor(underlying = {}, strategy = undefined) {
    if (!$isObject(underlying)) throw invalidArgType('source', 'Object', underlying);
    const { type } = underlying;
    if (type !== undefined && `${type}` !== 'bytes') throw invalidArgValue('source.type', type);
    /** @type {any} */
    this.$webStream = type === undefined ? createSource(underlying, strategy) : new ByteSource(underlying, strategy);
  }

  /** @param {any} iterable */
  static from(iterable) {
    const open = iterable?.[Symbol.asyncIterator] ?? iterable?.[Symbol.iterator];
    if (typeof open !== 'function')
      throw codedError(TypeError, 'ERR_ARG_NOT_ITERABLE', `${String(iterable)} must be iterable`);
    const iterator = open.call(iterable);
    const underlying = {
      /** @param {any} controller */
      async pull(controller) {
        const { value, done } = await iterator.next();
        if (done) controller.close();
        else controller.enqueue(await value);
      },
      cancel: (/** @type {unknown} */ reason) => iterator.return?.(reason),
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

  /** @param {{mode?: string}} [options] */
  getReader(options) {
    if (options?.mode === undefined) return new ReadableStreamDefaultReader(this);
    if (`${options.mode}` !== 'byob') throw invalidArgValue('options.mode', options.mode);
    return new ReadableStreamBYOBReader(this);
  }

  /** @param {any} pair @param {object} [options] */
  pipeThrough(pair, options) {
    const { readable, writable } = pair ?? {};
    if (!(readable instanceof ReadableStream)) throw invalidArgType('transform.readable', 'ReadableStream', readable);
    require('internal/web/streams/pipe').pipe(this, writable, options).catch(ignore);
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
    const reader = new ReadableStreamDefaultReader(this);
    /** Calls wait for one another; the first, as in Node, for one job. @type {Promise<unknown> | undefined} */
    let ongoing = Promise.resolve();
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
      next: () => inTurn(read),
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
defineHidden(ReadableStream.prototype, Symbol.asyncIterator, ReadableStream.prototype.values);

module.exports = { ReadableStream, ReadableStreamBYOBReader, ReadableStreamDefaultReader };
