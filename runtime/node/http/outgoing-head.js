// The header fields of an OutgoingMessage, and the head that they become.
'use strict';

const { codedError, invalidArgType, invalidArgValue } = require('internal/base/errors');
const { validateString } = require('internal/base/validators');
const { CHUNKED, checkedKey, hasInvalidCharacter, invalidCharacter, keyOf, validateHeaderValue } = require('internal/http/fields');

const CLOSE = /(?:^|\W)close(?:$|\W)/i;
const [CONNECTION, LENGTH, CODING, DATE, EXPECT, TRAILER] = [1, 2, 4, 8, 16, 32];

const today = { second: -1, line: '' };

function dateLine() {
  const second = Math.floor(Date.now() / 1000);
  if (second !== today.second) Object.assign(today, { second, line: `Date: ${new Date(second * 1000).toUTCString()}\r\n` });
  return today.line;
}

const lastKeepAlive = { timeout: 0, most: 0, lines: '' };

/** @param {number} timeout @param {number} most Requests on one connection. */
function keepAliveLines(timeout, most) {
  if (timeout !== lastKeepAlive.timeout || most !== lastKeepAlive.most) {
    const limits = `timeout=${Math.floor(timeout / 1000)}${most > 0 ? `, max=${most}` : ''}`;
    Object.assign(lastKeepAlive, { timeout, most, lines: ['Connection: keep-alive\r\nKeep-Alive: ', limits, '\r\n'].join('') });
  }
  return lastKeepAlive.lines;
}

/** @param {string} action */
const headersSent = (action) =>
  codedError(Error, 'ERR_HTTP_HEADERS_SENT', `Cannot ${action} headers after they are sent to the client`);

/**
 * A message keeps its fields in `$fields`, as a key, a name and a value for each, which beats a table for so few.
 * @param {any[] | undefined} fields @param {string} key
 */
function placeOf(fields, key) {
  if (fields !== undefined) for (let i = 0; i < fields.length; i += 3) if (fields[i] === key) return i;
  return -1;
}

/** @param {any} message @param {unknown} name */
function placeNamed(message, name) {
  if (typeof name !== 'string') validateString(name, 'name');
  return placeOf(message.$fields, keyOf(/** @type {string} */ (name)));
}

/** Whether a field with several values is one line. @param {any} message @param {string} key */
const isJoined = (message, key) => key === 'cookie' || message.$uniqueKeys?.has(key);

/** Notes what a field says about the message, and tells which it is. @param {any} message @param {string} key @param {any} value */
function noteField(message, key, value) {
  switch (key) {
    case 'content-length':
      message._contentLength = +value;
      message._removedContLen = false;
      return LENGTH;
    case 'connection':
      message._removedConnection = false;
      if (CLOSE.test(value)) message._last = true;
      else message.shouldKeepAlive = true;
      return CONNECTION;
    case 'transfer-encoding':
      message._removedTE = false;
      if (CHUNKED.test(value)) message.chunkedEncoding = true;
      return CODING;
    case 'keep-alive':
      message._defaultKeepAlive = false;
      return 0;
    case 'content-disposition':
      // It may hold the bytes of a file's name, which must not be encoded again with the body.
      message.$sendsHeadApart = true;
      return 0;
    case 'date':
      return DATE;
    case 'expect':
      return EXPECT;
    default:
      return key === 'trailer' ? TRAILER : 0;
  }
}

/** Any of the forms that writeHead takes, as in `$fields`. @param {any} message @param {any} given */
function toFields(message, given) {
  /** @type {any[]} */
  const fields = [];
  if (!Array.isArray(given)) {
    for (const name of Object.keys(given)) fields.push(checkedKey(name), name, given[name]);
  } else if (Array.isArray(given[0])) {
    for (const { 0: name, 1: value } of given) fields.push(checkedKey(name), name, value);
  } else {
    if (given.length % 2 !== 0) throw invalidArgValue('headers', given);
    for (let i = 0; i < given.length; i += 2) fields.push(checkedKey(given[i]), given[i], given[i + 1]);
  }
  for (let i = 0; i < fields.length; i += 3) validateHeaderValue(fields[i + 1], fields[i + 2], message.$isRelaxed);
  return fields;
}

/** @param {any} message */
function connectionLines(message) {
  const isDelimited = message.$seen & LENGTH || message.useChunkedEncodingByDefault || message.agent;
  if (!message.shouldKeepAlive || !isDelimited) message._last = true;
  else if (!message.maxRequestsOnConnectionReached) {
    if (!message._keepAliveTimeout || !message._defaultKeepAlive) return 'Connection: keep-alive\r\n';
    return keepAliveLines(message._keepAliveTimeout, message._maxRequestsPerSocket);
  }
  return 'Connection: close\r\n';
}

/** For a message whose fields do not say where its body ends. @param {any} message */
function framingLine(message) {
  if (!message._hasBody) {
    message.chunkedEncoding = false;
    return '';
  }
  if (message.useChunkedEncodingByDefault) {
    const isKnown = typeof message._contentLength === 'number' && !message._removedContLen;
    if (isKnown && !(message.$seen & TRAILER)) return `Content-Length: ${message._contentLength}\r\n`;
    if (!message._removedTE) {
      message.chunkedEncoding = true;
      return 'Transfer-Encoding: chunked\r\n';
    }
  }
  message._last = true;
  return '';
}

