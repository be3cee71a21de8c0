// One connection of an HTTP server: its requests, the order of its responses, and its back-pressure.
'use strict';

const { channel } = require('diagnostics_channel');
const { codedError } = require('internal/base/errors');
const { STATUS_CODES } = require('internal/http/facts');
const { CONTINUE } = require('internal/http/fields');
const { connectionReset, cutOff } = require('internal/http/incoming');
const { announceClose, announceDrain } = require('internal/http/outgoing');
const { Flag, MessageParser, Next } = require('internal/http/parser');
const { nextTick } = require('internal/loop/tasks');
const { beginEntry } = require('internal/net/performance');

const debug = require('util').debuglog('http');
const requestStarts = channel('http.server.request.start');
const responseEnds = channel('http.server.response.finish');

/** @type {Record<string, number>} */
const STATUS_OF_ERROR = { HPE_HEADER_OVERFLOW: 431, HPE_CHUNK_EXTENSIONS_OVERFLOW: 413, ERR_HTTP_REQUEST_TIMEOUT: 408 };
/** Responses that wait behind the present one, past which no more requests are read. */
const MAX_PIPELINED = 1024;

const ignore = () => {};

function refuseEncoding() {
  throw codedError(Error, 'ERR_HTTP_SOCKET_ENCODING', 'Changing the socket encoding is not allowed per RFC7230 Section 3.');
}

/** @param {ServerConnection} connection @param {any} request @param {any} response */
function closeExchange(connection, request, response) {
  announceClose(response);
  const { _events: listeners, _readableState: state } = request;
  const isWatched = listeners.end ?? listeners.close ?? listeners.readable ?? listeners.resume;
  if (!request._consuming) {
    if (isWatched === undefined && request.complete && state.length === 0) request._dumpAndCloseReadable();
    else request._dump();
  }
  if (state.endEmitted) connection.forget(request);
  else request.on('end', () => connection.forget(request));
}

/** @param {any} request @param {any} response @param {object} sent The fields of whichever of them was written here. */
const describeExchange = (request, response, url = request.url, sent = response) => ({
  req: { method: request.method, url, headers: sent === request ? request.getHeaders() : request.headers },
  res: {
    statusCode: response.statusCode,
    statusMessage: response.statusMessage,
    headers: sent === response ? response.getHeaders() : response.headers,
  },
});

class ServerConnection extends MessageParser {
  /** Those whose requests have come and that have not finished, oldest first. @type {any[]} */
  responses = [];
  /** Whether a request is awaited or being read, since when, and whether its head has come. */
  isReceiving = true;
  since = $system.now();
  hasHead = false;
  #requestCount = 0;
  #heldBytes = 0;
  #waitsKeptAlive = false;
  #listeners;

