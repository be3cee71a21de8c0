// What each event of a native session does.
'use strict';

const { wrapView } = require('internal/buffer/core');
const { constants } = require('internal/http2/constants');
const { http2Error } = require('internal/http2/errors');
const { fromFields } = require('internal/http2/headers');
const { libraryError } = require('internal/http2/link');
const { ServerHttp2Stream } = require('internal/http2/server-stream');
const { isCustom } = require('internal/http2/settings');
const { ClientHttp2Stream } = require('internal/http2/stream');

/** @typedef {import('internal/http2/stream').StreamState} StreamState */
/** @typedef {import('internal/http2/session').SessionState} SessionState */

const { NGHTTP2_FLAG_END_STREAM: END_STREAM, NGHTTP2_NO_ERROR: NO_ERROR } = constants;
const PROTOCOL_FAILURE = -505;
/** What an open stream counts for in `maxSessionMemory`. */
const STREAM_WEIGHT = 512;
const MISDIRECTED = 421;

/** Refuses a stream of the peer's for which there is no room. @param {SessionState} owner @param {number} id */
function admits(owner, id) {
  const isFull = owner.queued + owner.streams.size * STREAM_WEIGHT > (owner.options.maxSessionMemory ?? 10) * 1e6;
  owner.rejections = isFull ? owner.rejections + 1 : 0;
  if (!isFull && !owner.isClosed) return true;
  owner.link.submit('submitReset', id, isFull ? constants.NGHTTP2_ENHANCE_YOUR_CALM : constants.NGHTTP2_REFUSED_STREAM);
  if (owner.rejections > (owner.options.maxSessionRejectedStreams ?? 100))
    owner.session.destroy(constants.NGHTTP2_ENHANCE_YOUR_CALM);
  return false;
}

/** @param {SessionState} owner @param {number} id @param {Http2Fields} fields @param {number} flags */
function openStream(owner, id, fields, flags) {
  if (!admits(owner, id)) return;
  const [headers, raw] = fromFields(fields, owner.isStrict);
  const stream = owner.isServer
    ? new ServerHttp2Stream(owner.session, id, headers)
    : new ClientHttp2Stream(owner.session);
  const state = stream.$state;
  if (!owner.isServer) {
    state.hasSentHeaders = true;
    state.open(id);
    state.publish('created', { headers });
  }
  state.publish('start', { headers });
  state.mark('timeToFirstHeader');
  state.endsAfterHeaders = (flags & END_STREAM) !== 0;
  if (state.endsAfterHeaders) stream.push(null);
  if (!owner.isServer || state.isHead) stream.end();
  owner.session.emit('stream', stream, headers, flags, raw);
}

/** @type {Record<string, (state: StreamState, first: any, second: any) => void>} */
const STREAM_EVENTS = {
  headers(state, fields, flags) {
    const { owner, stream } = state;
    const [headers, raw] = fromFields(fields, owner.isStrict);
    const status = headers[':status'];
    state.mark('timeToFirstHeader');
    if (owner.isServer || state.hasResponse) {
      stream.emit('trailers', headers, flags, raw);
    } else if (status < 200) {
      stream.emit('headers', headers, flags, raw);
      if (status === 100) stream.emit('continue');
    } else {
      state.hasResponse = true;
      if (status === MISDIRECTED)
        owner.origins?.delete(`${state.sent.headers?.[':scheme']}://${state.sent.headers?.[':authority']}`);
      state.publish('finish', { headers, flags });
      stream.emit(stream.id % 2 === 0 ? 'push' : 'response', headers, flags, raw);
    }
    if ((flags & END_STREAM) !== 0) stream.push(null);
  },

  data(state, bytes) {
    state.mark('timeToFirstByte');
    state.timing.bytesRead += bytes.length;
    state.unconsumed += bytes.length;
    if (state.stream.push(wrapView(bytes)) && state.hasBeenRead) state.stream._read();
  },

  end({ stream }) {
    stream.push(null);
    if (stream.$state.hasBeenRead) stream.read(0);
  },

  drained: (state) => state.drain(),
  close: (state, code) => state.onClose(code),

  wantTrailers(state) {
    state.wantsTrailers = true;
    if (!state.isClosed && !state.stream.emit('wantTrailers')) state.stream.sendTrailers({});
  },
};

