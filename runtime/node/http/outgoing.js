// http.OutgoingMessage: framing a body, and holding output until the message has its socket.
'use strict';

const { Buffer } = require('buffer');
const { defineMembers, extend } = require('internal/base/define');
const { codedError, invalidArgType } = require('internal/base/errors');
const { headMethods } = require('internal/http/outgoing-head');
const { nextTick } = require('internal/loop/tasks');
const Stream = require('internal/stream/base');
const { alreadyDestroyed, missingMethod, nullValue, streamError } = require('internal/stream/errors');
const { getDefaultHighWaterMark } = require('internal/stream/lifecycle');

/** @typedef {(error?: unknown) => void} Callback */

const ignore = () => {};

/** @this {any} @param {{highWaterMark?: number, rejectNonStandardBodyWrites?: boolean}} [options] */
function OutgoingMessage(options) {
  Stream.call(this);
  this.outputData = [];
  this.outputSize = 0;
  this.writable = true;
  this.destroyed = this._last = this.chunkedEncoding = false;
  this.shouldKeepAlive = true;
  this.maxRequestsOnConnectionReached = false;
  this._defaultKeepAlive = this.useChunkedEncodingByDefault = true;
  this.sendDate = this._removedConnection = this._removedContLen = this._removedTE = this.strictContentLength = false;
  this._contentLength = null;
  this._hasBody = true;
  this._trailer = '';
  this.finished = this._headerSent = this._closed = false;
  this._header = null;
  this._keepAliveTimeout = 0;
  this._onPendingData = ignore;
  this.$socket = this.$errored = this.$uniqueKeys = null;
  this.$fields = undefined;
  this.$seen = this.$corks = this.$bodySize = 0;
  this.$needsDrain = this.$isRelaxed = this.$sendsHeadApart = false;
  this.$highWaterMark = options?.highWaterMark ?? getDefaultHighWaterMark();
  this.$refusesStrayBody = options?.rejectNonStandardBodyWrites;
}
extend(OutgoingMessage, Stream);

/** @param {any} message @param {Error} error @param {Callback | undefined} callback */
function reportLater(message, error, callback) {
  const wasDestroyed = message.destroyed;
  nextTick(() => {
    callback?.(error);
    if (!wasDestroyed && !message._closed) message.emit('error', error);
  });
}

const writeAfterEnd = () => streamError('WRITE_AFTER_END', 'write after end');

/** @param {unknown} chunk */
function validateChunk(chunk) {
  if (chunk === null) throw nullValue();
  if (typeof chunk !== 'string' && !(ArrayBuffer.isView(chunk) && require('util/types').isUint8Array(chunk))) {
    throw invalidArgType('chunk', ['string', 'Buffer', 'Uint8Array'], chunk);
  }
}

/** @param {any} chunk @param {string | null | undefined} encoding */
const sizeOf = (chunk, encoding) => (typeof chunk === 'string' ? Buffer.byteLength(chunk, encoding) : chunk.byteLength);

/** @param {any} message @param {number} size @param {boolean} isLast */
function checkLength(message, size, isLast) {
  const declared = message._header ? message._contentLength : +(message.getHeader('content-length') ?? NaN);
  const total = message.$bodySize + size;
  const applies = message._hasBody && !message.chunkedEncoding && !message.hasHeader('transfer-encoding');
  if (applies && declared !== null && (total > declared || (isLast && total < declared))) {
    const text = `Response body's content-length of ${total} byte(s) does not match the content-length of ${declared} byte(s) set in header`;
    throw codedError(Error, 'ERR_HTTP_CONTENT_LENGTH_MISMATCH', text);
  }
  message.$bodySize = total;
}

/** Whether the body is to be sent. @param {any} message */
function takesBody(message) {
  if (message._hasBody || !message.$refusesStrayBody) return message._hasBody;
  const text = 'Adding content for this request method or response status is not allowed.';
  throw codedError(Error, 'ERR_HTTP_BODY_NOT_ALLOWED', text);
}

