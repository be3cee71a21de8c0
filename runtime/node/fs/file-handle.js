// What fs.promises.open gives, and the promise forms of reading and writing whole files.
'use strict';

const EventEmitter = require('events');
const { invalidState } = require('internal/base/errors');
const { validateBoolean, validateObject } = require('internal/base/validators');
const { toOptions } = require('internal/fs/arguments');
const { asynchronous, promiseOf, readArguments } = require('internal/fs/asynchronous');
const { throwIfAborted } = require('internal/fs/waiting');
const { Scope, scopes } = require('internal/loop/scopes');

/** @typedef {import('internal/fs/arguments').Options} Options */
/** @typedef {import('internal/fs/arguments').PathLike | number | FileHandle} File */

const WEB_CHUNK_BYTES = 16384;

/** @param {string} name @param {...unknown} args */
const promised = (name, ...args) => promiseOf(asynchronous[name], args);

/**
 * Keeps a handle's descriptor open meanwhile.
 * @template T
 * @param {File} file @param {string} syscall @param {(file: any) => Promise<T>} use @returns {Promise<T>}
 */
function using(file, syscall, use) {
  if (!(file instanceof FileHandle)) return use(file);
  if (file.$fd < 0) return Promise.reject(Object.assign(new Error('file closed'), { code: 'EBADF', syscall }));
  file.$users++;
  return (async () => {
    try {
      return await use(file.$fd);
    } finally {
      if (--file.$users === 0) file.$whenIdle?.();
    }
  })();
}

/** @param {File} file @param {unknown} [options] */
const readFile = (file, options) => using(file, 'readFile', (source) => promised('readFile', source, options));

/** @param {File} file @param {AsyncIterable<unknown>} chunks @param {unknown} given @param {string} flag */
async function writeChunks(file, chunks, given, flag) {
  const { encoding, flag: givenFlag, flush, mode, signal } = toOptions(given);
  throwIfAborted(signal);
  const fd = typeof file === 'number' ? file : await promised('open', file, givenFlag ?? flag, mode);
  try {
    for await (const chunk of chunks) {
      throwIfAborted(signal);
      await promised('writeFile', fd, chunk, encoding);
    }
    throwIfAborted(signal);
    if (flush) await promised('fsync', fd);
  } finally {
    if (fd !== file) asynchronous.close(fd);
  }
}

/** @param {any} data @returns {data is AsyncIterable<unknown>} */
const isChunked = (data) =>
  $isObject(data) && !ArrayBuffer.isView(data) && (Symbol.asyncIterator in data || Symbol.iterator in data);

/** @param {string} name @param {string} flag */
const fileWriter =
  (name, flag) => (/** @type {File} */ file, /** @type {unknown} */ data, /** @type {unknown} */ options) =>
    using(file, 'writeFile', (target) =>
      isChunked(data) ? writeChunks(target, data, options, flag) : promised(name, target, data, options),
    );

const writeFile = fileWriter('writeFile', 'w');
const appendFile = fileWriter('appendFile', 'a');

class FileHandle extends /** @type {any} */ (EventEmitter) {
  /** @param {number} fd */
  constructor(fd) {
    super();
    this.$fd = fd;
    this.$users = 0;
    /** @type {(() => void) | undefined} */
    this.$whenIdle = undefined;
    /** @type {Promise<void> | undefined} */
    this.$closing = undefined;
    this.$scope = new Scope(this);
    scopes.hooks?.init(this.$scope, 'FILEHANDLE');
    this.$transfer = () => {
      if (this.$users > 0 || this.$fd < 0)
        throw require('internal/worker_threads/cloning').cloneError('The FileHandle cannot be transferred while in use');
      const given = this.$fd;
      this.$fd = -1;
      this.$closing = Promise.resolve();
      return ['internal/fs/file-handle', 'adopt', given];
    };
    // Programs pass it on alone, as Node allows.
    this.close = this.close.bind(this);
  }

  get fd() {
    return this.$fd;
  }

  getAsyncId() {
    return this.$scope.asyncId;
  }

  close() {
    if (this.$closing !== undefined) return this.$closing;
    const fd = this.$fd;
    this.$fd = -1;
    const idle = this.$users > 0 ? new Promise((resolve) => (this.$whenIdle = () => resolve(0))) : undefined;
    this.$closing = idle?.then(() => promised('close', fd)) ?? promised('close', fd);
    scopes.hooks?.destroy(this.$scope);
    this.emit('close');
    return this.$closing;
  }

  async [Symbol.asyncDispose]() {
    await this.close();
  }

  /** @param {unknown} data @param {unknown} [options] */
  appendFile(data, options) {
    return appendFile(this, data, options);
  }

  /** @param {unknown} [options] */
  readFile(options) {
    return readFile(this, options);
  }

  /** @param {unknown} data @param {unknown} [options] */
  writeFile(data, options) {
    return writeFile(this, data, options);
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

  /** @param {{autoClose?: boolean}} options */
  readableWebStream(options = {}) {
    if (this.$fd < 0) throw invalidState('The FileHandle is closed');
    if (this.$isStreamed) throw invalidState('The FileHandle is locked');
    validateObject(options, 'options');
    const { autoClose = false } = options;
    validateBoolean(autoClose, 'options.autoClose');
    this.$isStreamed = true;
    const release = () => (autoClose ? this.close() : undefined);
    const stream = new (require('stream/web').ReadableStream)({
      type: 'bytes',
      autoAllocateChunkSize: WEB_CHUNK_BYTES,
      /** @param {{byobRequest: {view: Uint8Array, respond(count: number): void} | null, close(): void}} controller */
      pull: async (controller) => {
        const { bytesRead } = await this.read(controller.byobRequest?.view);
        if (bytesRead === 0) await release();
        if (stream.$webStream.state !== 'readable') return;
        if (bytesRead === 0) controller.close();
        controller.byobRequest?.respond(bytesRead);
      },
      cancel: release,
    });
    this.once('close', () => stream.$webStream.cancel().catch(() => {}));
    return stream;
  }
}

/** Each method's operation, and the names of the count and of the data if it gives both. */
const METHODS = {
  chmod: ['fchmod'],
  chown: ['fchown'],
  datasync: ['fdatasync'],
  read: ['read', 'bytesRead', 'buffer'],
  readv: ['readv', 'bytesRead', 'buffers'],
  stat: ['fstat'],
  sync: ['fsync'],
  truncate: ['ftruncate'],
  utimes: ['futimes'],
  write: ['write', 'bytesWritten', 'buffer'],
  writev: ['writev', 'bytesWritten', 'buffers'],
};

for (const [name, [operation, countName, dataName]] of Object.entries(METHODS)) {
  $defineMethods(FileHandle.prototype, {
    /** @this {FileHandle} @param {...unknown} given */
    [name](...given) {
      return using(this, operation, async (fd) => {
        const args = name === 'read' ? readArguments(given) : given;
        const result = await promised(operation, fd, ...args);
        return countName === undefined ? result : { __proto__: null, [countName]: result, [dataName]: args[0] };
      });
    },
  });
}

module.exports = {
  adopt: (/** @type {number} */ fd) => new FileHandle(fd), FileHandle, appendFile, readFile, writeFile };
