// node:https.
'use strict';

const { extend } = require('internal/base/define');
const { validateObject } = require('internal/base/validators');
const { ClientRequest, requestArguments } = require('internal/http/client');
const { configureServer, connectionListener, serverMethods } = require('internal/http/server');
const { Agent } = require('internal/https/agent');
const tls = require('tls');

/** @this {any} @param {any} [given] @param {Function} [listener] @returns {any} */
function Server(given, listener) {
  if (!(this instanceof Server) || typeof given === 'function') {
    const args = typeof given === 'function' ? [undefined, given] : [given, listener];
    return this instanceof Server ? Reflect.apply(Server, this, args) : Reflect.construct(Server, args);
  }
  const self = /** @type {any} */ (this);
  const options = given ?? {};
  validateObject(options, 'options');
  const ALPNProtocols = options.ALPNProtocols ?? (options.ALPNCallback ? undefined : ['http/1.1']);
  $call(tls.Server, self, { noDelay: true, ...options, ALPNProtocols }, connectionListener);
  configureServer(self, options);
  if (listener) self.on('request', listener);
  return self.on('tlsClientError', (/** @type {Error} */ error, /** @type {any} */ socket) => {
    if (!self.emit('clientError', error, socket)) socket.destroy(error);
  });
}
extend(Server, tls.Server);
Object.assign(Server.prototype, serverMethods);

/** @param {unknown[]} args */
function request(...args) {
  const { 0: options, 1: callback } = Reflect.apply(requestArguments, undefined, args);
  return Reflect.construct(ClientRequest, [{ ...options, _defaultAgent: module.exports.globalAgent }, callback]);
}

module.exports = {
  Agent,
  Server,
  /** @param {unknown} [options] @param {Function} [listener] */
  createServer: function (options, listener) {
    return Server(options, listener);
  },
  /** @param {unknown} [url] @param {unknown} [options] @param {Function} [callback] */
  get: (url, options, callback) => request(url, options, callback).end(),
  globalAgent: Agent({ keepAlive: true, scheduling: 'lifo', timeout: 5000 }),
  request,
};
