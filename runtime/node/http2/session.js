// Http2Session: what a client's and a server's have in common.
'use strict';

const { AsyncResource } = require('async_hooks');
const EventEmitter = require('events');
const { setOf } = require('internal/base/collections');
const { customInspect } = require('internal/base/define');
const { codedError, outOfRange } = require('internal/base/errors');
const { validateBuffer, validateFunction, validateInt32, validateNumber } = require('internal/base/validators');
const { copyOf } = require('internal/crypto/bytes');
const { constants } = require('internal/http2/constants');
const { http2Error } = require('internal/http2/errors');
const { dispatch } = require('internal/http2/frames');
const { Link, libraryError } = require('internal/http2/link');
const { initialEntries, isCustom, toEntries, toSettings } = require('internal/http2/settings');
const { sessionSocket } = require('internal/http2/socket-views');
const { setIdleTimeout } = require('internal/http2/stream');
const { nextTick } = require('internal/loop/tasks');
const { beginEntry } = require('internal/net/performance');

/** @typedef {import('internal/http2/stream').StreamState} StreamState */
/** @typedef {Record<string, any>} Options */

const { NGHTTP2_CANCEL: CANCEL, NGHTTP2_INTERNAL_ERROR: INTERNAL_ERROR, NGHTTP2_NO_ERROR: NO_ERROR } = constants;
const STATE_FIELDS = `effectiveLocalWindowSize effectiveRecvDataLength nextStreamID localWindowSize lastProcStreamID
  remoteWindowSize outboundQueueSize deflateDynamicTableSize inflateDynamicTableSize`.split(/\s+/);
const PING_SIZE = 8;

/** All that a session knows, apart from its object so that none of it shows there. */
class SessionState {
  /** Set once the socket is connected. @type {Link} */
  link = /** @type {any} */ (undefined);
  /** @type {Map<number | undefined, StreamState>} */
  streams = new Map();
  /** @type {Set<StreamState>} */
  pendingStreams = new Set();
  /** What waits for the connection. @type {(() => void)[]} */
  deferred = [];
  /** @type {{callback: Function, start: number}[]} */
  pings = [];
  /** @type {{callback?: Function, sent: number[], start: number}[]} */
  unacknowledged = [];
  /** @type {Record<string, object | undefined>} */
  settings = {};
  /** The values in force, by identifier. */
  entries = { local: initialEntries(), remote: initialEntries() };
  /** @type {Set<string> | undefined} */
  origins = undefined;
  isClosed = false;
  isDestroyed = false;
  goawayCode = NO_ERROR;
  destroyCode = NO_ERROR;
  /** The bytes that streams have yet to send. */
  queued = 0;
  rejections = 0;
  pingTime = 0;
  endEntry = beginEntry('http2', 'Http2Session');
  totals = { streamCount: 0, streamTime: 0, maxConcurrentStreams: 0 };

  /** @param {any} session @param {boolean} isServer @param {Options} options @param {any} socket */
  constructor(session, isServer, options, socket) {
    this.session = session;
    this.isServer = isServer;
    this.options = options;
    this.socket = socket;
    this.isStrict = options.strictSingleValueFields !== false;
  }

  connect() {
    const { session, socket } = this;
    if (!this.isDestroyed) {
      this.isEncrypted = socket.encrypted === true;
      this.protocol = this.isEncrypted ? socket.alpnProtocol : 'h2c';
      socket.setNoDelay?.();
      socket.disableRenegotiation?.();
      this.link = new Link(socket, this.isServer, this.options, (...event) => dispatch(this, ...event));
      for (const action of this.deferred.splice(0)) action();
    }
    nextTick(() => session.emit('connect', session, socket));
  }

  /** @param {() => void} action */
  whenConnected(action) {
    if (this.isDestroyed) throw http2Error('INVALID_SESSION');
    this.session.$idle?.touch();
    if (this.link === undefined) this.deferred.push(action);
    else action();
  }

  /** @param {'local' | 'remote'} side */
  settingsOf(side) {
    if (this.link === undefined || this.isDestroyed) return this.settings[side] ?? {};
    return (this.settings[side] ??= toSettings(this.entries[side], Object.create(null)));
  }

  /** @param {'local' | 'remote'} side @param {number[]} entries */
  changeSettings(side, entries) {
    for (let i = 0; i < entries.length; i += 2) this.entries[side].set(entries[i], entries[i + 1]);
    this.settings[side] = undefined;
  }

  originSet() {
    const { remoteAddress, remoteFamily, remotePort, servername } = this.socket;
    const host = servername || (remoteFamily === 'IPv6' ? `[${remoteAddress}]` : remoteAddress);
    return (this.origins ??= setOf([new URL(`https://${host ?? 'localhost'}:${remotePort ?? 443}`).origin]));
  }

