// Reads values in V8's format.
'use strict';

const { Buffer } = require('buffer');
const { mapOf } = require('internal/base/collections');
const { defineHidden } = require('internal/base/define');
const { ERRORS, REGEXP_FLAGS, TAGS, VERSION, VIEWS_BY_LETTER } = require('internal/v8/serialization/format');

const OLDEST_VERSION = 13;

const damaged = () => new Error('Unable to deserialize cloned data.');
const CONSTANTS = mapOf([undefined, null, true, false].map((value) => [TAGS[`${value}`], value]));

class Reader {
  #bytes;
  #at = 0;
  /** @type {unknown[]} */
  #objects = [];
  /** @type {Map<number, ArrayBuffer>} */
  transferred = new Map();
  version = 0;
  #host;

  /** @param {any} bytes A Buffer. @param {Record<string, any>} host The Deserializer, whose methods a program may replace. */
  constructor(bytes, host) {
    this.#bytes = bytes;
    this.#host = host;
  }

  /** @param {number} count */
  take(count) {
    if (count > this.#bytes.length - this.#at) throw damaged();
    return this.#bytes.subarray(this.#at, (this.#at += count));
  }

  byte() {
    if (this.#at >= this.#bytes.length) throw damaged();
    return this.#bytes[this.#at++];
  }

  varint() {
    let count = 0;
    for (let weight = 1, byte = 128; byte >= 128; weight *= 128) {
      byte = this.byte();
      count += (byte % 128) * weight;
    }
    if (!(count < 2 ** 32)) throw damaged();
    return count;
  }

  /** @param {number} tag */
  #accept(tag) {
    while (this.#bytes[this.#at] === TAGS.padding) this.#at++;
    if (this.#bytes[this.#at] !== tag) return false;
    this.#at++;
    return true;
  }

  #bigint() {
    const bits = this.varint();
    const magnitude = BigInt(
      `0x0${Buffer.from(this.take(bits >>> 1))
        .reverse()
        .toString('hex')}`,
    );
    return bits & 1 ? -magnitude : magnitude;
  }

  /** @template T @param {T} object */
  #remember(object) {
    this.#objects.push(object);
    return object;
  }

  header() {
    this.version = this.#accept(TAGS.version) ? this.varint() : 0;
    if (this.version < OLDEST_VERSION || this.version > VERSION) {
      throw new Error('Unable to deserialize cloned data due to invalid or unsupported version.');
    }
  }

  /** @returns {any} */
  value() {
    const value = this.#item();
    const isBuffer = this.#bytes[this.#at] === TAGS.view && $classOf(value).endsWith('ArrayBuffer');
    return isBuffer && this.#accept(TAGS.view) ? this.#remember(this.#view(value)) : value;
  }

  /** @param {ArrayBuffer} buffer */
  #view(buffer) {
    const View = VIEWS_BY_LETTER[String.fromCharCode(this.varint())];
    const [offset, length] = [this.varint(), this.varint()];
    const tracksLength = this.version > OLDEST_VERSION && (this.varint() & 1) !== 0;
    const size = View?.BYTES_PER_ELEMENT ?? 1;
    if (!View || offset + length > buffer.byteLength || offset % size !== 0 || length % size !== 0) throw damaged();
    return new View(buffer, offset, tracksLength ? undefined : length / size);
  }

