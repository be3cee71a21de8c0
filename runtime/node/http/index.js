// node:http.
'use strict';

const { defineMembers } = require('internal/base/define');
const { defineLazy } = require('internal/base/lazy');
const { validateInteger } = require('internal/base/validators');
const agents = require('internal/http/agent');
const { ClientRequest } = require('internal/http/client');
const { METHODS, STATUS_CODES } = require('internal/http/facts');
const { fieldChecks } = require('internal/http/fields');
const { IncomingMessage } = require('internal/http/incoming');
const { OutgoingMessage } = require('internal/http/outgoing');
const { limits } = require('internal/http/parser');
const { ServerResponse } = require('internal/http/response');
const { Server, connectionListener } = require('internal/http/server');

/** @param {unknown} [options] @param {Function} [listener] */
function createServer(options, listener) {
  return new Server(options, listener);
}

/** @param {unknown} [url] @param {unknown} [options] @param {Function} [callback] */
function request(url, options, callback) {
  return new ClientRequest(url, options, callback);
}

/** @param {unknown} [url] @param {unknown} [options] @param {Function} [callback] */
function get(url, options, callback) {
  return request(url, options, callback).end();
}

/** @type {any} */
const http = {
  _connectionListener: connectionListener,
  METHODS,
  STATUS_CODES,
  Agent: agents.Agent,
  ClientRequest,
  IncomingMessage,
  OutgoingMessage,
  Server,
  ServerResponse,
  createServer,
  ...fieldChecks,
  ...require('internal/http/websocket-mask'),
  get,
  request,
  /** @param {Record<string, string>} [variables] */
  setGlobalProxyFromEnv: (variables) => require('internal/http/proxy').setGlobalProxyFromEnv(variables),
  /** Parsers are cheap here, and none is kept idle. @param {number} max */
  setMaxIdleHTTPParsers(max) {
    validateInteger(max, 'max', 1);
    require('_http_common').parsers.max = max;
  },
};
defineMembers(http, {
  get maxHeaderSize() {
    return limits.maxHeaderSize;
  },
  get globalAgent() {
    return agents.globalAgent;
  },
  set globalAgent(agent) {
    agents.globalAgent = agent;
  },
});
for (const name of ['WebSocket', 'CloseEvent', 'MessageEvent']) defineLazy(http, name, () => $global[name]);

module.exports = http;
