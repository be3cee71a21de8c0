// tls.TLSSocket: a net.Socket whose Transport is TLS, over a connection of its own or over a stream that it is given.
'use strict';

const { Buffer } = require('buffer');
const { extend } = require('internal/base/define');
const { codedError, invalidArgType } = require('internal/base/errors');
const { validateFunction, validateInt32, validateObject, validateString } = require('internal/base/validators');
const { nextTick } = require('internal/loop/tasks');
const { DuplexTransport } = require('internal/net/duplex-transport');
const { Socket, attach } = require('internal/net/socket');
const { StreamHandle } = require('internal/net/stream-handle');
const commandLine = require('internal/process/options').options.tls;
const { EVENTS, sharedKeyFinder } = require('internal/tls/handshake');
const { convertALPNProtocols } = require('internal/tls/protocols');
const { contextOf, createSecureContext } = require('internal/tls/secure-context');
const { factMethods } = require('internal/tls/socket-facts');
const { TlsTransport } = require('internal/tls/transport');

/** @typedef {Record<string, any>} Self */
/** @typedef {Record<string, any>} Options */

const [VERIFY_PEER, FAIL_WITHOUT_CERTIFICATE] = [1, 2];
/** @type {any} */
const socketMethods = Socket.prototype;

/** @type {Set<string>} */
const warnings = new Set();
/** @param {string} text */
const warnOnce = (text) => warnings.has(text) || (warnings.add(text) && process.emitWarning(text));

/** @param {Self} socket */
function setVerifyMode(socket) {
  const mode = VERIFY_PEER | (socket._rejectUnauthorized ? FAIL_WITHOUT_CERTIFICATE : 0);
  socket.$tls.set('verifyMode', socket.$tls.isServer && socket._requestCert ? mode : 0);
}

/** @param {Self} socket @param {Options} options */
function configureServer(socket, options) {
  const { server } = socket;
  const tls = socket.$tls;
  if (options.SNICallback) validateFunction(options.SNICallback, 'options.SNICallback');
  if (options.ALPNCallback) validateFunction(options.ALPNCallback, 'options.ALPNCallback');
  socket._SNICallback = options.SNICallback ?? null;
  const isHeard = (/** @type {string} */ event) => server?.listenerCount(event) > 0;
  if (options.SNICallback || options.ALPNCallback || isHeard('resumeSession') || isHeard('OCSPRequest'))
    tls.set('pausesAtHello');
  if (isHeard('newSession')) tls.set('reportsSessions');
  if (isHeard('keylog')) tls.set('reportsKeys');
}

/** @param {Self} socket @param {Options} options */
function configure(socket, options) {
  const tls = socket.$tls;
  setVerifyMode(socket);
  if (tls.isServer) configureServer(socket, options);
  if (options.ALPNProtocols) convertALPNProtocols(options.ALPNProtocols, options);
  if (options.ALPNProtocols?.length > 0 && !tls.set('protocols', options.ALPNProtocols)) {
    throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', 'The list of ALPN protocols is malformed');
  }
  if (options.session) socket.setSession(options.session);
  if (options.requestOCSP) tls.set('ocspRequest');
  if (options.pskCallback) {
    validateFunction(options.pskCallback, 'pskCallback');
    tls.findSharedKey = sharedKeyFinder(socket);
    tls.set('sharedKeys');
  }
  if (options.pskCallback && options.pskIdentityHint) {
    validateString(options.pskIdentityHint, 'options.pskIdentityHint');
    const refuse = () =>
      socket.destroy(codedError(Error, 'ERR_TLS_PSK_SET_IDENTITY_HINT_FAILED', 'Failed to set PSK identity hint'));
    if (!tls.set('identityHint', options.pskIdentityHint)) nextTick(refuse);
  }
  if (options.handshakeTimeout > 0) socket.setTimeout(options.handshakeTimeout, socket._handleTimeout);
  socket.on('newListener', (/** @type {string} */ event) => {
    if (event === 'keylog') tls.set('reportsKeys');
    if (event === 'session' && !tls.isServer) tls.set('reportsSessions');
  });
  applyCommandLine(socket, options.enableTrace);
}

