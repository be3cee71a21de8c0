// http.ServerResponse.
'use strict';

const { channel } = require('diagnostics_channel');
const { extend } = require('internal/base/define');
const { codedError, invalidArgValue } = require('internal/base/errors');
const { validateInteger, validateObject } = require('internal/base/validators');
const { STATUS_CODES } = require('internal/http/facts');
const { CHUNKED, hasInvalidCharacter, invalidCharacter } = require('internal/http/fields');
const { OutgoingMessage, announceClose } = require('internal/http/outgoing');
const { headersSent, toFields } = require('internal/http/outgoing-head');

const LINK = /^<[^>\r\n]*>(?:\s*;\s*[^;"\s]+(?:=(")?[^;"\s]*\1)?)*$/;
const created = channel('http.server.response.created');

/** @this {any} @param {any} request @param {object} [options] */
function ServerResponse(request, options) {
  OutgoingMessage.call(this, options);
  if (request.method === 'HEAD') this._hasBody = false;
  this.req = request;
  this.sendDate = true;
  this._sent100 = this._expect_continue = false;
  if (request.httpVersionMajor < 1 || request.httpVersionMinor < 1) {
    this.useChunkedEncodingByDefault = CHUNKED.test(request.headers.te);
    this.shouldKeepAlive = false;
  }
  if (created.hasSubscribers) created.publish({ request, response: this });
}
extend(ServerResponse, OutgoingMessage);

/** @this {any} */
function onSocketClose() {
  if (this._httpMessage) announceClose(this._httpMessage);
}

/** Those of writeHead replace those that were set. @param {any} response @param {any} given */
function mergeFields(response, given) {
  if (!Array.isArray(given)) {
    for (const name of Object.keys(given)) if (name) response.setHeader(name, given[name]);
    return;
  }
  const list = Array.isArray(given[0]) ? given.flat() : given;
  if (list.length % 2 !== 0) throw invalidArgValue('headers', given);
  for (let i = 0; i < list.length; i += 2) response.removeHeader(list[i]);
  for (let i = 0; i < list.length; i += 2) if (list[i]) response.appendHeader(list[i], list[i + 1]);
}

/** Empty if there is none. @param {unknown} links */
function joinLinks(links) {
  const list = [links].flat();
  const wrong = list.findIndex((link) => typeof link !== 'string' || !LINK.test(link));
  if (wrong < 0) return list.join(', ');
  throw invalidArgValue('hints', list[wrong], 'must be an array or string of format "</styles.css>; rel=preload; as=style"');
}

/** @type {ThisType<any> & Record<string, any>} */
const methods = {
  statusCode: 200,
  statusMessage: undefined,

  /** @param {any} socket */
  assignSocket(socket) {
    if (socket._httpMessage) throw codedError(Error, 'ERR_HTTP_SOCKET_ASSIGNED', 'Socket already assigned');
    socket._httpMessage = this;
    // One listener serves all of a socket's responses.
    if (!socket.$closesResponses) socket.on('close', onSocketClose);
    socket.$closesResponses = true;
    this.socket = socket;
    this.emit('socket', socket);
    this._flush();
  },

  /** @param {any} socket */
  detachSocket(socket) {
    socket._httpMessage = this.socket = null;
  },

  /** @param {number} statusCode @param {any} [headers] @param {Function} [callback] */
  writeInformation(statusCode, headers, callback) {
    if (this._header) throw headersSent('write');
    validateInteger(statusCode, 'statusCode', 100, 199);
    if (statusCode === 101) throw codedError(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', 'Invalid status code: 101');
    let head = `HTTP/1.1 ${statusCode} ${STATUS_CODES[statusCode] ?? 'unknown'}\r\n`;
    const fields = headers ? toFields(this, headers) : [];
    for (let i = 0; i < fields.length; i += 3) head += `${fields[i + 1]}: ${fields[i + 2]}\r\n`;
    return this._writeRaw(`${head}\r\n`, 'latin1', callback);
  },

  /** @param {Function} [callback] */
  writeContinue(callback) {
    this.writeInformation(100, null, callback);
    this._sent100 = true;
  },

  /** @param {Function} [callback] */
  writeProcessing(callback) {
    this.writeInformation(102, null, callback);
  },

  /** @param {Record<string, unknown>} hints @param {Function} [callback] */
  writeEarlyHints(hints, callback) {
    validateObject(hints, 'hints');
    const { link, ...others } = hints;
    const links = joinLinks(link ?? []);
    if (links !== '') this.writeInformation(103, { Link: links, ...others }, callback);
  },

  _implicitHeader() {
    this.writeHead(this.statusCode);
  },

  /** @param {any} statusCode @param {any} [reason] @param {any} [headers] */
  writeHead(statusCode, reason, headers) {
    if (this._header) throw headersSent('write');
    const code = statusCode | 0;
    if (code < 100 || code > 999) {
      const shown = require('util').format('%s', statusCode);
      throw codedError(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', `Invalid status code: ${shown}`);
    }
    if (typeof reason === 'string') {
      this.statusMessage = reason;
    } else {
      this.statusMessage ||= STATUS_CODES[code] || 'unknown';
      headers ??= reason;
    }
    this.statusCode = code;
    if (headers && this.$fields !== undefined) mergeFields(this, headers);
    const isPlainSuccess = code === 200 && this.statusMessage === 'OK';
    const phrase = `${this.statusMessage}`;
    if (!isPlainSuccess && hasInvalidCharacter(phrase)) throw invalidCharacter('statusMessage');
    if (code === 204 || code === 304 || code < 200) this._hasBody = false;
    // The client may yet send the body that it was not asked for.
    if (this._expect_continue && !this._sent100) this.shouldKeepAlive = false;
    this._storeHeader(isPlainSuccess ? 'HTTP/1.1 200 OK\r\n' : `HTTP/1.1 ${code} ${phrase}\r\n`, this.$fields ?? headers);
    return this;
  },
};
Object.assign(ServerResponse.prototype, methods);

module.exports = { ServerResponse: /** @type {any} */ (ServerResponse), joinLinks };
