// net.Socket: a Duplex on a Transport.
'use strict';

const { Buffer } = require('buffer');
const { defineMembers, extend } = require('internal/base/define');
const { codedError, invalidArgType, invalidArgValue, outOfRange } = require('internal/base/errors');
const { errnoError } = require('internal/base/system-errors');
const { validateFunction, validateInt32, validateNumber } = require('internal/base/validators');
const { LATIN1, UTF8, encodingId } = require('internal/buffer/encodings');
const { nextTick } = require('internal/loop/tasks');
const { validateBlockList } = require('internal/net/block-list');
const { adopt } = require('internal/net/bound-socket');
const { connect } = require('internal/net/connect');
const { IdleTimer } = require('internal/net/idle-timer');
const { StreamHandle } = require('internal/net/stream-handle');
const { Duplex } = require('stream');

/** @typedef {import('internal/net/stream-handle').Done} Done */

const MAX_TIMEOUT = 2 ** 31 - 1;
/** @type {any} */
const duplexMethods = Duplex.prototype;

const ignore = () => {};
const socketClosed = () => codedError(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed');

/** @param {unknown} value @param {string} name @returns {number} */
function toTimeout(value, name) {
  validateNumber(value, name);
  const milliseconds = /** @type {number} */ (value);
  if (!(milliseconds >= 0 && milliseconds < Infinity)) throw outOfRange(name, 'a non-negative finite number', value);
  if (milliseconds <= MAX_TIMEOUT) return milliseconds;
  const message = `${value} does not fit into a 32-bit signed integer.\nTimer duration was truncated to ${MAX_TIMEOUT}.`;
  process.emitWarning(message, 'TimeoutOverflowWarning');
  return MAX_TIMEOUT;
}

/** For a socket or a pipe that is open already. @param {number} descriptor */
function handleOn(descriptor) {
  validateInt32(descriptor, 'fd', 0);
  const type = $system.descriptorType(descriptor);
  if (type !== 'TCP' && type !== 'PIPE') throw codedError(TypeError, 'ERR_INVALID_FD_TYPE', `Unsupported fd type: ${type}`);
  const handle = new StreamHandle(type);
  const status = handle.open(descriptor);
  if (status < 0) throw errnoError(status, 'open');
  return handle;
}

/** @param {any} options */
function validateOptions(options) {
  for (const key of ['objectMode', 'readableObjectMode', 'writableObjectMode']) {
    if (options[key]) throw invalidArgValue(`options.${key}`, options[key], 'is not supported');
  }
  const { keepAliveInitialDelay, typeOfService, blockList } = options;
  if (keepAliveInitialDelay !== undefined) validateNumber(keepAliveInitialDelay, 'options.keepAliveInitialDelay');
  if (typeOfService !== undefined) validateInt32(typeOfService, 'options.typeOfService', 0, 255);
  if (blockList) validateBlockList(blockList, 'options.blockList');
}

/** @this {any} @param {any} [given] @returns {any} */
function Socket(given) {
  if (!(this instanceof Socket)) return Reflect.construct(Socket, [given]);
  const options = typeof given === 'number' ? { fd: given } : { ...given };
  validateOptions(options);
  const self = /** @type {any} */ (this);
  self.connecting = false;
  self._hadError = self.$refusesInput = false;
  self._handle = self._parent = self._host = self._sockname = self._peername = self.server = self._server = null;
  self.$idle = undefined;
  self.$closedBytesRead = self.$closedBytesWritten = self.$queuedAtLastCheck = 0;
  self.$noDelay = Boolean(options.noDelay);
  self.$keepAlive = options.keepAlive ? [true, Math.max(0, ~~(options.keepAliveInitialDelay / 1000))] : undefined;
  self.$typeOfService = options.typeOfService;
  self.$blockList = options.blockList;
  self.$isReferenced = true;
  const { onread } = options;
  const takesInput = typeof onread?.callback === 'function' && $isObject(onread.buffer);
  self.$reader = takesInput ? new (require('internal/net/own-buffer').OwnBufferReader)(self, onread) : undefined;
  options.allowHalfOpen = Boolean(options.allowHalfOpen);
  options.emitClose = options.decodeStrings = false;
  options.autoDestroy = true;
  Duplex.call(self, options);
  self.on('end', refuseLateWrites);

  const handle = adopt(options.handle) ?? (options.fd === undefined ? undefined : handleOn(options.fd));
  if (handle === undefined) return self;
  attach(self, handle);
  applySettings(self);
  // A bound socket has yet to connect.
  if (options.readable === false || options.manualStart || handle !== (options.handle ?? handle)) return self;
  if (options.pauseOnCreate) self._readableState.flowing = false;
  else self.read(0);
  return self;
}
extend(Socket, Duplex);

/** Makes the socket read and write through a Transport. @param {any} socket @param {any} handle */
function attach(socket, handle) {
  socket._handle = handle;
  socket._sockname = socket._peername = null;
  handle.onRead = (/** @type {any} */ input) => receive(socket, input);
  handle.setOwner?.(socket);
  if (!socket.$isReferenced) handle.unref?.();
}

/** Those that were asked for before there was a descriptor. @param {any} socket */
function applySettings(socket) {
  const handle = socket._handle;
  if (socket.$noDelay) handle.setNoDelay?.(true);
  if (socket.$keepAlive !== undefined) handle.setKeepAlive?.(...socket.$keepAlive);
  if (socket.$typeOfService !== undefined) handle.typeOfService?.(socket.$typeOfService);
}

/** @param {any} socket @param {any} input */
function receive(socket, input) {
  const state = socket._readableState;
  if (state.destroyed) return;
  socket._unrefTimer();
  if (input === null) {
    socket.push(null);
    socket.read(0);
  } else if (!(input instanceof Uint8Array)) {
    socket.destroy(input);
  } else if (socket.$refusesInput) {
    socket.destroy();
  } else if (socket.$reader !== undefined) {
    socket.$reader.take(input);
  } else if (state.flowing && state.length === 0 && !state.decoder && socket._events.data !== undefined) {
    // As a push, less the tick in which the stream would ask for what is already coming.
    state.awaitDrainWriters = null;
    state.dataEmitted = true;
    socket.emit('data', input);
  } else if (!socket.push(input)) {
    socket._handle?.readStop();
  }
}

/** @this {any} */
function refuseLateWrites() {
  if (!this.allowHalfOpen) this.write = writeAfterFin;
}

/** @this {any} @param {unknown} chunk @param {any} encoding @param {any} callback */
function writeAfterFin(chunk, encoding, callback) {
  if (!this.writableEnded) return Object.getPrototypeOf(this).write.call(this, chunk, encoding, callback);
  const error = Object.assign(new Error('This socket has been ended by the other party'), { code: 'EPIPE' });
  const done = typeof encoding === 'function' ? encoding : callback;
  if (typeof done === 'function') nextTick(done, error);
  this.destroy(error);
  return false;
}

/** @param {unknown} chunk @param {string} encoding */
const encodingOf = (chunk, encoding) =>
  typeof chunk !== 'string' || encoding === 'utf8' ? UTF8 : encoding === 'buffer' ? LATIN1 : encodingId(encoding);

/** @param {any[]} parts */
const sizeOf = (parts) =>
  parts.reduce(
    (sum, part, i) => sum + (i % 2 ? 0 : typeof part === 'string' ? $encodedLength(part, parts[i + 1]) : part.length),
    0,
  );

/** @param {any} socket @param {any[]} parts @param {Done} done */
function send(socket, parts, done) {
  if (socket.connecting) {
    socket.$waitingParts = parts;
    const onClose = () =>
      done(codedError(Error, 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', 'Socket closed before the connection was established'));
    socket.once('close', onClose).once('connect', () => {
      socket.off('close', onClose).$waitingParts = undefined;
      send(socket, parts, done);
    });
  } else if (!socket._handle) {
    done(socketClosed());
  } else if (socket.$idle === undefined && socket._parent === null) {
    socket._handle.write(parts, done);
  } else {
    socket._handle.write(parts, (/** @type {Error | undefined} */ error) => {
      socket._unrefTimer();
      done(error);
    });
    if (socket._writableState.writing) socket._unrefTimer();
  }
}

/** @param {any} socket @param {'_sockname' | '_peername'} cache @param {string} method */
function endpoint(socket, cache, method) {
  if (socket[cache]) return socket[cache];
  const found = {};
  if (socket._handle?.[method]?.(found) === 0 && !socket.connecting) socket[cache] = found;
  return found;
}

/** @type {ThisType<any> & Record<string, any>} */
const methods = {
  connect,

  _read() {
    if (this.connecting || !this._handle) return;
    const status = this._handle.readStart();
    if (status < 0) this.destroy(errnoError(status, 'read'));
  },

  pause() {
    this.$reader?.setPaused(true);
    return duplexMethods.pause.call(this);
  },

  resume() {
    this.$reader?.setPaused(false);
    return duplexMethods.resume.call(this);
  },

  /** @param {unknown} chunk @param {string} encoding @param {Done} done */
  _write(chunk, encoding, done) {
    this._writeGeneric(false, chunk, encoding, done);
  },

  /** @param {{chunk: unknown, encoding: string}[]} writes @param {Done} done */
  _writev(writes, done) {
    this._writeGeneric(true, writes, '', done);
  },

  /** @param {boolean} isList @param {any} data @param {string} encoding @param {Done} done */
  _writeGeneric(isList, data, encoding, done = ignore) {
    if (!isList) return send(this, [data, encodingOf(data, encoding)], done);
    const parts = [];
    for (const write of data) parts.push(write.chunk, encodingOf(write.chunk, write.encoding));
    return send(this, parts, done);
  },

  /** @param {Done} done */
  _final(done) {
    if (this.connecting) this.once('connect', () => this._final(done));
    else if (this._handle) this._handle.shutdown(done);
    else done();
  },

  /** @param {Error | null} error @param {(error: unknown) => void} done */
  _destroy(error, done) {
    this.connecting = false;
    for (let socket = this; socket !== null; socket = socket._parent) socket.$idle?.stop();
    const handle = this._handle;
    if (handle) {
      this.$closedBytesRead = handle.bytesRead;
      this.$closedBytesWritten = handle.bytesWritten;
      this._handle = this._sockname = null;
      handle.close(() => this.emit('close', Boolean(error)));
    }
    done(error);
    if (!handle) nextTick(() => this.emit('close', Boolean(error)));
    if (!this._server) return;
    this._server._connections--;
    this._server._emitCloseIfDrained?.();
  },

  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once('finish', this.destroy);
  },

  resetAndDestroy() {
    if (!this._handle) return this.destroy(socketClosed());
    if (this._handle.kind !== 'TCP') throw codedError(TypeError, 'ERR_INVALID_HANDLE_TYPE', 'This handle type cannot be sent');
    if (this.connecting) return this.once('connect', () => this.resetAndDestroy());
    this._handle.prepareReset();
    return this.destroy();
  },

  /** @param {number} milliseconds @param {Function} [callback] */
  setTimeout(milliseconds, callback) {
    if (this.destroyed) return this;
    const limit = toTimeout(milliseconds, 'msecs');
    this.timeout = milliseconds;
    if (limit > 0) this.$idle ??= new IdleTimer(this);
    this.$idle?.setLimit(limit);
    if (callback === undefined) return this;
    validateFunction(callback, 'callback');
    return limit === 0 ? this.removeListener('timeout', callback) : this.once('timeout', callback);
  },

  _unrefTimer() {
    for (let socket = this; socket !== null; socket = socket._parent) socket.$idle?.touch();
  },

  _onTimeout() {
    // A long write that is getting on is activity.
    const queued = this._handle?.writeQueueSize ?? 0;
    const isMoving = queued > 0 && queued !== this.$queuedAtLastCheck;
    this.$queuedAtLastCheck = queued;
    if (isMoving) this._unrefTimer();
    else this.emit('timeout');
  },

  /** @param {unknown} [enable] */
  setNoDelay(enable = true) {
    if (this.$noDelay === Boolean(enable)) return this;
    this.$noDelay = Boolean(enable);
    this._handle?.setNoDelay?.(this.$noDelay);
    return this;
  },

  /** @param {any} [enable] @param {any} [initialDelay] @param {any} [interval] @param {any} [count] */
  setKeepAlive(enable, initialDelay, interval, count) {
    if ($isObject(enable)) ({ enable, initialDelay, interval, count } = enable);
    const wanted = [Boolean(enable), ~~(initialDelay / 1000), interval && ~~(interval / 1000), count];
    const present = this.$keepAlive ?? [false, 0];
    if (wanted.every((value, i) => value === present[i])) return this;
    this.$keepAlive = wanted;
    this._handle?.setKeepAlive?.(...wanted);
    return this;
  },

  /** @param {number} value */
  setTypeOfService(value) {
    if (Number.isNaN(value)) throw invalidArgType('tos', 'number', value);
    validateInt32(value, 'tos', 0, 255);
    this.$typeOfService = value;
    const status = this.pending ? 0 : this._handle.typeOfService?.(value);
    if (status < 0) throw errnoError(status, 'setTypeOfService');
    return this;
  },

  getTypeOfService() {
    const value = (this.pending ? undefined : this._handle.typeOfService?.()) ?? this.$typeOfService ?? 0;
    if (value < 0) throw errnoError(value, 'getTypeOfService');
    return value;
  },

  ref() {
    this.$isReferenced = true;
    this._handle?.ref?.();
    return this;
  },

  unref() {
    this.$isReferenced = false;
    this._handle?.unref?.();
    return this;
  },

  address() {
    return this._getsockname();
  },

  _getsockname() {
    return endpoint(this, '_sockname', 'getsockname');
  },

  _getpeername() {
    return this.connecting ? {} : endpoint(this, '_peername', 'getpeername');
  },
};
Object.assign(Socket.prototype, methods);

/** @type {ThisType<any> & Record<string, any>} */
const accessors = {
  get _connecting() {
    return this.connecting;
  },

  get pending() {
    return !this._handle || this.connecting;
  },

  get readyState() {
    if (this.connecting) return 'opening';
    if (this.readable) return this.writable ? 'open' : 'readOnly';
    return this.writable ? 'writeOnly' : 'closed';
  },

  get bufferSize() {
    return this._handle ? this.writableLength : undefined;
  },

  get bytesRead() {
    return this._handle ? this._handle.bytesRead : this.$closedBytesRead;
  },

  get bytesWritten() {
    const waiting = this.writableBuffer;
    if (!waiting) return undefined;
    let size = (this._handle ? this._handle.bytesWritten : this.$closedBytesWritten) + sizeOf(this.$waitingParts ?? []);
    for (const { chunk, encoding } of waiting) size += Buffer.byteLength(chunk, encoding);
    return size;
  },
};
defineMembers(Socket.prototype, accessors, false);

for (const [side, method] of Object.entries({ local: '_getsockname', remote: '_getpeername' })) {
  for (const field of ['Address', 'Family', 'Port']) {
    const key = field.toLowerCase();
    defineMembers(Socket.prototype, {
      get [side + field]() {
        return /** @type {any} */ (this)[method]()[key];
      },
    });
  }
}

module.exports = { Socket, applySettings, attach, handleOn, toTimeout };