/** @param {Self} socket @param {unknown} enableTrace */
function applyCommandLine(socket, enableTrace) {
  if (typeof (enableTrace ?? false) !== 'boolean') throw invalidArgType('options.enableTrace', 'boolean', enableTrace);
  if ('--trace-tls' in commandLine) warnOnce('Enabling --trace-tls can expose sensitive data in the resulting log.');
  if (enableTrace ?? '--trace-tls' in commandLine) socket.enableTrace();
  const log = commandLine['--tls-keylog'];
  if (!log) return;
  warnOnce(`Using --tls-keylog makes TLS connections insecure by writing secret key material to file ${log}`);
  socket.on('keylog', (/** @type {Uint8Array} */ line) => require('fs').appendFileSync(log, line, { mode: 0o600 }));
}

/**
 * Puts TLS over a stream that has its connection. A socket with nothing left to write gives up its Transport.
 * @param {Self} socket
 * @param {Self} stream
 */
function layerOver(socket, stream) {
  const tls = socket.$tls;
  if (!(stream instanceof Socket) || !stream._handle || stream.writableLength > 0) {
    tls.connectTo(new DuplexTransport(stream));
    return;
  }
  const early = [];
  stream.removeAllListeners('data');
  while (stream.readableLength > 0) early.push(stream.read());
  if (stream._readableState.ended) early.push(null);
  tls.connectTo(
    stream._handle,
    early.map((chunk) => (typeof chunk === 'string' ? Buffer.from(chunk, stream.readableEncoding) : chunk)),
  );
}

/** @param {Self} socket @param {Self} stream @param {() => void} link Puts TLS over it, once it has its connection. */
function adopt(socket, stream, link) {
  const tls = socket.$tls;
  attach(socket, tls);
  tls._parentWrap = stream;
  stream.on('error', (/** @type {Error} */ error) => socket._emitTLSError(error));
  stream.on('close', () => socket.destroy());
  if (stream instanceof Socket) {
    socket._parent = stream;
    socket._host = stream._host;
    tls.closeParent = (/** @type {() => void} */ done) => {
      if (tls._parent instanceof DuplexTransport) tls._parent.close();
      if (stream.destroyed) setImmediate(done);
      else stream.once('close', done).destroy();
    };
  }
  if (!(stream instanceof Socket) || !stream.pending) {
    link();
    return;
  }
  socket.connecting = true;
  stream.once('connect', () => {
    if (socket.destroyed) return;
    socket.connecting = false;
    socket._host = stream._host;
    link();
    socket.emit('connect');
    socket._read();
  });
}

/** @this {any} @param {Self} [stream] @param {Options} [given] @returns {any} */
function TLSSocket(stream, given) {
  if (!(this instanceof TLSSocket)) return Reflect.construct(TLSSocket, [stream, given]);
  const self = /** @type {any} */ (this);
  const options = { ...given };
  if (options.ALPNCallback && options.ALPNProtocols) throw protocolsConflict();
  if (stream && typeof stream.on !== 'function') throw invalidArgType('socket', ['Socket', 'Duplex'], stream);
  const { highWaterMark, keepAlive, keepAliveInitialDelay, noDelay, onread, signal } = options;
  const allowHalfOpen = stream ? stream.allowHalfOpen : options.allowHalfOpen;
  $call(Socket, self, {
    allowHalfOpen,
    highWaterMark,
    keepAlive,
    keepAliveInitialDelay,
    noDelay,
    onread,
    signal,
    blockList: options.blockList,
  });
  self._tlsOptions = options;
  self._secureEstablished = self._securePending = self._newSessionPending = self._controlReleased = false;
  self.secureConnecting = self.encrypted = true;
  self._SNICallback = self.servername = self.alpnProtocol = self.authorizationError = null;
  self.authorized = false;
  self.server = options.server ?? null;
  self._requestCert = Boolean(options.requestCert) || !options.isServer;
  self._rejectUnauthorized = Boolean(options.rejectUnauthorized);
  self.$context = contextOf(options.secureContext ?? options.credentials ?? createSecureContext(options));
  if (self.$context === undefined)
    throw codedError(TypeError, 'ERR_TLS_INVALID_CONTEXT', 'context must be a SecureContext');
  self.$tls = self.ssl = new TlsTransport(self.$context.native, Boolean(options.isServer), (event, detail) =>
    EVENTS[event](self, detail),
  );
  self.on('error', self._tlsError);
  configure(self, options);
  if (stream) self._wrapHandle(stream, stream._handle);
  if (options.pauseOnConnect) self.pause();
  else if (stream) self.read(0);
  return self;
}
extend(TLSSocket, Socket);

