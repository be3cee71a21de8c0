// ServerHttp2Stream: responses, pushes and files.
'use strict';

const fs = /** @type {Record<string, any>} */ (require('fs'));
const { invalidArgType, invalidArgValue } = require('internal/base/errors');
const { validateFunction } = require('internal/base/validators');
const { constants } = require('internal/http2/constants');
const { http2Error } = require('internal/http2/errors');
const { REQUEST_PSEUDO, RESPONSE_PSEUDO, copyHeaders, toFields, validateOptional } = require('internal/http2/headers');
const { NO_MORE_STREAMS } = require('internal/http2/link');
const { Http2Stream } = require('internal/http2/stream');
const { nextTick } = require('internal/loop/tasks');

/** @typedef {import('internal/http2/headers').Headers} Headers */
/** @typedef {Record<string, any>} Options */

const WITHOUT_BODY = [204, 205, 304];
const FILE_CHUNK = 65536;

/** @param {Headers | undefined} given @param {Options} options */
function responseHeaders(given, options) {
  const headers = copyHeaders(given);
  const status = headers[':status'] | 0 || 200;
  if (!Array.isArray(given) || headers[':status'] === undefined) headers[':status'] = status;
  const hasDate = Object.keys(headers).some(
    (name) => name.length === 4 && name.toLowerCase() === 'date' && headers[name],
  );
  if (!hasDate && (options.sendDate ?? true)) headers.date = new Date().toUTCString();
  if (status < 200 || status > 599) throw http2Error('STATUS_INVALID', status);
  return headers;
}

/** @param {ServerHttp2Stream} stream */
function checkUnanswered(stream) {
  if (stream.destroyed || stream.closed) throw http2Error('INVALID_STREAM');
  if (stream.headersSent) throw http2Error('HEADERS_SENT');
  stream.$state.touch();
}

/**
 * @param {ServerHttp2Stream} stream
 * @param {Headers} headers
 * @param {boolean} hasBody
 * @param {Options} options
 * @param {unknown[]} [raw]
 */
function submitResponse(stream, headers, hasBody, options, raw) {
  const state = stream.$state;
  const fields = toFields(headers, RESPONSE_PSEUDO, state.owner.isStrict, raw);
  state.sent.headers = headers;
  state.hasSentHeaders = true;
  state.expectsTrailers = hasBody && Boolean(options.waitForTrailers);
  const kind = stream.id % 2 === 0 ? 'pushed response' : 'response';
  state.owner.link.submit('submitHeaders', state.id, kind, fields, hasBody, state.expectsTrailers);
  if (!hasBody) stream.end();
  else if (stream.writableFinished) state.endBody();
  state.publish('finish', { headers, flags: (hasBody ? 0 : 1) | (state.expectsTrailers ? 2 : 0) });
}

/** @param {ServerHttp2Stream} stream @param {Headers | undefined} given @param {Options} options */
function fileHeaders(stream, given, options) {
  checkUnanswered(stream);
  validateOptional(options, 'options');
  for (const [name, type] of Object.entries({ offset: 'number', length: 'number', statCheck: 'function' })) {
    if (options[name] !== undefined && typeof options[name] !== type)
      throw invalidArgValue(`options.${name}`, options[name]);
  }
  validateOptional(given, 'headers', ['Object', 'Array']);
  const headers = responseHeaders(given, options);
  if (WITHOUT_BODY.includes(+headers[':status']) || stream.headRequest)
    throw http2Error('PAYLOAD_FORBIDDEN', headers[':status']);
  return headers;
}

/**
 * @param {ServerHttp2Stream} stream @param {number} descriptor @param {Headers} headers
 * @param {Options} options With the offset and length to send, which are negative for all that there is.
 * @param {() => void} release
 */
function sendFile(stream, descriptor, headers, options, release) {
  const state = stream.$state;
  let { offset = -1, length = -1 } = options;
  try {
    state.isFed = true;
    submitResponse(stream, headers, true, options);
    stream.end();
  } catch (error) {
    release();
    stream.destroy(error);
    return;
  }
  /** @param {unknown} [error] */
  const finish = (error) => {
    release();
    state.isFed = false;
    if (stream.destroyed) return;
    if (error) stream.close(constants.NGHTTP2_INTERNAL_ERROR);
    else state.endBody();
  };
  const next = () => {
    if (length === 0 || stream.destroyed || state.isGone) return finish();
    const chunk = new Uint8Array(length < 0 ? FILE_CHUNK : Math.min(length, FILE_CHUNK));
    return fs.read(
      descriptor,
      chunk,
      0,
      chunk.length,
      offset,
      (/** @type {unknown} */ error, /** @type {number} */ size) => {
        if (error || size === 0 || stream.destroyed) return finish(error);
        if (offset >= 0) offset += size;
        if (length > 0) length -= size;
        return state.send([chunk.subarray(0, size), 0], next);
      },
    );
  };
  try {
    next();
  } catch (error) {
    finish(error);
  }
}

/**
 * Whether the file is still to be sent.
 * @param {ServerHttp2Stream} stream
 * @param {object} stats
 * @param {Headers} headers
 * @param {Options} options
 */
function passesCheck(stream, stats, headers, { length = -1, offset = 0, statCheck }) {
  if (stream.destroyed || stream.closed) return false;
  return (
    (statCheck === undefined || $call(statCheck, stream, stats, headers, { offset, length }) !== false) &&
    !stream.headersSent
  );
}

