// One compressor or decompressor with its checked options.
'use strict';

const { Buffer } = require('buffer');
const { codedError, invalidArgType, notImplemented, outOfRange } = require('internal/base/errors');
const { validateInteger, validateNumber } = require('internal/base/validators');
const { Request, completeAs } = require('internal/loop/event-loop');
const { constants, errorNames } = require('internal/zlib/constants');
const { isAnyArrayBuffer } = require('util/types');

const { BROTLI_DECODE, BROTLI_ENCODE, DEFLATE, DEFLATERAW, GUNZIP, GZIP, INFLATE, UNZIP, ZSTD_COMPRESS } = constants;
const LARGEST_BUFFER = 2 ** 31 - 1;
/** Work up to these sizes takes a few hundred microseconds at most, and is not worth a trip to another thread. */
const INLINE_PLAIN_INPUT = 8 << 10;
const INLINE_COMPRESSED_INPUT = 16 << 10;
const INLINE_OUTPUT = 128 << 10;

/** @typedef {Record<string, any>} Options As the program gave them. */

/** @param {unknown} value @param {string} name @returns {Uint8Array} */
function toBytes(value, name) {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (isAnyArrayBuffer(value)) return new Uint8Array(/** @type {ArrayBuffer} */ (value));
  if (typeof value === 'string') return Buffer.from(value);
  throw invalidArgType(name, ['string', 'Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'], value);
}

/** @param {number} value @param {string} name @param {number} min @param {number} max */
function validateRange(value, name, min, max) {
  validateNumber(value, name);
  if (!Number.isFinite(value)) throw outOfRange(name, 'a finite number', value);
  if (value < min || value > max) throw outOfRange(name, `>= ${min}${max < Infinity ? ` and <= ${max}` : ''}`, value);
}

/** @param {Options} options @param {string} name @param {number} min @param {number} max @param {number} fallback */
function numberOption(options, name, min, max, fallback) {
  const value = options[name];
  if (value === undefined || Number.isNaN(value)) return fallback;
  validateRange(value, `options.${name}`, min, max);
  return Math.trunc(value);
}