/** @param {any} message @param {any} chunk @param {any} encoding @param {Callback | undefined} callback */
function sendChunk(message, chunk, encoding, callback) {
  message._send(sizeOf(chunk, encoding).toString(16), 'latin1');
  message._send('\r\n', 'latin1');
  message._send(chunk, encoding);
  return message._send('\r\n', 'latin1', callback);
}

/** @param {any} socket */
const uncork = (socket) => socket.uncork();

/** Tells a message that waits for room. @param {any} message */
function announceDrain(message) {
  if (!message.$needsDrain || message.finished) return;
  message.$needsDrain = false;
  message.emit('drain');
}

/** @param {any} message */
function announceClose(message) {
  if (message._closed) return;
  message.destroyed = message._closed = true;
  message.emit('close');
}

/** @type {ThisType<any> & Record<PropertyKey, any>} */
const methods = {
  _implicitHeader() {
    throw missingMethod('_implicitHeader()');
  },

  /** @param {any} chunk @param {any} [encoding] @param {any} [callback] */
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') [callback, encoding] = [encoding, null];
    if (typeof callback !== 'function') callback = undefined;
    validateChunk(chunk);
    if (this.finished || this.destroyed) {
      reportLater(this, this.finished ? writeAfterEnd() : alreadyDestroyed('write'), callback);
      return false;
    }
    if (this.strictContentLength) checkLength(this, sizeOf(chunk, encoding), false);
    if (!this._header) this._implicitHeader();
    if (!takesBody(this)) {
      if (callback) nextTick(callback);
      return true;
    }
    // What one callback writes goes out in one system call.
    const { socket } = this;
    if (socket && !socket.writableCorked) {
      socket.cork();
      nextTick(uncork, socket);
    }
    const isChunk = this.chunkedEncoding && chunk.length > 0;
    const hasRoom = isChunk ? sendChunk(this, chunk, encoding, callback) : this._send(chunk, encoding, callback);
    if (!hasRoom) this.$needsDrain = true;
    return hasRoom;
  },

  /** @param {any} [chunk] @param {any} [encoding] @param {any} [callback] */
  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') [callback, chunk, encoding] = [chunk, null, null];
    else if (typeof encoding === 'function') [callback, encoding] = [encoding, null];
    if (typeof callback !== 'function') callback = undefined;
    if (this.finished) {
      if (chunk) reportLater(this, writeAfterEnd(), callback);
      else if (this.writableFinished) callback?.(streamError('ALREADY_FINISHED', 'Cannot call end after a stream was finished'));
      else if (callback) this.on('finish', callback);
      return this;
    }
    if (chunk && typeof chunk !== 'string') validateChunk(chunk);
    if (this.strictContentLength) checkLength(this, chunk ? sizeOf(chunk, encoding) : 0, true);
    if (!this._header && !(chunk && this.destroyed)) {
      this._contentLength = chunk ? sizeOf(chunk, encoding) : 0;
      this._implicitHeader();
    }
    if (!chunk || !takesBody(this)) chunk = '';
    if (callback) this.once('finish', callback);

    const onSent = () => this.$socket?._hadError || this.emit('finish');
    const socket = this.$socket;
    const isChunked = this._hasBody && this.chunkedEncoding;
    if (isChunked || !joinsHead(this, chunk, encoding)) socket?.cork();
    if (isChunked && chunk.length > 0) sendChunk(this, chunk, encoding, undefined);
    if (isChunked) this._send(`0\r\n${this._trailer}\r\n`, 'latin1', onSent);
    else this._send(chunk, chunk === '' ? 'latin1' : encoding, onSent);
    for (let corks = socket?.writableCorked; corks > 0; corks--) socket.uncork();
    this.$corks = 0;
    this.finished = true;
    if (this.outputData.length === 0 && socket?._httpMessage === this) this._finish();
    return this;
  },

  /** Sends the head too, the first time. @param {any} data @param {any} [encoding] @param {Callback} [callback] */
  _send(data, encoding, callback) {
    if (this._headerSent || this._header === null) return this._writeRaw(data, encoding, callback);
    this._headerSent = true;
    if (joinsHead(this, data, encoding)) return this._writeRaw(this._header + data, encoding, callback);
    this._writeRaw(this._header, 'latin1');
    return this._writeRaw(data, encoding, callback);
  },

  /** @param {any} data @param {any} [encoding] @param {any} [callback] */
  _writeRaw(data, encoding, callback) {
    const socket = this.$socket;
    if (socket?.destroyed) return false;
    if (typeof encoding === 'function') [callback, encoding] = [encoding, null];
    if (socket?._httpMessage === this && socket.writable) {
      if (this.outputData.length > 0) this._flushOutput(socket);
      return socket.write(data, encoding, callback);
    }
    this.outputData.push({ data, encoding, callback });
    this.outputSize += data.length;
    this._onPendingData(data.length);
    return this.outputSize < this.$highWaterMark;
  },

  /** @param {any} socket */
  _flushOutput(socket) {
    if (this.outputData.length === 0) return undefined;
    let hasRoom;
    socket.cork();
    for (const { data, encoding, callback } of this.outputData.splice(0)) hasRoom = socket.write(data, encoding, callback);
    socket.uncork();
    const size = this.outputSize;
    this.outputSize = 0;
    this._onPendingData(-size);
    return hasRoom;
  },

  /** Called when it has been given its socket. */
  _flush() {
    const socket = this.$socket;
    if (!socket?.writable) return;
    const hasRoom = this._flushOutput(socket);
    if (this.finished) this._finish();
    else if (hasRoom) announceDrain(this);
  },

  _finish() {
    this.emit('prefinish');
  },

  flushHeaders() {
    if (!this._header) this._implicitHeader();
    this._send('', 'latin1');
  },

  cork() {
    this.$corks++;
    this.$socket?.cork();
  },

  uncork() {
    if (this.$corks > 0) this.$corks--;
    this.$socket?.uncork();
  },

  /** @param {number} milliseconds @param {Function} [callback] */
  setTimeout(milliseconds, callback) {
    if (callback) this.on('timeout', callback);
    if (this.$socket) this.$socket.setTimeout(milliseconds);
    else this.once('socket', (/** @type {any} */ socket) => socket.setTimeout(milliseconds));
    return this;
  },

  /** @param {unknown} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.$errored = error;
    if (this.$socket) this.$socket.destroy(error);
    else this.once('socket', (/** @type {any} */ socket) => socket.destroy(error));
    return this;
  },

  pipe() {
    this.emit('error', streamError('CANNOT_PIPE', 'Cannot pipe, not readable'));
  },

  /** @param {unknown} error */
  [Symbol.for('nodejs.rejection')](error) {
    this.destroy(error);
  },
};
Object.assign(OutgoingMessage.prototype, headMethods, methods);

