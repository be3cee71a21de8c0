// http.IncomingMessage.
'use strict';

const { setOf } = require('internal/base/collections');
const { defineMembers, extend } = require('internal/base/define');
const { keyOf } = require('internal/http/fields');
const { resumeInput } = require('internal/http/parser');
const { nextTick } = require('internal/loop/tasks');
const { Readable, finished } = require('stream');

/** Of these only the first counts. */
const SINGLE_FIELDS = setOf(
  `age authorization content-length content-type etag expires from host if-modified-since if-unmodified-since
  last-modified location max-forwards proxy-authorization referer retry-after server user-agent`.split(/\s+/),
);

/** @param {string} message */
const connectionReset = (message) => Object.assign(new Error(message), { code: 'ECONNRESET' });

/** @this {any} @param {any} socket */
function IncomingMessage(socket) {
  Readable.call(this, socket ? { highWaterMark: socket.readableHighWaterMark } : undefined);
  // Nothing is read ahead until the program reads.
  this._readableState.readingMore = true;
  this.socket = socket;
  this.httpVersionMajor = this.httpVersionMinor = this.httpVersion = null;
  this.complete = false;
  this.rawHeaders = [];
  this.rawTrailers = [];
  this.joinDuplicateHeaders = this.aborted = false;
  this.upgrade = null;
  this.url = '';
  this.method = this.statusCode = this.statusMessage = null;
  this.client = socket;
  this._consuming = this._dumped = false;
  this.$headers = undefined;
  this.$headerCount = 0;
}
extend(IncomingMessage, Readable);

/** @param {any} message @param {string[]} raw @param {number} count */
function joinFields(message, raw, count) {
  const fields = {};
  for (let i = 0; i < count; i += 2) message._addHeaderLine(raw[i], raw[i + 1], fields);
  return fields;
}

/** @param {string[]} raw @param {number} count */
function listFields(raw, count) {
  const fields = Object.create(null);
  for (let i = 0; i < count; i += 2) (fields[keyOf(raw[i])] ??= []).push(raw[i + 1]);
  return fields;
}

/** @type {ThisType<any> & Record<string, any>} */
const accessors = {
  get connection() {
    return this.socket;
  },
  set connection(socket) {
    this.socket = socket;
  },

  get headers() {
    return (this.$headers ||= joinFields(this, this.rawHeaders, this.$headerCount));
  },
  set headers(fields) {
    this.$headers = fields;
  },

  get headersDistinct() {
    return (this.$headersDistinct ||= listFields(this.rawHeaders, this.$headerCount));
  },
  set headersDistinct(fields) {
    this.$headersDistinct = fields;
  },

  get trailers() {
    return (this.$trailers ||= joinFields(this, this.rawTrailers, this.rawTrailers?.length));
  },
  set trailers(fields) {
    this.$trailers = fields;
  },

  get trailersDistinct() {
    return (this.$trailersDistinct ||= listFields(this.rawTrailers, this.rawTrailers?.length));
  },
  set trailersDistinct(fields) {
    this.$trailersDistinct = fields;
  },

  get signal() {
    this.$controller ??= new AbortController();
    if (this.$isCutOff) this.$controller.abort();
    return this.$controller.signal;
  },
};
defineMembers(IncomingMessage.prototype, accessors, false);

/** The exchange has ended early. @param {any} message */
function cutOff(message) {
  message.$isCutOff = true;
  message.$controller?.abort();
}

/** @type {ThisType<any> & Record<string, any>} */
const methods = {
  /** @param {number} milliseconds @param {Function} [callback] */
  setTimeout(milliseconds, callback) {
    if (callback) this.on('timeout', callback);
    this.socket.setTimeout(milliseconds);
    return this;
  },

  _read() {
    if (!this._consuming) this._readableState.readingMore = false;
    this._consuming = true;
    resumeInput(this.socket);
  },

  /** @param {Error | null} error @param {(error: unknown) => void} done */
  _destroy(error, done) {
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      cutOff(this);
      this.emit('aborted');
    }
    // For the sake of old programs, an error that nobody listens for is dropped.
    const settle = (/** @type {unknown} */ failure) => done(this.listenerCount('error') > 0 ? failure : null);
    if (!this.aborted || !this.socket || this.socket.destroyed) return nextTick(settle, error);
    this.socket.destroy(error);
    const stopWatching = finished(this.socket, (/** @type {any} */ failure) => {
      stopWatching();
      nextTick(settle, (failure?.code !== 'ERR_STREAM_PREMATURE_CLOSE' && failure) || error);
    });
    return undefined;
  },

  /** @param {string[]} raw @param {number} count */
  _addHeaderLines(raw, count) {
    const made = this.complete ? this.$trailers : this.$headers;
    if (this.complete) {
      this.rawTrailers = raw;
    } else {
      this.rawHeaders = raw;
      this.$headerCount = count;
    }
    if (made) for (let i = 0; i < count; i += 2) this._addHeaderLine(raw[i], raw[i + 1], made);
  },

  /** @param {string} name @param {string} value @param {Record<string, any>} fields */
  _addHeaderLine(name, value, fields) {
    const key = keyOf(name);
    const earlier = fields[key];
    if (key === 'set-cookie') (fields[key] ??= []).push(value);
    else if (typeof earlier !== 'string') fields[key] = value;
    else if (this.joinDuplicateHeaders || !SINGLE_FIELDS.has(key)) fields[key] += (key === 'cookie' ? '; ' : ', ') + value;
  },

  /** Throws the rest of the body away. */
  _dump() {
    if (this._dumped) return;
    this._dumped = true;
    this.removeAllListeners('data');
    this.resume();
  },

  /** Goes to the state after 'close' with no event on the way. */
  _dumpAndCloseReadable() {
    const state = this._readableState;
    this._dumped = state.ended = state.endEmitted = state.destroyed = state.closed = state.closeEmitted = true;
  },
};
Object.assign(IncomingMessage.prototype, methods);

module.exports = { IncomingMessage: /** @type {any} */ (IncomingMessage), connectionReset, cutOff };
