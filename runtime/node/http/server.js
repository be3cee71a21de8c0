// http.Server: its options, and the watch over its connections. https shares them.
'use strict';

const { extend } = require('internal/base/define');
const { codedError, invalidArgValue, outOfRange } = require('internal/base/errors');
const validators = require('internal/base/validators');
const { toKeySet } = require('internal/http/fields');
const { IncomingMessage } = require('internal/http/incoming');
const { ServerResponse } = require('internal/http/response');
const { ServerConnection } = require('internal/http/server-connection');
const net = require('net');

const { validateBoolean, validateFunction, validateInteger, validateObject, validateOneOf } = validators;

const DURATIONS = {
  requestTimeout: 300_000,
  headersTimeout: 60_000,
  keepAliveTimeout: 5000,
  keepAliveTimeoutBuffer: 1000,
  connectionsCheckingInterval: 30_000,
};
const SWITCHES = { requireHostHeader: true, rejectNonStandardBodyWrites: false };
const kConnectionsCheckingInterval = Symbol('http.server.connectionsCheckingInterval');

/** Those that a server and a request have alike. @param {any} owner @param {any} options */
function storeParserOptions(owner, options) {
  const { maxHeaderSize, insecureHTTPParser, httpValidation, joinDuplicateHeaders } = options;
  if (maxHeaderSize !== undefined) validateInteger(maxHeaderSize, 'maxHeaderSize', 0);
  if (insecureHTTPParser !== undefined) validateBoolean(insecureHTTPParser, 'options.insecureHTTPParser');
  if (joinDuplicateHeaders !== undefined) validateBoolean(joinDuplicateHeaders, 'options.joinDuplicateHeaders');
  if (httpValidation !== undefined) {
    validateOneOf(httpValidation, 'options.httpValidation', ['strict', 'relaxed', 'insecure']);
    if (insecureHTTPParser !== undefined) {
      throw invalidArgValue('options.httpValidation', httpValidation, 'cannot be used with options.insecureHTTPParser');
    }
  }
  Object.assign(owner, { maxHeaderSize, insecureHTTPParser, httpValidation, joinDuplicateHeaders });
  owner.$isRelaxed = insecureHTTPParser === true || (httpValidation ?? 'strict') !== 'strict';
  owner.$uniqueKeys = toKeySet(options.uniqueHeaders);
}

/** @this {any} */
function hasUpgradeListener() {
  return this.listenerCount('upgrade') > 0;
}

/** For a server that is an EventEmitter already, which then hands its sockets to connectionListener. @param {any} server @param {any} options */
function configureServer(server, options) {
  storeParserOptions(server, options);
  for (const [name, usual] of Object.entries(DURATIONS)) {
    validateInteger((server[name] = options[name] === undefined ? usual : options[name]), name, 0);
  }
  if (options.headersTimeout === undefined) server.headersTimeout = Math.min(server.headersTimeout, server.requestTimeout);
  if (server.requestTimeout > 0 && server.headersTimeout > server.requestTimeout) {
    throw outOfRange('headersTimeout', '<= requestTimeout', server.headersTimeout);
  }
  for (const [name, usual] of Object.entries(SWITCHES)) validateBoolean((server[name] = options[name] ?? usual), `options.${name}`);
  validateBoolean((server.$skipsEmptyBodies = options.optimizeEmptyRequests ?? false), 'options.optimizeEmptyRequests');
  server.shouldUpgradeCallback = options.shouldUpgradeCallback ?? hasUpgradeListener;
  validateFunction(server.shouldUpgradeCallback, 'options.shouldUpgradeCallback');
  Object.assign(server, { httpAllowHalfOpen: false, timeout: 0, maxHeadersCount: null, maxRequestsPerSocket: 0 });
  server.$IncomingMessage = options.IncomingMessage || IncomingMessage;
  server.$ServerResponse = options.ServerResponse || ServerResponse;
  server.$connections = new Set();
  server.on('listening', watchConnections);
}

/** @param {any} server */
function expireConnections(server) {
  const now = $system.now();
  for (const connection of server.$connections) {
    const waited = connection.isReceiving && connection.since > 0 ? now - connection.since : 0;
    const limits = [server.requestTimeout, connection.hasHead ? 0 : server.headersTimeout];
    if (!limits.some((limit) => limit > 0 && waited > limit)) continue;
    connection.since = Infinity;
    connection.fail(codedError(Error, 'ERR_HTTP_REQUEST_TIMEOUT', 'Request timeout'));
  }
}

/** One timer serves all the connections. @this {any} */
function watchConnections() {
  clearInterval(this[kConnectionsCheckingInterval]);
  this[kConnectionsCheckingInterval] = setInterval(expireConnections, this.connectionsCheckingInterval, this).unref();
}

/** @this {any} @param {any} socket @returns {void} */
function connectionListener(socket) {
  // Libraries lend this function to servers of their own.
  this.$connections ??= new Set();
  this.$IncomingMessage ??= IncomingMessage;
  this.$ServerResponse ??= ServerResponse;
  this.shouldUpgradeCallback ??= hasUpgradeListener;
  this.keepAliveTimeoutBuffer ??= DURATIONS.keepAliveTimeoutBuffer;
  return void new ServerConnection(this, socket);
}

/** @param {any} server */
function prepareToClose(server) {
  server.closeIdleConnections();
  clearInterval(server[kConnectionsCheckingInterval]);
}

/** @type {ThisType<any> & Record<PropertyKey, any>} */
const serverMethods = {
  /** @param {Function} [callback] */
  close(callback) {
    prepareToClose(this);
    return net.Server.prototype.close.call(this, callback);
  },

  closeAllConnections() {
    for (const { socket } of this.$connections) socket.destroy();
  },

  closeIdleConnections() {
    for (const { socket, isReceiving, responses } of this.$connections) {
      if (!isReceiving && responses.every((/** @type {any} */ response) => response.writableFinished)) socket.destroy();
    }
  },

  /** @param {number} milliseconds @param {Function} [callback] */
  setTimeout(milliseconds, callback) {
    this.timeout = milliseconds;
    if (callback) this.on('timeout', callback);
    return this;
  },

  /** @param {unknown} error @param {string} event @param {...any} args */
  [Symbol.for('nodejs.rejection')](error, event, ...args) {
    const response = args[1];
    if (event !== 'request') {
      net.Server.prototype[Symbol.for('nodejs.rejection')].call(this, error, event, ...args);
    } else if (response.headersSent || response.writableEnded) {
      response.destroy();
    } else {
      for (const name of response.getHeaderNames()) response.removeHeader(name);
      response.statusCode = 500;
      response.end('Internal Server Error');
    }
  },
};

/** @this {any} @param {any} [options] @param {Function} [listener] @returns {any} */
function Server(options, listener) {
  if (!(this instanceof Server)) return Reflect.construct(Server, [options, listener]);
  const self = /** @type {any} */ (this);
  if (typeof options === 'function') [options, listener] = [undefined, options];
  validateObject((options ??= {}), 'options');
  const { noDelay = true, keepAlive, keepAliveInitialDelay, highWaterMark } = options;
  net.Server.call(self, { allowHalfOpen: true, noDelay, keepAlive, keepAliveInitialDelay, highWaterMark });
  configureServer(self, options);
  if (listener) self.on('request', listener);
  return self.on('connection', connectionListener);
}
extend(Server, net.Server);
Object.assign(Server.prototype, serverMethods);

module.exports = {
  Server: /** @type {any} */ (Server),
  configureServer,
  connectionListener,
  kConnectionsCheckingInterval,
  prepareToClose,
  serverMethods,
  storeParserOptions,
};
