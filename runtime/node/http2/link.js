// A native session joined to its socket. It sends once in a turn, and no faster than the socket takes it.
'use strict';

const { wrapView } = require('internal/buffer/core');
const { http2Error } = require('internal/http2/errors');

/** NGHTTP2_ERR_STREAM_ID_NOT_AVAILABLE. */
const NO_MORE_STREAMS = -509;

/** @type {Http2Natives | undefined} */
let natives;
const nghttp2 = () => (natives ??= $nativeLibrary('http2'));

/** @param {number} errno */
const libraryError = (errno) => Object.assign(http2Error('ERROR', nghttp2().describeError(errno)), { errno });

class Link {
  /** Undefined once it is closed. @type {NativeHttp2 | undefined} */
  native;
  /** Four values for each. @type {any[]} */
  #events = [];
  #isDelivering = false;
  #isScheduled = false;
  #unfinishedWrites = 0;
  #socket;
  #listener;

  /**
   * @param {any} socket
   * @param {boolean} isServer
   * @param {Record<string, any>} options
   * @param {(event: string, id: number, first?: any, second?: any) => void} listener It gets `idle` when all has been sent.
   */
  constructor(socket, isServer, options, listener) {
    this.#socket = socket;
    this.#listener = listener;
    this.native = nghttp2().open(
      isServer,
      Math.max(options.maxHeaderListPairs ?? 128, isServer ? 4 : 1),
      options.maxSessionInvalidFrames ?? 1000,
      options.paddingStrategy ?? 0,
      options.peerMaxConcurrentStreams ?? 100,
      options.maxDeflateDynamicTableSize,
      options.maxReservedRemoteStreams,
      options.maxSendHeaderBlockLength,
      options.maxSettings,
      options.strictFieldWhitespaceValidation !== false,
    );
    socket.on('data', (/** @type {Uint8Array} */ bytes) => {
      if (this.native === undefined) return;
      nghttp2().receive(this.native, bytes, this.#events);
      // A client that does not read its answers cannot go on asking.
      if (isServer && this.#unfinishedWrites > 0 && socket.writableNeedDrain)
        socket.pause().once('drain', socket.resume);
      this.#schedule();
      this.#deliver();
    });
    socket.resume();
  }

  /**
   * One of the natives that take the session first.
   * @param {keyof Http2Natives} name
   * @param {unknown[]} args
   * @returns {any}
   */
  ask(name, ...args) {
    return this.native && Reflect.apply(nghttp2()[name], undefined, [this.native, ...args]);
  }

  /** One that leaves something to send. @param {keyof Http2Natives} name @param {unknown[]} args @returns {number} */
  submit(name, ...args) {
    this.#schedule();
    return this.ask(name, ...args) ?? -1;
  }

  #schedule() {
    if (this.#isScheduled || this.native === undefined) return;
    this.#isScheduled = true;
    setImmediate(() => {
      this.#isScheduled = false;
      if (this.#unfinishedWrites > 0) return;
      if (!this.sendBurst()) this.#events.push('idle', 0, undefined, undefined);
      this.#deliver();
    });
  }

  /** Says whether there was anything. Its events come in a later call. */
  sendBurst() {
    const bytes = this.native && nghttp2().send(this.native, this.#events);
    if (bytes === undefined) return false;
    if (!this.#socket.writable) {
      this.#schedule();
      return true;
    }
    this.#unfinishedWrites++;
    this.#socket.write(wrapView(bytes), () => {
      this.#unfinishedWrites--;
      this.#schedule();
    });
    return true;
  }

  #deliver() {
    if (this.#isDelivering) return;
    this.#isDelivering = true;
    const events = this.#events;
    let next = 0;
    try {
      while (next < events.length && this.native !== undefined)
        this.#listener(events[next++], events[next++], events[next++], events[next++]);
    } finally {
      // What follows a listener that threw waits for the next turn.
      this.#events = events.slice(next);
      this.#isDelivering = false;
    }
  }

  /** @param {number} code */
  close(code) {
    if (this.native === undefined) return;
    this.sendBurst();
    nghttp2().terminate(this.native, code);
    this.sendBurst();
    const { native } = this;
    this.native = undefined;
    if (native !== undefined) nghttp2().close(native);
  }
}

module.exports = { Link, NO_MORE_STREAMS, libraryError };