  /** Its number comes before those of the values that the program reads for it. */
  #hostObject() {
    if (typeof this.#host._readHostObject !== 'function') throw damaged();
    const number = this.#objects.push(undefined) - 1;
    const object = this.#host._readHostObject();
    if (!$isObject(object)) throw new TypeError('readHostObject must return an object');
    return (this.#objects[number] = object);
  }

  /** @returns {any} */
  #item() {
    let tag = this.byte();
    while (tag === TAGS.padding) tag = this.byte();
    switch (tag) {
      case TAGS.int32: {
        const folded = this.varint();
        return (folded >>> 1) ^ -(folded & 1);
      }
      case TAGS.uint32:
        return this.varint();
      case TAGS.double:
        return this.take(8).readDoubleLE();
      case TAGS.bigint:
        return this.#bigint();
      case TAGS.latin1:
        return this.take(this.varint()).toString('latin1');
      case TAGS.utf16:
        return this.take(this.varint()).toString('utf16le');
      case TAGS.utf8:
        return this.take(this.varint()).toString();
      case TAGS.reference: {
        const object = this.#objects[this.varint()];
        if (object === undefined) throw damaged();
        return object;
      }
      default:
        return CONSTANTS.has(tag) ? CONSTANTS.get(tag) : (this.#container(tag) ?? this.#remember(this.#leaf(tag)));
    }
  }

  /** An object that holds no others. @param {number} tag */
  #leaf(tag) {
    switch (tag) {
      case TAGS.date:
        return new Date(this.take(8).readDoubleLE());
      case TAGS.numberObject:
        return Object(this.take(8).readDoubleLE());
      case TAGS.trueObject:
      case TAGS.falseObject:
        return Object(tag === TAGS.trueObject);
      case TAGS.bigintObject:
        return Object(this.#bigint());
      case TAGS.stringObject:
        return Object(this.value());
      case TAGS.regExp: {
        const [source, bits] = [this.value(), this.varint()];
        return new RegExp(source, [...REGEXP_FLAGS].filter((_, place) => bits & (1 << place)).join(''));
      }
      case TAGS.arrayBuffer:
        return new Uint8Array(this.take(this.varint())).buffer;
      case TAGS.resizableBuffer: {
        const [length, maxByteLength] = [this.varint(), this.varint()];
        const bytes = this.take(length);
        if (length > maxByteLength) throw damaged();
        const buffer = new ArrayBuffer(length, { maxByteLength });
        new Uint8Array(buffer).set(bytes);
        return buffer;
      }
      case TAGS.sharedBuffer:
      case TAGS.transferredBuffer: {
        const buffer = this.transferred.get(this.varint());
        if (buffer === undefined) throw damaged();
        return buffer;
      }
      default:
        throw damaged();
    }
  }

  /** @param {number} tag @returns {object | undefined} */
  #container(tag) {
    if (tag === TAGS.object) return this.#properties(this.#remember({}), TAGS.objectEnd);
    if (tag === TAGS.denseArray || tag === TAGS.sparseArray) return this.#array(tag === TAGS.denseArray);
    if (tag === TAGS.hostObject) return this.#hostObject();
    if (tag === TAGS.error) return this.#error();
    if (tag !== TAGS.map && tag !== TAGS.set) return undefined;
    const collection = this.#remember(tag === TAGS.map ? new Map() : new Set());
    while (!this.#accept(tag === TAGS.map ? TAGS.mapEnd : TAGS.setEnd)) {
      if (collection instanceof Map) collection.set(this.value(), this.value());
      else collection.add(this.value());
    }
    this.varint();
    return collection;
  }

  /** @param {object} object @param {number} endTag */
  #properties(object, endTag) {
    while (!this.#accept(endTag)) $defineField(object, `${this.value()}`, this.value());
    this.varint();
    return object;
  }

  /** @param {boolean} isDense */
  #array(isDense) {
    const length = this.varint();
    const array = this.#remember(/** @type {unknown[]} */ ([]));
    for (let i = 0; isDense && i < length; i++) if (!this.#accept(TAGS.hole)) array[i] = this.value();
    this.#properties(array, isDense ? TAGS.denseArrayEnd : TAGS.sparseArrayEnd);
    if (this.varint() !== length) throw damaged();
    array.length = length;
    return array;
  }

  #error() {
    const letter = Object.keys(ERRORS).find((key) => this.#accept(key.charCodeAt(0)));
    const error = this.#remember(new (letter === undefined ? Error : ERRORS[letter])());
    error.stack = undefined;
    const names = { [TAGS.errorMessage]: 'message', [TAGS.errorStack]: 'stack', [TAGS.errorCause]: 'cause' };
    for (let tag = this.byte(); tag !== TAGS.errorEnd; tag = this.byte()) {
      if (names[tag] === undefined) throw damaged();
      defineHidden(error, names[tag], this.value());
    }
    return error;
  }
}

module.exports = { Reader };
