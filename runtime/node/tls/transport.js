// TLS as a Transport (see internal/net/stream-handle) on top of another.
'use strict';

const { Buffer } = require('buffer');
const { errnoError, errnoOf } = require('internal/base/system-errors');
const { openssl } = require('internal/crypto/openssl');
const { nextTick } = require('internal/loop/tasks');

/** @typedef {import('internal/net/stream-handle').Done} Done */

const ignore = () => {};
/** Members that are simply those of the transport below. */
const PASSED_ON =
  'adoptContext connect getpeername getsockname hasRef prepareReset ref setKeepAlive setNoDelay setOwner typeOfService unref';

class TlsTransport {
  bytesRead = 0;
  bytesWritten = 0;
  reading = false;
  /** @type {(input: unknown) => void} */
  onRead = ignore;
  /** The one below, which may have yet to connect. @type {any} */
  _parent = undefined;
  /** Closes it. @type {((done?: () => void) => void) | undefined} */
  closeParent = undefined;
  /** @type {Function | undefined} */
  findSharedKey = undefined;
  /** No data passes until the owner, who checks the peer, has seen a handshake end. */
  isEstablished = false;
  isStarted = false;
  /** @type {NativeConnection | undefined} */
  #native;
  #listener;
  /** How many answers of the owner's the handshake waits for. */
  #awaited = 0;
  #isBusy = false;
  #hasEnded = false;
  /** What has come from below, and waits for the handshake to go on. @type {unknown[]} */
  #arrived = [];
  /** What waits for a reader. @type {unknown[]} */
  #unread = [];
  /** Writes and a shutdown that wait for the handshake. @type {{parts?: unknown[], done: Done}[]} */
  #unsent = [];

  /** @param {NativeContext} context @param {boolean} isServer @param {(event: string, detail: any) => void} listener */
  constructor(context, isServer, listener) {
    this.#native = openssl().tlsOpen(context, isServer);
    this.isServer = isServer;
    this.#listener = listener;
  }

  /** @param {string} name @param {unknown} [value] */
  set(name, value) {
    return this.#native !== undefined && openssl().tlsSet(this.#native, name, value);
  }

  /** @param {string} name */
  fact(name) {
    return this.#native && openssl().tlsFact(this.#native, name);
  }

  /** @param {number} size @param {string} label @param {ByteSource} [context] */
  exportKey(size, label, context) {
    return this.#native && openssl().tlsExportKey(this.#native, size, label, context);
  }

  verifyError() {
    const [code, message] = this.fact('failure') ?? [];
    return code === undefined ? null : Object.assign(new Error(message), { code });
  }

