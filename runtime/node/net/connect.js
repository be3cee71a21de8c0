// Socket.prototype.connect: finding a host's addresses, and trying them in turn.
'use strict';

const { channel } = require('diagnostics_channel');
const { codedError, invalidArgType, invalidArgValue } = require('internal/base/errors');
const { errnoOf } = require('internal/base/system-errors');
const validators = require('internal/base/validators');
const { nextTick } = require('internal/loop/tasks');
const { addressError, blockedAddress, invalidAddress, isIP, validatePort } = require('internal/net/addresses');
const { beginEntry } = require('internal/net/performance');
const { StreamHandle } = require('internal/net/stream-handle');

const { validateBoolean, validateFunction, validateInt32, validateNumber, validateString } = validators;

const MIN_ATTEMPT_TIMEOUT = 10;
const ADDRCONFIG = 32;
const defaults = { autoSelectFamily: true, attemptTimeout: 500 };
const clientSockets = channel('net.client.socket');

/** @typedef {{address: string, family: number}} Candidate */

/** @param {unknown} value */
const isPath = (value) => typeof value === 'string' && !(Number(value) >= 0);

/**
 * The forms of `connect` and `listen`, as [options, callback or null]. Libraries that patch `connect` expect to be given
 * such a pair.
 * @param {any[]} args @returns {any}
 */
function normalizeArguments(args) {
  const { 0: first, 1: second } = args;
  let options = first;
  if (args.length === 0) options = {};
  else if (isPath(first)) options = { path: first };
  else if (typeof first !== 'object' || first === null) {
    options = typeof second === 'string' ? { port: first, host: second } : { port: first };
  }
  /** @type {any} */
  const pair = [options, typeof args.at(-1) === 'function' ? args.at(-1) : null];
  pair.$isNormalized = true;
  return pair;
}

/** @param {unknown} value @param {string} name */
function toAttemptTimeout(value, name) {
  validateInt32(value, name, 1);
  return Math.max(/** @type {number} */ (value), MIN_ATTEMPT_TIMEOUT);
}

/** Distinct, and alternating between the families from the first one's on. @param {Candidate[]} candidates */
function interleave(candidates) {
  const distinct = candidates.filter((one, i) => candidates.findIndex(({ address }) => address === one.address) === i);
  const preferred = distinct.filter(({ family }) => family === distinct[0].family);
  const others = distinct.filter(({ family }) => family !== distinct[0].family);
  return distinct.flatMap((_, i) => [preferred[i], others[i]]).filter(Boolean);
}

/** One call of `connect`. It is over once the socket has another handle than the one that it made. */
class Connector {
  /** @type {Error[]} */
  #errors = [];
  #attemptTimeout = defaults.attemptTimeout;
  /** @type {number | undefined} */
  #port = undefined;
  #socket;
  #options;
  /** The socket's Transport, and the stream that is being connected. TLS stands between them. @type {any} */
  #handle;
  /** @type {any} */
  #stream;

  /** @param {any} socket @param {any} options */
  constructor(socket, options) {
    this.#socket = socket;
    this.#options = options;
    if (socket._handle) this.#handle = this.#stream = socket._handle;
    else this.#renewHandle();
  }

