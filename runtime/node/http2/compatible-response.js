// Http2ServerResponse: a stream seen as node:http's ServerResponse.
'use strict';

const { codedError, invalidArgValue } = require('internal/base/errors');
const { validateFunction, validateObject, validateString } = require('internal/base/validators');
const { checkedKey: tokenKey } = require('internal/http/fields');
const { joinLinks } = require('internal/http/response');
const { http2Error } = require('internal/http2/errors');
const { WITHOUT_BODY } = require('internal/http2/server-stream');
const { streamSocket } = require('internal/http2/socket-views');
const { nextTick } = require('internal/loop/tasks');
const { Stream } = require('stream');

/** @typedef {Record<string, any>} Headers */

/** @type {Set<string>} */
const warned = new Set();
/** @param {string} text */
const warnUnsupported = (text) =>
  warned.has(text) || (warned.add(text) && process.emitWarning(text, 'UnsupportedWarning'));
const warnOfMessage = () => warnUnsupported('Status message is not supported by HTTP/2 (RFC7540 8.1.2.4)');

/** @param {string} name */
function keyOf(name) {
  validateString(name, 'name');
  return name.trim().toLowerCase();
}

/** Undefined for one that is left out. @param {string} name @param {unknown} value */
function checkedKey(name, value) {
  const key = keyOf(name);
  if (key[0] === ':' && key.length > 1) throw http2Error('PSEUDOHEADER_NOT_ALLOWED');
  tokenKey(key);
  if (value === undefined || value === null) throw http2Error('INVALID_HEADER_VALUE', value, key);
  if (key !== 'connection' || value === 'trailers') return key;
  warnUnsupported(
    'The provided connection header is not valid, the value will be dropped from the header and will never be in use.',
  );
  return undefined;
}

class Http2ServerResponse extends /** @type {any} */ (Stream) {
  #stream;
  /** @type {Headers} */
  #headers = Object.create(null);
  /** @type {Headers} */
  #trailers = Object.create(null);
  #statusCode = 200;
  #sendsDate = true;
  #isEnding = false;
  #isClosed = false;
  #isDestroyed = false;

