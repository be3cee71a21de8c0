// node:net.
'use strict';

const { validateBoolean } = require('internal/base/validators');
const { isIP, isIPv4, isIPv6 } = require('internal/net/addresses');
const { BlockList } = require('internal/net/block-list');
const { BoundSocket } = require('internal/net/bound-socket');
const { defaults, normalizeArguments, toAttemptTimeout } = require('internal/net/connect');
const { Server } = require('internal/net/server');
const { Socket } = require('internal/net/socket');
const { SocketAddress } = require('internal/net/socket-address');

/** @param {...unknown} args @returns {any} */
function connect(...args) {
  const pair = normalizeArguments(args);
  const socket = Reflect.construct(Socket, [pair[0]]);
  if (pair[0].timeout) socket.setTimeout(pair[0].timeout);
  return socket.connect(pair);
}

/** @param {unknown} [options] @param {Function} [listener] @returns {any} */
function createServer(options, listener) {
  return Reflect.construct(Server, [options, listener]);
}

module.exports = {
  _normalizeArgs: normalizeArguments,
  BlockList,
  BoundSocket,
  SocketAddress,
  connect,
  createConnection: connect,
  createServer,
  isIP,
  isIPv4,
  isIPv6,
  Server: /** @type {any} */ (Server),
  Socket: /** @type {any} */ (Socket),
  Stream: Socket,
  getDefaultAutoSelectFamily: () => defaults.autoSelectFamily,
  /** @param {boolean} value */
  setDefaultAutoSelectFamily(value) {
    validateBoolean(value, 'value');
    defaults.autoSelectFamily = value;
  },
  getDefaultAutoSelectFamilyAttemptTimeout: () => defaults.attemptTimeout,
  /** @param {number} value */
  setDefaultAutoSelectFamilyAttemptTimeout(value) {
    defaults.attemptTimeout = toAttemptTimeout(value, 'value');
  },
};
