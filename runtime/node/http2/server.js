// The servers of node:http2, and their sessions.
'use strict';

const { codedError, invalidArgType, outOfRange } = require('internal/base/errors');
const { validateFunction, validateString } = require('internal/base/validators');
const { Http2ServerRequest } = require('internal/http2/compatible-request');
const { Http2ServerResponse } = require('internal/http2/compatible-response');
const { http2Error } = require('internal/http2/errors');
const { validateOptional } = require('internal/http2/headers');
const { Http2Session } = require('internal/http2/session');
const { toEntries, validateSessionOptions } = require('internal/http2/settings');
const net = require('net');
const tls = require('tls');

/** @typedef {Record<string, any>} Options */

const MAX_FRAME_TEXT = 16382;
const UNKNOWN_PROTOCOL_TIMEOUT = 10_000;
const NO_PROTOCOL =
  'HTTP/1.0 403 Forbidden\r\nContent-Type: text/plain\r\n\r\nMissing ALPN Protocol, expected `h2` to be available.\n' +
  'If this is a HTTP request: The server was not configured with the `allowHTTP1` option or a listener for the ' +
  '`unknownProtocol` event.\n';

/** @param {any} given */
const originOf = (given) =>
  typeof given === 'string' ? new URL(given).origin : $isObject(given) ? given.origin : given;

class ServerHttp2Session extends Http2Session {
  get server() {
    return this.$server;
  }

  /** @param {string} alt @param {unknown} originOrStream */
  altsvc(alt, originOrStream) {
    if (this.destroyed) throw http2Error('INVALID_SESSION');
    const id = typeof originOrStream === 'number' ? originOrStream : undefined;
    const origin = id === undefined && originOrStream !== undefined ? originOf(originOrStream) : '';
    if (id !== undefined && (id >>> 0 !== id || id === 0))
      throw outOfRange('originOrStream', `> 0 && < ${2 ** 32}`, id);
    if (typeof origin !== 'string')
      throw invalidArgType('originOrStream', ['string', 'number', 'URL', 'object'], originOrStream);
    if (origin === 'null' || (origin === '' && $isObject(originOrStream))) throw http2Error('ALTSVC_INVALID_ORIGIN');
    validateString(alt, 'alt');
    if (!/^[\t -[\]-~\x80-\xff]*$/.test(alt))
      throw codedError(TypeError, 'ERR_INVALID_CHAR', 'Invalid character in alt');
    if (alt.length + origin.length > MAX_FRAME_TEXT) throw http2Error('ALTSVC_LENGTH');
    this.$state.link.submit('submitAlternative', id ?? 0, origin, alt);
  }

  /** @param {unknown[]} given */
  origin(...given) {
    if (this.destroyed) throw http2Error('INVALID_SESSION');
    const origins = given.map(originOf);
    for (const origin of origins) validateString(origin, 'origin');
    if (origins.includes('null')) throw http2Error('INVALID_ORIGIN');
    if (origins.join('').length > MAX_FRAME_TEXT) throw http2Error('ORIGIN_LENGTH');
    if (origins.length > 0) this.$state.link.submit('submitOrigins', origins);
  }
}

/** @param {any} socket @param {Options} [options] */
const performServerHandshake = (socket, options) =>
  new ServerHttp2Session(true, validateSessionOptions(options), socket);

/** @param {any} server @param {any} socket */
function turnAway(server, socket) {
  if (server.emit('unknownProtocol', socket)) return;
  const timer = setTimeout(
    () => socket.destroy(),
    server.$options.unknownProtocolTimeout ?? UNKNOWN_PROTOCOL_TIMEOUT,
  ).unref();
  socket
    .once('close', () => clearTimeout(timer))
    .on('error', () => {})
    .end(NO_PROTOCOL);
}

/** @this {any} @param {any} socket */
function serve(socket) {
  const options = this.$options;
  if (socket.alpnProtocol === false || socket.alpnProtocol === 'http/1.1') {
    if (options.allowHTTP1) $call(require('internal/http/server').connectionListener, this, socket);
    else turnAway(this, socket);
    return;
  }
  const session = new ServerHttp2Session(true, options, socket);
  session.$server = this;
  this.$sessions.add(session);
  session.on('close', () => this.$sessions.delete(session));
  session.on('stream', (/** @type {unknown[]} */ ...args) => this.emit('stream', ...args));
  session.on('error', (/** @type {Error} */ error) => this.emit('sessionError', error, session));
  if (this.timeout) session.setTimeout(this.timeout, () => this.emit('timeout', session) || session.destroy());
  if (session.encrypted && Array.isArray(options.origins)) session.origin(...options.origins);
  this.emit('session', session);
}

