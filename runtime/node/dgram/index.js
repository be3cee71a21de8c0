// node:dgram.
'use strict';

const { Buffer } = require('buffer');
const { channel } = require('diagnostics_channel');
const EventEmitter = require('events');
const { extend } = require('internal/base/define');
const { codedError, invalidArgType } = require('internal/base/errors');
const { errnoError, errnoOf } = require('internal/base/system-errors');
const { validateFunction, validateNumber, validateString, validateUint32 } = require('internal/base/validators');
const { outOfBounds, wrapView } = require('internal/buffer/core');
const { DatagramHandle } = require('internal/dgram/datagram-handle');
const { check, handleOf, settingMethods } = require('internal/dgram/settings');
const { nextTick } = require('internal/loop/tasks');
const { addressError, blockedAddress, endpointOf, isIP, validatePort, versionOf } = require('internal/net/addresses');
const { validateBlockList } = require('internal/net/block-list');
const { closeOnAbort, clusterWorker } = require('internal/net/server');

const [NOT_YET, UNDER_WAY, DONE] = [0, 1, 2];
const BYTES = ['Buffer', 'TypedArray', 'DataView', 'string'];
const { errorMonitor } = /** @type {any} */ (EventEmitter);
const sockets = channel('udp.socket');

const alreadyConnected = () => codedError(Error, 'ERR_SOCKET_DGRAM_IS_CONNECTED', 'Already connected');

/** @this {any} @param {any} given @param {Function} [listener] */
function Socket(given, listener) {
  EventEmitter.call(this);
  const options = typeof given === 'object' && given !== null ? { ...given } : { type: given };
  for (const name of ['recvBufferSize', 'sendBufferSize']) if (options[name]) validateUint32(options[name], `options.${name}`);
  for (const name of ['receiveBlockList', 'sendBlockList']) if (options[name]) validateBlockList(options[name], `options.${name}`);
  if (options.lookup !== undefined) validateFunction(options.lookup, 'lookup');
  if (options.type !== 'udp4' && options.type !== 'udp6') {
    throw codedError(TypeError, 'ERR_SOCKET_BAD_TYPE', 'Bad socket type specified. Valid types are: udp4, udp6');
  }
  this.type = options.type;
  this.$options = options;
  this.$handle = new DatagramHandle(options.type === 'udp4' ? 4 : 6);
  this.$binding = this.$connection = NOT_YET;
  /** What waits for the socket to be bound. @type {(() => void)[] | undefined} */
  this.$waiting = undefined;
  if (typeof listener === 'function') this.on('message', listener);
  if (options.signal !== undefined) closeOnAbort(this, options.signal, () => this.$handle !== null && this.close());
  if (sockets.hasSubscribers) sockets.publish({ socket: this });
}
extend(Socket, EventEmitter);

/** @param {any} socket @param {any} host @param {(error: Error | null, address: string) => void} done */
function lookUp(socket, host, done) {
  const { version } = socket.$handle;
  const lookup = socket.$options.lookup ?? require('dns').lookup;
  lookup(host || (version === 4 ? '127.0.0.1' : '::1'), version, (/** @type {any} */ error, /** @type {string} */ address) => {
    if (socket.$handle !== null) done(error, address);
  });
}

/** @param {any} socket @param {any} handle */
function startReceiving(socket, handle) {
  const { receiveBlockList, recvBufferSize, sendBufferSize } = socket.$options;
  socket.$handle = handle;
  socket.$binding = DONE;
  handle.setReferenced(!socket.$isUnreferenced);
  handle.onMessage = (/** @type {any} */ input, /** @type {string} */ address, /** @type {number} */ port) => {
    if (typeof input === 'number') return socket.emit('error', errnoError(input, 'recvmsg'));
    const family = `IPv${versionOf(address)}`;
    return receiveBlockList?.check(address, family) || socket.emit('message', input, { address, family, port, size: input.length });
  };
  $system.receiveDatagrams(handle.id);
  if (recvBufferSize) socket.setRecvBufferSize(recvBufferSize);
  if (sendBufferSize) socket.setSendBufferSize(sendBufferSize);
}

/** @param {any} socket */
function announceListening(socket) {
  const waiting = socket.$waiting ?? [];
  socket.$waiting = undefined;
  socket.emit('listening');
  for (const action of waiting) if (socket.$handle !== null) action();
}

/** @param {any} socket @param {Error} error */
function failToBind(socket, error) {
  socket.$binding = NOT_YET;
  socket.$waiting = undefined;
  socket.emit('error', error);
}

