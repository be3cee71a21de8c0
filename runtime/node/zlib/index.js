// node:zlib: deflate, gzip, Brotli and zstd, each as a stream and as functions of a whole buffer.
'use strict';

const { defineHidden, extend } = require('internal/base/define');
const { invalidArgType } = require('internal/base/errors');
const { missingFunctions } = require('internal/base/unsupported');
const { validateFunction, validateUint32 } = require('internal/base/validators');
const { open, pumpLater, readOptions, toBytes, wholeLimit, wholeOutput } = require('internal/zlib/codec');
const { codes, constants } = require('internal/zlib/constants');
const { ZlibBase } = require('internal/zlib/stream');

// In the order of their modes, from one.
const CODECS = [
  'Deflate',
  'Inflate',
  'Gzip',
  'Gunzip',
  'DeflateRaw',
  'InflateRaw',
  'Unzip',
  'BrotliDecompress',
  'BrotliCompress',
  'ZstdCompress',
  'ZstdDecompress',
];

/** @typedef {import('internal/zlib/codec').Options} Options */

/** @param {unknown} data @param {number} value */
function checksumInput(data, value) {
  if (typeof data !== 'string' && !ArrayBuffer.isView(data)) {
    throw invalidArgType('data', ['Buffer', 'TypedArray', 'DataView', 'string'], data);
  }
  validateUint32(value, 'value');
  return toBytes(data, 'data');
}

const crc32 = (/** @type {unknown} */ data, value = 0) => $crc32(checksumInput(data, value), value);
const crc32c = (/** @type {unknown} */ data, value = 0) => $crc32c(checksumInput(data, value), value);

/** The class and the three functions of one codec. @param {string} name @param {number} index */
function defineCodec(name, index) {
  const mode = index + 1;
  /** @type {any} */
  const Codec = {
    /** @this {any} @param {object} [options] @returns {any} */
    [name]: function (options) {
      if (!(this instanceof Codec)) return new Codec(options);
      ZlibBase.call(this, mode, options);
      return this;
    },
  }[name];
  extend(Codec, ZlibBase);

  /** @param {unknown} data @param {Options} [options] */
  function prepare(data, options) {
    const input = toBytes(data, 'buffer');
    const settings = readOptions(mode, options);
    const engine = options?.info ? new Codec(options) : undefined;
    const codec = engine?.$codec ?? open(settings);
    /** @param {CodecReport<ArrayBuffer>} report */
    const conclude = (report) => {
      if (engine === undefined) $codecClose(codec);
      else engine.close();
      const buffer = wholeOutput(report, settings);
      if (engine === undefined) return buffer;
      engine.bytesWritten = input.length - report[1];
      return { buffer, engine };
    };
    return { codec, conclude, flush: settings.finishFlush, input, limit: wholeLimit(settings) };
  }

  const verb = name[0].toLowerCase() + name.slice(1);
  return {
    [name]: Codec,
    /** @param {object} [options] */
    [`create${name}`]: function (options) {
      return new Codec(options);
    },
    /** @param {unknown} data @param {Options} [options] */
    [`${verb}Sync`](data, options) {
      const { codec, conclude, flush, input, limit } = prepare(data, options);
      return conclude($codecPump(codec, flush, input, limit));
    },
    /** @param {unknown} data @param {any} options @param {any} [callback] */
    [verb](data, options, callback) {
      if (typeof options === 'function') [options, callback] = [undefined, options];
      validateFunction(callback, 'callback');
      const { codec, conclude, flush, input, limit } = prepare(data, options);
      pumpLater(codec, mode, flush, input, limit, (report) => {
        let result;
        try {
          result = conclude(report);
        } catch (error) {
          return callback(error);
        }
        return callback(null, result);
      });
    },
  };
}

const MISSING = `createZipArchive createZipArchiveSync getMaxZipContentSize setMaxZipContentSize zipFiles
  ZipBuffer ZipEntry ZipFile`;

module.exports = Object.assign(
  { codes, constants, crc32, crc32c },
  missingFunctions('zlib', MISSING),
  ...CODECS.map(defineCodec),
);

for (const name of ['codes', 'constants']) Object.defineProperty(module.exports, name, { writable: false });

// Older programs find zlib's constants on the module itself.
for (const name of Object.keys(constants)) {
  if (!name.startsWith('BROTLI')) defineHidden(module.exports, name, constants[name]);
}
