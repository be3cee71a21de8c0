// Blob and File, held in memory, and the blob: URLs that name them.
'use strict';

const { defineInterface, pick } = require('internal/base/define');
const { UTF8 } = require('internal/buffer/encodings');
const { invalidArgType, missingArgs } = require('internal/base/errors');
const { validateOneOf } = require('internal/base/validators');
const { isAnyArrayBuffer } = require('util/types');

const CHUNK_SIZE = 65536;

/** @param {any} part @param {unknown} endings @returns {Uint8Array} */
function bytesOfPart(part, endings) {
  if ($isObject(part) && part.$blobBytes !== undefined) return part.$blobBytes;
  if (isAnyArrayBuffer(part)) return new Uint8Array(part);
  if (ArrayBuffer.isView(part)) return new Uint8Array(part.buffer, part.byteOffset, part.byteLength);
  return new Uint8Array($encodeString(endings === 'native' ? `${part}`.replaceAll('\r\n', '\n') : `${part}`, UTF8));
}

/** As Web IDL clamps: a half goes to the even neighbour. @param {number} value */
function nearestEven(value) {
  const rounded = Math.round(value);
  return rounded - value === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

class Blob {
  /** @param {any} parts @param {any} [options] */
  constructor(parts = [], options = undefined) {
    if (!$isObject(parts) || typeof parts[Symbol.iterator] !== 'function')
      throw invalidArgType('sources', 'a sequence', parts);
    if (options !== undefined && options !== null && !$isObject(options)) throw invalidArgType('options', 'Object', options);
    const { endings = 'transparent' } = options ?? {};
    validateOneOf(`${endings}`, 'options.endings', ['transparent', 'native']);
    const type = `${options?.type === undefined ? '' : options.type}`;
    const chunks = Array.from(parts, (part) => bytesOfPart(part, endings));
    /** Never changed, so slices share it. @type {Uint8Array} */
    this.$blobBytes = new Uint8Array(require('buffer').Buffer.concat(chunks).buffer);
    this.$blobType = /^[ -~]*$/.test(type) ? type.toLowerCase() : '';
  }

  get type() {
    return this.$blobType;
  }

  get size() {
    return this.$blobBytes.length;
  }

  slice(start = 0, end = this.size, type = '') {
    const blob = new Blob([], { type });
    blob.$blobBytes = this.$blobBytes.subarray(nearestEven(start), nearestEven(end));
    return blob;
  }

  async arrayBuffer() {
    return this.$blobBytes.slice().buffer;
  }

  async text() {
    return new (require('internal/web/encoding').TextDecoder)().decode(this.$blobBytes);
  }

  async bytes() {
    return this.$blobBytes.slice();
  }

  textStream() {
    return this.stream().pipeThrough(new (require('stream/web').TextDecoderStream)());
  }

  stream() {
    const bytes = this.$blobBytes;
    let position = 0;
    return new (require('stream/web').ReadableStream)({
      type: 'bytes',
      /** @param {any} controller */
      pull(controller) {
        if (position < bytes.length) controller.enqueue(bytes.slice(position, (position += CHUNK_SIZE)));
        if (position < bytes.length) return;
        controller.close();
        controller.byobRequest?.respond(0);
      },
    });
  }
}
defineInterface(Blob, pick('size', 'type'));

class File extends Blob {
  #name;
  #lastModified;

  /** @param {unknown} parts @param {unknown} name @param {any} [options] */
  constructor(parts, name, options = undefined) {
    if (arguments.length < 2) throw missingArgs('fileBits', 'fileName');
    super(parts, options);
    this.#name = `${name}`.toWellFormed();
    this.#lastModified = options?.lastModified === undefined ? Date.now() : +options.lastModified || 0;
  }

  get name() {
    return this.#name;
  }

  get lastModified() {
    return this.#lastModified;
  }
}
defineInterface(File, pick('size', 'type', 'name', 'lastModified'));

/** @type {Map<string, Blob>} */
const objectURLs = new Map();

/** @param {unknown} url */
const resolveObjectURL = (url) => objectURLs.get(`${url}`);

module.exports = { Blob, File, objectURLs, resolveObjectURL };
