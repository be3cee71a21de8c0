// The wire format of v8.serialize, version 15. A value is a tag and then its parts; counts are base-128 varints.
'use strict';

const { Buffer } = require('buffer');

const VERSION = 15;

const LETTERS = {
  version: '\xff', padding: '\0', hole: '-', undefined: '_', null: '0', true: 'T', false: 'F',
  int32: 'I', uint32: 'U', double: 'N', bigint: 'Z', latin1: '"', utf16: 'c', utf8: 'S', reference: '^',
  object: 'o', objectEnd: '{', denseArray: 'A', denseArrayEnd: '$', sparseArray: 'a', sparseArrayEnd: '@',
  map: ';', mapEnd: ':', set: "'", setEnd: ',', date: 'D', regExp: 'R',
  arrayBuffer: 'B', resizableBuffer: '~', hostObject: '\\', view: 'V', transferredBuffer: 't', sharedBuffer: 'u',
  trueObject: 'y', falseObject: 'x', numberObject: 'n', bigintObject: 'z', stringObject: 's',
  error: 'r', errorMessage: 'm', errorCause: 'c', errorStack: 's', errorEnd: '.',
};
/** @type {Record<string, number>} */
const TAGS = Object.fromEntries(Object.entries(LETTERS).map(([name, letter]) => [name, letter.charCodeAt(0)]));

/** By the letter that follows the error's tag. @type {Record<string, ErrorConstructor>} */
const ERRORS = { E: EvalError, R: RangeError, F: ReferenceError, S: SyntaxError, T: TypeError, U: URIError };

/** Each flag's bit is its place. */
const REGEXP_FLAGS = 'gimyusldv';

/** By their numbers. @type {any[]} */
const VIEWS = [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array,
  Float64Array, DataView, Buffer, BigInt64Array, BigUint64Array, Float16Array];
/** V8's own letters for them, where it writes a view after its buffer. @type {Record<string, any>} */
const VIEWS_BY_LETTER = { b: Int8Array, B: Uint8Array, C: Uint8ClampedArray, w: Int16Array, W: Uint16Array, d: Int32Array,
  D: Uint32Array, h: Float16Array, f: Float32Array, F: Float64Array, q: BigInt64Array, Q: BigUint64Array, '?': DataView };

const VIEWS_BY_NAME = Object.fromEntries(VIEWS.map((View) => [View.name, View]));

module.exports = { VIEWS_BY_NAME, ERRORS, REGEXP_FLAGS, TAGS, VERSION, VIEWS, VIEWS_BY_LETTER };
