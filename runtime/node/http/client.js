// http.ClientRequest.
'use strict';

const { Buffer } = require('buffer');
const { channel } = require('diagnostics_channel');
const { defineMembers, extend } = require('internal/base/define');
const { codedError, invalidArgType } = require('internal/base/errors');
const { validateString } = require('internal/base/validators');
const agents = require('internal/http/agent');
const { ClientExchange, emitError } = require('internal/http/client-exchange');
const { checkedKey } = require('internal/http/fields');
const { connectionReset } = require('internal/http/incoming');
const { OutgoingMessage, announceClose } = require('internal/http/outgoing');
const { headersSent } = require('internal/http/outgoing-head');
const { storeParserOptions } = require('internal/http/server');
const { Scope, runNested, scopes } = require('internal/loop/scopes');
const { nextTick } = require('internal/loop/tasks');
const { beginEntry } = require('internal/net/performance');
const { toTimeout } = require('internal/net/socket');
const { addAbortSignal, finished } = require('stream');

const NOT_IN_PATH = /[^\u0021-\u00ff]/;
const USUALLY_BODILESS = ['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE', 'CONNECT'];
const debug = require('util').debuglog('http');
const creations = channel('http.client.request.created');
const starts = channel('http.client.request.start');

/** @param {any} value */
const isUrl = (value) => Boolean(value?.href && value.protocol && value.auth === undefined && value.path === undefined);

/** The forms of `request`, as [options, callback]. @param {any} input @param {any} options @param {any} callback */
function requestArguments(input, options, callback) {
  if (typeof input !== 'string' && !isUrl(input)) {
    return typeof input === 'function' ? [{}, input] : [{ ...input }, options];
  }
  const fromUrl = require('url').urlToHttpOptions(typeof input === 'string' ? new URL(input) : input);
  return typeof options === 'function' ? [fromUrl, options] : [Object.assign(fromUrl, options), callback];
}

/** @param {any} options @param {any} usual */
function chooseAgent({ agent, createConnection }, usual) {
  if (agent === false) return new usual.constructor();
  if (agent === undefined || agent === null) return typeof createConnection === 'function' ? agent : usual;
  if (typeof agent.addRequest === 'function') return agent;
  throw invalidArgType('options.agent', ['Agent-like Object', 'undefined', 'false'], agent);
}

/** @param {any} options @param {string} key */
function hostIn(options, key) {
  const host = options[key];
  if (typeof (host ?? '') !== 'string') throw invalidArgType(`options.${key}`, ['string', 'undefined', 'null'], host);
  return host;
}

/** @param {any} request @param {any} options @param {unknown} defaultPort */
function setFields(request, options, defaultPort) {
  const { headers, host, port, auth, setDefaultHeaders = true, setHost = setDefaultHeaders } = options;
  if (!setDefaultHeaders) request._removedConnection = request._removedContLen = request._removedTE = true;
  if (Array.isArray(headers)) {
    request._storeHeader(firstLine(request), headers);
    return;
  }
  for (const name of Object.keys(headers || {})) request.setHeader(name, headers[name]);
  if (setHost && !request.getHeader('host')) {
    const name = host[0] !== '[' && host.indexOf(':') !== host.lastIndexOf(':') ? `[${host}]` : host;
    request.setHeader('Host', +port === defaultPort ? name : `${name}:${port}`);
  }
  if (auth && !request.getHeader('authorization')) {
    request.setHeader('Authorization', `Basic ${Buffer.from(auth).toString('base64')}`);
  }
  if (request.getHeader('expect')) request._implicitHeader();
}

/** @param {any} request */
function firstLine(request) {
  checkedKey(request.method, 'Method');
  return `${request.method} ${request.path} HTTP/1.1\r\n`;
}

/** @param {any} request @param {any} options */
function connectAlone(request, options) {
  const place = { ...options, path: options.socketPath };
  let isSettled = false;
  /** @param {unknown} error @param {any} [socket] */
  const settle = (error, socket) => {
    if (isSettled) return;
    isSettled = true;
    if (error) nextTick(emitError, request, error);
    else request.onSocket(socket);
  };
  try {
    const socket = options.createConnection(place, settle);
    if (socket) settle(null, socket);
  } catch (error) {
    settle(error);
  }
}

