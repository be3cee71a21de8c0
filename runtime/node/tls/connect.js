// tls.connect, and a client's check of its server.
'use strict';

const { codedError, invalidArgValue } = require('internal/base/errors');
const { validateFunction, validateNumber } = require('internal/base/validators');
const { normalizeArguments } = require('internal/net/connect');
const { checkServerIdentity } = require('internal/tls/identity');
const { TLSSocket, warnOnce } = require('internal/tls/socket');
const { transportOf } = require('internal/tls/socket-facts');
const { isIP } = require('net');

/** @typedef {Record<string, any>} Options */

const connectOptions = Symbol('connect-options');

function verifiesByDefault() {
  if (process.env.NODE_TLS_REJECT_UNAUTHORIZED !== '0') return true;
  warnOnce(
    "Setting the NODE_TLS_REJECT_UNAUTHORIZED environment variable to '0' makes TLS connections and HTTPS requests " +
      'insecure by disabling certificate verification.',
  );
  return false;
}

/** Why the server is not to be trusted, if it is not. @param {any} socket @param {Options} options */
function objectionTo(socket, options) {
  const failure = transportOf(socket).verifyError();
  if (failure) return failure;
  const isBuiltIn = options.checkServerIdentity === checkServerIdentity;
  // A program's own check saw the session's first handshake. With a pre-shared key there is no name to check.
  if (socket.isSessionReused() && !(isBuiltIn && transportOf(socket).fact('peerCertificate'))) return undefined;
  const host = options.servername || options.host || options.socket?._host || 'localhost';
  // The chain costs more than the rest of the check, which needs it only for its error.
  if (isBuiltIn && checkServerIdentity(host, socket.getPeerCertificate()) === undefined) return undefined;
  return options.checkServerIdentity(host, socket.getPeerCertificate(true));
}

/** @param {any} socket @param {Options} options */
function checkServer(socket, options) {
  // It no longer knows what was wrong with the certificate.
  if (transportOf(socket).isClosed) return;
  const { size, type } = socket.getEphemeralKeyInfo() ?? {};
  if (type === 'DH' && size < options.minDHSize) {
    socket.destroy(
      codedError(Error, 'ERR_TLS_DH_PARAM_SIZE', `DH parameter size ${size} is less than ${options.minDHSize}`),
    );
    return;
  }
  let objection;
  try {
    objection = objectionTo(socket, options);
  } catch (error) {
    socket.destroy();
    throw error;
  }
  socket.authorized = !objection;
  if (objection) socket.authorizationError = objection.code || objection.message;
  if (objection && options.rejectUnauthorized !== false) {
    socket.destroy(objection);
    return;
  }
  socket.secureConnecting = false;
  socket.emit('secureConnect');
  const session = socket.$earlySession;
  socket.$earlySession = undefined;
  if (session) socket.emit('session', session);
}

/** @param {any} socket @param {Options} options */
function refuseEarlyEnd(socket, { host, localAddress, path, port }) {
  if (!socket.secureConnecting || socket._hadError) return;
  socket._hadError = true;
  const error = new Error('Client network socket disconnected before secure TLS connection was established');
  socket.destroy(Object.assign(error, { code: 'ECONNRESET', path, host, port, localAddress }));
}

/**
 * Apart from `connect`, so that the listeners do not keep its callback alive.
 * @param {any} socket @param {Options} options
 */
function watchServer(socket, options) {
  socket.on('secure', () => checkServer(socket, options));
  socket.prependListener('end', () => refuseEarlyEnd(socket, options));
}

/** @param {any[]} args */
function connect(...args) {
  const { 0: place, 1: callback } = normalizeArguments(args);
  const more = args.slice(1, 3).find((argument) => typeof argument === 'object');
  const tls = require('tls');
  const defaults = { rejectUnauthorized: verifiesByDefault(), ciphers: tls.DEFAULT_CIPHERS, minDHSize: 1024 };
  const options = { ...defaults, checkServerIdentity: tls.checkServerIdentity, ...place, ...more };
  validateFunction(options.checkServerIdentity, 'options.checkServerIdentity');
  validateNumber(options.minDHSize, 'options.minDHSize', 1);
  if (options.servername && isIP(options.servername)) {
    throw invalidArgValue(
      'options.servername',
      options.servername,
      'Setting the TLS ServerName to an IP address is not permitted.',
    );
  }
  const secureContext = options.secureContext || tls.createSecureContext(options);
  const own = { secureContext, isServer: false, rejectUnauthorized: options.rejectUnauthorized !== false };
  const socket = Reflect.construct(TLSSocket, [
    options.socket,
    { ...options, ...own, server: undefined, handshakeTimeout: undefined },
  ]);
  socket[connectOptions] = options;
  if (callback) socket.once('secureConnect', callback);
  if (options.servername) socket.setServername(options.servername);
  watchServer(socket, options);
  socket._releaseControl();
  if (options.socket) {
    socket._start();
  } else if (!socket.destroyed) {
    if (options.timeout) socket.setTimeout(options.timeout);
    socket.connect(options, socket._start);
  }
  return socket;
}

module.exports = { connect };
