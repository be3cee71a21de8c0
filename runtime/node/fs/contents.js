// The synchronous operations on descriptors, and on whole files.
'use strict';

const { Buffer } = require('buffer');
const { codedError, invalidArgType, invalidArgValue, outOfRange } = require('internal/base/errors');
const { isUtf8, toDescriptor, toFlags, toMode, toOptions, toPath } = require('internal/fs/arguments');
const { checked, errnoOf } = require('internal/base/system-errors');
const { validateBuffer, validateInteger } = require('internal/base/validators');

/** @typedef {import('internal/fs/arguments').Options} Options */

const { isView } = ArrayBuffer;
const bufferPrototype = Buffer.prototype;
const EFBIG = errnoOf('EFBIG');
const CURRENT_POSITION = -1;
/** @param {any} path @param {any} [flags] @param {any} [mode] @returns {number} */
function open(path, flags, mode) {
  const name = toPath(path);
  const bits = toFlags(flags);
  return checked($system.open(name, bits, toMode(mode, 0o666)), 'open', name);
}

/** @param {number} fd @returns {void} */
const close = (fd) => void checked($system.close(toDescriptor(fd)), 'close');

/** @param {any} position @returns {number} */
function toPosition(position) {
  if (position === undefined || position === null) return CURRENT_POSITION;
  if (typeof position !== 'bigint' && typeof position !== 'number')
    throw invalidArgType('position', ['bigint', 'integer'], position);
  validateInteger(Number(position), 'position', -1);
  return Number(position);
}

/** @param {ArrayBufferView} buffer @param {number} offset @param {number} length */
function validateRange(buffer, offset, length) {
  validateInteger(offset, 'offset', 0, buffer.byteLength);
  if (length < 0) throw outOfRange('length', '>= 0', length);
  if (offset + length > buffer.byteLength) throw outOfRange('length', `<= ${buffer.byteLength - offset}`, length);
}

/**
 * @param {number} fd
 * @param {ArrayBufferView} buffer
 * @param {any} [offset]
 * @param {any} [length]
 * @param {any} [position]
 * @returns {number}
 */
function read(fd, buffer, offset, length, position) {
  toDescriptor(fd);
  validateBuffer(buffer);
  if ($isObject(offset)) return read(fd, buffer, offset.offset, offset.length, offset.position);
  const start = offset ?? 0;
  const wanted = (length ?? buffer.byteLength - start) | 0;
  if (wanted === 0) return 0;
  if (buffer.byteLength === 0) throw invalidArgValue('buffer', buffer, 'is empty and cannot be written');
  validateRange(buffer, start, wanted);
  return checked($system.read(fd, buffer, start, wanted, toPosition(position)), 'read');
}

/** A string, to be written as UTF-8, or a view. @param {any} data @param {any} encoding @param {string} name */
function toWritable(data, encoding, name) {
  if (typeof data === 'string') return isUtf8(encoding) ? data : Buffer.from(data, encoding);
  if (!isView(data)) throw invalidArgType(name, ['string', 'Buffer', 'TypedArray', 'DataView'], data);
  return data;
}

/**
 * A string is followed by its position and encoding instead.
 * @param {number} fd @param {any} data @param {any} [offset] @param {any} [length] @param {any} [position]
 * @returns {number}
 */
function write(fd, data, offset, length, position) {
  toDescriptor(fd);
  if (typeof data === 'string' || !isView(data)) {
    const writable = toWritable(data, length, 'buffer');
    if (typeof offset !== 'number') return checked($system.writeAll(fd, writable), 'write');
    return write(fd, Buffer.from(writable), 0, undefined, offset);
  }
  if ($isObject(offset)) return write(fd, data, offset.offset, offset.length, offset.position);
  const start = offset ?? 0;
  const count = typeof length === 'number' ? length : data.byteLength - start;
  validateRange(data, start, count);
  const place = typeof position === 'number' || typeof position === 'bigint' ? Number(position) : CURRENT_POSITION;
  return checked($system.write(fd, data, start, count, place), 'write');
}

/** @param {typeof read} transfer */
const vectored =
  (transfer) =>
  /** @param {number} fd @param {ArrayBufferView[]} buffers @param {unknown} [position] */
  (fd, buffers, position) => {
    if (!$isArray(buffers) || !buffers.every(isView)) throw invalidArgType('buffers', 'ArrayBufferView[]', buffers);
    let total = 0;
    for (const buffer of buffers) {
      const count = transfer(fd, buffer, 0, buffer.byteLength, typeof position === 'number' ? position + total : null);
      total += count;
      if (count < buffer.byteLength) break;
    }
    return total;
  };

/** @param {Buffer} bytes @param {any} encoding */
const decode = (bytes, encoding) => (encoding && encoding !== 'buffer' ? bytes.toString(encoding) : bytes);

/** @param {number} fd @param {any} encoding @returns {any} */
function readRest(fd, encoding) {
  const isText = encoding && isUtf8(encoding);
  const contents = isText ? $system.readText(fd) : $system.readBytes(fd, bufferPrototype);
  if (typeof contents !== 'number') return isText ? contents : decode(/** @type {Buffer} */ (contents), encoding);
  if (contents !== EFBIG) return checked(contents, 'read');
  if (isText)
    throw codedError(Error, 'ERR_STRING_TOO_LONG', 'Cannot create a string longer than 0x1fffffe8 characters');
  throw codedError(RangeError, 'ERR_FS_FILE_TOO_LARGE', 'File size is greater than 2 GiB');
}

/** @param {any} file @param {any} [given] @returns {any} */
function readFile(file, given) {
  const { encoding, flag } = toOptions(given);
  if (typeof file === 'number') return readRest(toDescriptor(file), encoding);
  const fd = open(file, flag);
  try {
    return readRest(fd, encoding);
  } finally {
    $system.close(fd);
  }
}

/** @param {string} defaultFlag */
const fileWriter =
  (defaultFlag) =>
  /** @param {any} file @param {any} data @param {any} [given] */
  (file, data, given) => {
    const { encoding, flag, flush, mode } = toOptions(given);
    const writable = toWritable(data, encoding, 'data');
    const fd = typeof file === 'number' ? toDescriptor(file) : open(file, flag || defaultFlag, mode);
    try {
      checked($system.writeAll(fd, writable), 'write');
      if (flush) fsync(fd);
    } finally {
      if (fd !== file) close(fd);
    }
  };

/** @param {number} fd @returns {void} */
const fsync = (fd) => void checked($system.fsync(toDescriptor(fd)), 'fsync');

/** @param {number} fd */
function ftruncate(fd, length = 0) {
  validateInteger(length, 'len');
  checked($system.ftruncate(toDescriptor(fd), Math.max(0, length)), 'ftruncate');
}

/** @param {any} path */
function truncate(path, length = 0) {
  validateInteger(length, 'len');
  const fd = open(path, 'r+');
  try {
    ftruncate(fd, length);
  } finally {
    close(fd);
  }
}

const operations = {
  appendFile: fileWriter('a'),
  close,
  /** @param {number} fd @returns {void} */
  fdatasync: (fd) => void checked($system.fdatasync(toDescriptor(fd)), 'fdatasync'),
  fsync,
  ftruncate,
  open,
  read,
  readFile,
  readv: vectored(read),
  truncate,
  write,
  writeFile: fileWriter('w'),
  writev: vectored(write),
};

module.exports = { decode, operations, readRest };