  /** @param {number | undefined} started */
  countStream(started) {
    if (started === undefined) return;
    this.totals.streamCount++;
    this.totals.streamTime += performance.now() - started;
    this.totals.maxConcurrentStreams = Math.max(this.totals.maxConcurrentStreams, this.streams.size + 1);
  }

  destroyIfDone() {
    if (this.isClosed && this.streams.size + this.pendingStreams.size === 0) this.session.destroy();
  }

  /** @param {Error | undefined} error @param {number} code */
  destroy(error, code) {
    const { session, socket } = this;
    this.isDestroyed = true;
    this.destroyCode = code;
    session.$idle?.stop();
    session.removeAllListeners('timeout');
    const [framesReceived = 0, framesSent = 0, bytesRead = 0, bytesWritten = 0] = this.link?.ask('traffic') ?? [];
    this.link?.close(code);
    for (const { stream } of [...this.pendingStreams]) {
      stream.destroy(
        Object.assign(
          http2Error('STREAM_CANCEL', error ? ` (caused by: ${error.message})` : ''),
          error && { cause: error },
        ),
      );
    }
    for (const { stream } of [...this.streams.values()]) stream.destroy(error);
    for (const { callback } of this.pings.splice(0)) setImmediate(callback, http2Error('PING_CANCEL'));
    const { maxConcurrentStreams, streamCount, streamTime } = this.totals;
    const type = this.isServer ? 'server' : 'client';
    const averages = { pingRTT: this.pingTime, streamAverageDuration: streamTime / (streamCount || 1) };
    this.endEntry?.({
      type,
      streamCount,
      maxConcurrentStreams,
      ...averages,
      framesReceived,
      framesSent,
      bytesRead,
      bytesWritten,
    });
    this.socket = undefined;
    const finish = () => {
      socket.$http2Session = undefined;
      if (error) session.emit('error', error);
      session.emit('close');
    };
    if (socket.destroyed) {
      nextTick(finish);
      return;
    }
    socket.once('close', finish);
    // After a graceful close the peer ends its side too; otherwise it is not waited for.
    if (this.link === undefined) socket.destroy();
    else socket.end(() => this.isClosed || setImmediate(() => socket.destroy()));
  }

  onSocketClose() {
    if (this.isDestroyed) return;
    const error = this.link === undefined ? codedError(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed') : undefined;
    for (const { stream } of [...this.streams.values(), ...this.pendingStreams]) stream.close(CANCEL);
    this.isClosed = true;
    this.destroy(error, NO_ERROR);
  }
}

class Http2Session extends /** @type {any} */ (EventEmitter) {
  /** @param {boolean} isServer @param {Options} options @param {any} socket */
  constructor(isServer, options, socket) {
    super();
    if (socket.$http2Session !== undefined) throw http2Error('SOCKET_BOUND');
    socket.$http2Session = this;
    const state = (this.$state = new SessionState(this, isServer, options, socket));
    socket.on('error', (/** @type {Error & {code?: string}} */ error) =>
      this.destroy(error.code === 'ECONNRESET' && state.isClosed ? undefined : error),
    );
    socket.on('close', () => state.onSocketClose()).on('end', () => socket.end());
    this.settings(options.settings);
    if (socket.secureConnecting && !isServer) socket.once('secureConnect', () => state.connect());
    else if (socket.connecting) socket.once('connect', () => state.connect());
    else state.connect();
  }

  /** @param {number} depth @param {object} options @param {Function} inspect */
  [customInspect](depth, options, inspect) {
    if (depth < 0) return this;
    const { closed, destroyed, localSettings, remoteSettings, state, type } = this;
    return `Http2Session ${inspect({ type, closed, destroyed, state, localSettings, remoteSettings }, { ...options, depth })}`;
  }

  get alpnProtocol() {
    return this.$state.protocol;
  }

  get closed() {
    return this.$state.isClosed;
  }

  get connecting() {
    return this.$state.link === undefined;
  }

  get destroyed() {
    return this.$state.isDestroyed;
  }

  get encrypted() {
    return this.$state.isEncrypted;
  }

  get localSettings() {
    return this.$state.settingsOf('local');
  }

  get remoteSettings() {
    return this.$state.settingsOf('remote');
  }

  get originSet() {
    return this.encrypted && !this.destroyed ? [...this.$state.originSet()] : undefined;
  }

  get pendingSettingsAck() {
    return this.$state.unacknowledged.length > 0;
  }

  get socket() {
    return this.$state.socket && (this.$socketView ??= sessionSocket(this));
  }

  get state() {
    const values = this.$state.link?.ask('sessionState') ?? [];
    return Object.fromEntries(
      values.map((/** @type {number} */ value, /** @type {number} */ i) => [STATE_FIELDS[i], value]),
    );
  }

