// net.Server.
'use strict';

const { channel, tracingChannel } = require('diagnostics_channel');
const EventEmitter = require('events');
const { defineMembers, extend } = require('internal/base/define');
const { codedError, invalidArgType, invalidArgValue } = require('internal/base/errors');
const { errnoError, errnoOf } = require('internal/base/system-errors');
const { validateAbortSignal, validateNumber } = require('internal/base/validators');
const { nextTick } = require('internal/loop/tasks');
const { addressError, isIP, validatePort } = require('internal/net/addresses');
const { validateBlockList } = require('internal/net/block-list');
const { adopt } = require('internal/net/bound-socket');
const { isPath, normalizeArguments } = require('internal/net/connect');
const { Socket } = require('internal/net/socket');
const { StreamHandle } = require('internal/net/stream-handle');
const { getDefaultHighWaterMark } = require('internal/stream/lifecycle');

const DEFAULT_BACKLOG = 511;
const serverSockets = channel('net.server.socket');
/** @type {any} */
const listenTracing = tracingChannel('net.server.listen');

/**
 * Where to listen: on a descriptor, at a path, or on a port.
 * @typedef {{fd?: number, path?: string, address?: string, port?: number, ipv6Only?: boolean, reusePort?: boolean,
 *   readableAll?: boolean, writableAll?: boolean, backlog: number}} Place
 */

/** @type {{worker: {share(server: unknown, place: object, done: (handle: any) => void): void} | undefined}} */
const membership = { worker: undefined };

/** Undefined unless this process is a cluster's worker, which need not have loaded that module. */
function clusterWorker() {
  if (process.env.NODE_UNIQUE_ID !== undefined) require('cluster');
  return membership.worker;
}

/** @this {any} @param {any} [options] @param {Function} [listener] @returns {any} */
function Server(options, listener) {
  if (!(this instanceof Server)) return Reflect.construct(Server, [options, listener]);
  const self = /** @type {any} */ (this);
  EventEmitter.call(self);
  if (typeof options === 'function') [options, listener] = [undefined, options];
  options ??= {};
  if (typeof options !== 'object') throw invalidArgType('options', 'Object', options);
  if (typeof listener === 'function') self.on('connection', listener);
  const { keepAliveInitialDelay = 0, highWaterMark = -1, blockList } = options;
  validateNumber(keepAliveInitialDelay, 'options.keepAliveInitialDelay');
  validateNumber(highWaterMark, 'options.highWaterMark');
  self._connections = 0;
  self._handle = null;
  self._unref = false;
  self._listeningId = 1;
  self.allowHalfOpen = options.allowHalfOpen || false;
  self.pauseOnConnect = Boolean(options.pauseOnConnect);
  self.noDelay = Boolean(options.noDelay);
  self.keepAlive = Boolean(options.keepAlive);
  self.keepAliveInitialDelay = Math.max(0, ~~(keepAliveInitialDelay / 1000));
  self.highWaterMark = highWaterMark < 0 ? getDefaultHighWaterMark() : highWaterMark;
  if (blockList) self.blockList = validateBlockList(blockList, 'options.blockList');
  return self;
}
extend(Server, EventEmitter);

/** A bound handle, or an error's number. @param {Place} place @returns {InstanceType<typeof StreamHandle> | number} */
function bindHandle(place) {
  const { fd, path, address, port } = place;
  const kind = fd !== undefined ? $system.descriptorType(fd) : path !== undefined ? 'PIPE' : 'TCP';
  if (kind !== 'TCP' && kind !== 'PIPE') return errnoOf('EINVAL');
  const handle = new StreamHandle(kind);
  const status = fd !== undefined ? handle.open(fd) : handle.bind(path ?? address ?? '::', port, place);
  if (status === 0) {
    const extraMode = (place.readableAll ? 0o444 : 0) | (place.writableAll ? 0o222 : 0);
    if (extraMode !== 0 && path !== undefined) require('fs').chmodSync(path, require('fs').statSync(path).mode | extraMode);
    return handle;
  }
  handle.close();
  // Linux's answer for a missing folder misleads.
  if (path !== undefined) return status === errnoOf('ENOENT') ? errnoOf('EACCES') : status;
  const mayLackIPv6 = fd === undefined && address === undefined && status !== errnoOf('EADDRINUSE');
  return mayLackIPv6 ? bindHandle({ ...place, address: '0.0.0.0' }) : status;
}

