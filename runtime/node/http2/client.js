// http2.connect, and a client's session.
'use strict';

const { AbortError, invalidArgType } = require('internal/base/errors');
const { validateAbortSignal, validateBoolean, validateNumber, validateString } = require('internal/base/validators');
const { http2Error } = require('internal/http2/errors');
const { REQUEST_PSEUDO, copyHeaders, toFields, validateOptional } = require('internal/http2/headers');
const { NO_MORE_STREAMS, libraryError } = require('internal/http2/link');
const { validateSessionOptions } = require('internal/http2/settings');
const { Http2Session } = require('internal/http2/session');
const { ClientHttp2Stream } = require('internal/http2/stream');
const net = require('net');

/** @typedef {import('internal/http2/headers').Headers} Headers */
/** @typedef {Record<string, any>} Options */

const WITHOUT_BODY = ['GET', 'HEAD', 'DELETE'];
const OPTION_CHECKS = Object.entries({
  endStream: validateBoolean,
  exclusive: validateBoolean,
  silent: validateBoolean,
  parent: validateNumber,
});

/** @param {Headers | undefined} given @param {{authority: string, scheme: string}} origin */
function requestHeaders(given, { authority, scheme }) {
  validateOptional(given, 'headers', ['Object', 'Array']);
  const headers = copyHeaders(given);
  headers[':method'] ??= 'GET';
  if (headers[':method'] !== 'CONNECT' || headers[':protocol'] !== undefined) {
    if (headers.host === undefined) headers[':authority'] ??= authority;
    headers[':scheme'] ??= scheme;
    headers[':path'] ??= '/';
    return headers;
  }
  if (headers[':authority'] === undefined) throw http2Error('CONNECT_AUTHORITY');
  if (headers[':scheme'] !== undefined) throw http2Error('CONNECT_SCHEME');
  if (headers[':path'] !== undefined) throw http2Error('CONNECT_PATH');
  return headers;
}

/** @param {ClientHttp2Stream} stream @param {AbortSignal} signal */
function abortBy(stream, signal) {
  validateAbortSignal(signal, 'options.signal');
  const abort = () => stream.destroy(new AbortError(undefined, { cause: signal.reason }));
  if (signal.aborted) return abort();
  signal.addEventListener('abort', abort, { once: true });
  return stream.once('close', () => signal.removeEventListener('abort', abort));
}

class ClientHttp2Session extends Http2Session {
  /** @param {Headers} [given] @param {Options} [options] */
  request(given, options = {}) {
    if (this.destroyed) throw http2Error('INVALID_SESSION');
    if (this.closed) throw http2Error('GOAWAY_SESSION');
    const owner = this.$state;
    const headers = requestHeaders(given, this.$origin);
    validateOptional(options, 'options');
    for (const [name, validate] of OPTION_CHECKS)
      if (options[name] !== undefined) validate(options[name], `options.${name}`);
    const fields = toFields(headers, REQUEST_PSEUDO, owner.isStrict, Array.isArray(given) ? given : undefined);
    const hasBody = !(options.endStream ?? WITHOUT_BODY.includes(headers[':method']));
    const stream = new ClientHttp2Stream(this);
    const state = stream.$state;
    state.sent.headers = headers;
    state.hasSentHeaders = true;
    state.isHead = headers[':method'] === 'HEAD';
    state.expectsTrailers = hasBody && Boolean(options.waitForTrailers);
    if (!hasBody) stream.end();
    if (options.signal) abortBy(stream, options.signal);
    state.publish('created', { headers });
    owner.whenConnected(() => {
      if (this.closed) stream.destroy(http2Error('GOAWAY_SESSION'));
      if (stream.destroyed) return;
      const id = owner.link.submit('submitHeaders', 0, 'request', fields, hasBody, state.expectsTrailers);
      if (id === NO_MORE_STREAMS) stream.destroy(http2Error('OUT_OF_STREAMS'));
      else if (id < 0) this.destroy(libraryError(id));
      if (id < 0) return;
      state.open(id);
      state.publish('start', { headers });
    });
    return stream;
  }
}

/** @param {any} authority @param {any} [given] @param {Function} [listener] @returns {ClientHttp2Session} */
function connect(authority, given, listener) {
  if (typeof given === 'function') return connect(authority, undefined, given);
  const options = validateSessionOptions(given);
  const url = typeof authority === 'string' ? new URL(authority) : authority;
  if (typeof url !== 'object' || url === null)
    throw invalidArgType('authority', ['string', 'Object', 'URL'], authority);
  const protocol = url.protocol || options.protocol || 'https:';
  const port = `${url.port || (protocol === 'http:' ? 80 : 443)}`;
  const name = url.hostname || url.host || 'localhost';
  validateString(name, 'authority.host');
  const host = name.replace(/^\[(.*)\]$/, '$1');
  const target = options.host ?? host;
  let socket;
  if (typeof options.createConnection === 'function') socket = options.createConnection(url, options);
  else if (protocol === 'http:') socket = net.connect({ port, host, ...options });
  else if (protocol !== 'https:') throw http2Error('UNSUPPORTED_PROTOCOL', protocol);
  else
    socket = require('tls').connect(port, host, {
      ALPNProtocols: ['h2'],
      ...options,
      servername: options.servername ?? (net.isIP(target) ? undefined : target),
    });
  const session = new ClientHttp2Session(false, options, socket);
  const shown = options.servername || host;
  session.$origin = { authority: `${net.isIPv6(shown) ? `[${shown}]` : shown}:${port}`, scheme: protocol.slice(0, -1) };
  if (typeof listener === 'function') session.once('connect', listener);
  return session;
}

Object.defineProperty(connect, Symbol.for('nodejs.util.promisify.custom'), {
  /** @param {unknown} authority @param {Options} [options] */
  value: (authority, options) =>
    new Promise((resolve, reject) => {
      const session = connect(authority, options, () => resolve(session.off('error', reject))).once('error', reject);
    }),
});

module.exports = { connect };
