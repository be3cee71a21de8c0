// node:stream.
'use strict';

const { wrapView } = require('internal/buffer/core');
const { invalidArgType } = require('internal/base/errors');
const Stream = require('internal/stream/base');
const { abandon, finished } = require('internal/stream/finished');
const { destroyOnAbort, getDefaultHighWaterMark, setDefaultHighWaterMark } = require('internal/stream/lifecycle');
const { pipeline } = require('internal/stream/pipeline');
const {
  isDestroyed,
  isDisturbed,
  isErrored,
  isNodeStream,
  isReadable,
  isWebStream,
  isWritable,
} = require('internal/stream/status');
const { promisify } = require('internal/util/promisify');
const { validateAbortSignal } = require('internal/base/validators');
const promises = require('stream/promises');

/** @param {unknown} signal @param {unknown} stream */
function addAbortSignal(signal, stream) {
  validateAbortSignal(signal ?? null, 'signal');
  if (!isNodeStream(stream) && !isWebStream(stream)) {
    throw invalidArgType('stream', ['ReadableStream', 'WritableStream', 'Stream'], stream);
  }
  return destroyOnAbort(signal, stream);
}

Object.defineProperty(pipeline, promisify.custom, { value: promises.pipeline, enumerable: true });
Object.defineProperty(finished, promisify.custom, { value: promises.finished, enumerable: true });

module.exports = Object.assign(Stream, {
  isDestroyed,
  isDisturbed,
  isErrored,
  isReadable,
  isWritable,
  Readable: require('internal/stream/readable'),
  Writable: require('internal/stream/writable'),
  ...require('internal/stream/duplex'),
  pipeline,
  addAbortSignal,
  finished,
  destroy: abandon,
  compose: (/** @type {unknown[]} */ ...stages) => require('internal/stream/compose').compose(...stages),
  setDefaultHighWaterMark,
  getDefaultHighWaterMark,
  promises,
  Stream,
  _isArrayBufferView: ArrayBuffer.isView,
  _isUint8Array: require('util/types').isUint8Array,
  _uint8ArrayToBuffer: wrapView,
});
