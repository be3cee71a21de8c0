// stream.finished: one callback when a stream is done, however that comes about.
'use strict';

const { AbortError, invalidArgType } = require('internal/base/errors');
const { scopes } = require('internal/loop/scopes');
const { prematureClose } = require('internal/stream/errors');
const { sidesOf } = require('internal/stream/lifecycle');
const status = require('internal/stream/status');
const { validateAbortSignal, validateFunction, validateObject } = require('internal/base/validators');

/** @typedef {(error?: unknown) => void} Report */

/** @param {any} stream @param {any} options @param {Report} report @returns {() => void} What removes the listeners. */
function watchNodeStream(stream, options, report) {
  const { isReadableKind, isWritableKind } = status;
  const reads = options.readable ?? isReadableKind(stream);
  const writes = options.writable ?? isWritableKind(stream);
  const sides = sidesOf(stream);
  const isServerResponse = typeof stream._sent100 === 'boolean';
  const closesItself = isServerResponse || Boolean(sides[0]?.autoDestroy && sides[0].emitClose && sides[0].closed === false);
  let awaitsClose = closesItself && reads === isReadableKind(stream) && writes === isWritableKind(stream);
  let ended = status.hasEmittedEnd(stream);
  let finished = status.hasFinished(stream);

  /** @param {boolean} otherSideIsOpen @param {boolean} otherSideIsDone */
  const sideDone = (otherSideIsOpen, otherSideIsDone) => {
    if (stream.destroyed) awaitsClose = false;
    if (otherSideIsDone && !(awaitsClose && !otherSideIsOpen)) report();
  };
  const onFinish = () => {
    finished = true;
    sideDone(stream.readable && !reads, !reads || ended);
  };
  const onEnd = () => {
    ended = true;
    sideDone(stream.writable && !writes, !writes || finished);
  };
  const onClose = () => {
    const error = status.errorOf(stream);
    const reading = stream._readableState;
    const writing = stream._writableState;
    const readAll = ended || (reading?.ended && reading.length === 0) || typeof stream.pause !== 'function';
    const wroteAll = finished || (writing?.ended && writing.length === 0);
    if (error && typeof error !== 'boolean') report(error);
    else if ((reads && !readAll) || (writes && !wroteAll)) report(prematureClose());
    else report();
  };

  /** @type {[string, Function][]} */
  const listeners = [
    ['end', onEnd],
    ['finish', onFinish],
    ['close', onClose],
  ];
  if (writes && !stream._writableState) {
    // A stream of the oldest kind has no 'finish'.
    const onStop = () => stream.writable || onFinish();
    listeners.unshift(['end', onStop], ['close', onStop]);
  }
  if (options.error !== false) listeners.push(['error', report]);
  for (const [type, listener] of listeners) stream.on(type, listener);

  const mayWait = (/** @type {unknown} */ otherSideIsOpen) => awaitsClose && !otherSideIsOpen;
  if (stream._closed === true || sides.some((side) => side.closed)) process.nextTick(onClose);
  else if (sides.some((side) => side.errorEmitted)) awaitsClose || process.nextTick(onClose);
  else if (
    !reads &&
    !mayWait(status.isReadable(stream)) &&
    (finished || (status.isWritable(stream) === false && !stream._writableState?.ending))
  )
    process.nextTick(onClose);
  else if (!writes && !mayWait(status.isWritable(stream)) && (ended || status.isReadable(stream) === false))
    process.nextTick(onClose);

  return () => {
    for (const [type, listener] of listeners) stream.removeListener(type, listener);
  };
}

/** @param {any} stream @param {any} options @param {any} [callback] @returns {() => void} What stops the watching. */
function finished(stream, options, callback) {
  if (callback === undefined) [options, callback] = [{}, options];
  options ??= {};
  validateObject(options, 'options');
  validateFunction(callback, 'callback');
  validateAbortSignal(options.signal, 'options.signal');
  if (!status.isNodeStream(stream) && !status.isWebStream(stream)) {
    throw invalidArgType('stream', ['ReadableStream', 'WritableStream', 'Stream'], stream);
  }

  const { signal } = options;
  const isFollowed = $jobs.context !== undefined || scopes.hooks !== undefined;
  const scope = isFollowed ? new (require('async_hooks').AsyncResource)('STREAM_END_OF_STREAM') : undefined;
  let active = true;
  /** @type {Report} */
  const report = (error) => {
    if (!active) return;
    active = false;
    signal?.removeEventListener('abort', onAbort);
    const args = error === undefined ? [] : [error];
    if (scope === undefined) $apply(callback, stream, args);
    else scope.runInAsyncScope(callback, stream, ...args);
  };
  const onAbort = () => {
    unwatch();
    report(new AbortError(undefined, { cause: signal.reason }));
  };
  let unwatch = () => {};
  if (status.isWebStream(stream)) {
    const later = (/** @type {unknown} */ error) => process.nextTick(report, error);
    stream.$webStream.done.promise.then(later, later);
  } else {
    unwatch = watchNodeStream(stream, options, report);
  }
  if (signal?.aborted) process.nextTick(onAbort);
  else signal?.addEventListener('abort', onAbort);

  return () => {
    active = false;
    signal?.removeEventListener('abort', onAbort);
    unwatch();
  };
}

/**
 * Destroys any kind of stream; one that is not done gets an AbortError.
 * @param {any} stream
 * @param {unknown} [cause]
 */
function abandon(stream, cause) {
  if (!stream || status.isDestroyed(stream)) return;
  const isOpen = status.isReadable(stream) || status.isWritable(stream);
  const error = cause || (isOpen ? new AbortError() : cause);
  // A server's request gives up its socket, so that the response can still be sent.
  if (typeof stream._dumped === 'boolean' && stream.req === undefined) stream.socket = null;
  if (typeof stream.destroy === 'function') {
    stream.destroy(error);
  } else if (typeof stream.close === 'function') {
    stream.close();
  } else {
    if (error) process.nextTick(() => stream.emit('error', error));
    process.nextTick(() => stream.emit('close'));
  }
}

module.exports = { abandon, finished };
