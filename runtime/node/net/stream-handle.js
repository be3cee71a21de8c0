// What a net.Socket reads and writes through: see Transport. StreamHandle is the one on a descriptor.
'use strict';

const { Buffer } = require('buffer');
const { errnoError, errnoOf } = require('internal/base/system-errors');
const { Watcher, complete } = require('internal/loop/event-loop');
const { Scope } = require('internal/loop/scopes');
const { nextTick, runInScope } = require('internal/loop/tasks');
const { DOMAINS, endpointOf, versionOf } = require('internal/net/addresses');
const { socketOption } = require('internal/net/socket-options');

/** @typedef {(error?: Error) => void} Done */
/**
 * Anything with these members can be a Socket's `_handle`. StreamHandle's others are used where they are present.
 * @typedef {object} Transport
 * @property {(input: any, descriptor?: number) => void} onRead Set by the user. It gets a Buffer, null at the end, or
 *   an Error, and only between readStart and readStop.
 * @property {() => unknown} readStart
 * @property {() => unknown} readStop
 * @property {(parts: any[], done: Done) => void} write Each string or Uint8Array is followed by the number of its
 *   encoding (internal/buffer/encodings). `done` may be called before this returns.
 * @property {(done: Done) => void} shutdown Ends the writing side.
 * @property {(done?: () => void) => void} close Fails what is pending, and calls back, in a later turn.
 * @property {number} bytesRead
 * @property {number} bytesWritten With those that still wait.
 */

// Both are in the order of streams.cpp.
const KINDS = ['TCP', 'PIPE', 'IPC', 'TTY'];
const [READ, DONE] = [0, 1];

const [AF_UNIX, SOCK_STREAM] = [1, 1];
const [EBADF, ECANCELED, ENOTCONN, EOF] = ['EBADF', 'ECANCELED', 'ENOTCONN', 'EOF'].map(errnoOf);

$BufferPrototype = Buffer.prototype;

const ignore = () => {};
/** @param {StreamHandle} handle @param {unknown} input @param {number | undefined} descriptor */
const receive = (handle, input, descriptor) => handle.receive(input, descriptor);

/** Also takes the events that were on their way when it closed, since some bring a descriptor. */
class StreamWatcher extends Watcher {
  /** @param {number} id @param {StreamHandle} handle @param {string} kind */
  constructor(id, handle, kind) {
    super(id, ignore, kind);
    this.handle = handle;
    this.owner = handle.$owner;
  }

  /** @param {number} event @param {any} first @param {any} second */
  deliver(event, first, second) {
    const { handle } = this;
    if (this.id === 0) {
      if (event === READ && second >= 0) $system.close(second);
      else if (event > DONE && first > 0) $system.closeHandle(first);
    } else if (event === READ) {
      runInScope(this.scope, receive, [handle, first, second], false);
    } else if (event === DONE) {
      const { settle, scope } = handle.operations.shift();
      runInScope(scope, settle, [first], false);
    } else {
      runInScope(this.scope, () => handle.accept(first, second), [], false);
    }
  }
}

/** Methods that give a number give zero, or an error's. */
class StreamHandle {
  fd = -1;
  bytesRead = 0;
  bytesWritten = 0;
  reading = false;
  /** On an IPC channel a descriptor may come too, which is then the user's. @type {Transport['onRead']} */
  onRead = ignore;
  /** @type {(error: Error | undefined, client?: StreamHandle) => void} */
  onConnection = ignore;
  /** Those that wait for their event. @type {any[]} */
  operations = [];
  /** @type {StreamWatcher | undefined} */
  #watcher = undefined;
  #isReferenced = true;
  /** What had been read when reading stopped. @type {any[][] | undefined} */
  #unread = undefined;
  /** The file that binding made. @type {string | undefined} */
  #path = undefined;

  /** It has no descriptor until it is opened, bound or connected. @param {'TCP' | 'PIPE' | 'IPC' | 'TTY'} kind */
  constructor(kind) {
    this.kind = kind;
    /** @type {object | undefined} */
    this.$owner = undefined;
  }

