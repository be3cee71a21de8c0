// tls.Server.
'use strict';

const { extend } = require('internal/base/define');
const { codedError, invalidArgType } = require('internal/base/errors');
const {
  validateBuffer,
  validateFunction,
  validateNumber,
  validateObject,
  validateString,
} = require('internal/base/validators');
const { hash } = require('internal/crypto/digest/hash');
const { convertALPNProtocols } = require('internal/tls/protocols');
const { SecureContext, createSecureContext } = require('internal/tls/secure-context');
const { TLSSocket, protocolsConflict } = require('internal/tls/socket');
const net = require('net');

/** @typedef {Record<string, any>} Self */
/** @typedef {Record<string, any>} Options */

const HANDSHAKE_TIMEOUT = 120_000;
/** Those that a server also shows as its properties. */
const CONTEXT_OPTIONS = `ca cert ciphers clientCertEngine crl dhparam ecdhCurve key maxVersion minVersion passphrase pfx
  privateKeyEngine privateKeyIdentifier secureOptions secureProtocol sessionTimeout sigalgs ticketKeys`.split(/\s+/);

/** The last context that was added for a name. @this {Self} @param {string} name @param {Function} callback */
function findContext(name, callback) {
  callback(null, this.server._contexts.findLast((/** @type {[RegExp]} */ [pattern]) => pattern.test(name))?.[1]);
}

/** @param {Self} server @param {Self} socket */
function admit(server, socket) {
  if (socket._requestCert) {
    const failure = socket.$tls.verifyError();
    socket.authorized = !failure;
    if (failure) socket.authorizationError = failure.code;
    if (failure && socket._rejectUnauthorized) socket.destroy();
  }
  if (socket.destroyed || !socket._releaseControl()) return;
  socket.secureConnecting = false;
  server.emit('secureConnection', socket);
}

/** @this {Self} @param {Self} stream */
function secure(stream) {
  const socket = Reflect.construct(TLSSocket, [
    stream,
    {
      ...this.$socketOptions,
      secureContext: this._sharedCreds,
      isServer: true,
      server: this,
      requestCert: this.requestCert,
      rejectUnauthorized: this.rejectUnauthorized,
      ALPNProtocols: this.ALPNProtocols,
      ALPNCallback: this.ALPNCallback,
      SNICallback: this.$socketOptions.SNICallback ?? (this._contexts.length > 0 ? findContext : undefined),
      pauseOnConnect: this.pauseOnConnect,
      highWaterMark: this.highWaterMark,
    },
  ]);
  let isReported = false;
  /** @param {Error} error */
  const report = (error) => {
    if (isReported || socket._controlReleased) return;
    isReported = true;
    // A client that stalls must not keep its connection.
    if (!this.emit('tlsClientError', error, socket)) socket.destroy();
  };
  socket.on('secure', () => admit(this, socket)).on('_tlsError', report);
  socket.on('end', () => socket._secureEstablished || socket.destroy());
  socket.on('close', (/** @type {boolean} */ hadError) => {
    if (!hadError && !socket._controlReleased)
      report(Object.assign(new Error('socket hang up'), { code: 'ECONNRESET' }));
  });
}

/** @this {any} @param {any} [given] @param {Function} [listener] @returns {any} */
function Server(given, listener) {
  if (!(this instanceof Server)) return Reflect.construct(Server, [given, listener]);
  const self = /** @type {any} */ (this);
  const options = (typeof given === 'function' ? undefined : given) ?? {};
  if (typeof options !== 'object') throw invalidArgType('options', 'Object', options);
  const { ALPNCallback, ALPNProtocols, SNICallback, enableTrace, pskCallback, pskIdentityHint } = options;
  const handshakeTimeout = options.handshakeTimeout || HANDSHAKE_TIMEOUT;
  if (ALPNCallback && ALPNProtocols) throw protocolsConflict();
  self._contexts = [];
  self.requestCert = options.requestCert === true;
  self.rejectUnauthorized = options.rejectUnauthorized !== false;
  self.ALPNCallback = ALPNCallback;
  convertALPNProtocols(ALPNProtocols, self);
  self.setSecureContext(options);
  validateNumber(handshakeTimeout, 'options.handshakeTimeout');
  if (SNICallback) validateFunction(SNICallback, 'options.SNICallback');
  if (pskCallback) validateFunction(pskCallback, 'options.pskCallback');
  if (pskIdentityHint) validateString(pskIdentityHint, 'options.pskIdentityHint');
  self.$socketOptions = {
    SNICallback: SNICallback || undefined,
    enableTrace,
    handshakeTimeout,
    pskCallback,
    pskIdentityHint,
  };
  $call(net.Server, self, options, secure);
  const onSecure = typeof given === 'function' ? given : listener;
  if (onSecure) self.on('secureConnection', onSecure);
  return self;
}
extend(Server, net.Server);

/** @type {ThisType<Self> & Record<PropertyKey, Function>} */
const methods = {
  /** @param {Options} options */
  setSecureContext(options) {
    validateObject(options, 'options');
    const chosen = Object.fromEntries(CONTEXT_OPTIONS.map((name) => [name, options[name] || undefined]));
    chosen.sigalgs = options.sigalgs;
    chosen.honorCipherOrder = options.honorCipherOrder === undefined || Boolean(options.honorCipherOrder);
    chosen.sessionIdContext = options.sessionIdContext || hash('sha1', process.argv.join(' ')).slice(0, 32);
    this._sharedCreds = createSecureContext({ ...chosen, allowPartialTrustChain: options.allowPartialTrustChain });
    this.getTicketKeys();
    Object.assign(this, chosen);
  },

  getTicketKeys() {
    return this._sharedCreds.context.getTicketKeys();
  },

  /** @param {Uint8Array} keys */
  setTicketKeys(keys) {
    validateBuffer(keys);
    require('assert')(keys.byteLength === 48, 'Session ticket keys must be a 48-byte buffer');
    this._sharedCreds.context.setTicketKeys(keys);
  },

  /** A cluster's workers share these, so that any of them can resume a session. */
  _getServerData() {
    return { ticketKeys: this.getTicketKeys().toString('hex') };
  },

  /** @param {{ticketKeys: string}} data */
  _setServerData({ ticketKeys }) {
    this.setTicketKeys(require('buffer').Buffer.from(ticketKeys, 'hex'));
  },

  /** @param {string} servername @param {Options} context */
  addContext(servername, context) {
    if (!servername)
      throw codedError(
        Error,
        'ERR_TLS_REQUIRED_SERVER_NAME',
        '"servername" is required parameter for Server.addContext',
      );
    const pattern = new RegExp(
      `^${servername
        .split('*')
        .map((part) => part.replace(/\W/g, '\\$&'))
        .join('[^.]*')}$`,
      'i',
    );
    this._contexts.push([pattern, (context instanceof SecureContext ? context : createSecureContext(context)).context]);
  },

  /** @param {unknown} error @param {string} event @param {Self} socket */
  [Symbol.for('nodejs.rejection')](error, event, socket) {
    if (event === 'secureConnection' || event === 'connection') socket.destroy(error);
    else this.emit('error', error);
  },
};
Object.assign(Server.prototype, methods);

module.exports = { Server };
