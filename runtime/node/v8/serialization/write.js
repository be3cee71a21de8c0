// Writes values in V8's format.
'use strict';

const { Buffer } = require('buffer');
const { ERRORS, REGEXP_FLAGS, TAGS, VIEWS_BY_LETTER } = require('internal/v8/serialization/format');
const { isOpaque, primitiveOf, typedArrayName } = require('internal/base/slots');

const BACKED_BY_RESIZABLE = 2;

class Writer {
  #bytes = Buffer.alloc(256);
  #length = 0;
  /** @type {Map<object, number>} */
  #numbers = new Map();
  /** @type {Map<object, number>} */
  transferred = new Map();
  viewsAreHostObjects = false;
  #host;

  /** @param {Record<string, any>} host The Serializer, whose methods a program may replace. */
  constructor(host) {
    this.#host = host;
  }

  /** @param {string} message */
  #refusal(message) {
    return this.#host._getDataCloneError(message);
  }

  /** Gives where they start. @param {number} count */
  #reserve(count) {
    if (this.#length + count > this.#bytes.length)
      this.#bytes = Buffer.concat([this.#bytes], 2 * (this.#length + count));
    return (this.#length += count) - count;
  }

  /** @param {number} byte */
  byte(byte) {
    const at = this.#reserve(1);
    this.#bytes[at] = byte;
  }

  /** @param {number} count */
  varint(count) {
    for (; count >= 128; count = Math.floor(count / 128)) this.byte(128 | (count % 128));
    this.byte(count);
  }

  /** @param {Uint8Array} bytes */
  raw(bytes) {
    const at = this.#reserve(bytes.length);
    this.#bytes.set(bytes, at);
  }

  /** @param {Uint8Array} bytes */
  #counted(bytes) {
    this.varint(bytes.length);
    this.raw(bytes);
  }

  /** @param {number} tag @param {number} number */
  #double(tag, number) {
    this.byte(tag);
    this.raw(new Uint8Array(Float64Array.of(number).buffer));
  }

  /** @param {number} tag @param {bigint} integer */
  #bigint(tag, integer) {
    const digits = integer === 0n ? '' : (integer < 0n ? -integer : integer).toString(16);
    const bytes = Buffer.from(digits.padStart(Math.ceil(digits.length / 16) * 16, '0'), 'hex').reverse();
    this.byte(tag);
    this.varint(2 * bytes.length + (integer < 0n ? 1 : 0));
    this.raw(bytes);
  }

  /** @param {string} text */
  #string(text) {
    const isWide = /[^\0-\xff]/.test(text);
    const bytes = Buffer.from(text, isWide ? 'utf16le' : 'latin1');
    const countBytes = Math.ceil(bytes.length.toString(2).length / 7);
    if (isWide && (this.#length + 1 + countBytes) % 2 !== 0) this.byte(TAGS.padding);
    this.byte(isWide ? TAGS.utf16 : TAGS.latin1);
    this.#counted(bytes);
  }

  /** @param {any} value */
  value(value) {
    if (value === undefined || value === null || typeof value === 'boolean') return this.byte(TAGS[`${value}`]);
    if (typeof value === 'string') return this.#string(value);
    if (typeof value === 'bigint') return this.#bigint(TAGS.bigint, value);
    if (typeof value === 'number' && !Object.is(value | 0, value)) return this.#double(TAGS.double, value);
    const known = typeof value === 'number' ? ((value << 1) ^ (value >> 31)) >>> 0 : this.#numbers.get(value);
    if (known === undefined) return this.#object(value.$plainValue?.() ?? value);
    this.byte(typeof value === 'number' ? TAGS.int32 : TAGS.reference);
    return this.varint(known);
  }

  /** @param {any} value @returns {void} */
  #object(value) {
    const isView = ArrayBuffer.isView(value);
    if (isView && !this.viewsAreHostObjects) return this.#view(value);
    this.#numbers.set(value, this.#numbers.size);
    if (isView || value.$port || value.$external !== undefined) return this.#hostObject(value);
    switch (isOpaque(value) ? undefined : $classOf(value)) {
      case 'Plain':
        this.byte(TAGS.object);
        return this.#properties(value, Object.keys(value), TAGS.objectEnd);
      case 'Array':
        return this.#array(value);
      case 'Map':
        return this.#collection([...value].flat(), TAGS.map, TAGS.mapEnd);
      case 'Set':
        return this.#collection([...value], TAGS.set, TAGS.setEnd);
      case 'Date':
        return this.#double(TAGS.date, primitiveOf(value));
      case 'NumberWrapper':
        return this.#double(TAGS.numberObject, primitiveOf(value));
      case 'BooleanWrapper':
        return this.byte(primitiveOf(value) ? TAGS.trueObject : TAGS.falseObject);
      case 'BigIntWrapper':
        return this.#bigint(TAGS.bigintObject, primitiveOf(value));
      case 'StringWrapper':
        this.byte(TAGS.stringObject);
        return this.#string(primitiveOf(value));
      case 'RegExp':
        this.byte(TAGS.regExp);
        this.#string(value.source);
        return this.varint([...value.flags].reduce((bits, flag) => bits | (1 << REGEXP_FLAGS.indexOf(flag)), 0));
      case 'ArrayBuffer':
        return this.#arrayBuffer(value);
      case 'Error':
        return this.#error(value);
      case 'SharedArrayBuffer':
        if (typeof this.#host._getSharedArrayBufferId !== 'function') break;
        this.byte(TAGS.sharedBuffer);
        return this.varint(this.#host._getSharedArrayBufferId(value) >>> 0);
    }
    throw this.#refusal(`${$describe(value)} could not be cloned.`);
  }

  /** @param {object} object */
  #hostObject(object) {
    if (typeof this.#host._writeHostObject !== 'function') throw this.#refusal(`${$describe(object)} could not be cloned.`);
    this.byte(TAGS.hostObject);
    this.#host._writeHostObject(object);
  }

  /** @param {ArrayBufferView} view */
  #view(view) {
    this.value(view.buffer);
    this.#numbers.set(view, this.#numbers.size);
    const name = typedArrayName(view) ?? 'DataView';
    const letter = Object.keys(VIEWS_BY_LETTER).find((key) => VIEWS_BY_LETTER[key].name === name);
    this.byte(TAGS.view);
    const flags = /** @type {ArrayBuffer} */ (view.buffer).resizable ? BACKED_BY_RESIZABLE : 0;
    for (const part of [`${letter}`.charCodeAt(0), view.byteOffset, view.byteLength, flags]) this.varint(part);
  }

  /** @param {ArrayBuffer} buffer */
  #arrayBuffer(buffer) {
    const id = this.transferred.get(buffer);
    if (id !== undefined) {
      this.byte(TAGS.transferredBuffer);
      this.varint(id);
      return;
    }
    if (buffer.detached) throw this.#refusal('An ArrayBuffer is detached and could not be cloned.');
    this.byte(buffer.resizable ? TAGS.resizableBuffer : TAGS.arrayBuffer);
    this.varint(buffer.byteLength);
    if (buffer.resizable) this.varint(buffer.maxByteLength);
    this.raw(new Uint8Array(buffer));
  }

  /** @param {any} object @param {string[]} keys @param {number} endTag */
  #properties(object, keys, endTag) {
    for (const key of keys) {
      this.value(`${+key >>> 0}` === key && +key < 2 ** 32 - 1 ? +key : key);
      this.value(object[key]);
    }
    this.byte(endTag);
    this.varint(keys.length);
  }

  /** @param {unknown[]} array */
  #array(array) {
    const { length } = array;
    const keys = Object.keys(array);
    const isDense = length === 0 || keys[length - 1] === `${length - 1}`;
    this.byte(isDense ? TAGS.denseArray : TAGS.sparseArray);
    this.varint(length);
    for (let i = 0; isDense && i < length; i++) this.value(array[i]);
    this.#properties(array, isDense ? keys.slice(length) : keys, isDense ? TAGS.denseArrayEnd : TAGS.sparseArrayEnd);
    this.varint(length);
  }

  /** @param {unknown[]} items @param {number} tag @param {number} endTag */
  #collection(items, tag, endTag) {
    this.byte(tag);
    for (const item of items) this.value(item);
    this.byte(endTag);
    this.varint(items.length);
  }

  /** @param {Error} error */
  #error(error) {
    this.byte(TAGS.error);
    const letter = Object.keys(ERRORS).find((key) => ERRORS[key].name === error.name);
    if (letter !== undefined) this.byte(letter.charCodeAt(0));
    /** @param {number} tag @param {unknown} part */
    const add = (tag, part) => {
      this.byte(tag);
      this.value(part);
    };
    if (Object.hasOwn(error, 'message')) add(TAGS.errorMessage, `${error.message}`);
    if (typeof error.stack === 'string') add(TAGS.errorStack, error.stack);
    if (Object.hasOwn(error, 'cause')) add(TAGS.errorCause, error.cause);
    this.byte(TAGS.errorEnd);
  }

  finish() {
    const written = Buffer.from(this.#bytes.subarray(0, this.#length));
    this.#length = 0;
    return written;
  }
}

module.exports = { Writer };