/** @param {any} server @param {Place} place @param {any} handle Or an error's number. */
function startListening(server, place, handle, syscall = 'listen') {
  const status = typeof handle === 'number' ? handle : handle.listen(place.backlog);
  if (status < 0) {
    if (typeof handle !== 'number') handle.close();
    const address = place.path ?? place.address ?? (place.port === undefined ? undefined : '::');
    const error = addressError(status, syscall, address, place.path ? -1 : place.port, syscall === 'listen');
    if (listenTracing.error.hasSubscribers) listenTracing.error.publish({ server, error });
    nextTick(() => server.emit('error', error));
    return;
  }
  server._handle = handle;
  handle.setOwner?.(server);
  handle.onConnection = (/** @type {Error} */ error, /** @type {any} */ client) =>
    error ? server.emit('error', error) : admit(server, client);
  if (listenTracing.asyncEnd.hasSubscribers) listenTracing.asyncEnd.publish({ server });
  const { address, port = -1, path } = place;
  server._connectionKey = path ? `-1:${path}:-1` : `${isIP(address ?? '::')}:${address ?? '::'}:${port}`;
  if (server._unref) handle.unref();
  nextTick(() => server._handle && server.emit('listening'));
}

/** @param {any} server @param {Place} place @param {boolean} isExclusive */
function listenAt(server, place, isExclusive) {
  const worker = isExclusive ? undefined : clusterWorker();
  if (worker === undefined) return startListening(server, place, bindHandle(place));
  const attempt = server._listeningId;
  return worker.share(server, place, (/** @type {any} */ handle) => {
    if (attempt === server._listeningId) startListening(server, place, handle, 'bind');
    else handle.close?.();
  });
}

/** @param {any} server @param {any} handle */
function admit(server, handle) {
  const isFull = server._connections >= (server.maxConnections ?? Infinity);
  if (isFull || server.blockList !== undefined) {
    /** @type {any[]} */
    const [local, remote] = [{}, {}];
    handle.getsockname(local);
    handle.getpeername(remote);
    if (isFull) {
      const dropped = Object.create(null);
      for (const [side, { address, port, family }] of Object.entries({ local, remote })) {
        Object.assign(dropped, { [`${side}Address`]: address, [`${side}Port`]: port, [`${side}Family`]: family });
      }
      server.emit('drop', handle.kind === 'TCP' ? dropped : undefined);
    }
    if (isFull || (remote.address && server.blockList.check(remote.address, remote.family))) return handle.close();
  }
  const socket = Reflect.construct(Socket, [
    {
      handle,
      allowHalfOpen: server.allowHalfOpen,
      pauseOnCreate: server.pauseOnConnect,
      highWaterMark: server.highWaterMark,
      noDelay: server.noDelay,
      keepAlive: server.keepAlive,
      keepAliveInitialDelay: server.keepAliveInitialDelay * 1000,
    },
  ]);
  server._connections++;
  socket.server = socket._server = server;
  server.emit('connection', socket);
  return serverSockets.hasSubscribers && serverSockets.publish({ socket });
}

/** @param {any} server @param {any} signal */
function closeOnAbort(server, signal, close = () => server.close()) {
  validateAbortSignal(signal, 'options.signal');
  if (signal.aborted) return nextTick(close);
  signal.addEventListener('abort', close, { once: true });
  return server.once('close', () => signal.removeEventListener('abort', close));
}

/** @param {unknown} value */
const toCount = (value) => (typeof value !== 'function' && Number(value) >= 0 ? Number(value) : 0);

/** @param {any} server @param {Place} place @param {string} host @param {boolean} isExclusive */
function listenAtHost(server, place, host, isExclusive) {
  const attempt = server._listeningId;
  /** @param {Error | null} error @param {{address: string}[]} found */
  const proceed = (error, found) => {
    if (attempt !== server._listeningId) return;
    if (error) {
      server.emit('error', error);
      return;
    }
    // An address that is local to a link cannot be bound without its zone.
    const { address } = found.find((one) => !one.address.startsWith('fe80:')) ?? found[0];
    listenAt(server, { ...place, address }, isExclusive);
  };
  if (isIP(host) !== 0) nextTick(proceed, null, [{ address: host }]);
  else require('dns').lookup(host, { all: true }, proceed);
}

