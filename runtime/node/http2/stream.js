// Http2Stream, and the client's kind of it.
'use strict';

const { channel } = require('diagnostics_channel');
const { customInspect } = require('internal/base/define');
const { validateFunction, validateInteger } = require('internal/base/validators');
const { UTF8, encodingId } = require('internal/buffer/encodings');
const { ERROR_NAMES, constants } = require('internal/http2/constants');
const { http2Error } = require('internal/http2/errors');
const { copyHeaders, toFields, validateOptional } = require('internal/http2/headers');
const { nextTick } = require('internal/loop/tasks');
const { IdleTimer } = require('internal/net/idle-timer');
const { beginEntry } = require('internal/net/performance');
const { toTimeout } = require('internal/net/socket');
const deprecate = require('internal/util/deprecate');
const { Duplex } = require('stream');

/** @typedef {(error?: Error | null) => void} Done */

const { NGHTTP2_CANCEL: CANCEL, NGHTTP2_INTERNAL_ERROR: INTERNAL_ERROR, NGHTTP2_NO_ERROR: NO_ERROR } = constants;
const STATE_FIELDS = ['state', 'weight', 'sumDependencyWeight', 'localClose', 'remoteClose', 'localWindowSize'];

/** @param {string} side @param {string} names */
const channelsOf = (side, names) =>
  Object.fromEntries(names.split(' ').map((name) => [name, channel(`http2.${side}.stream.${name}`)]));
const CLIENT_CHANNELS = channelsOf('client', 'created start error finish close bodyChunkSent bodySent');
const SERVER_CHANNELS = channelsOf('server', 'created start error finish close');

const warnOfPriority = deprecate(
  () => {},
  'http2Stream.priority is longer supported after priority signalling was deprecated in RFC 9113',
  'DEP0194',
);

/** For sessions and streams. @param {any} target @param {number} milliseconds @param {Function} [callback] */
function setIdleTimeout(target, milliseconds, callback) {
  if (target.destroyed) return target;
  const limit = toTimeout(milliseconds, 'msecs');
  target.timeout = milliseconds;
  (target.$idle ??= new IdleTimer(target)).setLimit(limit);
  if (callback === undefined) return target;
  validateFunction(callback, 'callback');
  return limit === 0 ? target.removeListener('timeout', callback) : target.once('timeout', callback);
}

/** All that a stream knows, apart from its object so that none of it shows there. */
class StreamState {
  /** @type {number | undefined} */
  id = undefined;
  rstCode = NO_ERROR;
  isAborted = false;
  isClosed = false;
  /** Whether nghttp2 has closed it too. */
  isGone = false;
  isHead = false;
  hasSentHeaders = false;
  hasResponse = false;
  hasBeenRead = false;
  hasEndedBody = false;
  endsAfterHeaders = false;
  expectsTrailers = false;
  wantsTrailers = false;
  /** Whether a file is being sent in place of writes. */
  isFed = false;
  /** Bytes that have come, and that keep the peer's window closed until they are read. */
  unconsumed = 0;
  queued = 0;
  /** @type {Done | undefined} */
  onDrained = undefined;
  /** @type {Record<string, any>} */
  sent = {};
  context = $jobs.context;
  endEntry = beginEntry('http2', 'Http2Stream');
  timing = { bytesRead: 0, bytesWritten: 0, timeToFirstByte: 0, timeToFirstByteSent: 0, timeToFirstHeader: 0 };
  started = this.endEntry && performance.now();

  /** @param {any} stream @param {any} session */
  constructor(stream, session) {
    this.stream = stream;
    this.session = session;
    this.owner = session.$state;
    this.channels = this.owner.isServer ? SERVER_CHANNELS : CLIENT_CHANNELS;
  }

  /** @param {string} name @param {object} [details] */
  publish(name, details) {
    if (this.channels[name]?.hasSubscribers) this.channels[name].publish({ stream: this.stream, ...details });
  }

  /** @param {'timeToFirstByte' | 'timeToFirstByteSent' | 'timeToFirstHeader'} moment */
  mark(moment) {
    if (this.started !== undefined) this.timing[moment] ||= performance.now() - this.started;
  }

  touch() {
    this.stream.$idle?.touch();
    this.session?.$idle?.touch();
  }

  /** @param {number} id */
  open(id) {
    this.id = id;
    this.owner.pendingStreams.delete(this);
    this.owner.streams.set(id, this);
    this.stream.uncork();
    this.stream.emit('ready');
  }

  /** @param {() => void} action */
  whenOpen(action) {
    if (this.id === undefined) this.stream.once('ready', action);
    else action();
  }

