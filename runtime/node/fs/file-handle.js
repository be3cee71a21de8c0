// What fs.promises.open gives, and the promise forms of reading and writing whole files.
'use strict';

const EventEmitter = require('events');
const { throwIfAborted, toOptions } = require('internal/fs/arguments');
const asynchronous = require('internal/fs/asynchronous');
const { operations: contents } = require('internal/fs/contents');
const { operations: metadata } = require('internal/fs/metadata');

const { abortable, promiseOf } = asynchronous;

/** @param {any} file */
const unwrap = (file) => (file instanceof FileHandle ? file.fd : file);

/** @param {Function} start @param {...unknown} args @returns {Promise<any>} */
const promised = (start, ...args) =>
  new Promise((resolve, reject) => {
    start(...args, (/** @type {unknown} */ error, /** @type {unknown} */ value) =>
      error ? reject(error) : resolve(value),
    );
  });

/** @param {any} file @param {any} [options] */
const readFile = (file, options) => promised(asynchronous.readFile, unwrap(file), options);

/**
 * @param {any} file
 * @param {AsyncIterable<any>} chunks
 * @param {import('internal/fs/arguments').Options} options
 * @param {string} flag
 */
async function writeChunks(file, chunks, options, flag) {
  throwIfAborted(options.signal);
  const fd = typeof file === 'number' ? file : contents.open(file, options.flag ?? flag, options.mode);
  try {
    for await (const chunk of chunks) abortable(contents.writeFile)(fd, chunk, options);
  } finally {
    if (fd !== file) contents.close(fd);
  }
}

/** @param {Function} write @param {string} flag */
const fileWriter =
  (write, flag) =>
  /** @param {any} file @param {any} data @param {any} [options] */
  (file, data, options) => {
    const isChunked =
      $isObject(data) && !ArrayBuffer.isView(data) && (Symbol.asyncIterator in data || Symbol.iterator in data);
    if (isChunked) return writeChunks(unwrap(file), data, toOptions(options), flag);
    return promiseOf(abortable(write), [unwrap(file), data, options]);
  };

const writeFile = fileWriter(contents.writeFile, 'w');
const appendFile = fileWriter(contents.appendFile, 'a');

class FileHandle extends /** @type {any} */ (EventEmitter) {
  /** @param {number} fd */
  constructor(fd) {
    super();
    this.$fd = fd;
  }

  get fd() {
    return this.$fd;
  }

  close() {
    const fd = this.$fd;
    if (fd < 0) return Promise.resolve();
    this.$fd = -1;
    const closing = promiseOf(contents.close, [fd]);
    this.emit('close');
    return closing;
  }

  [Symbol.asyncDispose]() {
    return this.close();
  }

  /** @param {object} [options] */
  createReadStream(options) {
    return new (require('internal/fs/streams').ReadStream)(undefined, { ...options, fd: this });
  }

  /** @param {object} [options] */
  createWriteStream(options) {
    return new (require('internal/fs/streams').WriteStream)(undefined, { ...options, fd: this });
  }

  /** @param {object} [options] */
  readLines(options) {
    return require('readline').createInterface({ input: this.createReadStream(options), crlfDelay: Infinity });
  }

  readableWebStream() {
    return require('stream').Readable.toWeb(this.createReadStream({ autoClose: false }));
  }
}

/** @param {Function} operation @returns {(fd: number, ...args: any[]) => Promise<any>} */
const plain =
  (operation) =>
  (...args) =>
    promiseOf(operation, args);

/**
 * @param {Function} operation
 * @param {string} countName
 * @param {string} dataName
 * @returns {(fd: number, ...args: any[]) => Promise<any>}
 */
const counted =
  (operation, countName, dataName) =>
  async (...args) => ({
    __proto__: null,
    [countName]: await promiseOf(operation, args),
    [dataName]: args[1],
  });

/** Each takes the descriptor first. @type {Record<string, (fd: number, ...args: any[]) => Promise<any>>} */
const HANDLE_OPERATIONS = {
  appendFile,
  chmod: plain(metadata.fchmod),
  chown: plain(/** @type {any} */ (metadata).fchown),
  datasync: plain(contents.fdatasync),
  async read(fd, ...given) {
    const args = asynchronous.readArguments(given);
    return { __proto__: null, bytesRead: await promised(asynchronous.read, fd, ...args), buffer: args[0] };
  },
  readFile,
  readv: counted(contents.readv, 'bytesRead', 'buffers'),
  stat: plain(metadata.fstat),
  sync: plain(contents.fsync),
  truncate: plain(contents.ftruncate),
  utimes: plain(/** @type {any} */ (metadata).futimes),
  write: counted(contents.write, 'bytesWritten', 'buffer'),
  writeFile,
  writev: counted(contents.writev, 'bytesWritten', 'buffers'),
};

for (const [name, operation] of Object.entries(HANDLE_OPERATIONS)) {
  $defineMethods(FileHandle.prototype, {
    /** @param {...unknown} args */
    [name](...args) {
      if (this.$fd >= 0) return operation(this.$fd, ...args);
      return Promise.reject(Object.assign(new Error('file closed'), { code: 'EBADF', syscall: name }));
    },
  });
}

module.exports = { FileHandle, appendFile, readFile, writeFile };
