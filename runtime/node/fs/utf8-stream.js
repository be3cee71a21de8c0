// fs.Utf8Stream: a buffered writer for logs.
'use strict';

const { Buffer } = require('buffer');
const EventEmitter = require('events');
const fs = require('fs');
const { invalidArgType, invalidArgValue, invalidState } = require('internal/base/errors');
const validators = require('internal/base/validators');

const { validateBoolean, validateFunction, validateObject, validateOneOf, validateUint32 } = validators;

/** @typedef {(error?: (Error & {code?: string}) | null, result?: number) => void} Callback */

const BUSY_WAIT_MS = 100;
const LEAST_HIGH_WATER_MARK = 16387;
const DEFAULTS = {
  append: true, contentMode: 'utf8', fsync: false, maxLength: 0, maxWrite: 16384, minLength: 0, mkdir: false,
  mode: /** @type {number | string | undefined} */ (undefined), periodicFlush: 0, sync: false,
};

class Utf8Stream extends /** @type {any} */ (EventEmitter) {
  #fs;
  #retries;
  #timer;
  #fd = -1;
  /** @type {unknown} */
  #file = null;
  /** @type {Uint8Array[]} */
  #queue = [];
  /** Of the queue and of the write in progress. */
  #length = 0;
  /** Opening counts too. */
  #isWriting = false;
  #isEnding = false;
  #isDestroyed = false;
  /** To be done when the write or the opening is over. @type {(() => void)[]} */
  #waiting = [];

  /** @param {Record<string, any>} options */
  constructor(options = {}) {
    validateObject(options, 'options');
    super();
    const settings = (this.$settings = { ...DEFAULTS });
    for (const [name, fallback] of Object.entries(DEFAULTS)) {
      const value = options[name] ?? fallback;
      if (typeof fallback === 'boolean') validateBoolean(value, `options.${name}`);
      if (typeof fallback === 'number') validateUint32(value, `options.${name}`);
      Reflect.set(settings, name, value);
    }
    validateOneOf(settings.contentMode, 'options.contentMode', ['buffer', 'utf8']);
    if (settings.minLength >= settings.maxWrite) {
      throw invalidArgValue('minLength', settings.minLength, `should be smaller than maxWrite (${settings.maxWrite})`, RangeError);
    }
    this.#fs = { ...fs, ...options.fs };
    this.#retries = options.retryEAGAIN ?? (() => true);
    validateFunction(this.#retries, 'options.retryEAGAIN');
    const target = options.fd ?? options.dest;
    if (typeof target === 'number') {
      this.#fd = target;
      process.nextTick(() => this.emit('ready'));
    } else if (typeof target === 'string') {
      this.#open(target);
    } else {
      throw invalidArgType('fd', ['number', 'string'], target);
    }
    if (settings.periodicFlush > 0) this.#timer = setInterval(() => this.flush(), settings.periodicFlush).unref();
  }

  get fd() {
    return this.#fd;
  }

  get file() {
    return this.#file;
  }

  get writing() {
    return this.#isWriting;
  }

  /** @param {string} name @param {unknown[]} args @param {Callback} callback */
  #call(name, args, callback, isSync = this.$settings.sync) {
    if (!isSync) return this.#fs[name](...args, callback);
    let result;
    try {
      result = this.#fs[`${name}Sync`](...args);
    } catch (error) {
      return callback(/** @type {Error} */ (error));
    }
    return callback(null, result);
  }

  /** @param {unknown} file */
  #open(file) {
    const { append, mkdir, mode, sync } = this.$settings;
    this.#isWriting = true;
    this.#file = file;
    /** @type {Callback} */
    const opened = (error, fd = -1) => {
      this.#isWriting = false;
      if (error && sync) throw error;
      if (error) return this.emit('error', error);
      const previous = this.#fd;
      this.#fd = fd;
      if (previous >= 0) this.#fs.close(previous, (/** @type {unknown} */ failure) => failure && this.emit('error', failure));
      if (sync) process.nextTick(() => this.emit('ready'));
      else this.emit('ready');
      return this.#proceed(previous >= 0);
    };
    /** @type {Callback} */
    const open = (error) => (error ? opened(error) : this.#call('open', [file, append ? 'a' : 'w', mode], opened));
    if (mkdir) this.#call('mkdir', [require('path').dirname(`${file}`), { recursive: true }], open);
    else open();
  }

