// node:zlib: deflate, gzip, Brotli and zstd, each as a stream and as functions of a whole buffer.
'use strict';

const { Buffer } = require('buffer');
const { callLater } = require('internal/loop/call-later');
const { defineHidden, extend } = require('internal/base/define');
const { invalidArgType } = require('internal/base/errors');
const { missingFunctions } = require('internal/base/unsupported');
const { validateFunction, validateUint32 } = require('internal/base/validators');
const { drain, open, readOptions, toBytes } = require('internal/zlib/codec');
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

/** @param {any} data */
function crc32(data, value = 0) {
  if (typeof data !== 'string' && !ArrayBuffer.isView(data)) {
    throw invalidArgType('data', ['Buffer', 'TypedArray', 'DataView', 'string'], data);
  }
  validateUint32(value, 'value');
  return $crc32(toBytes(data, 'data'), value);
}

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

  /** Checks the arguments, and gives the function that does the work. @param {unknown} data @param {any} options */
  function prepare(data, options) {
    const input = toBytes(data, 'buffer');
    const settings = readOptions(mode, options);
    if (options?.info) {
      const engine = new Codec(options);
      return () => ({ buffer: engine._processChunk(input, settings.finishFlush), engine });
    }
    return () => {
      const handle = open(settings);
      return Buffer.from(drain(handle, settings, input, settings.finishFlush, () => $codecClose(handle)).output);
    };
  }

  const verb = name[0].toLowerCase() + name.slice(1);
  return {
    [name]: Codec,
    /** @param {object} [options] */
    [`create${name}`]: (options) => new Codec(options),
    /** @param {unknown} data @param {object} [options] */
    [`${verb}Sync`]: (data, options) => prepare(data, options)(),
    /** @param {unknown} data @param {any} options @param {any} [callback] */
    [verb](data, options, callback) {
      if (typeof options === 'function') [options, callback] = [undefined, options];
      validateFunction(callback, 'callback');
      callLater(prepare(data, options), callback);
    },
  };
}

const MISSING = `crc32c createZipArchive createZipArchiveSync getMaxZipContentSize setMaxZipContentSize zipFiles
  ZipBuffer ZipEntry ZipFile`;

module.exports = Object.assign(
  { codes, constants, crc32 },
  missingFunctions('zlib', MISSING),
  ...CODECS.map(defineCodec),
);

// Older programs find zlib's constants on the module itself.
for (const name of Object.keys(constants)) {
  if (!name.startsWith('BROTLI')) defineHidden(module.exports, name, constants[name]);
}