const protocolsConflict = () =>
  codedError(
    TypeError,
    'ERR_TLS_ALPN_CALLBACK_WITH_PROTOCOLS',
    'The ALPNCallback and ALPNProtocols TLS options are mutually exclusive',
  );

/** @type {ThisType<Self> & Record<string, Function>} */
const methods = {
  /** @param {Self} stream @param {unknown} handle Unless it is the stream's, nothing goes through the stream. */
  _wrapHandle(stream, handle) {
    const isCutOff = handle !== stream._handle;
    adopt(this, stream, () => (isCutOff ? this.$tls.connectTo(new StreamHandle('TCP')) : layerOver(this, stream)));
  },

  _start() {
    if (this.connecting) this.once('connect', this._start);
    else if (!this.destroyed && !this.$tls.isStarted) this.$tls.start();
  },

  _finishInit() {
    this.alpnProtocol = this.$tls.getALPNNegotiatedProtocol();
    this.servername ??= this.$tls.fact('servername') ?? false;
    this._secureEstablished = true;
    if (this._tlsOptions.handshakeTimeout > 0) this.setTimeout(0, this._handleTimeout);
    this.emit('secure');
  },

  _handleTimeout() {
    this._emitTLSError(codedError(Error, 'ERR_TLS_HANDSHAKE_TIMEOUT', 'TLS handshake timeout'));
  },

  /** Until a program has been given the socket, its errors are its server's. @param {Error} error */
  _tlsError(error) {
    this.emit('_tlsError', error);
    return this._controlReleased ? error : null;
  },

  /** @param {Error} error */
  _emitTLSError(error) {
    if (this._tlsError(error)) this.emit('error', error);
  },

  _releaseControl() {
    if (this._controlReleased) return false;
    this._controlReleased = true;
    this.removeListener('error', this._tlsError);
    return true;
  },

  /** @param {Error | null} error @param {Function} done */
  _destroy(error, done) {
    if (this._handle !== this.$tls) this.$tls?.close();
    this.ssl = null;
    $call(socketMethods._destroy, this, error, done);
  },

  _destroySSL() {
    this.destroy();
  },

  disableRenegotiation() {
    this.$refusesRenegotiation = true;
  },

  /** @param {Options} options @param {(error: unknown) => void} [callback] */
  renegotiate(options, callback) {
    validateObject(options, 'options');
    if (callback !== undefined) validateFunction(callback, 'callback');
    if (this.destroyed) return undefined;
    this._requestCert = Boolean(options.requestCert ?? this._requestCert);
    this._rejectUnauthorized = Boolean(options.rejectUnauthorized ?? this._rejectUnauthorized);
    setVerifyMode(this);
    try {
      this.$tls.renegotiate();
    } catch (error) {
      if (callback) nextTick(callback, error);
      return false;
    }
    if (callback) this.once('secure', () => callback(null));
    return true;
  },

  /** @param {unknown} given */
  setKeyCert(given) {
    this.$namedContext = contextOf(given) ?? contextOf(createSecureContext(/** @type {Options} */ (given)));
    this.$tls.set('identity', this.$namedContext.native);
  },

  /** @param {number} size */
  setMaxSendFragment(size) {
    validateInt32(size, 'size');
    return this.$tls.set('maxFragment', size);
  },

  /** @param {string} name */
  setServername(name) {
    validateString(name, 'name');
    if (this.$tls.isServer)
      throw codedError(Error, 'ERR_TLS_SNI_FROM_SERVER', 'Cannot issue SNI from a TLS server-side socket');
    this.$tls.set('servername', name);
  },

  /** @param {string | Uint8Array} session */
  setSession(session) {
    this.$tls.set('session', typeof session === 'string' ? Buffer.from(session, 'latin1') : session);
  },
};
Object.assign(TLSSocket.prototype, methods, factMethods);

module.exports = { TLSSocket, protocolsConflict, warnOnce };
