// Decodes bytes that arrive in chunks, holding back a character that is cut in two.
'use strict';

const { defineMembers } = require('internal/base/define');
const { BASE64, BASE64URL, UTF16LE, UTF8, encodingId, normalizeEncoding } = require('internal/buffer/encodings');
const { invalidArgType } = require('internal/base/errors');
const { joinBytes, unfinishedUtf16, unfinishedUtf8 } = require('internal/buffer/partial-characters');

/** @this {any} @param {string} [encoding] */
function StringDecoder(encoding) {
  this.$encodingId = encodingId(encoding);
  this.$held = undefined;
  this.encoding = normalizeEncoding(encoding);
}

/** @param {Uint8Array} bytes @param {number} id */
function unfinishedCount(bytes, id) {
  if (id === UTF8) return unfinishedUtf8(bytes);
  if (id === UTF16LE) return unfinishedUtf16(bytes);
  return id === BASE64 || id === BASE64URL ? bytes.length % 3 : 0;
}

/** @type {ThisType<any> & Record<string, any>} */
const methods = {
  /** @param {string | ArrayBufferView} chunk */
  write(chunk) {
    if (typeof chunk === 'string') return chunk;
    if (!ArrayBuffer.isView(chunk)) throw invalidArgType('buf', ['Buffer', 'TypedArray', 'DataView'], chunk);
    const bytes = joinBytes(this.$held, chunk);
    const end = bytes.length - unfinishedCount(bytes, this.$encodingId);
    this.$held = end < bytes.length ? bytes.slice(end) : undefined;
    return $decodeBytes(bytes, 0, end, this.$encodingId);
  },

  /** @param {string | ArrayBufferView} [chunk] */
  end(chunk) {
    const text = chunk === undefined ? '' : this.write(chunk);
    const held = this.$held;
    this.$held = undefined;
    return held === undefined ? text : text + $decodeBytes(held, 0, held.length, this.$encodingId);
  },

  /** @param {Uint8Array} bytes @param {number} offset */
  text(bytes, offset) {
    this.$held = undefined;
    return this.write(bytes.subarray(offset));
  },

  get lastChar() {
    return require('buffer').Buffer.concat([this.$held ?? new Uint8Array(4)], 4);
  },

  get lastNeed() {
    return this.lastTotal - (this.$held?.length ?? 0);
  },

  get lastTotal() {
    const held = this.$held;
    if (held === undefined) return 0;
    if (this.$encodingId === UTF8) return Math.clz32(~(held[0] << 24));
    if (this.$encodingId === UTF16LE) return held.length > 1 ? 4 : 2;
    return 3;
  },
};
defineMembers(StringDecoder.prototype, methods);

module.exports = { StringDecoder };