/**
 * The compatibility API.
 * @this {any}
 * @param {any} stream
 * @param {Options} headers
 * @param {number} _flags
 * @param {string[]} raw
 */
function emitRequest(stream, headers, _flags, raw) {
  const { Http2ServerRequest: Request = Http2ServerRequest, Http2ServerResponse: Response = Http2ServerResponse } =
    this.$options;
  const [request, response] = [new Request(stream, headers, undefined, raw), new Response(stream)];
  /** @param {string} event @param {number} status */
  const offer = (event, status) =>
    this.emit(event, request, response) || Object.assign(response, { statusCode: status }).end();
  if (headers[':method'] === 'CONNECT') return offer('connect', 405);
  if (headers.expect === undefined) return this.emit('request', request, response);
  if (headers.expect !== '100-continue') return offer('checkExpectation', 417);
  if (this.emit('checkContinue', request, response)) return true;
  response.writeContinue();
  return this.emit('request', request, response);
}

/** @param {any} Base A net.Server or a tls.Server. */
const speakingHttp2 = (Base) =>
  class extends Base {
    /** @param {Options} options @param {Function} [listener] */
    constructor(options, listener) {
      super({ ...options }, serve);
      this.$options = options;
      this.$sessions = new Set();
      this.timeout = 0;
      const awaitRequests = (/** @type {string} */ event) =>
        event === 'request' && this.off('newListener', awaitRequests).on('stream', emitRequest);
      this.on('newListener', awaitRequests);
      if (typeof listener === 'function') this.on('request', listener);
    }

    /** @param {number} milliseconds @param {Function} [callback] */
    setTimeout(milliseconds, callback) {
      this.timeout = milliseconds;
      if (callback !== undefined) validateFunction(callback, 'callback');
      return callback === undefined ? this : this.on('timeout', callback);
    }

    /** @param {Options} settings */
    updateSettings(settings) {
      validateOptional(settings, 'settings');
      toEntries(settings);
      this.$options.settings = { ...this.$options.settings, ...settings };
    }

    /** @param {Function} [callback] */
    close(callback) {
      super.close(callback);
      for (const session of this.$sessions) session.close();
      return this;
    }

    /** @param {unknown} error @param {string} event @param {any} first @param {any} response */
    [Symbol.for('nodejs.rejection')](error, event, first, response) {
      const stream = event === 'stream' ? first : event === 'request' ? response.stream : undefined;
      if (stream === undefined)
        return event === 'request'
          ? response.destroy(error)
          : super[Symbol.for('nodejs.rejection')](error, event, first);
      if (stream.headersSent || stream.closed) return stream.destroy(error);
      if (event === 'stream') return stream.respond({ ':status': 500 }, { endStream: true });
      for (const name of response.getHeaderNames()) response.removeHeader(name);
      return Object.assign(response, { statusCode: 500 }).end('Internal Server Error');
    }
  };

class Http2Server extends speakingHttp2(net.Server) {}

class Http2SecureServer extends speakingHttp2(tls.Server) {
  /** @param {Options} options @param {Function} [listener] */
  constructor(options, listener) {
    const protocols = options.ALPNCallback ? options.ALPNProtocols : options.allowHTTP1 ? ['h2', 'http/1.1'] : ['h2'];
    super({ ...options, ALPNProtocols: protocols }, listener);
    this.on(
      'tlsClientError',
      (/** @type {Error} */ error, /** @type {any} */ socket) =>
        this.emit('clientError', error, socket) || socket.destroy(error),
    );
    if (!options.allowHTTP1) return;
    const { Http1IncomingMessage: IncomingMessage, Http1ServerResponse: ServerResponse } = options;
    require('internal/http/server').configureServer(this, {
      IncomingMessage,
      ServerResponse,
      ...options,
      ...options.http1Options,
    });
  }

  closeIdleConnections() {
    if (this.$options.allowHTTP1) $call(require('internal/http/server').serverMethods.closeIdleConnections, this);
  }

  /** @param {Function} [callback] */
  close(callback) {
    if (this.$options.allowHTTP1) require('internal/http/server').prepareToClose(this);
    return super.close(callback);
  }
}

/** @param {Options} [options] @param {Function} [listener] */
function createSecureServer(options, listener) {
  return new Http2SecureServer(validateSessionOptions(options), listener);
}

/** @param {Options | Function} [options] @param {Function} [listener] */
function createServer(options, listener) {
  if (typeof options === 'function') return new Http2Server({}, /** @type {Function} */ (options));
  return new Http2Server(validateSessionOptions(options), listener);
}

module.exports = { createSecureServer, createServer, performServerHandshake };
