// stream.pipeline: connects streams, iterables and generator functions, and destroys them all if one fails.
'use strict';

const { AbortError, invalidArgType, invalidReturnValue, missingArgs } = require('internal/base/errors');
const { prematureClose, streamError } = require('internal/stream/errors');
const { abandon, finished } = require('internal/stream/finished');
const { isStandardOutput } = require('internal/stream/pipe');
const { hasEmittedEnd, isNodeStream, isReadable, isReadableKind, isWebStream } = require('internal/stream/status');
const { validateAbortSignal, validateFunction } = require('internal/base/validators');

/** @param {any} value */
const isIterable = (value) => typeof (value?.[Symbol.asyncIterator] ?? value?.[Symbol.iterator]) === 'function';

/** @param {any} source */
function toIterable(source) {
  if (isIterable(source)) return source;
  if (isReadableKind(source)) return require('internal/stream/iteration').iterate(source);
  throw invalidArgType('val', ['Readable', 'Iterable', 'AsyncIterable'], source);
}

/** @param {any} iterable @param {any} target @param {boolean} ends */
async function pump(iterable, target, ends) {
  let wake = () => {};
  /** @type {{error: unknown} | undefined} */
  let outcome;
  const onDrain = () => wake();
  const unwatch = finished(target, { readable: false }, (/** @type {unknown} */ error) => {
    outcome = { error };
    wake();
  });
  const wait = async () => {
    if (!outcome) await new Promise((resolve) => (wake = /** @type {() => void} */ (resolve)));
    if (outcome?.error) throw outcome.error;
  };
  target.on('drain', onDrain);
  try {
    if (target.writableNeedDrain) await wait();
    for await (const chunk of iterable) if (!target.write(chunk)) await wait();
    if (!ends) return;
    target.end();
    await wait();
  } finally {
    unwatch();
    target.removeListener('drain', onDrain);
  }
}

class Pipeline {
  #pending = 0;
  /** @type {any} */
  #error;
  /** @type {unknown} */
  #value;
  /** @type {((error: unknown) => void)[]} */
  #destroyers = [];
  /** @type {(() => void)[]} */
  #onSuccess = [];
  /** @type {any} */
  #controller;
  #callback;
  #signal;
  #onAbort = () => this.#fail(new AbortError(undefined, { cause: this.#signal.reason }));