  /** @param {unknown[]} parts @param {Done} done */
  send(parts, done) {
    this.touch();
    const size = this.owner.link.submit('submitData', this.id, parts);
    if (size < 0) {
      nextTick(done);
      return;
    }
    this.mark('timeToFirstByteSent');
    this.timing.bytesWritten += size;
    this.owner.queued += this.queued = size;
    this.onDrained = done;
  }

  drain() {
    const done = this.onDrained;
    this.owner.queued -= this.queued;
    this.queued = 0;
    this.onDrained = undefined;
    done?.();
  }

  endBody() {
    if (this.hasEndedBody || this.isFed) return;
    this.hasEndedBody = true;
    this.owner.link.submit('submitData', this.id);
  }

  /** @param {number} code */
  reset(code) {
    this.whenOpen(() => {
      // A reset would overtake the frames that wait.
      if (code !== constants.NGHTTP2_REFUSED_STREAM) this.owner.link.sendBurst();
      this.owner.link.submit('submitReset', this.id, code);
    });
  }

  /** @param {number} code @param {'never' | 'now' | 'after writes'} resets */
  close(code, resets) {
    const { stream } = this;
    const wasEnding = stream.writableEnded;
    this.isClosed = true;
    this.rstCode = code;
    stream.$idle?.stop();
    stream.removeAllListeners('timeout');
    if (!wasEnding) {
      this.isAborted = true;
      stream.emit('aborted');
      // The peer must not take a message that was cut short for a whole one.
      this.hasEndedBody ||= code !== NO_ERROR;
      stream.end();
    }
    if (resets === 'after writes' && wasEnding && !stream.writableFinished && code === NO_ERROR)
      stream.once('finish', () => this.reset(code));
    else if (resets !== 'never') this.reset(code);
    this.publish('close');
  }

  /** nghttp2 has closed it. What has come can still be read. @param {number} code */
  onClose(code) {
    const { stream } = this;
    this.isGone = true;
    if (!this.isClosed) this.close(code, 'never');
    if (!stream.readable || code !== NO_ERROR) {
      stream.destroy();
      return;
    }
    this.drain();
    stream.on('end', () => this.destroyIfDone());
    stream.push(null);
    if (this.owner.isServer && !this.hasBeenRead && stream.readableFlowing === null) stream.resume();
    else stream.read(0);
  }

  destroyIfDone() {
    const { stream } = this;
    if (!stream.writableFinished || stream.destroyed) return;
    if (!stream.readable && this.isClosed) {
      stream.destroy();
    } else if (
      this.owner.isServer &&
      this.hasSentHeaders &&
      !this.expectsTrailers &&
      !this.isFed &&
      !this.hasBeenRead &&
      stream.readableFlowing === null
    ) {
      // Nobody will read the rest of the request.
      setImmediate(() => stream.destroyed || stream.close());
    }
  }
}

class Http2Stream extends /** @type {any} */ (Duplex) {
  /** @param {any} session @param {object} [options] */
  constructor(session, options) {
    super({ ...options, allowHalfOpen: true, decodeStrings: false, autoDestroy: false, signal: undefined });
    /** @type {StreamState} */
    this.$state = new StreamState(this, session);
    session.$state.pendingStreams.add(this.$state);
    this.cork();
    // Nothing is read ahead, so that a call of _read means that the program reads.
    this._readableState.readingMore = true;
    this.on('finish', () => this.$state.destroyIfDone());
  }

  /** @param {number} depth @param {object} options @param {Function} inspect */
  [customInspect](depth, options, inspect) {
    if (depth < 0) return this;
    const { closed, destroyed, id = '<pending>', state } = this;
    const shown = {
      id,
      closed,
      destroyed,
      state,
      readableState: this._readableState,
      writableState: this._writableState,
    };
    return `Http2Stream ${inspect(shown, { ...options, depth })}`;
  }

  get aborted() {
    return this.$state.isAborted;
  }

  get bufferSize() {
    return this.writableLength + this.$state.queued;
  }

  get closed() {
    return this.$state.isClosed;
  }

  get endAfterHeaders() {
    return this.$state.endsAfterHeaders;
  }

  get headersSent() {
    return this.$state.hasSentHeaders;
  }

  get headRequest() {
    return this.$state.isHead;
  }

  get id() {
    return this.$state.id;
  }

  get pending() {
    return this.$state.id === undefined;
  }

  get rstCode() {
    return this.$state.rstCode;
  }

  get sentHeaders() {
    return this.$state.sent.headers;
  }

  get sentInfoHeaders() {
    return this.$state.sent.information;
  }

  get sentTrailers() {
    return this.$state.sent.trailers;
  }

  get session() {
    return this.$state.session;
  }

  get state() {
    const values = this.pending || this.destroyed ? [] : (this.$state.owner.link.ask('streamState', this.id) ?? []);
    return Object.fromEntries(
      values.map((/** @type {number} */ value, /** @type {number} */ i) => [STATE_FIELDS[i], value]),
    );
  }

