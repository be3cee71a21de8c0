// A TLSSocket's part in its handshakes: the program's answers to a ClientHello, sessions, and pre-shared keys.
'use strict';

const { Buffer } = require('buffer');
const { codedError, invalidArgType, invalidArgValue } = require('internal/base/errors');
const { validateBuffer, validateString } = require('internal/base/validators');
const { toBuffer } = require('internal/crypto/bytes');
const { convertALPNProtocols, offeredProtocols } = require('internal/tls/protocols');
const { contextOf } = require('internal/tls/secure-context');

/** @typedef {Record<string, any>} Socket */
/** The extensions of a ClientHello, as they came. @typedef {Record<string, ArrayBuffer | undefined>} Hello */

/**
 * The function by which a program answers, once.
 * @param {Socket} socket
 * @param {() => void} next
 * @param {(answer: any) => void} use
 */
function answerOnce(socket, next, use) {
  let isAnswered = false;
  return (/** @type {unknown} */ error, /** @type {unknown} */ answer) => {
    if (isAnswered) return socket.destroy(codedError(Error, 'ERR_MULTIPLE_CALLBACK', 'Callback called multiple times'));
    isAnswered = true;
    try {
      if (error) throw error;
      if (answer && !socket.destroyed) use(answer);
    } catch (failure) {
      socket.destroy(failure);
    }
    return socket.destroyed || next();
  };
}

/**
 * In order; each calls `next` when it is done.
 * @type {((socket: Socket, hello: Hello, next: () => void) => unknown)[]}
 */
const HELLO_STEPS = [
  (socket, { sessionId, ticket }, next) => {
    const answer = answerOnce(socket, next, (session) => socket.$tls.set('storedSession', session));
    return (
      (sessionId?.byteLength &&
        !ticket?.byteLength &&
        socket.server?.emit('resumeSession', toBuffer(sessionId), answer)) ||
      next()
    );
  },

  (socket, _, next) => {
    if (!socket.servername || !socket._SNICallback) return next();
    const use = (/** @type {unknown} */ secure) => {
      socket.$namedContext = contextOf(secure);
      if (socket.$namedContext === undefined) throw new Error('Invalid SNI context');
      socket.$tls.set('identity', socket.$namedContext.native);
    };
    return socket._SNICallback(socket.servername, answerOnce(socket, next, use));
  },

  (socket, { protocols: extension }, next) => {
    const choose = socket._tlsOptions.ALPNCallback;
    if (!choose || extension === undefined) return next();
    const protocols = offeredProtocols(extension);
    let chosen;
    try {
      chosen = $call(choose, socket, { servername: socket.servername || false, protocols });
    } catch (error) {
      return socket.destroy(error);
    }
    if (chosen !== undefined && !protocols.includes(chosen)) {
      const message = `ALPN callback returned a value (${chosen}) that did not match any of the client's offered protocols (${protocols.join(', ')})`;
      return socket.destroy(codedError(TypeError, 'ERR_TLS_ALPN_CALLBACK_INVALID_RESULT', message));
    }
    /** @type {{ALPNProtocols?: Uint8Array}} */
    const converted = {};
    convertALPNProtocols(chosen === undefined ? [] : [chosen], converted);
    socket.$tls.set('protocols', converted.ALPNProtocols);
    return next();
  },

  (socket, { statusRequest }, next) => {
    if (statusRequest === undefined || !socket.server?.listenerCount('OCSPRequest')) return next();
    const context = socket.$namedContext ?? socket.$context;
    const answer = answerOnce(socket, next, (response) => socket.$tls.set('ocspResponse', response));
    return socket.server.emit('OCSPRequest', context.getCertificate(), context.getIssuer(), answer);
  },
];

