// Http2ServerRequest: a stream seen as node:http's IncomingMessage.
'use strict';

const { invalidArgValue } = require('internal/base/errors');
const { validateString } = require('internal/base/validators');
const { streamSocket } = require('internal/http2/socket-views');
const { nextTick } = require('internal/loop/tasks');
const { Readable } = require('stream');

class Http2ServerRequest extends /** @type {any} */ (Readable) {
  #stream;
  #headers;
  #rawHeaders;
  #trailers = {};
  /** @type {string[]} */
  #rawTrailers = [];
  #isAborted = false;
  #isClosed = false;
  #hasBeenRead = false;

  /**
   * @param {any} stream
   * @param {Record<string, any>} headers
   * @param {object | undefined} options
   * @param {string[]} rawHeaders
   */
  constructor(stream, headers, options, rawHeaders) {
    super({ autoDestroy: false, ...options });
    this.#stream = stream;
    this.#headers = headers;
    this.#rawHeaders = rawHeaders;
    stream.$compatibleRequest = this;
    stream.on('trailers', (/** @type {object} */ trailers, /** @type {number} */ _, /** @type {string[]} */ raw) => {
      Object.assign(this.#trailers, trailers);
      this.#rawTrailers.push(...raw);
    });
    // A stream's failure shows as its closing.
    stream
      .on('error', () => {})
      .on('end', () => this.push(null))
      .on('timeout', () => this.emit('timeout'));
    stream.on('aborted', () => {
      this.#isAborted = true;
      this.emit('aborted');
    });
    stream.on('close', () => {
      this.#isClosed = true;
      this.push(null);
      if (!this.#hasBeenRead && !this._readableState.resumeScheduled) this.resume();
      this.emit('close');
    });
    this.on('pause', () => stream.pause()).on('resume', () => stream.resume());
  }

  get aborted() {
    return this.#isAborted;
  }

  get complete() {
    return this.#isAborted || this.readableEnded || this.#isClosed || this.#stream.destroyed;
  }

  get stream() {
    return this.#stream;
  }

  get headers() {
    return this.#headers;
  }

  get rawHeaders() {
    return this.#rawHeaders;
  }

  get trailers() {
    return this.#trailers;
  }

  get rawTrailers() {
    return this.#rawTrailers;
  }

  get httpVersionMajor() {
    return 2;
  }

  get httpVersionMinor() {
    return 0;
  }

  get httpVersion() {
    return '2.0';
  }

  get socket() {
    return streamSocket(this.#stream);
  }

  get connection() {
    return this.socket;
  }

  get method() {
    return this.#headers[':method'];
  }

  set method(method) {
    validateString(method, 'method');
    if (method.trim() === '') throw invalidArgValue('method', method);
    this.#headers[':method'] = method;
  }

  get authority() {
    return this.#headers[':authority'] ?? this.#headers.host;
  }

  get scheme() {
    return this.#headers[':scheme'];
  }

  get url() {
    return this.#headers[':path'];
  }

  set url(url) {
    this.#headers[':path'] = url;
  }

  _read() {
    const stream = this.#stream;
    if (this.#hasBeenRead) nextTick(() => stream.resume());
    else stream.on('data', (/** @type {Uint8Array} */ chunk) => this.push(chunk) || stream.pause());
    this.#hasBeenRead = true;
  }

  /** @param {number} milliseconds @param {Function} [callback] */
  setTimeout(milliseconds, callback) {
    if (!this.#isClosed) this.#stream.setTimeout(milliseconds, callback);
    return this;
  }
}

module.exports = { Http2ServerRequest };