/** @param {any} socket @param {string} address @param {number} port @param {boolean} isExclusive */
function bindTo(socket, address, port, isExclusive) {
  const { reuseAddr, reusePort, ipv6Only } = socket.$options;
  /** @param {any} handle Or an error's number. */
  const proceed = (handle) => {
    if (socket.$handle === null) return handle.close?.();
    if (typeof handle === 'number') return failToBind(socket, addressError(handle, 'bind', address, port));
    startReceiving(socket, handle);
    return announceListening(socket);
  };
  const worker = isExclusive || reusePort ? undefined : clusterWorker();
  if (worker !== undefined) worker.share(socket, { type: socket.type, address, port, reuseAddr, ipv6Only }, proceed);
  else proceed(socket.$handle.bind(address, port, socket.$options) || socket.$handle);
}

/** @param {any} socket */
function beginBinding(socket) {
  const handle = handleOf(socket);
  if (socket.$binding !== NOT_YET) throw codedError(Error, 'ERR_SOCKET_ALREADY_BOUND', 'Socket is already bound');
  return handle;
}

/** @param {any} socket @param {() => void} action */
function whenBound(socket, action) {
  if (socket.$binding === NOT_YET) socket.bind({ port: 0, exclusive: true });
  if (socket.$binding === DONE) action();
  else (socket.$waiting ??= []).push(action);
}

/** @param {any} socket @param {string} address */
const refusalOf = (socket, address) =>
  socket.$options.sendBlockList?.check(address, `ipv${isIP(address)}`) ? blockedAddress(address) : undefined;

/** Gives the error, if there is one. @param {any} socket @param {string} address @param {number} port */
function connectTo(socket, address, port) {
  const refusal = refusalOf(socket, address);
  const status = refusal ? 0 : $system.connectDatagrams(socket.$handle.id, address, port);
  return status < 0 ? addressError(status, 'connect', address, port) : refusal;
}

/** @param {any} socket @param {unknown} port @param {any} address */
function beginConnecting(socket, port, address) {
  const number = validatePort(port, 'Port', false);
  validateString(address, 'address');
  handleOf(socket);
  if (socket.$connection !== NOT_YET) throw alreadyConnected();
  return number;
}

/** @param {any} socket */
function connectedHandle(socket) {
  const handle = handleOf(socket);
  if (socket.$connection !== DONE) throw codedError(Error, 'ERR_SOCKET_DGRAM_NOT_CONNECTED', 'Not connected');
  return handle;
}

/** @param {number} descriptor @param {boolean} isPeer */
function checkedEndpoint(descriptor, isPeer) {
  const found = endpointOf(descriptor, isPeer);
  if (typeof found === 'number') throw errnoError(found, isPeer ? 'getpeername' : 'getsockname');
  return found;
}

/** @param {unknown} data @returns {Uint8Array | undefined} */
const toBytes = (data) => (typeof data === 'string' ? Buffer.from(data) : ArrayBuffer.isView(data) ? wrapView(data) : undefined);

/** @param {unknown} data @param {number[]} [range] Its offset and length. */
function payloadOf(data, range) {
  if (Array.isArray(data) && range === undefined) {
    const list = data.map(toBytes);
    if (list.includes(undefined)) throw invalidArgType('buffer list arguments', BYTES, data);
    return Buffer.concat(list);
  }
  const bytes = toBytes(data);
  if (bytes === undefined) throw invalidArgType('buffer', BYTES, data);
  if (range === undefined) return bytes;
  const [offset, length] = range.map((number) => number >>> 0);
  if (offset + length > bytes.length) throw outOfBounds(offset > bytes.length ? 'offset' : 'length');
  return bytes.subarray(offset, offset + length);
}