  get type() {
    return this.$state.isServer ? constants.NGHTTP2_SESSION_SERVER : constants.NGHTTP2_SESSION_CLIENT;
  }

  /** @param {Options} [settings] @param {Function} [callback] */
  settings(settings, callback) {
    if (this.destroyed) throw http2Error('INVALID_SESSION');
    const sent = toEntries(settings);
    if (callback) validateFunction(callback, 'callback');
    const state = this.$state;
    // Nobody acknowledges a custom setting in particular.
    state.changeSettings(
      'local',
      sent.filter((_, i) => isCustom(sent[i & ~1])),
    );
    const isFull =
      state.unacknowledged.push({ callback, sent, start: performance.now() }) >
      (state.options.maxOutstandingSettings ?? 10);
    state.whenConnected(() =>
      isFull ? this.destroy(http2Error('MAX_PENDING_SETTINGS_ACK')) : state.link.submit('submitSettings', sent),
    );
  }

  /** @param {any} payload @param {Function} [callback] @returns {boolean | undefined} */
  ping(payload, callback) {
    if (this.destroyed) throw http2Error('INVALID_SESSION');
    if (typeof payload === 'function') return this.ping(undefined, payload);
    if (payload) validateBuffer(payload, 'payload');
    if (payload && payload.byteLength !== PING_SIZE) throw http2Error('PING_LENGTH');
    validateFunction(callback, 'callback');
    const { link, options, pings } = this.$state;
    const resource = new AsyncResource('HTTP2PING');
    /** @param {unknown[]} args */
    const bound = (...args) => {
      resource.runInAsyncScope(callback, this, ...args);
      resource.emitDestroy();
    };
    if (this.connecting || this.closed || pings.length >= (options.maxOutstandingPings ?? 10)) {
      nextTick(bound, http2Error('PING_CANCEL'));
      return false;
    }
    pings.push({ callback: bound, start: performance.now() });
    return link.submit('submitPing', payload ? copyOf(payload) : $fillRandom(new Uint8Array(PING_SIZE))) === 0;
  }

  /** @param {number} code @param {number} lastStreamID @param {Uint8Array} [opaqueData] */
  goaway(code = NO_ERROR, lastStreamID = 0, opaqueData = undefined) {
    if (this.destroyed) throw http2Error('INVALID_SESSION');
    if (opaqueData !== undefined) validateBuffer(opaqueData, 'opaqueData');
    validateNumber(code, 'code');
    validateNumber(lastStreamID, 'lastStreamID');
    this.$state.whenConnected(() => this.$state.link.submit('submitGoaway', code, lastStreamID, opaqueData));
  }

  /** @param {number} id */
  setNextStreamID(id) {
    if (this.destroyed) throw http2Error('INVALID_SESSION');
    validateNumber(id, 'id');
    if (id <= 0 || id > 2 ** 32 - 1) throw outOfRange('id', `> 0 and <= ${2 ** 32 - 1}`, id);
    this.$state.whenConnected(() => this.$state.link.ask('setNextStream', id));
  }

  /** @param {number} windowSize */
  setLocalWindowSize(windowSize) {
    if (this.destroyed) throw http2Error('INVALID_SESSION');
    validateInt32(windowSize, 'windowSize', 0);
    this.$state.whenConnected(() => {
      const result = this.$state.link.submit('setWindowSize', windowSize);
      if (result < 0) this.destroy(libraryError(result));
    });
  }

  /** @param {number} milliseconds @param {Function} [callback] */
  setTimeout(milliseconds, callback) {
    return setIdleTimeout(this, milliseconds, callback);
  }

  _onTimeout() {
    this.emit('timeout');
  }

  /** @param {Function} [callback] */
  close(callback) {
    if (this.closed || this.destroyed) return;
    this.$state.isClosed = true;
    if (typeof callback === 'function') this.once('close', callback);
    this.goaway();
    this.$state.destroyIfDone();
  }

  /** @param {any} [error] Or a code. @param {number} [code] */
  destroy(error, code) {
    if (this.destroyed) return;
    if (typeof error === 'number')
      this.$state.destroy(error === NO_ERROR ? undefined : http2Error('SESSION_ERROR', error), error);
    else this.$state.destroy(error ?? undefined, code ?? (error ? INTERNAL_ERROR : NO_ERROR));
  }

  ref() {
    this.$state.socket?.ref?.();
  }

  unref() {
    this.$state.socket?.unref?.();
  }

  /** @param {unknown} error @param {string} event @param {any} stream */
  [Symbol.for('nodejs.rejection')](error, event, stream) {
    (event === 'stream' ? stream : this).destroy(error);
  }
}

module.exports = { Http2Session, SessionState };