  /** @param {Function} callback @param {any} signal */
  constructor(callback, signal) {
    validateAbortSignal(signal, 'options.signal');
    this.#callback = callback;
    this.#signal = signal;
    if (signal?.aborted) queueMicrotask(this.#onAbort);
    else signal?.addEventListener('abort', this.#onAbort);
  }

  /** @param {any} error */
  #fail(error) {
    // These two only echo another stage's failure.
    const isEcho =
      this.#error?.code === 'ERR_STREAM_PREMATURE_CLOSE' ||
      (this.#error?.name === 'AbortError' && !this.#signal?.aborted);
    if (!this.#error || isEcho) this.#error = error;
    this.#stop();
  }

  #stop() {
    for (const destroy of this.#destroyers.splice(0)) destroy(this.#error);
    this.#signal?.removeEventListener('abort', this.#onAbort);
    this.#controller?.abort();
  }

  /** One more thing to wait for. @returns {(error?: unknown) => void} */
  #expect() {
    this.#pending++;
    return (error) => {
      if (error) this.#fail(error);
      if (--this.#pending > 0) return;
      this.#stop();
      if (!this.#error) for (const cleanUp of this.#onSuccess) cleanUp();
      process.nextTick(this.#callback, this.#error, this.#value);
    };
  }

  /** @param {any} stream @param {boolean} isRead @param {boolean} isWritten @param {boolean} owned */
  #supervise(stream, isRead, isWritten, owned) {
    const cleanUps = !isRead && isReadable(stream) ? this.#onSuccess : [];
    if (owned) {
      let done = false;
      cleanUps.push(
        finished(stream, { readable: isRead, writable: isWritten }, (/** @type {unknown} */ error) => (done = !error)),
      );
      this.#destroyers.push((error) => {
        if (error && !done) abandon(stream, error);
      });
    }
    /** @param {any} error */
    const onError = (error) => {
      if (error && error.name !== 'AbortError' && error.code !== 'ERR_STREAM_PREMATURE_CLOSE') this.#fail(error);
    };
    stream.on('error', onError);
    cleanUps.push(() => stream.removeListener('error', onError));
  }

  /** @param {any} source @param {any} target @param {boolean} ends @param {boolean} isLast */
  #pipe(source, target, ends, isLast) {
    const [sourceDone, targetDone] = [this.#expect(), this.#expect()];
    let sourceEnded = false;
    target.on('close', () => sourceEnded || !ends || this.#fail(prematureClose()));
    source.pipe(target, { end: false });
    const onEnd = () => {
      sourceEnded = true;
      if (ends) target.end();
    };
    if (hasEmittedEnd(source)) process.nextTick(onEnd);
    else source.once('end', onEnd);
    finished(source, { readable: true, writable: false }, (/** @type {any} */ error) => {
      // A source may be destroyed with all of its data still queued.
      const state = source._readableState;
      const isDraining =
        error?.code === 'ERR_STREAM_PREMATURE_CLOSE' && state?.ended && !state.errored && !state.closed;
      if (isDraining) source.once('end', sourceDone).once('error', sourceDone);
      else sourceDone(error);
    });
    if (!ends) {
      targetDone();
      return;
    }
    const unwatch = finished(target, { readable: false, writable: true }, targetDone);
    if (isLast && isReadable(target)) this.#onSuccess.push(unwatch);
  }

  /** @param {Promise<unknown>} work */
  #await(work) {
    const done = this.#expect();
    work.then(
      () => done(),
      (error) => done(error || new AbortError()),
    );
  }

  /** @param {Function} stage @param {unknown[]} inputs */
  #call(stage, inputs) {
    this.#controller ??= new AbortController();
    return stage(...inputs, { signal: this.#controller.signal });
  }

  /** A last function's result, as a stream. @param {any} result */
  #collect(result) {
    const output = require('internal/stream/duplex').PassThrough({ objectMode: true });
    const ignore = () => {};
    output.on('error', ignore);
    this.#onSuccess.push(() => output.removeListener('error', ignore));
    this.#destroyers.push((error) => error && output.destroy(error));
    if (typeof result?.then === 'function') {
      const keep = (/** @type {unknown} */ value) => output.end((this.#value = value));
      this.#await(Promise.resolve(result).then(keep));
    } else if (result?.[Symbol.asyncIterator]) {
      this.#await(pump(result, output, true));
    } else {
      throw invalidReturnValue('AsyncIterable or Promise', 'destination', result);
    }
    return output;
  }

  /** @param {any} stage */
  #open(stage) {
    const source = typeof stage === 'function' ? this.#call(stage, []) : stage;
    if (isIterable(source) || isReadableKind(source)) return source;
    if (typeof stage === 'function') throw invalidReturnValue('Iterable, AsyncIterable or Stream', 'source', source);
    return isWebStream(source?.readable)
      ? source.readable
      : require('internal/stream/compose').toDuplex(source, 'body');
  }

  /** @param {any[]} stages @param {boolean} endsLast */
  connect(stages, endsLast) {
    /** @type {any} */
    let upstream;
    for (const [index, given] of stages.entries()) {
      const isLast = index === stages.length - 1;
      const isWeb = index > 0 && (isWebStream(given) || isWebStream(given?.writable));
      const stage = isWeb ? require('internal/stream/compose').toDuplex(given, 'body') : given;
      const ends = !isLast || (endsLast && !isStandardOutput(stage));
      if (isNodeStream(stage)) {
        if (index > 0 && (stage.closed || stage.destroyed)) {
          throw streamError('UNABLE_TO_PIPE', 'Cannot pipe to a closed or destroyed stream');
        }
        this.#supervise(stage, !isLast, index > 0, ends);
      }
      if (index === 0) {
        upstream = this.#open(stage);
      } else if (typeof stage === 'function') {
        const result = this.#call(stage, [toIterable(upstream)]);
        if (!isLast && !result?.[Symbol.asyncIterator])
          throw invalidReturnValue('AsyncIterable', `transform[${index - 1}]`, result);
        upstream = isLast ? this.#collect(result) : result;
      } else if (isNodeStream(stage)) {
        if (isReadableKind(upstream)) this.#pipe(upstream, stage, ends, isLast);
        else this.#await(pump(toIterable(upstream), stage, ends));
        upstream = stage;
      } else {
        throw invalidArgType('body', ['Stream', 'Function'], stage);
      }
    }
    return upstream;
  }
}

/** @param {any[]} args @param {Function} callback @param {{signal?: unknown, end?: boolean}} [options] */
function runPipeline(args, callback, options) {
  const stages = args.length === 1 && Array.isArray(args[0]) ? args[0] : args;
  if (stages.length < 2) throw missingArgs('streams');
  return new Pipeline(callback, options?.signal).connect(stages, options?.end !== false);
}

/** @param {...any} args */
function pipeline(...args) {
  const callback = args.pop();
  validateFunction(callback, 'streams[stream.length - 1]');
  return runPipeline(args, callback);
}

module.exports = { isIterable, pipeline, runPipeline };
