// TransformStream, and the streams for text and compression that are made of one.
'use strict';

const { defineInterface, pick } = require('internal/base/define');
const { codedError, invalidArgType, invalidArgValue } = require('internal/base/errors');
const { TextDecoder, TextEncoder } = require('internal/web/encoding');
const { Deferred, INTERNAL, hookOf, misuse, requireInternal } = require('internal/web/streams/common');
const { ReadableStream } = require('internal/web/streams/readable');
const { WritableStream } = require('internal/web/streams/writable');

/** @typedef {import('./common.js').Strategy} Strategy */
/** @typedef {import('./common.js').Underlying} Underlying */

/** What joins the two sides. */
class Coupling {
  /** Pending while the readable side is full. */
  room = new Deferred();
  /** @type {{error: unknown} | undefined} */
  #failure;

  /** @param {Underlying} transformer @param {Strategy} [writableStrategy] @param {Strategy} [readableStrategy] */
  constructor(transformer, writableStrategy, readableStrategy) {
    const controller = new TransformStreamDefaultController(INTERNAL, this);
    const [flush, cancel] = ['flush', 'cancel'].map((name) => hookOf(transformer, name, 'transformer'));
    const transform =
      transformer.transform === undefined
        ? async (/** @type {unknown} */ chunk) => this.enqueue(chunk)
        : hookOf(transformer, 'transform', 'transformer');
    const started = new Deferred();
    /** @param {Promise<unknown>} step */
    const guarded = (step) =>
      step.catch((error) => {
        this.fail(error);
        throw error;
      });
    /** @type {Promise<unknown> | undefined} */
    let finishing;
    /** @param {(argument: unknown) => Promise<unknown>} hook @param {unknown} argument @param {() => void} then */
    const finish = (hook, argument, then) =>
      (finishing ??= guarded(hook(argument)).then(() => {
        if (this.#failure) throw this.#failure.error;
        then();
      }));

    const sink = {
      start: () => started.promise,
      write: async (/** @type {unknown} */ chunk) => {
        if (this.room.pending) await this.room.promise;
        if (this.writable.$webStream.state === 'erroring') throw this.writable.$webStream.error;
        await guarded(transform(chunk, controller));
      },
      close: () => finish(flush, controller, () => this.readable.$webStream.requestClose()),
      abort: (/** @type {unknown} */ reason) => finish(cancel, reason, () => this.fail(reason)),
    };
    const source = { start: sink.start, pull: () => this.room.resolve(), cancel: sink.abort };
    this.writable = new WritableStream(sink, writableStrategy);
    this.readable = new ReadableStream(source, {
      highWaterMark: readableStrategy?.highWaterMark ?? 0,
      size: readableStrategy?.size,
    });
    started.resolve(transformer.start?.(controller));
  }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    const source = this.readable.$webStream;
    if (!source.isOpen) throw misuse('Unable to enqueue');
    try {
      source.enqueue(chunk);
    } catch (error) {
      this.stopWriting(error);
      throw source.error;
    }
    if (!source.wantsData && !this.room.pending) this.room = new Deferred();
  }

  /** @param {unknown} error */
  fail(error) {
    this.#failure ??= { error };
    this.readable.$webStream.fail(error);
    this.stopWriting(error);
  }

  /** @param {unknown} error */
  stopWriting(error) {
    this.writable.$webStream.fail(error);
    this.room.resolve();
  }
}

class TransformStreamDefaultController {
  #coupling;

  /** @param {unknown} key @param {Coupling} coupling */
  constructor(key, coupling) {
    requireInternal(key);
    this.#coupling = coupling;
  }

  /** @returns {number | null} */
  get desiredSize() {
    return this.#coupling.readable.$webStream.desiredSize;
  }

  /** @param {unknown} [chunk] */
  enqueue(chunk) {
    this.#coupling.enqueue(chunk);
  }

  /** @param {unknown} [error] */
  error(error) {
    this.#coupling.fail(error);
  }

  terminate() {
    this.#coupling.readable.$webStream.requestClose();
    this.#coupling.stopWriting(misuse('TransformStream has been terminated'));
  }
}
defineInterface(TransformStreamDefaultController, pick());

class TransformStream {
  /** @param {Underlying | null} [transformer] @param {Strategy} [writableStrategy] @param {Strategy} [readableStrategy] */
  constructor(transformer = {}, writableStrategy = undefined, readableStrategy = undefined) {
    if (transformer !== null && !$isObject(transformer)) throw invalidArgType('transformer', 'Object', transformer);
    for (const key of ['readableType', 'writableType']) {
      const type = transformer?.[key];
      if (type !== undefined) throw invalidArgValue(`transformer.${key}`, type, 'is invalid', RangeError);
    }
    this.$sides = new Coupling(transformer ?? {}, writableStrategy, readableStrategy);
  }

  get readable() {
    return this.$sides.readable;
  }

  get writable() {
    return this.$sides.writable;
  }
}
defineInterface(TransformStream, ({ readable, writable, $sides }) => ({
  readable,
  writable,
  backpressure: $sides.room.pending,
}));

/** The base of the other classes with a readable and a writable side. */
class Pair {
  #sides;

