// node:stream/web.
'use strict';

const { ReadableByteStreamController, ReadableStreamBYOBRequest } = require('internal/web/streams/byte-source');
const { ByteLengthQueuingStrategy, CountQueuingStrategy } = require('internal/web/streams/common');
const { ReadableStreamDefaultController } = require('internal/web/streams/source');

module.exports = {
  ...require('internal/web/streams/readable'),
  ReadableStreamBYOBRequest,
  ReadableByteStreamController,
  ReadableStreamDefaultController,
  ...require('internal/web/streams/writable'),
  ...require('internal/web/streams/transform'),
  ByteLengthQueuingStrategy,
  CountQueuingStrategy,
};