/** @param {number} mode @param {Options | undefined} given */
function readOptions(mode, given) {
  const options = given ?? {};
  const isZlib = mode < BROTLI_DECODE;
  const lastFlush = isZlib ? constants.Z_BLOCK : mode < ZSTD_COMPRESS ? 3 : 2;
  const readsWindow = mode === INFLATE || mode === GUNZIP || mode === UNZIP;
  if (options.dictionary !== undefined && (mode === BROTLI_DECODE || mode === BROTLI_ENCODE)) {
    throw notImplemented('A dictionary for Brotli');
  }
  if (typeof options.dictionary === 'string') {
    throw invalidArgType('options.dictionary', ['Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'], options.dictionary);
  }
  if (options.pledgedSrcSize !== undefined) validateInteger(options.pledgedSrcSize, 'options.pledgedSrcSize', 0);
  return {
    mode,
    pledgedSize: options.pledgedSrcSize,
    isZlib,
    chunkSize: numberOption(options, 'chunkSize', constants.Z_MIN_CHUNK, Infinity, constants.Z_DEFAULT_CHUNK),
    flush: numberOption(options, 'flush', 0, lastFlush, 0),
    finishFlush: numberOption(options, 'finishFlush', 0, lastFlush, isZlib ? constants.Z_FINISH : 2),
    fullFlush: isZlib ? constants.Z_FULL_FLUSH : 1,
    maxOutputLength: numberOption(options, 'maxOutputLength', 1, Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
    windowBits:
      readsWindow && !options.windowBits ? 0 : numberOption(options, 'windowBits', mode === GZIP ? 9 : 8, 15, 15),
    level: numberOption(options, 'level', -1, 9, -1),
    memLevel: numberOption(options, 'memLevel', 1, 9, 8),
    strategy: numberOption(options, 'strategy', 0, constants.Z_FIXED, 0),
    dictionary: options.dictionary === undefined ? undefined : toBytes(options.dictionary, 'options.dictionary'),
    params: isZlib ? [] : Object.entries(options.params ?? {}),
  };
}

/** @typedef {ReturnType<typeof readOptions>} Settings */

/** @param {number} mode @param {string} key @param {unknown} value */
function validateParameter(mode, key, value) {
  const [library, lastKey] =
    mode < ZSTD_COMPRESS
      ? ['Brotli', constants.BROTLI_PARAM_NDIRECT]
      : ['zstd', mode === ZSTD_COMPRESS ? constants.ZSTD_c_overlapLog : constants.ZSTD_d_windowLogMax];
  if (`${+key >>> 0}` !== key || +key > lastKey) {
    const code = `ERR_${library.toUpperCase()}_INVALID_PARAM`;
    throw codedError(RangeError, code, `${key} is not a valid ${library} parameter`);
  }
  if (typeof value !== 'number' && typeof value !== 'boolean')
    throw invalidArgType('options.params[key]', 'number', value);
}

/** @type {NativeLibraries['codecs'] | undefined} */
let library;

/** @param {Settings} settings */
function create({ mode, windowBits, level, memLevel, strategy, dictionary, pledgedSize }) {
  if (mode < BROTLI_DECODE) return $codecOpen(mode, windowBits, level, memLevel, strategy, dictionary);
  library ??= $nativeLibrary('codecs');
  return mode < ZSTD_COMPRESS ? library.openBrotli(mode === BROTLI_ENCODE) : library.openZstd(mode === ZSTD_COMPRESS, dictionary, pledgedSize);
}

/** @param {Settings} settings @returns {NativeCodec} */
function open(settings) {
  const { mode, params } = settings;
  for (const [key, value] of params) validateParameter(mode, key, value);
  const codec = create(settings);
  if (codec !== undefined && params.every(([key, value]) => $codecSet(codec, +key, +value) >= 0)) return codec;
  if (codec !== undefined) $codecClose(codec);
  const message = codec === undefined || mode < ZSTD_COMPRESS ? 'Initialization failed' : 'Setting parameter failed';
  throw codedError(Error, 'ERR_ZLIB_INITIALIZATION_FAILED', message);
}

/** @param {CodecReport<unknown>} report */
function errorIn([, , message, errno, name]) {
  if (message === undefined) return undefined;
  return Object.assign(new Error(message), { errno, code: name === undefined ? errorNames[errno ?? 0] : `ERR_${name}` });
}

/** @param {number} limit */
const tooLarge = (limit) =>
  codedError(RangeError, 'ERR_BUFFER_TOO_LARGE', `Cannot create a Buffer larger than ${limit} bytes`);

/** One more than is allowed, so that too much can be told from just enough. @param {Settings} settings */
const wholeLimit = ({ maxOutputLength }) => Math.min(maxOutputLength + 1, LARGEST_BUFFER);

/** @param {CodecReport<ArrayBuffer>} report Of a pump up to wholeLimit. @param {Settings} settings */
function wholeOutput(report, settings) {
  if (report.length > 2) throw errorIn(report);
  if (report[0].byteLength === wholeLimit(settings)) throw tooLarge(wholeLimit(settings) - 1);
  return Buffer.from(report[0]);
}

/** @param {number} mode */
const inlineInputOf = (mode) =>
  mode === BROTLI_ENCODE
    ? -1
    : mode === DEFLATE || mode === GZIP || mode === DEFLATERAW || mode === ZSTD_COMPRESS
      ? INLINE_PLAIN_INPUT
      : INLINE_COMPRESSED_INPUT;

/**
 * $codecPump with a callback in a later turn. Small work is done at once, and the rest on the thread pool.
 * @param {NativeCodec} codec @param {number} mode @param {number} flush @param {Uint8Array} input @param {number} limit
 * @param {(report: CodecReport<ArrayBuffer>) => void} callback
 */
function pumpLater(codec, mode, flush, input, limit, callback) {
  /** @param {Uint8Array} rest @param {Uint8Array} [start] */
  const onPool = (rest, start) => {
    /** @param {CodecReport<ArrayBuffer> | undefined} report @param {Error} error */
    const done = (report, error) => {
      if (report === undefined) return callback([new ArrayBuffer(0), 0, error.message, constants.Z_MEM_ERROR]);
      if (start !== undefined) report[0] = Buffer.concat([start, new Uint8Array(report[0])]).buffer;
      return callback(report);
    };
    $codecPump(codec, flush, rest, limit - (start?.length ?? 0), new Request(done, [codec, rest], 'ZLIB'));
  };
  if (input.length > inlineInputOf(mode)) return onPool(input);
  const report = $codecPump(codec, flush, input, Math.min(limit, INLINE_OUTPUT));
  const hasMore = limit > INLINE_OUTPUT && report.length === 2 && report[0].byteLength === INLINE_OUTPUT;
  if (hasMore) return onPool(input.subarray(input.length - report[1]), new Uint8Array(report[0]));
  return completeAs('ZLIB', callback, [report]);
}

module.exports = { errorIn, open, pumpLater, readOptions, toBytes, validateRange, wholeLimit, wholeOutput };