  get #id() {
    return this.#watcher === undefined ? 0 : this.#watcher.id;
  }

  /** Names the socket or server that it serves. @param {object} owner */
  setOwner(owner) {
    this.$owner = owner;
    if (this.#watcher !== undefined) this.#watcher.owner = owner;
  }

  /** @param {number} id @param {number} descriptor */
  #watch(id, descriptor) {
    this.fd = descriptor;
    const resource = this.kind === 'TCP' ? 'TCPSocketWrap' : this.kind === 'TTY' ? 'TTYWrap' : 'PipeWrap';
    this.#watcher = new StreamWatcher(id, this, resource);
    this.#watcher.setReferenced(this.#isReferenced);
  }

  /** Closing the handle closes the descriptor, unless that is a standard one. @param {number} descriptor */
  open(descriptor) {
    const id = $system.openStream(descriptor, KINDS.indexOf(this.kind));
    if (id < 0) return id;
    this.#watch(id, descriptor);
    return 0;
  }

  /** @param {string} host */
  #openFor(host) {
    if (this.#watcher !== undefined) return 0;
    const descriptor = $system.createSocket(this.kind === 'TCP' ? DOMAINS[versionOf(host)] : AF_UNIX, SOCK_STREAM);
    return descriptor < 0 ? descriptor : this.open(descriptor);
  }

  /** @param {string} host Or a path. @param {number} [port] @param {{ipv6Only?: boolean, reusePort?: boolean}} [options] */
  bind(host, port, options) {
    let status = this.#openFor(host);
    if (this.kind === 'TCP') {
      status ||= socketOption(this.fd, 'reuseAddress', true);
      if (options?.reusePort) status ||= socketOption(this.fd, 'reusePort', true);
      if (versionOf(host) === 6) status ||= socketOption(this.fd, 'ipv6Only', Boolean(options?.ipv6Only));
    }
    status ||= $system.bindSocket(this.fd, host, port);
    if (status === 0 && this.kind !== 'TCP' && host[0] !== '\0') this.#path = host;
    return status;
  }

  /** @param {number} backlog */
  listen(backlog) {
    if (this.#watcher === undefined || this.#id === 0) return EBADF;
    if (this.kind === 'TCP') this.#watcher.kind = 'TCPServerWrap';
    return $system.listenOnStream(this.#id, backlog);
  }

  /** @param {number} id @param {number} descriptor */
  accept(id, descriptor) {
    if (id < 0) return this.onConnection(errnoError(id, 'accept'));
    const client = new StreamHandle(this.kind);
    client.#watch(id, descriptor);
    return this.onConnection(undefined, client);
  }

  /** @param {(status: number) => void} settle */
  #await(settle) {
    this.operations.push({ settle, scope: new Scope() });
  }

  /** @param {{oncomplete: (status: number) => void}} request @param {string} host Or a path. @param {number} [port] */
  connect({ oncomplete: settle }, host, port) {
    const status =
      this.#openFor(host) ||
      (port === undefined ? $system.connectSocket(this.fd, host) : $system.connectStream(this.#id, host, port));
    if (status === 0 && port !== undefined) this.#await(settle);
    else complete(settle, status);
  }

  readStart() {
    if (this.reading || this.#id === 0) return 0;
    this.reading = true;
    if (this.#unread === undefined) return $system.readStream(this.#id, true);
    nextTick(() => this.#catchUp());
    return 0;
  }

  readStop() {
    if (!this.reading) return 0;
    this.reading = false;
    return $system.readStream(this.#id, false);
  }

  #catchUp() {
    while (this.reading && this.#unread !== undefined) {
      const { 0: input, 1: descriptor } = /** @type {any[]} */ (this.#unread.shift());
      const wasLast = this.#unread.length === 0;
      if (wasLast) this.#unread = undefined;
      if (wasLast && typeof input !== 'number') $system.readStream(this.#id, true);
      this.#pass(input, descriptor);
    }
  }

  /** @param {any} input Bytes, or an error's number. @param {number | undefined} descriptor */
  receive(input, descriptor) {
    if (this.reading && this.#unread === undefined) this.#pass(input, descriptor);
    else (this.#unread ??= []).push([input, descriptor]);
  }

  /** @param {any} input @param {number | undefined} descriptor */
  #pass(input, descriptor) {
    if (typeof input === 'number') return this.onRead(input === EOF ? null : errnoError(input, 'read'));
    this.bytesRead += input.length;
    return this.onRead(input, descriptor);
  }

  /** @param {any[]} parts @param {Done} done @param {number} [descriptor] On an IPC channel, one to send a copy of. */
  write(parts, done, descriptor) {
    const result = this.#id === 0 ? EBADF : $system.writeStream(this.#id, parts, descriptor);
    if (typeof result !== 'number') {
      this.bytesWritten += result[0];
      this.#await((status) => done(status < 0 ? errnoError(status, 'write') : undefined));
    } else if (result < 0) {
      done(errnoError(result, 'write'));
    } else {
      this.bytesWritten += result;
      done();
    }
  }

  get writeQueueSize() {
    return this.#id === 0 ? 0 : $system.unwrittenBytes(this.#id);
  }

  /** @param {Done} done */
  shutdown(done) {
    const status = this.#id === 0 ? ENOTCONN : $system.shutDownStream(this.#id);
    // A failure here also fails the next read, which reports it.
    if (status === 0) this.#await(() => done());
    else done(status === ENOTCONN ? undefined : errnoError(status, 'shutdown'));
  }

  /** @param {() => void} [done] */
  close(done) {
    if (this.#path !== undefined) $system.unlink(this.#path);
    for (const unread of this.#unread ?? []) if (unread[1] >= 0) $system.close(unread[1]);
    this.#watcher?.close();
    this.fd = -1;
    this.reading = false;
    this.#path = this.#unread = undefined;
    for (const { settle } of this.operations.splice(0)) setImmediate(settle, ECANCELED);
    if (done !== undefined) setImmediate(done);
  }

  /** Makes the close that follows send a reset. */
  prepareReset() {
    return $system.stopLingering(this.fd);
  }

  /** Later reads run in the present asynchronous context. */
  adoptContext() {
    if (this.#watcher !== undefined) this.#watcher.scope.context = $jobs.context;
  }

  ref() {
    this.#isReferenced = true;
    this.#watcher?.setReferenced(true);
  }

  unref() {
    this.#isReferenced = false;
    this.#watcher?.setReferenced(false);
  }

  hasRef() {
    return this.#isReferenced;
  }

  /** Fills in the address, family and port. @param {object} endpoint */
  getsockname(endpoint) {
    return this.#name(endpoint, false);
  }

  /** @param {object} endpoint */
  getpeername(endpoint) {
    return this.#name(endpoint, true);
  }

  /** @param {object} endpoint @param {boolean} isPeer */
  #name(endpoint, isPeer) {
    const found = endpointOf(this.fd, isPeer);
    if (typeof found === 'number') return found;
    Object.assign(endpoint, found);
    return 0;
  }

  /** @param {boolean} isBlocking */
  setBlocking(isBlocking) {
    return this.#id === 0 ? EBADF : $system.blockStream(this.#id, Boolean(isBlocking));
  }

  /** @param {boolean} isOn */
  setNoDelay(isOn) {
    return this.kind === 'TCP' ? socketOption(this.fd, 'noDelay', isOn) : 0;
  }

  /** A zero leaves the system's setting. @param {boolean} isOn @param {number} delay In seconds, as is the interval. */
  setKeepAlive(isOn, delay, interval = 1, count = 10) {
    if (this.kind !== 'TCP') return 0;
    const status = socketOption(this.fd, 'keepAlive', isOn);
    if (status !== 0 || !isOn || !(delay > 0)) return status;
    if (interval > 0) socketOption(this.fd, 'keepAliveInterval', interval);
    if (count > 0) socketOption(this.fd, 'keepAliveCount', count);
    return socketOption(this.fd, 'keepAliveDelay', delay);
  }

  /** Sets it, or with no value gives it. @param {number} [value] */
  typeOfService(value) {
    const isSix = socketOption(this.fd, 'domain') === DOMAINS[6];
    return socketOption(this.fd, isSix ? 'trafficClass' : 'typeOfService', value);
  }
}

module.exports = { StreamHandle };