  /** @param {{readable: unknown, writable: unknown}} sides */
  constructor(sides) {
    this.#sides = sides;
  }

  get readable() {
    return this.#sides.readable;
  }

  get writable() {
    return this.#sides.writable;
  }
}
defineInterface(Pair, pick('readable', 'writable'));

/**
 * Passes on what `convert` gives, unless it is empty.
 * @param {(chunk: any, isLast: boolean) => {length: number}} convert
 */
function converting(convert) {
  /** @param {TransformStreamDefaultController} controller @param {{length: number}} output */
  const emit = (controller, output) => output.length > 0 && controller.enqueue(output);
  return new TransformStream({
    transform: (/** @type {unknown} */ chunk, /** @type {TransformStreamDefaultController} */ controller) =>
      emit(controller, convert(chunk, false)),
    flush: (/** @type {TransformStreamDefaultController} */ controller) => emit(controller, convert(undefined, true)),
  });
}

class TextEncoderStream extends Pair {
  #encoder;

  constructor() {
    const encoder = new TextEncoder();
    let held = '';
    super(
      converting((chunk, isLast) => {
        const text = isLast ? held : held + chunk;
        held = !isLast && /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : '';
        return encoder.encode(text.slice(0, text.length - held.length));
      }),
    );
    this.#encoder = encoder;
  }

  get encoding() {
    return this.#encoder.encoding;
  }
}
defineInterface(TextEncoderStream, pick('encoding', 'readable', 'writable'));

class TextDecoderStream extends Pair {
  #decoder;

  /** @param {string} [label] @param {object} [options] */
  constructor(label, options) {
    const decoder = new TextDecoder(label, options);
    super(converting((chunk, isLast) => decoder.decode(chunk === undefined && !isLast ? null : chunk, { stream: !isLast })));
    this.#decoder = decoder;
  }

  get encoding() {
    return this.#decoder.encoding;
  }

  get fatal() {
    return this.#decoder.fatal;
  }

  get ignoreBOM() {
    return this.#decoder.ignoreBOM;
  }
}
defineInterface(TextDecoderStream, pick('encoding', 'fatal', 'ignoreBOM', 'readable', 'writable'));

/** zlib's classes for each direction. @type {Record<string, string[]>} */
const FORMATS = {
  brotli: ['BrotliCompress', 'BrotliDecompress'],
  deflate: ['Deflate', 'Inflate'],
  'deflate-raw': ['DeflateRaw', 'InflateRaw'],
  gzip: ['Gzip', 'Gunzip'],
};

/** @param {unknown} chunk */
function bytesOfChunk(chunk) {
  if (chunk === null) throw codedError(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');
  if (typeof chunk === 'string') return new TextEncoder().encode(chunk);
  if (chunk instanceof ArrayBuffer) return new Uint8Array(chunk);
  if (!ArrayBuffer.isView(chunk) || !(chunk.buffer instanceof ArrayBuffer))
    throw invalidArgType('chunk', ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'], chunk);
  return new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength);
}

/** As in Node, a small input can be written in full before anything reads. */
const OUTPUT_STRATEGY = { highWaterMark: 65536, size: (/** @type {any} */ chunk) => chunk.length };

/** @param {string} format @param {boolean} compresses */
function zlibSides(format, compresses) {
  if (!Object.hasOwn(FORMATS, format)) throw invalidArgValue('format', format);
  const engine = require('zlib')[FORMATS[format][compresses ? 0 : 1]]();
  let received = 0;
  /** @type {(error: Error) => void} */
  let reject;
  /** @param {(done: () => void) => void} action @returns {Promise<void>} */
  const step = (action) => new Promise((resolve, onError) => ((reject = onError), action(resolve)));
  return new TransformStream({
    /** @param {TransformStreamDefaultController} controller */
    start(controller) {
      engine.on('data', (/** @type {Uint8Array} */ output) => controller.enqueue(new Uint8Array(output)));
      engine.on('error', (/** @type {Error & {code?: string}} */ cause) => reject(Object.assign(new TypeError(cause.message, { cause }), { code: cause.code })));
    },
    /** @param {unknown} chunk */
    async transform(chunk) {
      const bytes = bytesOfChunk(chunk);
      received += bytes.length;
      await step((done) => (engine.writableEnded ? done() : engine.write(bytes, (/** @type {unknown} */ error) => error || done())));
      if (engine.bytesWritten < received)
        throw codedError(TypeError, 'ERR_TRAILING_JUNK_AFTER_STREAM_END', 'Trailing junk found after the end of the compressed stream');
    },
    flush: () => step((done) => (engine.readableEnded ? done() : engine.once('end', done).end())),
    cancel: () => engine.destroy(),
  }, undefined, OUTPUT_STRATEGY);
}

class CompressionStream extends Pair {
  /** @param {string} format */
  constructor(format) {
    super(zlibSides(format, true));
  }
}
defineInterface(CompressionStream);

class DecompressionStream extends Pair {
  /** @param {string} format */
  constructor(format) {
    super(zlibSides(format, false));
  }
}
defineInterface(DecompressionStream);

module.exports = {
  CompressionStream,
  DecompressionStream,
  TextDecoderStream,
  TextEncoderStream,
  TransformStream,
  TransformStreamDefaultController,
};