  /** @param {any} stream @param {object} [options] */
  constructor(stream, options) {
    super(options);
    this.#stream = stream;
    this.writable = true;
    this.req = stream.$compatibleRequest;
    stream
      .on('drain', () => this.emit('drain'))
      .on('timeout', () => this.emit('timeout'))
      .on('error', () => {});
    stream.on('wantTrailers', () => stream.sendTrailers(this.#trailers));
    // The stream of a HEAD request may close before the program has ended its response.
    stream.on('close', () => (!stream.headRequest || this.#isEnding || !stream.headersSent) && this.#finish());
  }

  #finish() {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.emit('finish');
    this.emit('close');
  }

  #checkUnsent() {
    if (this.#stream.headersSent) throw http2Error('HEADERS_SENT');
  }

  #respond(endStream = false) {
    this.#headers[':status'] = this.#statusCode;
    this.#stream.respond(this.#headers, { endStream, waitForTrailers: true, sendDate: this.#sendsDate });
  }

  get _header() {
    return this.headersSent;
  }

  get writableEnded() {
    return this.#isEnding;
  }

  get finished() {
    return this.#isEnding;
  }

  get socket() {
    return this.#isClosed ? undefined : streamSocket(this.#stream);
  }

  get connection() {
    return this.socket;
  }

  get stream() {
    return this.#stream;
  }

  get sendDate() {
    return this.#sendsDate;
  }

  set sendDate(value) {
    this.#sendsDate = Boolean(value);
  }

  get statusCode() {
    return this.#statusCode;
  }

  set statusCode(given) {
    const code = given | 0;
    if (code >= 100 && code < 200) throw http2Error('INFO_STATUS_NOT_ALLOWED');
    if (code < 100 || code > 599) throw http2Error('STATUS_INVALID', code);
    this.#statusCode = code;
  }

  get statusMessage() {
    warnOfMessage();
    return '';
  }

  set statusMessage(_) {
    warnOfMessage();
  }

  /** @param {string} name @param {unknown} value */
  setTrailer(name, value) {
    const key = checkedKey(name, value);
    if (key !== undefined) this.#trailers[key] = value;
  }

  /** @param {Headers} headers */
  addTrailers(headers) {
    for (const [name, value] of Object.entries(headers)) this.setTrailer(name, value);
  }

  /** @param {string} name */
  getHeader(name) {
    return this.#headers[keyOf(name)];
  }

  getHeaderNames() {
    return Object.keys(this.#headers);
  }

  getHeaders() {
    return Object.assign(Object.create(null), this.#headers);
  }

  /** @param {string} name */
  hasHeader(name) {
    return keyOf(name) in this.#headers;
  }

  /** @param {string} name */
  removeHeader(name) {
    const key = keyOf(name);
    this.#checkUnsent();
    if (key === 'date') this.#sendsDate = false;
    delete this.#headers[key];
  }

  /** @param {string} name @param {unknown} value */
  setHeader(name, value) {
    keyOf(name);
    this.#checkUnsent();
    const key = checkedKey(name, value);
    if (key !== undefined) this.#headers[key] = value;
    return this;
  }

  /** @param {string} name @param {unknown} value */
  appendHeader(name, value) {
    const earlier = this.getHeader(name);
    checkedKey(name, value);
    return this.setHeader(name, earlier === undefined ? value : [earlier, value].flat());
  }

  flushHeaders() {
    if (!this.#isClosed && !this.#stream.headersSent) this.writeHead(this.#statusCode);
  }

  _implicitHeader() {
    this.writeHead(this.#statusCode);
  }

  /** @param {number} statusCode @param {any} [message] @param {any} [given] */
  writeHead(statusCode, message, given) {
    if (this.#isClosed || this.#stream.destroyed || this.#stream.closed) return this;
    this.#checkUnsent();
    if (typeof message === 'string') warnOfMessage();
    const headers = given ?? (typeof message === 'object' ? message : undefined) ?? {};
    if (Array.isArray(headers)) {
      const flat = Array.isArray(headers[0]) ? headers.flat() : headers;
      if (flat.length % 2 !== 0) throw invalidArgValue('headers', headers);
      for (let i = 0; i < flat.length; i += 2) this.removeHeader(flat[i]);
      for (let i = 0; i < flat.length; i += 2) this.appendHeader(flat[i], flat[i + 1]);
    } else {
      for (const name of Object.keys(headers)) this.setHeader(name, headers[name]);
    }
    this.statusCode = statusCode;
    this.#respond(this.#isEnding && this.#stream.headRequest);
    return this;
  }

  /** @param {unknown} chunk @param {any} [encoding] @param {(error?: Error) => void} [callback] @returns {boolean} */
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') return this.write(chunk, 'utf8', encoding);
    if (this.#isEnding || this.#isClosed) {
      const error = this.#isEnding
        ? codedError(Error, 'ERR_STREAM_WRITE_AFTER_END', 'write after end')
        : http2Error('INVALID_STREAM');
      if (typeof callback === 'function') nextTick(callback, error);
      this.destroy(error);
      return false;
    }
    if (this.#isDestroyed) return false;
    if (!this.#stream.headersSent) this.writeHead(this.#statusCode);
    if (!this.#stream.headRequest && !WITHOUT_BODY.includes(this.#statusCode))
      return this.#stream.write(chunk, encoding, callback);
    if (typeof callback === 'function') nextTick(callback);
    return true;
  }

  /** @param {any} [chunk] @param {any} [encoding] @param {() => void} [callback] @returns {this} */
  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') return this.end(undefined, undefined, chunk);
    if (typeof encoding === 'function') return this.end(chunk, undefined, encoding);
    const stream = this.#stream;
    const isOver = this.#isClosed || this.#isEnding;
    if (typeof callback === 'function') {
      if (isOver) nextTick(callback);
      else this.once('finish', callback);
    }
    if (!isOver && chunk !== null && chunk !== undefined && !stream.destroyed) this.write(chunk, encoding);
    this.#isEnding = true;
    if (isOver) return this;
    if (!stream.headersSent) this.writeHead(this.#statusCode);
    if (stream.destroyed) this.#finish();
    else stream.end();
    return this;
  }

  /** @param {Error} [error] */
  destroy(error) {
    if (!this.#isDestroyed) this.#stream.destroy(error);
    this.#isDestroyed = true;
    return this;
  }

  cork() {
    this.#stream.cork();
  }

  uncork() {
    this.#stream.uncork();
  }

  /** @param {number} milliseconds @param {Function} [callback] */
  setTimeout(milliseconds, callback) {
    if (!this.#isClosed) this.#stream.setTimeout(milliseconds, callback);
    return this;
  }

  /** @param {Headers} headers @param {Function} callback */
  createPushResponse(headers, callback) {
    validateFunction(callback, 'callback');
    if (this.#isClosed) return nextTick(callback, http2Error('INVALID_STREAM'));
    return this.#stream.pushStream(headers, {}, (/** @type {Error} */ error, /** @type {any} */ pushed) =>
      error ? callback(error) : callback(null, new Http2ServerResponse(pushed)),
    );
  }

  /** @param {number} status @param {Headers} [headers] */
  writeInformation(status, headers) {
    if (this.#stream.headersSent || this.#isClosed || this.#stream.closed) return false;
    this.#stream.additionalHeaders({ ...headers, ':status': status });
    return true;
  }

  writeContinue() {
    return this.writeInformation(100);
  }

  /** @param {Headers} hints */
  writeEarlyHints(hints) {
    validateObject(hints, 'hints');
    const link = joinLinks(hints.link);
    return link !== '' && this.writeInformation(103, { ...hints, link });
  }
}

for (const name of 'headersSent writableCorked writableFinished writableHighWaterMark writableLength writableNeedDrain writableObjectMode'.split(
  ' ',
)) {
  Object.defineProperty(Http2ServerResponse.prototype, name, {
    get() {
      return this.stream[name];
    },
    configurable: true,
  });
}

module.exports = { Http2ServerResponse };