/** @param {any} message @param {any[]} fields */
function fieldLines(message, fields) {
  let lines = '';
  for (let i = 0; i < fields.length; i += 3) {
    const key = fields[i];
    const value = fields[i + 2];
    if (typeof value !== 'object' || value === null) {
      lines += `${fields[i + 1]}: ${value}\r\n`;
      message.$seen |= noteField(message, key, value);
      continue;
    }
    const values = !Array.isArray(value) ? [value] : value.length > 1 && isJoined(message, key) ? [value.join('; ')] : value;
    for (const item of values) {
      // An object may have changed since it was checked.
      const text = item === undefined ? item : `${item}`;
      validateHeaderValue(fields[i + 1], text, message.$isRelaxed);
      lines += `${fields[i + 1]}: ${text}\r\n`;
      message.$seen |= noteField(message, key, text);
    }
  }
  return lines;
}

/** @type {ThisType<any> & Record<string, any>} */
const headMethods = {
  /** @param {string} firstLine @param {any} [given] In place of those that were set. */
  _storeHeader(firstLine, given) {
    const fields = given && given !== this.$fields ? toFields(this, given) : this.$fields;
    this.$seen = 0;
    let head = fields === undefined ? firstLine : firstLine + fieldLines(this, fields);
    const seen = this.$seen;
    if (this.sendDate && !(seen & DATE)) head += dateLine();
    // Some peers would take the last chunk of such a response for the start of the next.
    if (this.chunkedEncoding && (this.statusCode === 204 || this.statusCode === 304)) {
      this.chunkedEncoding = this.shouldKeepAlive = false;
    }
    if (this._removedConnection) this._last = !this.shouldKeepAlive;
    else if (!(seen & CONNECTION)) head += connectionLines(this);
    if (!(seen & (LENGTH | CODING))) head += framingLine(this);
    if (seen & TRAILER && this.chunkedEncoding !== true) {
      throw codedError(Error, 'ERR_HTTP_TRAILER_INVALID', 'Trailers are invalid with this transfer encoding');
    }
    this._header = `${head}\r\n`;
    this._headerSent = false;
    if (seen & EXPECT) this._send('');
  },

  /** @param {string} name @param {unknown} value */
  setHeader(name, value) {
    if (this._header) throw headersSent('set');
    const key = checkedKey(name);
    validateHeaderValue(name, value, this.$isRelaxed);
    const fields = this.$fields;
    const place = placeOf(fields, key);
    if (fields === undefined) {
      this.$fields = [key, name, value];
    } else if (place < 0) {
      fields.push(key, name, value);
    } else {
      fields[place + 1] = name;
      fields[place + 2] = value;
    }
    return this;
  },

  /** @param {any} headers A Headers or a Map. */
  setHeaders(headers) {
    if (this._header) throw headersSent('set');
    if (Array.isArray(headers) || typeof headers?.keys !== 'function' || typeof headers.get !== 'function') {
      throw invalidArgType('headers', ['Headers', 'Map'], headers);
    }
    /** @type {unknown[]} */
    let cookies = [];
    for (const [name, value] of headers) {
      if (name === 'set-cookie') cookies = cookies.concat(value);
      else this.setHeader(name, value);
    }
    if (cookies.length > 0) this.setHeader('set-cookie', cookies);
    return this;
  },

  /** @param {string} name @param {unknown} value */
  appendHeader(name, value) {
    if (this._header) throw headersSent('append');
    const place = placeOf(this.$fields, checkedKey(name));
    if (place < 0) return this.setHeader(name, value);
    validateHeaderValue(name, value, this.$isRelaxed);
    this.$fields[place + 2] = [this.$fields[place + 2], value].flat();
    return this;
  },

  /** @param {string} name */
  getHeader(name) {
    const place = placeNamed(this, name);
    return place < 0 ? undefined : this.$fields[place + 2];
  },

  /** @param {string} name */
  hasHeader(name) {
    return placeNamed(this, name) >= 0;
  },

  getHeaderNames() {
    return (this.$fields ?? []).filter((/** @type {unknown} */ _, /** @type {number} */ i) => i % 3 === 0);
  },

  getRawHeaderNames() {
    return (this.$fields ?? []).filter((/** @type {unknown} */ _, /** @type {number} */ i) => i % 3 === 1);
  },

  getHeaders() {
    const headers = Object.create(null);
    const fields = this.$fields ?? [];
    for (let i = 0; i < fields.length; i += 3) headers[fields[i]] = fields[i + 2];
    return headers;
  },

  /** @param {string} name */
  removeHeader(name) {
    const place = placeNamed(this, name);
    if (this._header) throw headersSent('remove');
    const key = keyOf(name);
    if (key === 'connection') this._removedConnection = true;
    else if (key === 'content-length') this._removedContLen = true;
    else if (key === 'transfer-encoding') this._removedTE = true;
    else if (key === 'date') this.sendDate = false;
    if (place >= 0) this.$fields.splice(place, 3);
  },

  _renderHeaders() {
    if (this._header) throw headersSent('render');
    return Object.fromEntries(this.getRawHeaderNames().map((/** @type {string} */ name) => [name, this.getHeader(name)]));
  },

  /** @param {any} trailers */
  addTrailers(trailers) {
    let lines = '';
    for (const { 0: name, 1: value } of Array.isArray(trailers) ? trailers : Object.entries(trailers)) {
      const key = checkedKey(name, 'Trailer name');
      const values = [value].flat().map(String);
      for (const text of this.$uniqueKeys?.has(key) ? [values.join('; ')] : values) {
        if (hasInvalidCharacter(text, this.$isRelaxed)) throw invalidCharacter('trailer content', name);
        lines += `${name}: ${text}\r\n`;
      }
    }
    this._trailer = lines;
  },
};

module.exports = { headMethods, headersSent, toFields };