/** @type {ThisType<any> & Record<PropertyKey, any>} */
const methods = {
  /** @param {...any} args */
  listen(...args) {
    const { 0: options, 1: callback } = normalizeArguments(args);
    if (this._handle) {
      throw codedError(Error, 'ERR_SERVER_ALREADY_LISTEN', 'Listen method has been called more than once without closing.');
    }
    if (listenTracing.asyncStart.hasSubscribers) listenTracing.asyncStart.publish({ server: this, options });
    if (callback !== null) this.once('listening', callback);
    this._listeningId++;
    const backlog = toCount(options.backlog) || toCount(args[1]) || toCount(args[2]) || DEFAULT_BACKLOG;
    const given = adopt(options._handle ?? options.handle ?? options);
    if (options.signal !== undefined) closeOnAbort(this, options.signal);
    const { path, host, ipv6Only, reusePort, readableAll, writableAll } = options;
    const isExclusive = Boolean(options.exclusive || reusePort);
    const wantsAnyPort = args.length === 0 || typeof args[0] === 'function' || ('port' in options && (options.port ?? null) === null);
    const port = wantsAnyPort ? 0 : options.port;

    if (given instanceof StreamHandle) {
      startListening(this, { backlog }, given);
    } else if (typeof given.fd === 'number' && given.fd >= 0) {
      listenAt(this, { fd: given.fd, backlog }, isExclusive);
    } else if (typeof port === 'number' || typeof port === 'string') {
      const place = { port: validatePort(port, 'options.port'), ipv6Only, reusePort, backlog };
      if (host) listenAtHost(this, place, host, isExclusive);
      else listenAt(this, place, isExclusive);
    } else if (isPath(path)) {
      if (path[0] === '\0' && (readableAll || writableAll)) {
        throw invalidArgValue('options', options, 'can not set readableAll or writableAll to true when path is abstract unix socket');
      }
      this._pipeName = path;
      listenAt(this, { path, readableAll, writableAll, backlog }, isExclusive);
    } else {
      const hasPlace = 'port' in options || 'path' in options;
      throw invalidArgValue('options', options, hasPlace ? undefined : 'must have the property "port" or "path"');
    }
    return this;
  },

  address() {
    if (this._handle?.kind !== 'TCP') return this._pipeName ?? null;
    const endpoint = {};
    const status = this._handle.getsockname(endpoint);
    if (status < 0) throw errnoError(status, 'address');
    return endpoint;
  },

  /** @param {(error: null, count: number) => void} callback */
  getConnections(callback) {
    nextTick(callback, null, this._connections);
    return this;
  },

  /** @param {(error?: Error) => void} [callback] */
  close(callback) {
    this._listeningId++;
    if (typeof callback === 'function') {
      const notRunning = () => callback(codedError(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.'));
      this.once('close', this._handle ? callback : notRunning);
    }
    this._handle?.close();
    this._handle = null;
    this._emitCloseIfDrained();
    return this;
  },

  _emitCloseIfDrained() {
    if (!this._handle && this._connections === 0) nextTick(() => this.emit('close'));
  },

  ref() {
    this._unref = false;
    this._handle?.ref();
    return this;
  },

  unref() {
    this._unref = true;
    this._handle?.unref();
    return this;
  },

  async [Symbol.asyncDispose]() {
    if (this._handle) await new Promise((resolve) => this.close(resolve));
  },

  /** @param {unknown} error @param {string} event @param {any} socket */
  [Symbol.for('nodejs.rejection')](error, event, socket) {
    if (event === 'connection') socket.destroy(error);
    else this.emit('error', error);
  },
};
Object.assign(Server.prototype, methods);
defineMembers(Server.prototype, {
  get listening() {
    return Boolean(/** @type {any} */ (this)._handle);
  },
});

module.exports = { Server, bindHandle, closeOnAbort, clusterWorker, membership };