/** @this {any} @param {any} [input] @param {any} [given] @param {any} [listener] */
function ClientRequest(input, given, listener) {
  const { 0: options, 1: callback } = requestArguments(input, given, listener);
  OutgoingMessage.call(this, { highWaterMark: options.highWaterMark });
  this.$scope = new Scope(this);
  scopes.hooks?.init(this.$scope, 'HTTPCLIENTREQUEST');
  if (scopes.hooks !== undefined) this.once('close', () => scopes.hooks?.destroy(this.$scope));
  const usualAgent = options._defaultAgent || agents.globalAgent;
  const agent = (this.agent = chooseAgent(options, usualAgent));
  const protocol = options.protocol || usualAgent.protocol;
  const expected = agent?.protocol || usualAgent.protocol;
  this.path = options.path || '/';
  if (protocol !== expected) {
    throw codedError(TypeError, 'ERR_INVALID_PROTOCOL', `Protocol "${protocol}" not supported. Expected "${expected}"`);
  }
  const defaultPort = options.defaultPort || agent?.defaultPort;
  options.port ||= defaultPort || 80;
  options.host = hostIn(options, 'hostname') || hostIn(options, 'host') || 'localhost';
  this.socketPath = options.socketPath;
  if (options.timeout !== undefined) this.timeout = toTimeout(options.timeout, 'timeout');
  if (options.signal) addAbortSignal(options.signal, this);
  delete options.signal;
  validateString(options.method ?? '', 'options.method');
  if (options.method) checkedKey(options.method, 'Method');
  this.method = options.method ? options.method.toUpperCase() : 'GET';
  storeParserOptions(this, options);
  if (callback) this.once('response', callback);
  this.useChunkedEncodingByDefault = !USUALLY_BODILESS.includes(this.method);
  this.res = this.timeoutCb = this.parser = this.maxHeadersCount = null;
  this.aborted = this.upgradeOrConnect = this.reusedSocket = false;
  this.host = options.host;
  this.protocol = protocol;
  this.shouldKeepAlive = Boolean(agent && (agent.keepAlive || Number.isFinite(agent.maxSockets)));
  this._last = !this.shouldKeepAlive;
  if (protocol === 'http:' && agent?.$proxy?.serves(options)) options.headers = agent.$proxy.redirect(this, options);
  setFields(this, options, defaultPort);
  debug('CLIENT %s request to %s', this.method, this.host);
  if (agent) agent.addRequest(this, options);
  else connectAlone(this, options);
  if (creations.hasSubscribers) creations.publish({ request: this });
}
extend(ClientRequest, OutgoingMessage);

/** @param {any} request @param {any} socket @param {unknown} failure */
function takeSocket(request, socket, failure) {
  if (!request.destroyed && !failure) {
    const exchange = new ClientExchange(request, socket);
    if (request.timeout !== undefined || request.agent?.options?.timeout || request.$wantsTimeout) exchange.watchTimeout();
    request.emit('socket', socket);
    request._flush();
    return;
  }
  request.destroyed = true;
  /** @param {any} cause */
  const conclude = (cause) => {
    const error = cause || (request.aborted ? undefined : connectionReset('socket hang up'));
    if (error) emitError(request, error);
    announceClose(request);
  };
  const cause = failure || request.$errored;
  if (socket && (failure || !request.agent || socket.destroyed)) {
    finished(socket.destroy(cause), (/** @type {any} */ error) =>
      conclude((error?.code !== 'ERR_STREAM_PREMATURE_CLOSE' && error) || cause),
    );
    return;
  }
  socket?.emit('free');
  conclude(cause);
}

/** @param {any} request @param {(socket: any) => void} use */
function whenConnected(request, use) {
  /** @param {any} socket */
  const wait = (socket) => (socket.connecting ? socket.once('connect', () => use(socket)) : use(socket));
  if (request.socket) wait(request.socket);
  else request.once('socket', wait);
}

/** @type {ThisType<any> & Record<string, any>} */
const methods = {
  _implicitHeader() {
    if (this._header) throw headersSent('render');
    this._storeHeader(firstLine(this), this.$fields);
  },

  _finish() {
    OutgoingMessage.prototype._finish.call(this);
    this.$endEntry = beginEntry('http', 'HttpClient');
    if (starts.hasSubscribers) starts.publish({ request: this });
  },

  /** @param {any} socket @param {unknown} [error] */
  onSocket(socket, error) {
    // An error may come before the tick in which the request starts to listen.
    let early = error;
    const note = (/** @type {unknown} */ failure) => (early ||= failure);
    socket?.on('error', note);
    nextTick(() => {
      socket?.removeListener('error', note);
      // The socket may come from another request, whose AsyncLocalStorage stores are not this one's.
      runNested(this.$scope, takeSocket, undefined, [this, socket, early]);
    });
  },

  abort() {
    if (!this.aborted) nextTick(() => this.emit('abort'));
    this.aborted = true;
    this.destroy();
  },

  /** @param {unknown} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.$errored = error;
    this.res?._dump();
    this.socket?.destroy(error);
    return this;
  },

  /** @param {number} milliseconds @param {Function} [callback] */
  setTimeout(milliseconds, callback) {
    if (this.res?.readableEnded) return this;
    const limit = toTimeout(milliseconds, 'msecs');
    this.$wantsTimeout = true;
    this.parser?.watchTimeout();
    if (callback) this.once('timeout', callback);
    whenConnected(this, (socket) => socket.setTimeout(limit));
    return this;
  },

  /** @param {Function} [callback] */
  clearTimeout(callback) {
    this.setTimeout(0, callback);
  },

  /** @param {boolean} [isOn] */
  setNoDelay(isOn) {
    whenConnected(this, (socket) => socket.setNoDelay(isOn));
  },

  /** @param {boolean} [isOn] @param {number} [initialDelay] */
  setSocketKeepAlive(isOn, initialDelay) {
    whenConnected(this, (socket) => socket.setKeepAlive(isOn, initialDelay));
  },
};
Object.assign(ClientRequest.prototype, methods);

/** @type {ThisType<any> & {path: string}} */
const accessors = {
  get path() {
    return this.$path;
  },
  set path(path) {
    const text = String(path);
    if (NOT_IN_PATH.test(text)) {
      throw codedError(TypeError, 'ERR_UNESCAPED_CHARACTERS', 'Request path contains unescaped characters');
    }
    this.$path = text;
  },
};
defineMembers(ClientRequest.prototype, accessors);

module.exports = { ClientRequest: /** @type {any} */ (ClientRequest), requestArguments };