/** What each event of the transport does. @type {Record<string, (socket: Socket, detail: any) => void>} */
const EVENTS = {
  hello(socket, hello) {
    const resume = socket.$tls.pause();
    // One name follows the length of the list, its own type and its own length.
    if (hello.names) socket.servername = Buffer.from(hello.names).toString('latin1', 5);
    /** @param {number} index @returns {unknown} */
    const step = (index) =>
      index < HELLO_STEPS.length ? HELLO_STEPS[index](socket, hello, () => step(index + 1)) : resume();
    step(0);
  },

  /** A client may make a server work by renegotiating, so that is limited. */
  start(socket) {
    if (!socket.$tls.isServer || !socket._secureEstablished) return;
    const { CLIENT_RENEG_LIMIT, CLIENT_RENEG_WINDOW } = require('tls');
    const now = performance.now();
    socket.$renegotiations =
      now - socket.$lastRenegotiation < CLIENT_RENEG_WINDOW * 1000 ? socket.$renegotiations + 1 : 1;
    socket.$lastRenegotiation = now;
    if (socket.$renegotiations > CLIENT_RENEG_LIMIT) {
      socket._emitTLSError(codedError(Error, 'ERR_TLS_SESSION_ATTACK', 'TLS session renegotiation attack detected'));
    } else if (socket.$refusesRenegotiation) {
      socket._emitTLSError(
        codedError(Error, 'ERR_TLS_RENEGOTIATION_DISABLED', 'TLS session renegotiation disabled for this socket'),
      );
    }
  },

  done(socket) {
    if (socket._newSessionPending) socket._securePending = true;
    else socket._finishInit();
  },

  session(socket, [id, session]) {
    if (!socket.$tls.isServer) {
      // One of an unchecked server must not be offered again.
      if (socket.secureConnecting) socket.$earlySession = toBuffer(session);
      else socket.emit('session', toBuffer(session));
      return;
    }
    const resume = socket.$tls.pause();
    socket._newSessionPending = true;
    const proceed = () => {
      if (!socket._newSessionPending) return;
      socket._newSessionPending = false;
      if (socket._securePending && !socket.destroyed) socket._finishInit();
      socket._securePending = false;
      resume();
    };
    if (!socket.server.emit('newSession', toBuffer(id), toBuffer(session), proceed)) proceed();
  },

  keylog(socket, text) {
    const line = Buffer.from(`${text}\n`);
    socket.emit('keylog', line);
    if (socket.$tls.isServer) socket.server?.emit('keylog', line, socket);
  },

  status: (socket, response) => socket.emit('OCSPResponse', response ? toBuffer(response) : null),

  error(socket, error) {
    socket._hadError = true;
    socket.destroy(error);
  },
};

/** @param {Socket} socket @param {string | undefined} name @param {number} keyRoom @param {number} identityRoom */
function findSharedKey(socket, name, keyRoom, identityRoom) {
  const { isServer } = socket.$tls;
  const answer = isServer ? socket._tlsOptions.pskCallback(socket, name) : socket._tlsOptions.pskCallback(name ?? null);
  if (answer === undefined || answer === null) return undefined;
  if (typeof answer !== 'object')
    throw invalidArgType('ret', isServer ? ['Object', 'Buffer', 'TypedArray', 'DataView'] : 'Object', answer);
  const [key, identity] = [
    isServer && ArrayBuffer.isView(answer) ? answer : answer.psk,
    isServer ? '' : answer.identity,
  ];
  validateBuffer(key, 'psk');
  validateString(identity, 'identity');
  if (key.byteLength > keyRoom) throw invalidArgValue('psk', key, `Pre-shared key exceeds ${keyRoom} bytes`);
  if (Buffer.byteLength(identity) > identityRoom)
    throw invalidArgValue('identity', identity, `PSK identity exceeds ${identityRoom} bytes`);
  return [key, identity];
}

/**
 * The function that OpenSSL calls, which must not throw.
 * @param {Socket} socket
 * @returns {(name: string, keyRoom: number, identityRoom: number) => unknown}
 */
const sharedKeyFinder = (socket) => (name, keyRoom, identityRoom) => {
  try {
    return findSharedKey(socket, name, keyRoom, identityRoom);
  } catch (error) {
    socket.destroy(error);
    return undefined;
  }
};

module.exports = { EVENTS, sharedKeyFinder };
