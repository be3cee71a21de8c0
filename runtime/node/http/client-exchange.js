// A client's request while it has a socket: reading the response, and giving the socket back.
'use strict';

const { channel } = require('diagnostics_channel');
const { IncomingMessage, connectionReset } = require('internal/http/incoming');
const { announceClose, announceDrain } = require('internal/http/outgoing');
const { Flag, MessageParser, Next } = require('internal/http/parser');
const { describeExchange } = require('internal/http/server-connection');
const { nextTick } = require('internal/loop/tasks');

const errors = channel('http.client.request.error');
const responses = channel('http.client.response.finish');

/** @param {any} request @param {unknown} error */
function emitError(request, error) {
  if (errors.hasSubscribers) errors.publish({ request, error });
  request.emit('error', error);
}

/** @param {number} status */
const isInterim = (status) => status >= 100 && status < 200 && status !== 101;

class ClientExchange extends MessageParser {
  /** @type {Record<string, Function>} */
  #listeners;
  /** @type {Function | undefined} */
  #passTimeout = undefined;
  #isReleased = false;

  /** @param {any} request @param {any} socket */
  constructor(request, socket) {
    super(socket, request);
    this.outgoing = request;
    this.open(true, request.maxHeaderSize, request.httpValidation === 'insecure' || request.insecureHTTPParser);
    request.socket = socket;
    request.parser = this;
    socket._httpMessage = request;
    socket._handle?.adoptContext?.();
    this.#listeners = {
      error: (/** @type {Error} */ error) => this.#onError(error),
      data: (/** @type {Uint8Array} */ bytes) => this.#onData(bytes),
      end: () => this.#onEnd(),
      close: () => this.#onClose(),
      drain: () => announceDrain(request),
    };
    for (const type in this.#listeners) socket.on(type, this.#listeners[type]);
  }

  free() {
    super.free();
    this.outgoing.parser = null;
  }

  /** @param {string[]} types */
  #stopListening(types) {
    for (const type of types) this.socket.removeListener(type, this.#listeners[type]);
  }

  #stopReading() {
    this.#stopListening(['data', 'end']);
    this.free();
  }

  /** Passes the socket's time-out on, from now until the exchange is over. */
  watchTimeout() {
    const request = this.outgoing;
    this.#listeners.timeout ??= request.timeoutCb = () => request.emit('timeout');
    if (this.socket.listenerCount('timeout', request.timeoutCb) === 0) this.socket.once('timeout', request.timeoutCb);
  }

  /** @param {unknown} error */
  #report(error) {
    this.socket._hadError = true;
    emitError(this.outgoing, error);
  }

  /** @param {Uint8Array} bytes */
  #onData(bytes) {
    const used = this.feed(bytes);
    const response = this.incoming;
    if (typeof used !== 'number') {
      this.#stopReading();
      this.socket.destroy();
      this.#report(used);
    } else if (response?.upgrade) {
      this.#handOver(response, bytes.subarray(used));
    } else if (response?.complete && !isInterim(response.statusCode)) {
      this.#stopReading();
    }
  }

  /** @param {number} flags @param {number} status @param {string} reason @param {string[]} fields */
  onHead(flags, status, reason, fields) {
    const { outgoing: request, socket } = this;
    if (request.res) {
      // A second answer to one request.
      this.#stopReading();
      socket.destroy();
      return Next.BODY;
    }
    const response = this.beginMessage(IncomingMessage, flags, fields);
    response.statusCode = status;
    response.statusMessage = reason;
    response.upgrade ||= request.method === 'CONNECT';
    if (isInterim(status) && !response.upgrade) {
      if (status === 100) request.emit('continue');
      const { httpVersion, httpVersionMajor, httpVersionMinor, headers, rawHeaders } = response;
      const version = { httpVersion, httpVersionMajor, httpVersionMinor };
      request.emit('information', { statusCode: status, statusMessage: reason, ...version, headers, rawHeaders });
      return Next.NO_BODY;
    }
    request.res = response;
    if (response.upgrade) return Next.OTHER_PROTOCOL;
    if (!(flags & Flag.KEEP_ALIVE)) request.shouldKeepAlive = false;
    request.$endEntry?.(describeExchange(request, response, `${request.protocol}//${request.host}${request.path}`, request));
    if (responses.hasSubscribers) responses.publish({ request, response });
    response.req = request;
    response.on('end', () => this.#onResponseEnd());
    request.on('finish', () => response.readableEnded && this.#release());
    socket.on('timeout', (this.#passTimeout = () => response.readableEnded || response.emit('timeout')));
    if (request.aborted || !request.emit('response', response)) response._dump();
    return request.method === 'HEAD' ? Next.NO_BODY : Next.BODY;
  }

  #onResponseEnd() {
    const { outgoing: request, socket } = this;
    if (request.shouldKeepAlive) {
      if (request.writableFinished && !request.res.aborted) this.#release();
    } else if (socket.writable) {
      if (typeof socket.destroySoon === 'function') socket.destroySoon();
      else socket.end();
    }
  }

  /** Both messages are whole, so the socket may serve another request. */
  #release() {
    const { outgoing: request, socket } = this;
    if (this.#isReleased || !request.shouldKeepAlive || request.destroyed) return;
    this.#isReleased = request.destroyed = true;
    if (request.timeoutCb) socket.setTimeout?.(0);
    socket.removeListener('timeout', this.#passTimeout);
    request.timeoutCb = request.res.socket = null;
    this.#stopListening(Object.keys(this.#listeners).filter((type) => type !== 'error'));
    nextTick(() => {
      announceClose(request);
      this.#stopListening(['error']);
      socket.emit('free');
    });
  }

  /** @param {any} response @param {Uint8Array} head */
  #handOver(response, head) {
    const { outgoing: request, socket } = this;
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    this.#stopReading();
    if (request.listenerCount(event) === 0) {
      socket.destroy();
      return;
    }
    request.upgradeOrConnect = true;
    socket.emit('agentRemove');
    this.#stopListening(Object.keys(this.#listeners));
    socket._httpMessage = socket.readableFlowing = null;
    request.emit(event, response, socket, head);
    announceClose(request);
  }

  /** @param {Error} error */
  #onError(error) {
    if (this.#isReleased) return;
    this.#report(error);
    this.#stopReading();
  }

  #reportHangUp() {
    if (!this.outgoing.res && !this.socket._hadError) this.#report(connectionReset('socket hang up'));
  }

  #onEnd() {
    this.#reportHangUp();
    this.feed(undefined);
    this.free();
    this.socket.destroy();
  }

  #onClose() {
    const request = this.outgoing;
    const response = request.res;
    request.destroyed = true;
    // The end of the connection may be that of the body.
    if (!this.socket._hadError) this.feed(undefined);
    if (response?.readable && !response.complete) response.destroy(connectionReset('aborted'));
    this.#reportHangUp();
    announceClose(request);
    if (response?.readable && !response.aborted) response.push(null);
    request.outputData.length = 0;
    this.free();
  }
}

module.exports = { ClientExchange, emitError };