  /** What comes next, now that nothing is in progress. @param {boolean} announcesDrain */
  #proceed(announcesDrain) {
    while (this.#waiting.length > 0 && !this.#isWriting) this.#waiting.shift()?.();
    if (this.#isWriting || this.#isDestroyed) return;
    if (this.#length > (this.#isEnding ? 0 : this.$settings.minLength)) this.#writeQueued();
    else if (this.#isEnding) this.#close();
    else if (announcesDrain && this.$settings.sync) process.nextTick(() => this.emit('drain'));
    else if (announcesDrain) this.emit('drain');
  }

  #takePiece() {
    let count = 1;
    for (let size = this.#queue[0].length; count < this.#queue.length; count++) {
      size += this.#queue[count].length;
      if (size > this.$settings.maxWrite) break;
    }
    return Buffer.concat(this.#queue.splice(0, count));
  }

  /** Tells whether to try again. @param {Error & {code?: string}} error @param {Uint8Array} piece */
  #mayRetry(error, piece) {
    const isBusy = error.code === 'EAGAIN' || error.code === 'EBUSY';
    return isBusy && this.#retries(error, piece.length, this.#length - piece.length);
  }

  /** Text goes to `fs` as text, unless a partial write has cut a character. @param {Uint8Array} piece */
  #argumentsFor(piece) {
    return this.$settings.contentMode === 'utf8' && $isUtf8(piece) ? [this.#fd, `${piece}`, 'utf8'] : [this.#fd, piece];
  }

  #writeQueued(piece = this.#takePiece()) {
    this.#isWriting = true;
    this.#call('write', this.#argumentsFor(piece), (error, count = piece.length) => {
      if (error && this.#mayRetry(error, piece)) return setTimeout(() => this.#writeQueued(piece), BUSY_WAIT_MS);
      if (error) {
        this.#queue.unshift(piece);
        this.#isWriting = false;
        return this.emit('error', error);
      }
      this.#length -= count;
      this.emit('write', count);
      if (count < piece.length) return this.#writeQueued(piece.subarray(count));
      if (this.$settings.fsync) this.#fs.fsyncSync(this.#fd);
      this.#isWriting = false;
      return this.#proceed(true);
    });
  }

  #requireAlive() {
    if (this.#isDestroyed) throw invalidState('Utf8Stream is destroyed');
  }

  /** @param {() => void} action */
  #whenIdle(action) {
    if (this.#isWriting) this.#waiting.push(action);
    else action();
  }

  /** @param {string | Uint8Array} data */
  write(data) {
    this.#requireAlive();
    const { contentMode, maxLength, minLength } = this.$settings;
    if (contentMode === 'utf8') validators.validateString(data, 'data');
    else if (!Buffer.isBuffer(data)) throw invalidArgType('data', 'Buffer', data);
    const bytes = typeof data === 'string' ? Buffer.from(data) : data;
    if (maxLength > 0 && this.#length + bytes.length > maxLength) {
      this.emit('drop', data);
    } else {
      this.#queue.push(bytes);
      this.#length += bytes.length;
      if (!this.#isWriting && this.#length >= minLength) this.#writeQueued();
    }
    return this.#length < Math.max(minLength, LEAST_HIGH_WATER_MARK);
  }

  /** @param {Callback} callback */
  flush(callback = () => {}) {
    validateFunction(callback, 'cb');
    if (this.#isDestroyed) return callback(invalidState('Utf8Stream is destroyed'));
    if (this.$settings.minLength === 0) return callback();
    /** @type {Callback} */
    const done = (error) => {
      this.off('error', done);
      callback(error?.code === 'EBADF' ? null : error);
    };
    const drain = () => {
      if (this.#queue.length > 0) {
        this.#waiting.push(drain);
        this.#writeQueued();
      } else if (this.$settings.fsync) {
        done();
      } else {
        this.#fs.fsync(this.#fd, done);
      }
    };
    this.once('error', done);
    if (this.#length === 0) process.nextTick(() => this.emit('drain'));
    return this.#whenIdle(drain);
  }

  flushSync() {
    this.#requireAlive();
    if (this.#fd < 0) throw invalidState('Invalid file descriptor');
    while (this.#queue.length > 0) {
      const piece = this.#takePiece();
      /** @type {Callback} */
      const written = (error, count = error ? 0 : piece.length) => {
        this.#length -= count;
        if (count < piece.length) this.#queue.unshift(piece.subarray(count));
        if (error && !this.#mayRetry(error, piece)) throw error;
        if (error) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, BUSY_WAIT_MS);
      };
      this.#call('write', this.#argumentsFor(piece), written, true);
    }
    // A pipe or a terminal refuses it.
    this.#call('fsync', [this.#fd], () => {}, true);
  }

  /** @param {unknown} [file] */
  reopen(file) {
    this.#requireAlive();
    if (this.#isEnding) return;
    if (this.#file === null) throw invalidState('A file descriptor cannot be reopened');
    this.#whenIdle(() => this.#open(file ?? this.#file));
  }

  end() {
    this.#requireAlive();
    if (this.#isEnding) return;
    this.#isEnding = true;
    if (!this.#isWriting) this.#proceed(false);
  }

  destroy() {
    if (!this.#isDestroyed) this.#close();
  }

  #close() {
    this.#isDestroyed = true;
    this.#queue = [];
    this.#timer?.close();
    /** @type {Callback} */
    const closed = (error) => {
      if (error) return this.emit('error', error);
      if (this.#isEnding) this.emit('finish');
      return this.emit('close');
    };
    const close = () => (this.#fd > 2 ? this.#fs.close(this.#fd, closed) : process.nextTick(closed));
    this.#whenIdle(() => (this.$settings.fsync ? close() : this.#fs.fsync(this.#fd, close)));
  }

  [Symbol.dispose]() {
    this.destroy();
  }
}

for (const name of Object.keys(DEFAULTS)) {
  Object.defineProperty(Utf8Stream.prototype, name, {
    get() {
      return this.$settings[name];
    },
    configurable: true,
  });
}

module.exports = { Utf8Stream };
