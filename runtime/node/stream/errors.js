// The errors of streams.
'use strict';

const { codedError, invalidArgType } = require('internal/base/errors');

/** @param {string} code @param {string} message */
const streamError = (code, message) => codedError(Error, `ERR_STREAM_${code}`, message);

module.exports = {
  streamError,
  /** @param {string} method */
  alreadyDestroyed: (method) => streamError('DESTROYED', `Cannot call ${method} after a stream was destroyed`),
  /** @param {unknown} chunk */
  invalidChunk: (chunk) => invalidArgType('chunk', ['string', 'Buffer', 'TypedArray', 'DataView'], chunk),
  /** @param {string} method */
  missingMethod: (method) => codedError(Error, 'ERR_METHOD_NOT_IMPLEMENTED', `The ${method} method is not implemented`),
  multipleCallback: () => codedError(Error, 'ERR_MULTIPLE_CALLBACK', 'Callback called multiple times'),
  nullValue: () => codedError(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream'),
  prematureClose: () => streamError('PREMATURE_CLOSE', 'Premature close'),
};