  get #isOver() {
    return !this.#socket.connecting || this.#socket._handle !== this.#handle;
  }

  #renewHandle() {
    this.#stream?.close();
    this.#stream = new StreamHandle(this.#options.path ? 'PIPE' : 'TCP');
    this.#handle = this.#socket.$tls?.connectTo(this.#stream) ?? this.#stream;
    require('internal/net/socket').attach(this.#socket, this.#handle);
  }

  /** @param {string} path */
  toPath(path) {
    validateString(path, 'options.path');
    const oncomplete = (/** @type {number} */ status) => {
      if (this.#isOver) return;
      if (status < 0) this.#socket.destroy(addressError(status, 'connect', path));
      else this.#succeed();
    };
    this.#handle.connect({ oncomplete }, path);
  }

  toHost() {
    const options = this.#options;
    const { localAddress, localPort, port, autoSelectFamily = defaults.autoSelectFamily, lookup } = options;
    const host = options.host || 'localhost';
    validateString(host, 'options.host');
    if (host.includes('\0')) throw invalidArgValue('options.host', host, 'must be a string without null bytes');
    if (localAddress && !isIP(localAddress)) throw invalidAddress(localAddress);
    if (localPort) validateNumber(localPort, 'options.localPort');
    if (port !== undefined && typeof port !== 'number' && typeof port !== 'string') {
      throw invalidArgType('options.port', ['number', 'string'], port);
    }
    this.#port = port === undefined ? 0 : validatePort(port);
    if (autoSelectFamily !== null) validateBoolean(autoSelectFamily, 'options.autoSelectFamily');
    const attemptTimeout = options.autoSelectFamilyAttemptTimeout ?? defaults.attemptTimeout;
    this.#attemptTimeout = toAttemptTimeout(attemptTimeout, 'options.autoSelectFamilyAttemptTimeout');

    const family = isIP(host);
    if (family !== 0) {
      nextTick(() => this.#isOver || this.#attempt([{ address: host, family }], 0));
      return;
    }
    if (lookup !== undefined && lookup !== null) validateFunction(lookup, 'options.lookup');
    const hasFamily = [4, 6, 'IPv4', 'IPv6'].includes(options.family);
    /** @type {Record<string, unknown>} */
    const query = { family: options.family, hints: options.hints || (hasFamily ? 0 : ADDRCONFIG) };
    if (!hasFamily && !localAddress && (autoSelectFamily ?? defaults.autoSelectFamily)) query.all = true;
    this.#socket._host = host;
    (lookup ?? require('dns').lookup)(host, query, (/** @type {any} */ error, /** @type {any[]} */ ...found) =>
      this.#onLookup(host, error, query.all ? found[0] : [{ address: found[0], family: found[1] }]),
    );
  }

  /** @param {string} host @param {any} error @param {Candidate[]} found */
  #onLookup(host, error, found) {
    const socket = this.#socket;
    if (error) socket.emit('lookup', error, undefined, undefined, host);
    const candidates = error ? [] : Array.isArray(found) ? found : [{ address: undefined, family: undefined }];
    for (const { address, family } of candidates) {
      if (!this.#isOver) socket.emit('lookup', error, address, family, host);
    }
    if (this.#isOver) return;
    const usable = /** @type {Candidate[]} */ (
      candidates.filter(({ address, family }) => typeof address === 'string' && isIP(address) && (family === 4 || family === 6))
    );
    if (usable.length > 0) {
      const ordered = interleave(usable);
      if (ordered.length > 1) socket.autoSelectFamilyAttemptedAddresses = [];
      this.#attempt(ordered, 0);
      return;
    }
    const { address, family } = candidates[0] ?? {};
    const { port } = this.#options;
    const message = `Invalid address family: ${family} ${host}:${port}`;
    error ||=
      typeof address === 'string' && isIP(address)
        ? codedError(RangeError, 'ERR_INVALID_ADDRESS_FAMILY', message, { host, port })
        : invalidAddress(address);
    // A lookup that answers at once must not fail the socket before its user listens.
    nextTick(() => socket.destroy(error));
  }

  /** @param {Candidate[]} candidates @param {number} index */
  #attempt(candidates, index) {
    const socket = this.#socket;
    const port = this.#port;
    const { address, family } = candidates[index];
    const { localAddress, localPort } = this.#options;
    const isLast = index === candidates.length - 1;
    /** @param {Error} error */
    const fail = (error) => {
      const errors = this.#errors;
      errors.push(error);
      if (this.#isOver) return;
      if (!isLast) {
        this.#renewHandle();
        this.#attempt(candidates, index + 1);
      } else if (errors.length === 1) {
        socket.destroy(error);
      } else {
        socket.destroy(Object.assign(new AggregateError(errors), { code: /** @type {any} */ (errors[0]).code }));
      }
    };

    const stream = this.#stream;
    if (localAddress || localPort) {
      const from = localAddress || (family === 4 ? '0.0.0.0' : '::');
      const status = stream.bind(from, localPort || 0);
      if (status < 0) return fail(addressError(status, 'bind', from, localPort));
    }
    if (socket.$blockList?.check(address, `ipv${family}`)) return fail(blockedAddress(address));
    if (candidates.length > 1) socket.autoSelectFamilyAttemptedAddresses.push(`${address}:${port}`);
    socket.emit('connectionAttempt', address, port, family);
    if (this.#isOver) return undefined;

    const giveUp = () => {
      if (this.#isOver) return;
      socket.emit('connectionAttemptTimeout', address, port, family);
      fail(addressError(errnoOf('ETIMEDOUT'), 'connect', address, port));
    };
    const timer = isLast ? undefined : setTimeout(giveUp, this.#attemptTimeout).unref();
    const endEntry = beginEntry('net', 'connect');
    const oncomplete = (/** @type {number} */ status) => {
      clearTimeout(timer);
      if (this.#isOver || stream !== this.#stream) return;
      if (status === 0) {
        endEntry?.({ host: address, port });
        this.#succeed();
        return;
      }
      const error = addressError(status, 'connect', address, port);
      if (localAddress || localPort) {
        Object.assign(error, { localAddress, localPort }).message += ` - Local (${localAddress}:${localPort})`;
      }
      socket.emit('connectionAttemptFailed', address, port, family, error);
      fail(error);
    };
    return this.#handle.connect({ oncomplete }, address, port);
  }

  #succeed() {
    const socket = this.#socket;
    socket.connecting = false;
    require('internal/net/socket').applySettings(socket);
    socket._unrefTimer();
    socket.emit('connect');
    socket.emit('ready');
    if (socket._readableState.reading) socket._read();
    else if (!socket.isPaused()) socket.read(0);
  }
}

/** @this {any} @param {...any} args */
function connect(...args) {
  const { 0: options, 1: callback } = args[0]?.$isNormalized ? args[0] : normalizeArguments(args);
  if (clientSockets.hasSubscribers) clientSockets.publish({ socket: this });
  if (callback !== null) this.once('connect', callback);
  if (options.port === undefined && (options.path ?? null) === null) {
    const message = 'The "options" or "port" or "path" argument must be specified';
    throw codedError(TypeError, 'ERR_MISSING_ARGS', message);
  }
  if (Object.hasOwn(this, 'write') && this.readableEnded) delete this.write;
  if (this.destroyed) {
    this._undestroy();
    this._handle = null;
  }
  const connector = new Connector(this, options);
  this._unrefTimer();
  this.connecting = true;
  if (options.path) connector.toPath(options.path);
  else connector.toHost();
  return this;
}

module.exports = { connect, defaults, isPath, normalizeArguments, toAttemptTimeout };
