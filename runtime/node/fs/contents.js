// The operations on descriptors, and on whole files. Each takes its form first: see waiting.js.
'use strict';

const { Buffer } = require('buffer');
const { codedError, invalidArgType, invalidArgValue, outOfRange } = require('internal/base/errors');
const { checked, errnoOf } = require('internal/base/system-errors');
const { validateBoolean, validateBuffer, validateInteger, validateObject } = require('internal/base/validators');
const { isUtf8, toBits, toDescriptor, toFlags, toMode, toOptions, toPath } = require('internal/fs/arguments');
const { abortably, andFinally, andThen, slowCall } = require('internal/fs/waiting');

/** @typedef {import('internal/fs/arguments').Options} Options */
/** @typedef {import('internal/fs/arguments').PathLike} PathLike */
/** @typedef {import('internal/fs/waiting').Form} Form */
/** @typedef {InstanceType<typeof import('internal/fs/waiting').Pending>} Pending */
/** @typedef {number | bigint | null | undefined} Position */
/** @typedef {{offset?: number, length?: number, position?: Position}} Range */

const { isView } = ArrayBuffer;
const bufferPrototype = Buffer.prototype;
const EFBIG = errnoOf('EFBIG');
const CURRENT_POSITION = -1;
const LAST_POSITION = 2n ** 63n - 1n;
/** No file system reaches this far, and a number holds it exactly. */
const FAR_POSITION = 2 ** 62;

/** @param {Form} form @param {PathLike} path @param {string | number} [flags] @param {string | number} [mode] */
function open(form, path, flags, mode) {
  const name = toPath(path);
  const bits = toFlags(flags);
  const permissions = toMode(mode, 0o666);
  const opening = slowCall(form, (manner) => $system.open(name, bits, permissions, manner));
  return andThen(opening, (fd) => checked(fd, 'open', name));
}

/** @param {number} fd @returns {void} */
const close = (fd) => void checked($system.close(toDescriptor(fd)), 'close');

/**
 * A path is opened for this use alone.
 * @template T
 * @param {Form} form @param {PathLike | number} file @param {string | number | undefined} flags
 * @param {string | number | undefined} mode @param {(fd: number) => T} use
 */
function withFile(form, file, flags, mode, use) {
  if (typeof file === 'number') return use(toDescriptor(file));
  return andThen(open(form, file, flags, mode), (fd) => andFinally(() => use(fd), () => close(fd)));
}

/** @param {Position} position @param {number} length */
function toPosition(position, length) {
  if (position === undefined || position === null) return CURRENT_POSITION;
  if (typeof position === 'number') validateInteger(position, 'position', -1);
  else if (typeof position !== 'bigint') throw invalidArgType('position', ['bigint', 'integer'], position);
  else if (position < -1n || position + BigInt(length) > LAST_POSITION)
    throw outOfRange('position', `>= -1 && <= ${LAST_POSITION - BigInt(length)}`, position);
  return Math.min(Number(position), FAR_POSITION);
}

/** A write takes anything else for the current one. @param {unknown} position */
const toWritePosition = (position) =>
  Number.isSafeInteger(position) || typeof position === 'bigint' ? Math.min(Number(position), FAR_POSITION) : CURRENT_POSITION;

/** @param {ArrayBufferView} buffer @param {number} offset @param {number} length */
function validateRange(buffer, offset, length) {
  if (offset > buffer.byteLength) throw outOfRange('offset', `<= ${buffer.byteLength}`, offset);
  if (length < 0) throw outOfRange('length', '>= 0', length);
  if (offset + length > buffer.byteLength) throw outOfRange('length', `<= ${buffer.byteLength - offset}`, length);
}

/**
 * @param {Form} form @param {number} fd @param {ArrayBufferView} buffer @param {number | Range | null} [offset]
 * @param {number | null} [length] @param {Position} [position]
 * @returns {number | Pending}
 */
