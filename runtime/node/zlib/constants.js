// zlib.constants and zlib.codes.
'use strict';

/** Numbers the names upward. @param {string} prefix @param {number} first @param {string} names */
const series = (prefix, first, names) =>
  Object.fromEntries(names.split(/\s+/).map((name, i) => [prefix + name, first + i]));

/** @param {string} prefix @param {Record<string, number>} values */
const prefixed = (prefix, values) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [prefix + name, value]));

const statuses = series(
  'Z_',
  -6,
  'VERSION_ERROR BUF_ERROR MEM_ERROR DATA_ERROR STREAM_ERROR ERRNO OK STREAM_END NEED_DICT',
);

const zstdErrors = prefixed('ZSTD_error_', {
  no_error: 0, GENERIC: 1, prefix_unknown: 10, version_unsupported: 12, frameParameter_unsupported: 14,
  frameParameter_windowTooLarge: 16, corruption_detected: 20, checksum_wrong: 22, literals_headerWrong: 24,
  dictionary_corrupted: 30, dictionary_wrong: 32, dictionaryCreation_failed: 34, parameter_unsupported: 40,
  parameter_combination_unsupported: 41, parameter_outOfBound: 42, tableLog_tooLarge: 44, maxSymbolValue_tooLarge: 46,
  maxSymbolValue_tooSmall: 48, stabilityCondition_notRespected: 50, stage_wrong: 60, init_missing: 62,
  memory_allocation: 64, workSpace_tooSmall: 66, dstSize_tooSmall: 70, srcSize_wrong: 72, dstBuffer_null: 74,
  noForwardProgress_destFull: 80, noForwardProgress_inputEmpty: 82,
});

/** @type {Record<string, number>} */
const constants = Object.freeze({
  __proto__: null,
  ...series('Z_', 0, 'NO_FLUSH PARTIAL_FLUSH SYNC_FLUSH FULL_FLUSH FINISH BLOCK'),
  ...statuses,
  ...series('Z_', 0, 'DEFAULT_STRATEGY FILTERED HUFFMAN_ONLY RLE FIXED'),
  ...series(
    '',
    1,
    `DEFLATE INFLATE GZIP GUNZIP DEFLATERAW INFLATERAW UNZIP BROTLI_DECODE BROTLI_ENCODE ZSTD_COMPRESS
    ZSTD_DECOMPRESS`,
  ),
  ...prefixed('Z_', {
    NO_COMPRESSION: 0, BEST_SPEED: 1, BEST_COMPRESSION: 9, DEFAULT_COMPRESSION: -1, MIN_WINDOWBITS: 8,
    MAX_WINDOWBITS: 15, DEFAULT_WINDOWBITS: 15, MIN_CHUNK: 64, DEFAULT_CHUNK: 16384, MIN_MEMLEVEL: 1, MAX_MEMLEVEL: 9,
    DEFAULT_MEMLEVEL: 8, MIN_LEVEL: -1, MAX_LEVEL: 9, DEFAULT_LEVEL: -1,
    MAX_CHUNK: Infinity,
  }),
  ...series('BROTLI_OPERATION_', 0, 'PROCESS FLUSH FINISH EMIT_METADATA'),
  ...series(
    'BROTLI_PARAM_',
    0,
    `MODE QUALITY LGWIN LGBLOCK DISABLE_LITERAL_CONTEXT_MODELING SIZE_HINT LARGE_WINDOW
    NPOSTFIX NDIRECT`,
  ),
  ...series('BROTLI_MODE_', 0, 'GENERIC TEXT FONT'),
  ...series('BROTLI_DECODER_PARAM_', 0, 'DISABLE_RING_BUFFER_REALLOCATION LARGE_WINDOW'),
  ...series('BROTLI_DECODER_RESULT_', 0, 'ERROR SUCCESS NEEDS_MORE_INPUT NEEDS_MORE_OUTPUT'),
  ...series('BROTLI_DECODER_', 0, 'NO_ERROR SUCCESS NEEDS_MORE_INPUT NEEDS_MORE_OUTPUT'),
  ...series(
    'BROTLI_DECODER_ERROR_FORMAT_',
    -17,
    `BLOCK_SWITCH DISTANCE PADDING_2 PADDING_1 WINDOW_BITS DICTIONARY TRANSFORM BLOCK_LENGTH_2 BLOCK_LENGTH_1
    CONTEXT_MAP_REPEAT HUFFMAN_SPACE CL_SPACE SIMPLE_HUFFMAN_SAME SIMPLE_HUFFMAN_ALPHABET EXUBERANT_META_NIBBLE RESERVED
    EXUBERANT_NIBBLE`,
  ),
  ...prefixed('BROTLI_DECODER_ERROR_', {
    COMPOUND_DICTIONARY: -18, DICTIONARY_NOT_SET: -19, INVALID_ARGUMENTS: -20, ALLOC_CONTEXT_MODES: -21,
    ALLOC_TREE_GROUPS: -22, ALLOC_CONTEXT_MAP: -25, ALLOC_RING_BUFFER_1: -26, ALLOC_RING_BUFFER_2: -27,
    ALLOC_BLOCK_TYPE_TREES: -30, UNREACHABLE: -31,
  }),
  ...prefixed('BROTLI_', {
    DEFAULT_MODE: 0, MIN_QUALITY: 0, MAX_QUALITY: 11, DEFAULT_QUALITY: 11, MIN_WINDOW_BITS: 10, MAX_WINDOW_BITS: 24,
    LARGE_MAX_WINDOW_BITS: 30, DEFAULT_WINDOW: 22, MIN_INPUT_BLOCK_BITS: 16, MAX_INPUT_BLOCK_BITS: 24,
  }),
  ...series('ZSTD_e_', 0, 'continue flush end'),
  ...series('ZSTD_', 1, 'fast dfast greedy lazy lazy2 btlazy2 btopt btultra btultra2'),
  ...series('ZSTD_c_', 100, 'compressionLevel windowLog hashLog chainLog searchLog minMatch targetLength strategy'),
  ...series('ZSTD_c_', 160, 'enableLongDistanceMatching ldmHashLog ldmMinMatch ldmBucketSizeLog ldmHashRateLog'),
  ...series('ZSTD_c_', 200, 'contentSizeFlag checksumFlag dictIDFlag'),
  ...series('ZSTD_c_', 400, 'nbWorkers jobSize overlapLog'),
  ZSTD_d_windowLogMax: 100,
  ZSTD_CLEVEL_DEFAULT: 3,
  ...zstdErrors,
});

/** @param {Record<string, number>} values */
const namesOf = (values) => Object.fromEntries(Object.entries(values).map(([name, value]) => [value, name]));

module.exports = {
  constants,
  codes: Object.freeze({ ...statuses, ...namesOf(statuses) }),
  errorNames: namesOf({ ...zstdErrors, ...statuses }),
};
