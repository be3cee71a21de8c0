// Buffer's methods for text, copying, comparing and searching.
'use strict';

const { Bytes, MAX_LENGTH, fill, fromString, outOfBounds, validateBytes } = require('internal/buffer/core');
const { customInspect } = require('internal/base/define');
const { HEX, UTF16LE, UTF8, encodingId, findEncodingId } = require('internal/buffer/encodings');
const { codedError, invalidArgType, outOfRange } = require('internal/base/errors');
const { validateBuffer, validateInteger } = require('internal/base/validators');
const { isUint8Array } = require('util/types');

const settings = { inspectMaxBytes: 50 };

/** @param {any} value @param {number} length */
const clamp = (value, length) => Math.min(Math.max(Math.trunc(value) || 0, 0), length);

/** Negative positions count from the end. @param {any} value @param {number} length */
const relative = (value, length) => clamp(value <= -1 ? Math.trunc(value) + length : value, length);

/** @param {any} value @param {string} name */
function copyPosition(value, name, max = Infinity) {
  const position = Math.abs(value) <= MAX_LENGTH ? Math.floor(value) : 0;
  if (position < 0 || position > max) throw outOfRange(name, max === Infinity ? '>= 0' : `>= 0 && <= ${max}`, position);
  return position;
}

/** @param {Uint8Array} buffer @param {any} start @param {any} end */
function view(buffer, start, end) {
  const first = relative(start, buffer.length);
  const last = end === undefined ? buffer.length : relative(end, buffer.length);
  return new Bytes(buffer.buffer, buffer.byteOffset + first, Math.max(last - first, 0));
}

/** @param {Uint8Array} buffer @param {any} value @param {any} offset @param {any} encoding @param {boolean} forward */
function search(buffer, value, offset, encoding, forward) {
  validateBuffer(buffer);
  if (typeof offset === 'string') [encoding, offset] = [offset, undefined];
  let needle = value;
  if (typeof value === 'string') needle = fromString(value, encoding);
  else if (typeof value === 'number') needle = Uint8Array.of(value);
  else if (!isUint8Array(value)) throw invalidArgType('value', ['number', 'string', 'Buffer', 'Uint8Array'], value);

  const length = buffer.byteLength;
  let start = Math.trunc(offset);
  if (Number.isNaN(start)) start = forward ? 0 : length;
  if (start < 0) start += length;
  if (start < 0 && !forward && needle.length > 0) return -1;
  start = clamp(start, length);
  if (needle.length === 0) return start;
  if (typeof value === 'number' || findEncodingId(encoding) !== UTF16LE) {
    return $findBytes(buffer, needle, start, forward);
  }
  if (needle.length < 2) return -1;
  needle = needle.subarray(0, needle.length & ~1);
  let found = $findBytes(buffer, needle, start & ~1, forward);
  while (found % 2 === 1) found = $findBytes(buffer, needle, found + (forward ? 1 : -1), forward);
  return found;
}

/** @param {Uint8Array} buffer @param {number} size */
function swapBytes(buffer, size) {
  if (buffer.length % size !== 0) {
    throw codedError(RangeError, 'ERR_INVALID_BUFFER_SIZE', `Buffer size must be a multiple of ${size * 8}-bits`);
  }
  for (let unit = 0; unit < buffer.length; unit += size) {
    for (let low = unit, high = unit + size - 1; low < high; low++, high--) {
      const byte = buffer[low];
      buffer[low] = buffer[high];
      buffer[high] = byte;
    }
  }
  return buffer;
}

/** @param {Uint8Array} buffer @param {unknown} text @param {number} offset @param {number} length @param {number} id */
function writeText(buffer, text, offset, length, id) {
  if (typeof text !== 'string') throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'argument must be a string');
  return $writeString(buffer, text, offset, length, id);
}