function read(form, fd, buffer, offset, length, position) {
  toDescriptor(fd);
  validateBuffer(buffer);
  if (offset !== undefined && offset !== null && (length === undefined ? position === undefined : typeof offset === 'object')) {
    validateObject(offset, 'options');
    const range = /** @type {Range} */ (offset);
    const from = range.offset ?? 0;
    return read(form, fd, buffer, from, range.length ?? buffer.byteLength - from, range.position ?? null);
  }
  const start = /** @type {number} */ (offset ?? 0);
  validateInteger(start, 'offset', 0);
  const wanted = (length ?? buffer.byteLength - start) | 0;
  const place = toPosition(position, wanted);
  if (wanted === 0) return 0;
  if (buffer.byteLength === 0) throw invalidArgValue('buffer', buffer, 'is empty and cannot be written');
  validateRange(buffer, start, wanted);
  const reading = slowCall(form, (manner) => $system.read(fd, buffer, start, wanted, place, manner), buffer);
  return andThen(reading, checkRead);
}

const checkRead = (/** @type {number} */ count) => checked(count, 'read');
const checkWrite = (/** @type {number} */ count) => checked(count, 'write');

/**
 * A string, to be written as UTF-8, or a view.
 * @param {unknown} data @param {unknown} encoding @param {string} name @returns {string | ArrayBufferView}
 */
function toWritable(data, encoding, name) {
  if (typeof data === 'string') return isUtf8(encoding) ? data : Buffer.from(data, encoding);
  if (!isView(data)) throw invalidArgType(name, ['string', 'Buffer', 'TypedArray', 'DataView'], data);
  return data;
}

/**
 * A string is followed by its position and encoding instead.
 * @param {Form} form @param {number} fd @param {string | ArrayBufferView} data @param {number | Range | null} [offset]
 * @param {number | string | null} [length] @param {Position} [position]
 * @returns {number | Pending}
 */
function write(form, fd, data, offset, length, position) {
  toDescriptor(fd);
  if (!isView(data)) {
    if (typeof data !== 'string') toWritable(data, undefined, 'buffer');
    if (length === 'hex' && data.length % 2 !== 0) {
      throw invalidArgValue('encoding', length, `is invalid for data of length ${data.length}`);
    }
    return write(form, fd, Buffer.from(data, Buffer.isEncoding(length) ? length : 'utf8'), 0, null, /** @type {number} */ (offset));
  }
  if (typeof offset === 'object' && offset !== null) {
    if (offset.offset !== undefined && offset.offset !== null) validateInteger(offset.offset, 'offset', 0);
    return write(form, fd, data, offset.offset, offset.length, offset.position);
  }
  const start = /** @type {number} */ (offset ?? 0);
  validateInteger(start, 'offset', 0);
  const count = typeof length === 'number' ? length : data.byteLength - start;
  validateRange(data, start, count);
  const place = toWritePosition(position);
  return andThen(slowCall(form, (manner) => $system.write(fd, data, start, count, place, manner), data), checkWrite);
}

/** Their total length. @param {ArrayBufferView[]} buffers */
function measure(buffers) {
  if (!$isArray(buffers) || !buffers.every(isView)) throw invalidArgType('buffers', 'ArrayBufferView[]', buffers);
  return buffers.reduce((total, buffer) => total + buffer.byteLength, 0);
}

/** @param {Form} form @param {number} fd @param {ArrayBufferView[]} buffers @param {Position} [position] */
function readv(form, fd, buffers, position) {
  const joined = new Uint8Array(measure(buffers));
  return andThen(read(form, fd, joined, 0, joined.length, typeof position === 'number' ? position : null), (count) => {
    buffers.reduce((done, buffer) => done + $copyBytes(joined, done, buffer, 0, count - done), 0);
    return count;
  });
}

/** @param {Form} form @param {number} fd @param {ArrayBufferView[]} buffers @param {Position} [position] */
function writev(form, fd, buffers, position) {
  const joined = new Uint8Array(measure(buffers));
  buffers.reduce((done, buffer) => done + $copyBytes(buffer, 0, joined, done, joined.length), 0);
  return write(form, fd, joined, 0, joined.length, position);
}