  /** @param {any} server @param {any} socket */
  constructor(server, socket) {
    super(socket, server);
    debug('SERVER new http connection');
    this.server = server;
    this.open(false, server.maxHeaderSize, server.httpValidation === 'insecure' || server.insecureHTTPParser);
    socket.server = server;
    socket._paused = false;
    socket._httpMessage = null;
    socket.setEncoding = refuseEncoding;
    if (server.timeout) socket.setTimeout?.(server.timeout);
    server.$connections.add(this);
    this.#listeners = Object.entries({
      timeout: () => this.#onTimeout(),
      data: (/** @type {Uint8Array} */ bytes) => this.#onData(bytes),
      error: (/** @type {Error} */ error) => this.fail(error),
      end: () => this.#onEnd(),
      close: () => this.#onClose(),
      drain: () => this.#onDrain(),
    });
    for (const { 0: type, 1: listener } of this.#listeners) socket.on(type, listener);
    this.onPendingData = (/** @type {number} */ change) => {
      this.#heldBytes += change;
      this.#resumeIfRoom();
    };
    const connection = this;
    /** @this {any} */
    this.onFinish = function () {
      connection.#finish(this);
    };
  }

  free() {
    super.free();
    this.server.$connections.delete(this);
  }

  /** @param {Uint8Array} bytes */
  #onData(bytes) {
    const used = this.feed(bytes);
    if (typeof used !== 'number') this.fail(used);
    else if (this.incoming?.upgrade) this.#handOver(bytes.subarray(used));
    else if (this.isReceiving && this.since === 0) this.since = $system.now();
  }

  onBegin() {
    this.isReceiving = true;
    this.hasHead = false;
    this.since = 0;
  }

  /** @param {number} flags @param {string} method @param {string} url @param {string[]} fields */
  onHead(flags, method, url, fields) {
    const { server, socket } = this;
    this.hasHead = true;
    if (this.#waitsKeptAlive) socket.setTimeout(server.timeout || 0);
    this.#waitsKeptAlive = false;
    const request = this.beginMessage(server.$IncomingMessage, flags, fields);
    request.url = url;
    request.method = method;
    if (request.upgrade) request.upgrade = method === 'CONNECT' || Boolean(server.shouldUpgradeCallback(request));
    if (request.upgrade) return Next.OTHER_PROTOCOL;
    if (!socket._paused && this.#isBacklogged()) {
      socket._paused = true;
      socket.pause();
    }

    const { rejectNonStandardBodyWrites } = server;
    const response = new server.$ServerResponse(request, { highWaterMark: socket.writableHighWaterMark, rejectNonStandardBodyWrites });
    response._keepAliveTimeout = server.keepAliveTimeout;
    response._maxRequestsPerSocket = server.maxRequestsPerSocket;
    response._onPendingData = this.onPendingData;
    response.shouldKeepAlive = (flags & Flag.KEEP_ALIVE) !== 0;
    response.$uniqueKeys = server.$uniqueKeys;
    response.$isRelaxed = server.$isRelaxed;
    response.$request = request;
    response.$endEntry = beginEntry('http', 'HttpRequest');
    this.responses.push(response);
    if (requestStarts.hasSubscribers) requestStarts.publish({ request, response, socket, server });
    if (server.$skipsEmptyBodies && !(flags & Flag.FRAMING)) request._dumpAndCloseReadable();
    if (!socket._httpMessage) response.assignSocket(socket);
    response.on('finish', this.onFinish);
    if (request.httpVersion === '1.1') this.#dispatch(request, response, flags);
    else server.emit('request', request, response);
    return Next.BODY;
  }

  /** @param {any} request @param {any} response @param {number} flags */
  #dispatch(request, response, flags) {
    const { server } = this;
    const most = server.maxRequestsPerSocket > 0 ? server.maxRequestsPerSocket : Infinity;
    response.maxRequestsOnConnectionReached = ++this.#requestCount >= most;
    if (server.requireHostHeader && !(flags & Flag.HOST)) {
      response.writeHead(400, ['Connection', 'close']).end();
    } else if (this.#requestCount > most) {
      server.emit('dropRequest', request, this.socket);
      response.writeHead(503).end();
    } else if (!(flags & Flag.EXPECT)) {
      server.emit('request', request, response);
    } else if (!CONTINUE.test(request.headers.expect)) {
      if (!server.emit('checkExpectation', request, response)) response.writeHead(417).end();
    } else {
      response._expect_continue = true;
      if (server.emit('checkContinue', request, response)) return;
      response.writeContinue();
      server.emit('request', request, response);
    }
  }

  /** @param {string[] | undefined} trailers */
  onComplete(trailers) {
    this.isReceiving = false;
    super.onComplete(trailers);
  }

  /** An idle connection keeps no request alive. @param {unknown} request */
  forget(request) {
    if (this.incoming === request) this.incoming = null;
  }

  /** @param {any} response */
  #finish(response) {
    const { server, socket, responses } = this;
    if (responses[0] !== response) return;
    const request = response.$request;
    if (responseEnds.hasSubscribers) responseEnds.publish({ request, response, socket, server });
    response.$endEntry?.(describeExchange(request, response));
    responses.shift();
    response.detachSocket(socket);
    if (!request._consuming && !request.complete) request._dump();
    nextTick(closeExchange, this, request, response);
    if (response._last) {
      if (typeof socket.destroySoon === 'function') socket.destroySoon();
      else socket.end();
    } else if (responses.length > 0) {
      responses[0].assignSocket(socket);
      this.#resumeIfRoom();
    } else if (server.keepAliveTimeout && typeof socket.setTimeout === 'function' && socket.parser !== null) {
      socket.setTimeout(server.keepAliveTimeout + server.keepAliveTimeoutBuffer);
      this.#waitsKeptAlive = true;
    }
  }

  #isBacklogged() {
    const { socket } = this;
    const holdsMuch = this.#heldBytes > 0 && this.#heldBytes >= socket.writableHighWaterMark;
    return socket._writableState?.needDrain || holdsMuch || this.responses.length > MAX_PIPELINED;
  }

  #resumeIfRoom() {
    if (!this.socket._paused || this.#isBacklogged()) return;
    this.socket._paused = false;
    this.socket.resume();
  }

  #onDrain() {
    this.#resumeIfRoom();
    if (this.socket._httpMessage) announceDrain(this.socket._httpMessage);
  }

  #onTimeout() {
    const { socket, incoming } = this;
    const heard = [
      incoming && !incoming.complete && incoming.emit('timeout', socket),
      socket._httpMessage?.emit('timeout', socket),
      this.server.emit('timeout', socket),
    ];
    if (!heard.some(Boolean)) socket.destroy();
  }

  #onEnd() {
    const outcome = this.feed(undefined);
    if (typeof outcome !== 'number') this.fail(outcome);
    else if (this.server.httpAllowHalfOpen && this.responses.length > 0) this.responses.at(-1)._last = true;
    else this.socket.end();
  }

  #onClose() {
    const { incoming } = this;
    const requests = this.responses.splice(0).map((response) => {
      if (response.socket === null) nextTick(announceClose, response);
      return response.$request;
    });
    this.free();
    if (incoming !== null && !incoming.complete && !requests.includes(incoming)) requests.push(incoming);
    for (const request of requests) {
      cutOff(request);
      request.destroy(connectionReset('aborted'));
    }
  }

  /** @param {any} error */
  fail(error) {
    const { socket } = this;
    const listener = this.#listeners[2][1];
    if (socket.listenerCount('error', listener) > 0) socket.off('error', listener).on('error', ignore);
    if (this.server.emit('clientError', error, socket)) return;
    if (socket.writable && !socket._httpMessage?._headerSent) {
      const status = STATUS_OF_ERROR[error.code] ?? 400;
      socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    }
    socket.destroy(error);
  }

  /** Gives the socket to the listener of 'upgrade' or 'connect'. @param {Uint8Array} head */
  #handOver(head) {
    const { socket, incoming: request } = this;
    for (const { 0: type, 1: listener } of this.#listeners) socket.off(type, listener);
    delete socket.setEncoding;
    this.free();
    socket.readableFlowing = null;
    if (!this.server.emit(request.method === 'CONNECT' ? 'connect' : 'upgrade', request, socket, head)) socket.destroy();
  }
}

module.exports = { ServerConnection, describeExchange };
