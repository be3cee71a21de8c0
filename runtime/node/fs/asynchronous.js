// The callback and promise forms of the operations. A short run is faster without threads, so each is
// done at once and reported by the event loop. Only reads that would block really wait.
'use strict';

const { Buffer } = require('buffer');
const { fs: constants } = require('internal/constants/table');
const { throwIfAborted, toDescriptor, toFlags, toOptions } = require('internal/fs/arguments');
const { decode, operations, readRest } = require('internal/fs/contents');
const { Readiness, complete } = require('internal/loop/event-loop');
const { validateBuffer, validateFunction } = require('internal/base/validators');

const { O_NONBLOCK, S_IFREG } = constants;

const CHUNK_BYTES = 64 << 10;

/** A wrong argument is thrown to the caller; anything else goes to the callback. @param {any} error */
const isMisuse = (error) => error?.syscall === undefined && /^ERR_(INVALID_|OUT_OF_RANGE)/.test(error?.code);

/**
 * @param {Function} operation
 * @param {unknown[]} args
 * @param {Function} callback
 * @param {unknown} [extra] Follows the result.
 */
function report(operation, args, callback, extra) {
  let result;
  try {
    result = $apply(operation, undefined, args);
  } catch (error) {
    if (isMisuse(error)) throw error;
    return extra === undefined ? complete(callback, error) : complete(callback, error, 0, extra);
  }
  if (extra !== undefined) return complete(callback, null, result, extra);
  return result === undefined ? complete(callback, null) : complete(callback, null, result);
}

/** Removes it from the arguments. @param {any[]} args @returns {Function} */
function takeCallback(args) {
  while (args.length > 1 && args[args.length - 1] === undefined) args.length--;
  const callback = args[args.length - 1];
  validateFunction(callback, 'cb');
  args.length--;
  return callback;
}

/** @param {Function} operation */
const withCallback =
  (operation) =>
  /** @param {...any} args */
  (...args) =>
    report(operation, args, takeCallback(args));

/** The callback also gets the data back. @param {Function} operation */
const withDataCallback =
  (operation) =>
  /** @param {...any} args */
  (...args) =>
    report(operation, args, takeCallback(args), args[1]);

/** @param {Function} operation @param {unknown[]} args @returns {Promise<any>} */
function promiseOf(operation, args) {
  const promise = $newPromise();
  try {
    complete($resolvePromise, promise, $apply(operation, undefined, args));
  } catch (error) {
    complete($rejectPromise, promise, error);
  }
  return promise;
}

/** The buffer, then the rest of what readSync takes. @param {any[]} args */
function readArguments(args) {
  if (ArrayBuffer.isView(args[0])) return args;
  if (args.length > 1 || typeof args[0] === 'string') validateBuffer(args[0]);
  return [args[0]?.buffer ?? Buffer.alloc(16384), args[0] ?? {}];
}

/** @param {number} fd @param {...any} given */
function read(fd, ...given) {
  const callback = takeCallback(given);
  const args = [toDescriptor(fd), ...readArguments(given)];
  if ($system.isReadable(fd)) report(operations.read, args, callback, args[1]);
  else new Readiness(fd, false, () => report(operations.read, args, callback, args[1]));
}

/** @param {number} fd @param {import('internal/fs/arguments').Options} options @param {Function} callback */
function readSlowly(fd, { encoding, signal }, callback) {
  /** @type {Uint8Array[]} */
  const chunks = [];
  const chunk = Buffer.alloc(CHUNK_BYTES);
  const step = () => {
    let count;
    try {
      throwIfAborted(signal);
      count = operations.read(fd, chunk);
    } catch (error) {
      return callback(error);
    }
    if (count === 0) return callback(null, decode(Buffer.concat(chunks), encoding));
    chunks.push(Buffer.from(chunk.subarray(0, count)));
    return new Readiness(fd, false, step);
  };
  new Readiness(fd, false, step);
}

/** @param {any} file @param {any} given @param {Function} [last] */
function readFile(file, given, last) {
  const callback = last ?? given;
  validateFunction(callback, 'cb');
  const options = toOptions(given);
  let fd;
  try {
    throwIfAborted(options.signal);
    // A named pipe would otherwise block until it has a writer.
    fd = typeof file === 'number' ? toDescriptor(file) : operations.open(file, toFlags(options.flag) | O_NONBLOCK);
  } catch (error) {
    if (isMisuse(error)) throw error;
    return complete(callback, error);
  }
  const release = () => fd === file || $system.close(fd);
  if ($system.fileType(fd, true) === S_IFREG) {
    report(readRest, [fd, options.encoding], callback);
    return void release();
  }
  return readSlowly(fd, options, (/** @type {unknown[]} */ ...outcome) => {
    release();
    callback(...outcome);
  });
}

/** @param {Function} write writeFile or appendFile. */
const abortable =
  (write) =>
  /** @param {any} file @param {any} data @param {any} [options] */
  (file, data, options) => {
    throwIfAborted(toOptions(options).signal);
    write(file, data, options);
  };

module.exports = { abortable, promiseOf, read, readArguments, readFile, takeCallback, withCallback, withDataCallback };
