// Questions about any stream: ours, a library's own, or a web stream.
'use strict';

/** @typedef {(stream: any) => boolean} Question */

/** @type {Question} */
const isReadableKind = (stream) =>
  typeof stream?.pipe === 'function' &&
  typeof stream.on === 'function' &&
  (stream._writableState ? Boolean(stream._readableState) && stream._readableState.readable !== false : true);

/** @type {Question} */
const isWritableKind = (stream) =>
  typeof stream?.write === 'function' &&
  typeof stream.on === 'function' &&
  (!stream._readableState || stream._writableState?.writable !== false);

/** @type {Question} */
const isNodeStream = (stream) =>
  Boolean(stream?._readableState || stream?._writableState) || isReadableKind(stream) || isWritableKind(stream);

/** @type {Question} */
const isWebStream = (stream) => $isObject(stream) && stream.$webStream !== undefined;

/** @param {any} stream @returns {boolean | null} */
function isDestroyed(stream) {
  if (!isNodeStream(stream)) return null;
  return Boolean(stream.destroyed || (stream._writableState ?? stream._readableState)?.destroyed);
}

/** @type {Question} */
const hasEmittedEnd = (stream) => Boolean(stream._readableState?.endEmitted ?? stream.readableEnded);

/** @type {Question} */
const hasFinished = (stream) => Boolean(stream.writableFinished ?? stream._writableState?.finished);

/** @param {any} stream @returns {boolean | null} */
function isReadable(stream) {
  if (isWebStream(stream)) return stream.$webStream.state === 'readable';
  if (typeof stream?.readable !== 'boolean') return null;
  return !isDestroyed(stream) && isReadableKind(stream) && stream.readable && !hasEmittedEnd(stream);
}

/** @param {any} stream @returns {boolean | null} */
function isWritable(stream) {
  if (isWebStream(stream)) return stream.$webStream.state === 'writable';
  if (typeof stream?.writable !== 'boolean') return null;
  return !isDestroyed(stream) && isWritableKind(stream) && stream.writable && !stream.writableEnded;
}

/** @param {any} stream @returns {unknown} */
const errorOf = (stream) => stream._writableState?.errored || stream._readableState?.errored || null;

/** @type {Question} */
const isErrored = (stream) =>
  isWebStream(stream) ? stream.$webStream.state === 'errored' : Boolean(stream && errorOf(stream));

/** @type {Question} */
const isDisturbed = (stream) =>
  Boolean(isWebStream(stream) ? stream.$webStream.disturbed : stream?.readableDidRead || stream?.readableAborted);

module.exports = {
  errorOf,
  hasEmittedEnd,
  hasFinished,
  isDestroyed,
  isDisturbed,
  isErrored,
  isNodeStream,
  isReadable,
  isReadableKind,
  isWebStream,
  isWritable,
  isWritableKind,
};
