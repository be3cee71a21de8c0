// Duplex.from and stream.compose.
'use strict';

const { AbortError, invalidArgType, invalidArgValue, invalidReturnValue, missingArgs } = require('internal/base/errors');
const { Duplex, PassThrough } = require('internal/stream/duplex');
const { abandon, finished } = require('internal/stream/finished');
const { readableFrom } = require('internal/stream/iteration');
const { isIterable, runPipeline } = require('internal/stream/pipeline');
const Readable = require('internal/stream/readable');
const {
  isNodeStream,
  isReadable,
  isReadableKind,
  isWebStream,
  isWritable,
  isWritableKind,
} = require('internal/stream/status');
const Writable = require('internal/stream/writable');

/** @typedef {(error?: unknown) => void} Callback */

/**
 * One stream that writes to `input` and reads from `output`; either may be missing.
 * @param {any} input
 * @param {any} output
 * @param {boolean} waitsForReader The input cannot finish until the output has been read.
 */
function join(input, output, waitsForReader = false) {
  const joined = Duplex({
    readable: Boolean(output),
    writable: Boolean(input),
    readableObjectMode: output?.readableObjectMode,
    writableObjectMode: input?.writableObjectMode,
    read: () => output.resume(),
    /** @param {unknown} chunk @param {string} encoding @param {Callback} callback */
    write(chunk, encoding, callback) {
      if (input.write(chunk, encoding)) callback();
      else input.once('drain', callback);
    },
    /** @param {Callback} callback */
    final(callback) {
      input.end();
      if (output === input || waitsForReader) callback();
      else finished(input, { readable: false }, callback);
    },
    /** @param {unknown} error @param {Callback} callback */
    destroy(error, callback) {
      const isCut = isReadable(output) || isWritable(input);
      if (error || isCut) for (const part of [input, output]) abandon(part, error ?? new AbortError());
      callback(error);
    },
  });
  const onDone = (/** @type {unknown} */ error) => error && joined.destroy(error);
  if (input) finished(input, { readable: false }, onDone);
  if (output) {
    finished(output, { writable: false }, onDone);
    output.pause().on('data', (/** @type {unknown} */ chunk) => joined.push(chunk) || output.pause());
    output.on('end', () => joined.push(null));
    process.nextTick(() => output.read?.(0));
  }
  return joined;
}

/** @param {Function} stage Takes an async iterable, and gives one or a promise. @param {string} name */
function fromFunction(stage, name) {
  const input = PassThrough({ objectMode: true });
  const controller = new AbortController();
  input.on('error', () => controller.abort());
  const result = stage(input[Symbol.asyncIterator](), { signal: controller.signal });
  if (isNodeStream(result) && isWritableKind(result)) return result;
  if (isIterable(result)) return join(input, Readable.from(result), true);
  if (typeof result?.then !== 'function')
    throw invalidReturnValue('Iterable, AsyncIterable or AsyncFunction', name, result);
  const sink = join(input, undefined);
  /** @param {Callback} callback */
  sink._final = (callback) => {
    input.end();
    result.then(
      () => process.nextTick(callback),
      () => {},
    );
  };
  result.then(undefined, (/** @type {unknown} */ error) => sink.destroy(error));
  return sink;
}

/** @param {any} stream @param {any} Kind */
const fromEither = (stream, Kind) => (isWebStream(stream) ? Kind.fromWeb(stream, { objectMode: true }) : stream);

/** @param {any} source @param {string} name @returns {any} */
function toDuplex(source, name) {
  if (isNodeStream(source)) {
    if (isReadableKind(source) && isWritableKind(source)) return source;
    return isReadableKind(source) ? join(undefined, source) : join(source, undefined);
  }
  if (isWebStream(source)) return toDuplex(source.getReader ? { readable: source } : { writable: source }, name);
  if (typeof source === 'function') return fromFunction(source, name);
  if (source?.$blobBytes) return toDuplex(source.bytes().then(require('buffer').Buffer.from), name);
  if (isIterable(source)) return readableFrom(Duplex, source, { writable: false });
  if (typeof source?.then === 'function') {
    const stream = Duplex({ objectMode: true, writable: false, read() {} });
    source.then(
      (/** @type {unknown} */ value) => {
        if (value !== undefined && value !== null) stream.push(value);
        stream.push(null);
      },
      (/** @type {unknown} */ error) => abandon(stream, error),
    );
    return stream;
  }
  if ($isObject(source?.readable) || $isObject(source?.writable)) {
    return join(fromEither(source.writable, Writable), fromEither(source.readable, Readable));
  }
  throw invalidArgType(
    name,
    [
      'Blob',
      'ReadableStream',
      'WritableStream',
      'Stream',
      'Iterable',
      'AsyncIterable',
      'Function',
      '{ readable, writable } pair',
      'Promise',
    ],
    source,
  );
}

/** @param {...unknown} stages */
function compose(...stages) {
  if (stages.length === 0) throw missingArgs('streams');
  const streams = stages.map((stage, i) =>
    isNodeStream(stage) && stages.length > 1 ? stage : toDuplex(stage, `streams[${i}]`),
  );
  if (streams.length === 1) return streams[0];
  for (const [i, stream] of streams.entries()) {
    if (i < streams.length - 1 && !isReadable(stream))
      throw invalidArgValue(`streams[${i}]`, stages[i], 'must be readable');
    if (i > 0 && !isWritable(stream)) throw invalidArgValue(`streams[${i}]`, stages[i], 'must be writable');
  }
  const [first, last] = [streams[0], streams.at(-1)];
  const composed = join(isWritable(first) && first, isReadable(last) && last);
  const done = new Promise((resolve) => runPipeline(streams, resolve));
  done.then((error) => (error || !(composed.readable || composed.writable)) && composed.destroy(error));
  /** @param {Callback} callback */
  composed._final = (callback) => {
    first.end();
    done.then((error) => error || callback());
  };
  return composed;
}

module.exports = { compose, toDuplex };