class ServerHttp2Stream extends Http2Stream {
  /** @param {any} session @param {number} id @param {Headers} headers Those of the request. */
  constructor(session, id, headers) {
    super(session);
    this.$request = headers;
    this.$respondByDefault = this.respond;
    this.$state.isHead = headers[':method'] === 'HEAD';
    this.$state.open(id);
    this.$state.publish('created', { headers });
  }

  get pushAllowed() {
    return (
      !this.destroyed &&
      !this.closed &&
      !this.session.closed &&
      !this.session.destroyed &&
      this.session.remoteSettings.enablePush
    );
  }

  /** @param {Headers} [given] @param {Options} [options] */
  respond(given, options = {}) {
    checkUnanswered(this);
    validateOptional(options, 'options');
    validateOptional(given, 'headers', ['Object', 'Array']);
    const headers = responseHeaders(given, options);
    const hasBody = !options.endStream && !this.headRequest && !WITHOUT_BODY.includes(+headers[':status']);
    submitResponse(this, headers, hasBody, options, Array.isArray(given) ? given : undefined);
  }

  /** @param {Headers} given */
  additionalHeaders(given) {
    if (this.destroyed || this.closed) throw http2Error('INVALID_STREAM');
    if (this.headersSent) throw http2Error('HEADERS_AFTER_RESPOND');
    validateOptional(given, 'headers');
    const headers = copyHeaders(given);
    const status = (headers[':status'] ?? undefined) === undefined ? 100 : (headers[':status'] |= 0);
    if (status === 101) throw http2Error('STATUS_101');
    if (status < 100 || status >= 200) throw http2Error('INVALID_INFO_STATUS', status);
    const { owner, sent } = this.$state;
    owner.link.submit('submitHeaders', this.id, 'information', toFields(headers, RESPONSE_PSEUDO, owner.isStrict));
    (sent.information ??= []).push(headers);
  }

  /** @param {Headers} given @param {any} options @param {Function} callback @returns {void} */
  pushStream(given, options, callback) {
    if (!this.pushAllowed) throw http2Error('PUSH_DISABLED');
    if (this.id % 2 === 0) throw http2Error('NESTED_PUSH');
    if (typeof options === 'function') return this.pushStream(given, undefined, options);
    validateFunction(callback, 'callback');
    validateOptional(options, 'options');
    validateOptional(given, 'headers');
    const headers = copyHeaders(given);
    headers[':method'] ??= 'GET';
    if (headers.host === undefined) headers[':authority'] ??= this.$request[':authority'] ?? this.$request.host;
    headers[':scheme'] ??= this.$request[':scheme'];
    headers[':path'] ??= '/';
    const { owner } = this.$state;
    const id = owner.link.submit(
      'submitHeaders',
      this.id,
      'promise',
      toFields(headers, REQUEST_PSEUDO, owner.isStrict),
    );
    if (id < 0) return nextTick(callback, http2Error(id === NO_MORE_STREAMS ? 'OUT_OF_STREAMS' : 'INVALID_STREAM'));
    const pushed = new ServerHttp2Stream(this.session, id, headers);
    pushed.$state.sent.headers = headers;
    pushed.push(null);
    if (options?.endStream || pushed.headRequest) pushed.end();
    return nextTick(() => {
      pushed.$state.publish('start', { headers });
      callback(null, pushed, headers, 0);
    });
  }

  /** @param {any} file A descriptor or a FileHandle. @param {Headers} [given] @param {Options} [options] */
  respondWithFD(file, given, options = {}) {
    const descriptor = typeof file?.createReadStream === 'function' ? file.fd : file;
    const headers = fileHeaders(this, given, options);
    if (typeof descriptor !== 'number') throw invalidArgType('fd', ['number', 'FileHandle'], file);
    const send = () => sendFile(this, descriptor, headers, { ...options, offset: options.offset ?? 0 }, () => {});
    if (options.statCheck === undefined) return send();
    return fs.fstat(descriptor, (/** @type {unknown} */ error, /** @type {object} */ stats) => {
      if (error) this.destroy(error);
      else if (passesCheck(this, stats, headers, options)) send();
    });
  }

  /** @param {string} path @param {Headers} [given] @param {Options} [options] */
  respondWithFile(path, given, options = {}) {
    const headers = fileHeaders(this, given, options);
    const fail = (/** @type {unknown} */ error) => (options.onError ? options.onError(error) : this.destroy(error));
    fs.open(path, 'r', (/** @type {unknown} */ failure, /** @type {number} */ descriptor) => {
      if (failure) return fail(failure);
      const release = () => fs.close(descriptor, () => {});
      return fs.fstat(descriptor, (/** @type {unknown} */ error, /** @type {any} */ stats) => {
        let { length = -1, offset = -1 } = options;
        if (!error && stats.isDirectory()) error = http2Error('SEND_FILE');
        if (!error && !stats.isFile() && (offset >= 0 || length >= 0)) error = http2Error('SEND_FILE_NOSEEK');
        if (error || !passesCheck(this, stats, headers, options)) {
          release();
          return error && fail(error);
        }
        if (stats.isFile()) {
          offset = Math.max(offset, 0);
          headers['content-length'] = length = Math.max(
            0,
            Math.min(stats.size - offset, length < 0 ? Infinity : length),
          );
        }
        return sendFile(this, descriptor, headers, { ...options, offset, length }, release);
      });
    });
  }
}

module.exports = { ServerHttp2Stream, WITHOUT_BODY };