  /** @param {number} milliseconds @param {Function} [callback] */
  setTimeout(milliseconds, callback) {
    return setIdleTimeout(this, milliseconds, callback);
  }

  _onTimeout() {
    this.emit('timeout');
  }

  /** RFC 9113 has dropped priorities, and so has Node. */
  priority() {
    warnOfPriority();
    if (this.destroyed) throw http2Error('INVALID_STREAM');
  }

  /** @param {Record<string, unknown>} headers */
  sendTrailers(headers) {
    const state = this.$state;
    if (this.destroyed || this.closed) throw http2Error('INVALID_STREAM');
    if (state.sent.trailers) throw http2Error('TRAILERS_ALREADY_SENT');
    if (!state.wantsTrailers) throw http2Error('TRAILERS_NOT_READY');
    validateOptional(headers, 'headers');
    const trailers = copyHeaders(headers);
    const fields = toFields(trailers, [], state.owner.isStrict);
    state.sent.trailers = trailers;
    state.expectsTrailers = false;
    state.owner.link.submit('submitHeaders', state.id, 'trailers', fields);
    state.destroyIfDone();
  }

  /** @param {number} code @param {Function} [callback] */
  close(code = NO_ERROR, callback = undefined) {
    validateInteger(code, 'code', 0, 2 ** 32 - 1);
    if (callback !== undefined) validateFunction(callback, 'callback');
    if (this.closed) return;
    if (callback !== undefined) this.once('close', callback);
    this.$state.close(code, 'after writes');
  }

  _read() {
    const state = this.$state;
    if (!state.hasBeenRead) this._readableState.readingMore = false;
    state.hasBeenRead = true;
    if (state.unconsumed > 0) state.owner.link.submit('consume', state.id, state.unconsumed);
    state.unconsumed = 0;
  }

  /** @param {unknown} chunk @param {string} encoding @param {Done} done */
  _write(chunk, encoding, done) {
    this.#write([{ chunk, encoding }], done, false);
  }

  /** @param {{chunk: unknown, encoding: string}[]} writes @param {Done} done */
  _writev(writes, done) {
    this.#write(writes, done, true);
  }

  /** @param {{chunk: unknown, encoding: string}[]} writes @param {Done} done @param {boolean} writev */
  #write(writes, done, writev) {
    const state = this.$state;
    state.whenOpen(() => {
      if (!state.hasSentHeaders) this.$respondByDefault();
      state.send(
        writes.flatMap(({ chunk, encoding }) => [chunk, typeof chunk === 'string' ? encodingId(encoding) : UTF8]),
        done,
      );
      // The last frame of data can then end the stream too.
      nextTick(() => this.writableEnded && this.writableBuffer.length === 0 && !this.destroyed && state.endBody());
      if (!state.channels.bodyChunkSent?.hasSubscribers) return;
      const areBuffers = writes.every(({ chunk }) => typeof chunk !== 'string');
      const data = !writev ? writes[0].chunk : areBuffers ? writes.map(({ chunk }) => chunk) : writes;
      state.publish('bodyChunkSent', { writev, data, encoding: writev ? '' : writes[0].encoding });
    });
  }

  /** @param {Done} done */
  _final(done) {
    const state = this.$state;
    state.whenOpen(() => {
      if (state.hasSentHeaders) state.endBody();
      if (state.timing.bytesWritten > 0) state.publish('bodySent');
      done();
    });
  }

  /** @param {Error | null} error @param {Done} done */
  _destroy(error, done) {
    const state = this.$state;
    const { owner } = state;
    const sessionCode = owner.goawayCode || owner.destroyCode;
    let code = state.isClosed ? state.rstCode : sessionCode;
    if (error) code = sessionCode || (error.name === 'AbortError' ? CANCEL : INTERNAL_ERROR);
    if (!state.isClosed) state.close(code, state.id === undefined ? 'never' : 'now');
    else if (!state.isGone && state.id !== undefined) state.reset(state.rstCode);
    this.push(null);
    owner.streams.delete(state.id);
    owner.pendingStreams.delete(state);
    const failure =
      error ?? (code === NO_ERROR || code === CANCEL ? null : http2Error('STREAM_ERROR', ERROR_NAMES[code] ?? code));
    if (failure) state.publish('error', { error: failure });
    state.session = undefined;
    state.endEntry?.({ id: state.id, ...state.timing });
    owner.countStream(state.started);
    owner.destroyIfDone();
    done(failure);
    nextTick(() => state.drain());
  }

  /** @param {unknown} error */
  [Symbol.for('nodejs.rejection')](error) {
    this.destroy(error);
  }
}

class ClientHttp2Stream extends Http2Stream {}

module.exports = { ClientHttp2Stream, Http2Stream, StreamState, setIdleTimeout };