/** @param {Uint8Array} bytes @param {string | null | undefined} encoding @returns {string | Uint8Array} */
const decode = (bytes, encoding) =>
  encoding && encoding !== 'buffer' ? $call(bufferPrototype.toString, bytes, encoding) : bytes;

/** @param {Form} form @param {number} fd @param {string | null | undefined} encoding */
function readRest(form, fd, encoding) {
  const isText = Boolean(encoding) && isUtf8(encoding);
  const reading = slowCall(form, (manner) =>
    isText ? $system.readText(fd, manner) : $system.readBytes(fd, bufferPrototype, manner),
  );
  return andThen(reading, (contents) => {
    if (typeof contents === 'string') return contents;
    if (typeof contents !== 'number') return decode(contents, encoding);
    if (contents !== EFBIG) return checkRead(contents);
    if (isText) throw codedError(Error, 'ERR_STRING_TOO_LONG', 'Cannot create a string longer than 0x1fffffe8 characters');
    throw codedError(RangeError, 'ERR_FS_FILE_TOO_LARGE', 'File size is greater than 2 GiB');
  });
}

/** Checked now, since a signal puts the rest off. @param {PathLike | number} file */
const toFile = (file) => (typeof file === 'number' ? toDescriptor(file) : toPath(file));

/** @param {Form} form @param {PathLike | number} file @param {unknown} [given] */
function readFile(form, file, given) {
  const { encoding, flag, signal } = toOptions(given);
  const source = signal === undefined ? file : toFile(file);
  return abortably(form, signal, () => withFile(form, source, flag, undefined, (fd) => readRest(form, fd, encoding)));
}

/** @param {boolean} dataOnly @param {string} syscall */
const flusher = (dataOnly, syscall) => (/** @type {Form} */ form, /** @type {number} */ fd) =>
  andThen(
    slowCall(form, (manner) => $system.flush(toDescriptor(fd), dataOnly, manner)),
    /** @returns {void} */ (result) => void checked(result, syscall),
  );
const fsync = flusher(false, 'fsync');

/** @param {string} defaultFlag */
const fileWriter =
  (defaultFlag) =>
  /** @param {Form} form @param {PathLike | number} file @param {unknown} data @param {unknown} [given] */
  (form, file, data, given) => {
    const { encoding, flag, flush, mode, signal } = toOptions(given);
    validateBoolean(flush ?? false, 'options.flush');
    const writable = toWritable(data, encoding, 'data');
    const target = signal === undefined ? file : toFile(file);
    /** @param {number} fd */
    const fill = (fd) =>
      andThen(
        slowCall(form, (manner) => $system.writeAll(fd, writable, manner), writable),
        (count) => {
          checkWrite(count);
          return flush ? fsync(form, fd) : undefined;
        },
      );
    return abortably(form, signal, () => withFile(form, target, flag || defaultFlag, mode, fill));
  };

/** @param {number} fd */
function ftruncate(fd, length = 0) {
  validateInteger(length, 'len');
  checked($system.ftruncate(toDescriptor(fd), Math.max(0, length)), 'ftruncate');
}

/** @param {Form} form @param {PathLike} path */
function truncate(form, path, length = 0) {
  validateInteger(length, 'len');
  return withFile(form, toPath(path), 'r+', undefined, (fd) => ftruncate(fd, length));
}

/** @param {Form} form @param {PathLike} source @param {PathLike} destination @param {number} [mode] */
function copyFile(form, source, destination, mode) {
  const from = toPath(source, 'src');
  const to = toPath(destination, 'dest');
  const flags = toBits(mode);
  const copying = slowCall(form, (manner) => $system.copyFile(from, to, flags, manner));
  return andThen(copying, /** @returns {void} */ (result) => void checked(result, 'copyfile', from, to));
}

const slowOperations = {
  appendFile: fileWriter('a'),
  copyFile,
  fdatasync: flusher(true, 'fdatasync'),
  fsync,
  open,
  read,
  readFile,
  readv,
  truncate,
  write,
  writeFile: fileWriter('w'),
  writev,
};

module.exports = { briefOperations: { close, ftruncate }, decode, slowOperations };