/** @type {Record<string, (owner: SessionState, id: number, first: any, second: any) => void>} */
const SESSION_EVENTS = {
  promise: openStream,
  headers: (owner, id, fields, flags) =>
    owner.isServer && fields[0]?.[0] === ':' && openStream(owner, id, fields, flags),
  abuse: ({ session }) => session.destroy(http2Error('TOO_MANY_INVALID_FRAMES')),
  failure: ({ session }, _, errno) => session.destroy(libraryError(errno)),
  altsvc: ({ session }, id, value, origin) => session.emit('altsvc', value, origin, id),

  idle(owner) {
    // nghttp2 has sent a GOAWAY for a fault of the peer's.
    if (!owner.isClosed && owner.link.ask('isOver')) owner.session.destroy(libraryError(PROTOCOL_FAILURE));
  },

  settings(owner, _, isAcknowledgement, entries) {
    const { session } = owner;
    if (!isAcknowledgement) {
      const isKept = (/** @type {number} */ identifier) =>
        !isCustom(identifier) || owner.options.remoteCustomSettings?.includes(identifier);
      owner.changeSettings(
        'remote',
        entries.filter((/** @type {number} */ _value, /** @type {number} */ i) => isKept(entries[i & ~1])),
      );
      session.emit('remoteSettings', session.remoteSettings);
      return;
    }
    const { callback, sent, start } = owner.unacknowledged.shift() ?? {};
    owner.changeSettings('local', sent ?? []);
    callback?.(null, session.localSettings, performance.now() - Number(start));
    session.emit('localSettings', session.localSettings);
  },

  ping(owner, _, isAcknowledgement, payload) {
    if (!isAcknowledgement) return owner.session.emit('ping', wrapView(payload));
    const ping = owner.pings.shift();
    if (ping === undefined) return owner.session.destroy(libraryError(PROTOCOL_FAILURE));
    owner.pingTime = performance.now() - ping.start;
    return ping.callback(null, owner.pingTime, wrapView(payload));
  },

  goaway(owner, lastId, code, bytes) {
    const { session } = owner;
    owner.goawayCode = code;
    session.emit('goaway', code, lastId, bytes.length > 0 ? wrapView(bytes) : undefined);
    if (code === NO_ERROR) session.close();
    else session.destroy(http2Error('SESSION_ERROR', code), NO_ERROR);
  },

  origin({ session }, _, origins) {
    if (!session.encrypted) return;
    for (const origin of origins) session.$state.originSet().add(origin);
    session.emit('origin', origins);
  },

  unsent(owner, id, type, code) {
    const stream = owner.streams.get(id)?.stream;
    (stream ?? owner.session).emit('frameError', type, code, id);
    setImmediate(() => {
      stream?.close(code);
      owner.session.close();
    });
  },
};

/**
 * @param {SessionState} owner
 * @param {string} event
 * @param {number} id
 * @param {unknown} first
 * @param {unknown} second
 */
function dispatch(owner, event, id, first, second) {
  const state = STREAM_EVENTS[event] && owner.streams.get(id);
  if (event !== 'idle') owner.session.$idle?.touch();
  if (!state) {
    SESSION_EVENTS[event]?.(owner, id, first, second);
    return;
  }
  state.touch();
  // A response belongs to the asynchronous context of its request.
  const outer = $jobs.context;
  if (!owner.isServer) $jobs.context = state.context;
  try {
    STREAM_EVENTS[event](state, first, second);
  } finally {
    $jobs.context = outer;
  }
}

module.exports = { dispatch };