/** @type {ThisType<any> & Record<PropertyKey, any>} */
const methods = {
  /** @param {...any} args */
  bind(...args) {
    const handle = beginBinding(this);
    const callback = typeof args.at(-1) === 'function' ? args.pop() : undefined;
    const { port, address, exclusive, fd } = typeof args[0] === 'object' && args[0] !== null ? args[0] : { port: args[0], address: args[1] };
    const number = fd > 0 ? 0 : validatePort(port ?? 0);
    if (callback !== undefined) {
      const forget = () => this.off('listening', onListening).off(errorMonitor, forget);
      const onListening = () => forget() && callback.call(this);
      this.on('listening', onListening).on(errorMonitor, forget);
    }
    if (Number.isInteger(fd) && fd > 0) {
      const type = $system.descriptorType(fd);
      if (type !== 'UDP') throw codedError(TypeError, 'ERR_INVALID_FD_TYPE', `Unsupported fd type: ${type}`);
      check(handle.open(fd), 'open');
      startReceiving(this, handle);
      announceListening(this);
      return this;
    }
    this.$binding = UNDER_WAY;
    lookUp(this, address || (handle.version === 4 ? '0.0.0.0' : '::'), (error, found) =>
      error ? failToBind(this, error) : bindTo(this, found, number, Boolean(exclusive)),
    );
    return this;
  },

  /** @param {{port?: number, address?: string}} [options] */
  bindSync(options = {}) {
    const handle = beginBinding(this);
    const { port = 0, address = handle.version === 4 ? '0.0.0.0' : '::' } = options;
    const status = isIP(address) ? handle.bind(address, validatePort(port), this.$options) : errnoOf('EINVAL');
    if (status < 0) throw addressError(status, 'bind', address, port);
    startReceiving(this, handle);
    nextTick(() => this.$handle !== null && announceListening(this));
    return this.address();
  },

  /** @param {number} port @param {any} [address] @param {Function} [callback] */
  connect(port, address = '', callback = undefined) {
    if (typeof address === 'function') [callback, address] = [address, ''];
    const number = beginConnecting(this, port, address);
    this.$connection = UNDER_WAY;
    if (callback) this.once('connect', callback);
    whenBound(this, () =>
      lookUp(this, address, (failure, found) => {
        const error = failure ?? connectTo(this, found, number);
        this.$connection = error ? NOT_YET : DONE;
        if (!error) return nextTick(() => this.emit('connect'));
        if (callback) this.off('connect', callback);
        return nextTick(() => (callback ? callback(error) : this.emit('error', error)));
      }),
    );
  },

  /** @param {number} port @param {string} [address] */
  connectSync(port, address = this.type === 'udp4' ? '127.0.0.1' : '::1') {
    const number = beginConnecting(this, port, address);
    if (this.$binding !== DONE) this.bindSync();
    const error = connectTo(this, address, number);
    if (error) throw error;
    this.$connection = DONE;
    nextTick(() => this.$handle !== null && this.emit('connect'));
  },

  disconnect() {
    check($system.connectDatagrams(connectedHandle(this).id), 'disconnect');
    this.$connection = NOT_YET;
  },

  /** @param {unknown} data @param {...any} args An offset and a length, a port and an address, and a callback. */
  send(data, ...args) {
    const isConnected = this.$connection === DONE;
    const hasRange = isConnected ? typeof args[1] === 'number' : args[3] || (args[2] && typeof args[2] !== 'function');
    const bytes = payloadOf(data, hasRange ? args.splice(0, 2) : undefined);
    const at = args.findIndex((argument) => typeof argument === 'function');
    const callback = args[at];
    const { 0: givenPort, 1: host } = at < 0 ? args : args.slice(0, at);
    if (isConnected && (givenPort || host)) throw alreadyConnected();
    const port = isConnected ? undefined : validatePort(givenPort, 'Port', false);
    validateString(host ?? '', 'address');
    handleOf(this);
    /** @param {Error | null} error @param {string} [address] */
    const transmit = (error, address) => {
      const refusal = error ?? (address === undefined ? undefined : refusalOf(this, address));
      if (refusal) return nextTick(() => (callback ? callback(refusal) : error && this.emit('error', error)));
      return this.$handle.send(bytes, address, port, (/** @type {number} */ status) =>
        status < 0 ? callback?.(addressError(status, 'send', host, port)) : callback?.(null, bytes.length),
      );
    };
    whenBound(this, () => (isConnected ? transmit(null) : lookUp(this, host, transmit)));
  },

  /** @param {unknown} data @param {number} offset @param {number} length @param {number} port @param {string} address @param {Function} [callback] */
  sendto(data, offset, length, port, address, callback) {
    for (const [name, value] of Object.entries({ offset, length, port })) validateNumber(value, name);
    validateString(address, 'address');
    this.send(data, offset, length, port, address, callback);
  },

  /** @param {unknown} [callback] */
  close(callback) {
    if (typeof callback === 'function') this.on('close', callback);
    if (this.$waiting !== undefined) {
      this.$waiting.push(() => this.close());
      return this;
    }
    handleOf(this).close();
    this.$handle = null;
    nextTick(() => this.emit('close'));
    return this;
  },

  address() {
    return checkedEndpoint(handleOf(this).fd, false);
  },

  remoteAddress() {
    return checkedEndpoint(connectedHandle(this).fd, true);
  },

  ref() {
    this.$isUnreferenced = false;
    this.$handle?.setReferenced(true);
    return this;
  },

  unref() {
    this.$isUnreferenced = true;
    this.$handle?.setReferenced(false);
    return this;
  },

  async [Symbol.asyncDispose]() {
    if (this.$handle !== null) await new Promise((resolve) => this.close(resolve));
  },
};
Object.assign(Socket.prototype, methods, settingMethods);

/** @param {unknown} options @param {Function} [listener] @returns {any} */
function createSocket(options, listener) {
  return Reflect.construct(Socket, [options, listener]);
}

module.exports = { createSocket, Socket };