  /** @param {any} below @param {Uint8Array[]} [early] What had been read from it. */
  connectTo(below, early = []) {
    this._parent = below;
    below.onRead = (/** @type {unknown} */ input) => this.#arrive(input);
    this.#arrived.push(...early);
    if (early.length > 0) nextTick(() => this.#advance());
    below.readStart();
    return this;
  }

  /** Sends a ClientHello, or goes on with a handshake. */
  start() {
    this.isStarted = true;
    this.#arrive(undefined);
  }

  renegotiate() {
    this.set('renegotiation');
    this.isEstablished = false;
    nextTick(() => this.start());
  }

  /** Holds the handshake until the function that this gives is called. */
  pause() {
    this.#awaited++;
    return () => {
      if (--this.#awaited === 0) this.start();
    };
  }

  /** @param {unknown} input */
  #arrive(input) {
    this.#arrived.push(input);
    if (this.#awaited > 0 && input instanceof Uint8Array) this._parent.readStop();
    this.#advance();
  }

  #advance() {
    if (this.#isBusy || this._parent === undefined) return;
    this.#isBusy = true;
    try {
      while (this.#native !== undefined && this.#awaited === 0 && this.#arrived.length > 0)
        this.#take(this.#arrived.shift());
    } finally {
      this.#isBusy = false;
    }
  }

  /** @param {unknown} input Bytes, nothing new, the end, or an error. */
  #take(input) {
    if (input === undefined && !this.#hasEnded && (this.reading || !this.isEstablished)) this._parent.readStart();
    if (input !== undefined && !(input instanceof Uint8Array)) {
      this.#pass(input);
      return;
    }
    this.isStarted = true;
    const events = openssl().tlsReceive(
      /** @type {NativeConnection} */ (this.#native),
      /** @type {Uint8Array} */ (input),
      this.findSharedKey,
    );
    for (let i = 0; i < events.length && this.#native !== undefined; i += 2) this.#handle(events[i], events[i + 1]);
    if (this.#awaited === 0) this.#flush();
  }

  /** @param {string} event @param {any} detail */
  #handle(event, detail) {
    if (event === 'data') {
      this.bytesRead += detail.byteLength;
      this.#pass(Buffer.from(detail));
    } else if (event === 'more') {
      this.#arrived.unshift(undefined);
    } else if (event === 'end') {
      this.#pass(null);
    } else if (event === 'done') {
      this.onhandshakedone();
    } else if (event === 'session') {
      this.onnewsession(detail[0], detail[1]);
    } else {
      if (event === 'start') this.isEstablished = false;
      // The peer is told why.
      if (event === 'error') this.#send(undefined, ignore);
      this.#listener(event, detail);
    }
  }

  onhandshakedone() {
    this.#listener('done', undefined);
    this.isEstablished = true;
  }

  /** @param {ArrayBuffer} id @param {ArrayBuffer} session */
  onnewsession(id, session) {
    this.#listener('session', [id, session]);
  }

  getALPNNegotiatedProtocol() {
    return this.fact('protocol') ?? false;
  }

  /** @param {unknown} input */
  #pass(input) {
    if (input === null && this.#hasEnded) return;
    this.#hasEnded ||= input === null;
    const isData = input instanceof Uint8Array;
    if (this.#unread.length === 0 && (this.reading || !isData)) this.onRead(input);
    else this.#unread.push(input);
    if (isData && !this.reading) this._parent.readStop();
  }

  #flush() {
    while (this.isEstablished && this.#native !== undefined && this.#unsent.length > 0) {
      const { parts, done } = /** @type {{parts?: unknown[], done: Done}} */ (this.#unsent.shift());
      if (parts) this.#send(parts, done);
      else this.#shutDown(done);
    }
    if (this.#native !== undefined) this.#send(undefined, ignore);
  }

  /** @param {unknown[] | undefined} parts @param {Done} done */
  #send(parts, done, isLast = false) {
    let output;
    try {
      output = openssl().tlsSend(/** @type {NativeConnection} */ (this.#native), parts, isLast);
    } catch (error) {
      return done(/** @type {Error} */ (error));
    }
    return output === undefined ? done() : this._parent.write([output, 0], done);
  }

  /** @param {Done} done */
  #shutDown(done) {
    this.#send(undefined, ignore, true);
    this._parent.shutdown(done);
  }

  /** @param {any[]} parts @param {Done} done */
  write(parts, done) {
    for (let i = 0; i < parts.length; i += 2) {
      this.bytesWritten += typeof parts[i] === 'string' ? $encodedLength(parts[i], parts[i + 1]) : parts[i].length;
    }
    if (this.isEstablished && this.#awaited === 0 && this.#unsent.length === 0) return this.#send(parts, done);
    this.#unsent.push({ parts, done });
    return this.isStarted || this.isServer ? undefined : this.start();
  }

  /** @param {Done} done */
  shutdown(done) {
    if (this._parent === undefined) done();
    else if ((this.isEstablished && this.#awaited === 0) || !this.isStarted || this.#hasEnded) this.#shutDown(done);
    else this.#unsent.push({ done });
  }

  readStart() {
    if (this.reading) return 0;
    this.reading = true;
    if (this.#unread.length === 0) return this.#hasEnded ? 0 : this._parent?.readStart();
    nextTick(() => {
      while (this.reading && this.#unread.length > 0) this.onRead(this.#unread.shift());
      if (this.reading && !this.#hasEnded) this._parent.readStart();
    });
    return 0;
  }

  readStop() {
    this.reading = false;
    return this.isEstablished ? this._parent.readStop() : 0;
  }

  /** @param {() => void} [done] */
  close(done = ignore) {
    const native = this.#native;
    this.#native = undefined;
    this.reading = false;
    // A callback for a pre-shared key may be closing it from inside OpenSSL.
    if (native !== undefined) nextTick(openssl().tlsClose, native);
    for (const unsent of this.#unsent.splice(0))
      setImmediate(unsent.done, unsent.parts && errnoError(errnoOf('ECANCELED'), 'write'));
    if (this.closeParent) this.closeParent(done);
    else if (this._parent) this._parent.close(done);
    else setImmediate(done);
  }

  get isClosed() {
    return this.#native === undefined;
  }

  get kind() {
    return this._parent?.kind;
  }

  get fd() {
    return this._parent?.fd;
  }

  get writeQueueSize() {
    return this._parent?.writeQueueSize ?? 0;
  }
}

for (const name of PASSED_ON.split(' ')) {
  /** @this {TlsTransport} @param {unknown[]} args */
  const passOn = function (...args) {
    return this._parent?.[name]?.(...args);
  };
  Object.defineProperty(TlsTransport.prototype, name, { value: passOn, writable: true, configurable: true });
}

module.exports = { TlsTransport };