/** @type {ThisType<any> & Record<PropertyKey, any>} */
const methods = {
  get parent() {
    return this instanceof Bytes ? this.buffer : undefined;
  },

  get offset() {
    return this instanceof Bytes ? this.byteOffset : undefined;
  },

  /** @param {ArrayBufferView} target @param {any} targetStart @param {any} sourceStart @param {any} sourceEnd */
  copy(target, targetStart = 0, sourceStart = 0, sourceEnd = this.byteLength) {
    if (!ArrayBuffer.isView(target)) validateBytes(target, 'target');
    const to = copyPosition(targetStart, 'targetStart');
    const start = copyPosition(sourceStart, 'sourceStart', this.byteLength);
    return $copyBytes(this, start, target, to, copyPosition(sourceEnd, 'sourceEnd') - start);
  },

  /** @param {unknown} [encoding] @param {any} [start] @param {any} [end] */
  toString(encoding, start, end) {
    const { length } = this;
    const first = start === undefined ? 0 : clamp(start, length);
    const last = end === undefined ? length : clamp(end, length);
    if (last <= first) return '';
    return $decodeBytes(this, first, last, encoding === undefined ? UTF8 : encodingId(`${encoding}`));
  },

  /** @param {Uint8Array} other */
  equals(other) {
    validateBytes(other, 'otherBuffer');
    return this.length === other.length && $compareBytes(this, other) === 0;
  },

  /** @param {unknown} _depth @param {any} [options] @param {any} [inspect] */
  inspect(_depth, options, inspect) {
    const count = Math.min(this.length, settings.inspectMaxBytes);
    const rest = this.length - count;
    let text = $decodeBytes(this, 0, count, HEX).replace(/..(?!$)/g, '$& ');
    if (rest > 0) text += ` ... ${rest} more byte${rest > 1 ? 's' : ''}`;
    const keys = options ? $ownNonIndexKeys(this, !options.showHidden) : [];
    if (keys.length > 0) {
      const extras = Object.fromEntries(keys.map((/** @type {PropertyKey} */ key) => [key, this[key]]));
      const shown = inspect(extras, { ...options, breakLength: Infinity, compact: true });
      text += (this.length > 0 ? ', ' : '') + shown.slice(2, -2);
    }
    return `<${Object.hasOwn(this.constructor, 'name') ? this.constructor.name : 'Buffer'} ${text}>`;
  },

  /** @param {Uint8Array} target @param {number} [targetEnd] @param {number} [sourceEnd] */
  compare(target, targetStart = 0, targetEnd = undefined, sourceStart = 0, sourceEnd = undefined) {
    validateBytes(target, 'target');
    validateInteger(targetStart, 'targetStart', 0, MAX_LENGTH);
    if (targetEnd !== undefined) validateInteger(targetEnd, 'targetEnd', 0, target.length);
    validateInteger(sourceStart, 'sourceStart', 0, MAX_LENGTH);
    if (sourceEnd !== undefined) validateInteger(sourceEnd, 'sourceEnd', 0, this.length);
    return $compareBytes(view(this, sourceStart, sourceEnd), view(target, targetStart, targetEnd));
  },

  /** @param {unknown} value @param {unknown} offset @param {unknown} encoding */
  indexOf(value, offset, encoding) {
    return search(this, value, offset, encoding, true);
  },

  /** @param {unknown} value @param {unknown} offset @param {unknown} encoding */
  lastIndexOf(value, offset, encoding) {
    return search(this, value, offset, encoding, false);
  },

  /** @param {unknown} value @param {unknown} offset @param {unknown} encoding */
  includes(value, offset, encoding) {
    return search(this, value, offset, encoding, true) !== -1;
  },

  /** @param {unknown} value @param {unknown} start @param {unknown} end @param {unknown} encoding */
  fill(value, start, end, encoding) {
    return fill(this, value, start, end, encoding);
  },

  /** @param {string} text @param {any} offset @param {any} length @param {any} encoding */
  write(text, offset, length, encoding) {
    if (offset === undefined) return writeText(this, text, 0, this.length, UTF8);
    if (typeof offset === 'string' && length === undefined)
      return writeText(this, text, 0, this.length, encodingId(offset));
    validateInteger(offset, 'offset', 0, this.length);
    if (typeof length === 'string') return writeText(this, text, offset, this.length, encodingId(length));
    if (length !== undefined) validateInteger(length, 'length', 0, this.length);
    return writeText(this, text, offset, length ?? this.length, encodingId(encoding || undefined));
  },

  toJSON() {
    return { type: 'Buffer', data: Array.from(this) };
  },

  /** @param {unknown} start @param {unknown} end */
  subarray(start, end) {
    return view(this, start, end);
  },

  /** @param {unknown} start @param {unknown} end */
  slice(start, end) {
    return this.subarray(start, end);
  },

  swap16() {
    return swapBytes(this, 2);
  },

  swap32() {
    return swapBytes(this, 4);
  },

  swap64() {
    return swapBytes(this, 8);
  },
};
methods.toLocaleString = methods.toString;
methods[customInspect] = methods.inspect;

for (const encoding of ['ascii', 'base64', 'base64url', 'latin1', 'hex', 'ucs2', 'utf8']) {
  const id = encodingId(encoding);
  /** @this {Uint8Array} */
  methods[`${encoding}Slice`] = function slice(start = 0, end = this.length) {
    if (start < 0 || end < 0 || end > this.length)
      throw codedError(RangeError, 'ERR_OUT_OF_RANGE', 'Index out of range');
    return $decodeBytes(this, start, end, id);
  };
  /** @this {Uint8Array} @param {string} text */
  methods[`${encoding}Write`] = function write(text, offset = 0, length = this.length - offset) {
    if (offset < 0 || offset > this.length) throw outOfBounds('offset');
    if (length < 0 || length > this.length - offset) throw outOfBounds('length');
    return writeText(this, text, offset, length, id);
  };
}

module.exports = { methods, settings };