/** Whether it can be one string with the head. @param {any} message @param {unknown} data @param {unknown} encoding */
function joinsHead(message, data, encoding) {
  return !message.$sendsHeadApart && typeof data === 'string' && (!encoding || encoding === 'utf8' || encoding === 'latin1');
}

/** @type {ThisType<any> & Record<string, any>} */
const accessors = {
  get socket() {
    return this.$socket;
  },
  set socket(socket) {
    for (let i = 0; i < this.$corks; i++) {
      socket?.cork();
      this.$socket?.uncork();
    }
    this.$socket = socket;
  },

  get connection() {
    return this.$socket;
  },
  set connection(socket) {
    this.socket = socket;
  },

  get errored() {
    return this.$errored;
  },

  get closed() {
    return this._closed;
  },

  get headersSent() {
    return Boolean(this._header);
  },

  get writableEnded() {
    return this.finished;
  },

  get writableFinished() {
    return this.finished && this.writableLength === 0;
  },

  get writableObjectMode() {
    return false;
  },

  get writableLength() {
    return this.outputSize + (this.$socket?.writableLength ?? 0);
  },

  get writableHighWaterMark() {
    return this.$socket ? this.$socket.writableHighWaterMark : this.$highWaterMark;
  },

  get writableCorked() {
    return this.$corks;
  },

  get writableNeedDrain() {
    return !this.destroyed && !this.finished && this.$needsDrain;
  },
};
defineMembers(OutgoingMessage.prototype, accessors, false);

module.exports = { OutgoingMessage: /** @type {any} */ (OutgoingMessage), announceClose, announceDrain };
