// v8.Serializer and v8.Deserializer, and their default forms, which write views as Node does.
'use strict';

const { Buffer } = require('buffer');
const { codedError } = require('internal/base/errors');
const { typedArrayName } = require('internal/base/slots');
const { TAGS, VERSION, VIEWS } = require('internal/v8/serialization/format');
const { Reader } = require('internal/v8/serialization/read');
const { Writer } = require('internal/v8/serialization/write');

/** @param {ArrayBufferView} view @param {string} name */
function bytesOf(view, name) {
  if (ArrayBuffer.isView(view)) return Buffer.from(view.buffer, view.byteOffset, view.byteLength);
  throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', `${name} must be a TypedArray or a DataView`);
}

/** @param {unknown} buffer */
function checkBuffer(buffer) {
  if ($classOf(buffer).endsWith('ArrayBuffer')) return /** @type {ArrayBuffer} */ (buffer);
  throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'arrayBuffer must be an ArrayBuffer');
}

class Serializer {
  #writer = new Writer(this);

  writeHeader() {
    this.#writer.byte(TAGS.version);
    this.#writer.varint(VERSION);
  }

  /** @param {unknown} value */
  writeValue(value) {
    this.#writer.value(value);
    return true;
  }

  releaseBuffer() {
    return this.#writer.finish();
  }

  /** @param {number} id @param {ArrayBuffer} arrayBuffer */
  transferArrayBuffer(id, arrayBuffer) {
    this.#writer.transferred.set(checkBuffer(arrayBuffer), id >>> 0);
  }

  /** @param {number} value */
  writeUint32(value) {
    this.#writer.varint(value >>> 0);
  }

  /** @param {number} high @param {number} low */
  writeUint64(high, low) {
    let rest = (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
    for (; rest >= 128n; rest >>= 7n) this.#writer.byte(128 | Number(rest & 127n));
    this.#writer.byte(Number(rest));
  }

  /** @param {number} value */
  writeDouble(value) {
    this.#writer.raw(new Uint8Array(Float64Array.of(value).buffer));
  }

  /** @param {ArrayBufferView} source */
  writeRawBytes(source) {
    this.#writer.raw(bytesOf(source, 'source'));
  }

  /** @param {boolean} flag */
  _setTreatArrayBufferViewsAsHostObjects(flag) {
    this.#writer.viewsAreHostObjects = Boolean(flag);
  }
}
Object.assign(Serializer.prototype, { _getDataCloneError: Error });

class DefaultSerializer extends Serializer {
  constructor() {
    super();
    this._setTreatArrayBufferViewsAsHostObjects(true);
  }

  /** By name, since the view may be another realm's. @param {ArrayBufferView} view */
  _writeHostObject(view) {
    if (!ArrayBuffer.isView(view)) {
      throw new (/** @type {any} */ (this)._getDataCloneError)(`Unserializable host object: ${require('util').inspect(view)}`);
    }
    const name = view instanceof Buffer ? 'Buffer' : (typedArrayName(view) ?? 'DataView');
    this.writeUint32(VIEWS.findIndex((View) => View.name === name));
    this.writeUint32(view.byteLength);
    this.writeRawBytes(view);
  }
}

class Deserializer {
  #reader;

  /** @param {ArrayBufferView} buffer */
  constructor(buffer) {
    this.#reader = new Reader(bytesOf(buffer, 'buffer'), this);
    this.buffer = buffer;
  }

  readHeader() {
    this.#reader.header();
    return true;
  }

  readValue() {
    return this.#reader.value();
  }

  getWireFormatVersion() {
    return this.#reader.version;
  }

  /** @param {number} id @param {ArrayBuffer} arrayBuffer */
  transferArrayBuffer(id, arrayBuffer) {
    this.#reader.transferred.set(id >>> 0, checkBuffer(arrayBuffer));
  }

  /** @template T @param {string} name @param {(reader: Reader) => T} read */
  #read(name, read) {
    try {
      return read(this.#reader);
    } catch {
      throw new Error(`${name}() failed`);
    }
  }

  readUint32() {
    return this.#read('ReadUint32', (reader) => reader.varint());
  }

  readUint64() {
    return this.#read('ReadUint64', (reader) => {
      let value = 0n;
      for (let shift = 0n, byte = 128; byte >= 128; shift += 7n) value |= BigInt((byte = reader.byte()) & 127) << shift;
      return [value >> 32n, value].map((half) => Number(BigInt.asUintN(32, half)));
    });
  }

  readDouble() {
    return this.#read('ReadDouble', (reader) => reader.take(8).readDoubleLE());
  }

  /** @param {number} length */
  readRawBytes(length) {
    return this.#read('ReadRawBytes', (reader) => reader.take(length >>> 0));
  }
}

class DefaultDeserializer extends Deserializer {
  _readHostObject() {
    const View = VIEWS[this.readUint32()];
    const { buffer } = new Uint8Array(this.readRawBytes(this.readUint32()));
    if (View === undefined) throw new Error('Unable to deserialize cloned data.');
    return View === Buffer ? Buffer.from(buffer) : new View(buffer);
  }
}

/** @param {unknown} value */
function serialize(value) {
  const serializer = new DefaultSerializer();
  serializer.writeHeader();
  serializer.writeValue(value);
  return serializer.releaseBuffer();
}

/** @param {ArrayBufferView} bytes */
function deserialize(bytes) {
  const deserializer = new DefaultDeserializer(bytes);
  deserializer.readHeader();
  return deserializer.readValue();
}

module.exports = { DefaultDeserializer, DefaultSerializer, Deserializer, Serializer, deserialize, serialize };
