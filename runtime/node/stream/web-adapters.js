// Node's streams as web streams, and back.
'use strict';

const { invalidArgType } = require('internal/base/errors');
const { validateOneOf } = require('internal/base/validators');
const { Duplex } = require('internal/stream/duplex');
const { abandon, finished } = require('internal/stream/finished');
const Readable = require('internal/stream/readable');
const Writable = require('internal/stream/writable');
const { ReadableStream, WritableStream } = require('stream/web');

/** @typedef {(error?: unknown) => void} Callback */

/** @param {Promise<unknown>} promise @param {Callback} callback */
const callBack = (promise, callback) =>
  promise.then(
    () => process.nextTick(callback),
    (error) => process.nextTick(callback, error),
  );

/** @param {any} stream */
function readerHooks(stream) {
  if (!(stream instanceof ReadableStream)) throw invalidArgType('readableStream', 'ReadableStream', stream);
  const reader = stream.getReader();
  return {
    /** @this {any} */
    read() {
      reader.read().then(
        (/** @type {any} */ { value, done }) => this.push(done ? null : value),
        (/** @type {unknown} */ error) => this.destroy(error),
      );
    },
    /** @param {unknown} error */
    release: (error) => reader.cancel(error),
  };
}

/** @param {any} stream */
function writerHooks(stream) {
  if (!(stream instanceof WritableStream)) throw invalidArgType('writableStream', 'WritableStream', stream);
  const writer = stream.getWriter();
  return {
    /** @param {unknown} chunk @param {string} _encoding @param {Callback} callback */
    write: (chunk, _encoding, callback) =>
      callBack(
        writer.ready.then(() => writer.write(chunk)),
        callback,
      ),
    /** @param {Callback} callback */
    final: (callback) => callBack(writer.close(), callback),
    /** @param {unknown} error */
    release: (error) => (error ? writer.abort(error) : writer.close()),
  };
}

/** @param {Function} Kind @param {object | undefined} options @param {...{release: Function}} hooks */
function adapt(Kind, options, ...hooks) {
  /** @param {unknown} error @param {Callback} callback */
  const destroy = (error, callback) =>
    Promise.allSettled(hooks.map(({ release }) => release(error))).then(() => process.nextTick(callback, error));
  return Kind(Object.assign({}, options, ...hooks, { destroy }));
}

/** @param {any} stream @param {{strategy?: object, type?: string}} [options] */
function readableToWeb(stream, options) {
  if (typeof stream?._readableState !== 'object') throw invalidArgType('streamReadable', 'stream.Readable', stream);
  const { readableObjectMode, readableHighWaterMark: highWaterMark } = stream;
  const type = options?.type;
  validateOneOf(type, 'options.type', ['bytes', undefined]);
  let cancelled = false;
  const source = {
    type,
    /** @param {any} controller */
    start(controller) {
      finished(stream, { writable: false }, (/** @type {unknown} */ error) => {
        if (error) controller.error(error);
        else if (!cancelled) controller.close();
        if (!error && !cancelled) controller.byobRequest?.respond(0);
      });
      stream.pause().on('data', (/** @type {any} */ chunk) => {
        if (cancelled) return;
        controller.enqueue(readableObjectMode || typeof chunk === 'string' ? chunk : new Uint8Array(chunk));
        if (controller.desiredSize <= 0) stream.pause();
      });
    },
    pull() {
      stream.resume();
    },
    /** @param {unknown} reason */
    cancel(reason) {
      cancelled = true;
      abandon(stream, reason);
    },
  };
  const size = (/** @type {any} */ chunk) => (readableObjectMode ? 1 : chunk.length);
  return new ReadableStream(source, options?.strategy ?? { highWaterMark, size: type === undefined ? size : undefined });
}

/** @param {any} stream */
function writableToWeb(stream) {
  if (typeof stream?.write !== 'function') throw invalidArgType('streamWritable', 'stream.Writable', stream);
  const done = require('stream/promises').finished(stream, { readable: false });
  const sink = {
    /** @param {any} controller */
    start(controller) {
      done.catch((error) => controller.error(error));
    },
    write: (/** @type {unknown} */ chunk) =>
      stream.write(chunk) || Promise.race([done, new Promise((resolve) => stream.once('drain', resolve))]),
    abort: (/** @type {unknown} */ reason) => abandon(stream, reason),
    close() {
      stream.end();
      return done;
    },
  };
  return new WritableStream(sink, { highWaterMark: stream.writableHighWaterMark });
}

module.exports = {
  readableToWeb,
  writableToWeb,
  /** @param {unknown} stream @param {object} [options] */
  readableFromWeb: (stream, options) => adapt(Readable, options, readerHooks(stream)),
  /** @param {unknown} stream @param {object} [options] */
  writableFromWeb: (stream, options) => adapt(Writable, options, writerHooks(stream)),
  /** @param {any} pair @param {object} [options] */
  duplexFromWeb: (pair, options) => adapt(Duplex, options, readerHooks(pair?.readable), writerHooks(pair?.writable)),
};
