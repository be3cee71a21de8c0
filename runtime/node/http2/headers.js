// Headers as programs give and get them, and as the natives do.
'use strict';

const { setOf } = require('internal/base/collections');
const { invalidArgType, invalidArgValue } = require('internal/base/errors');
const { LATIN1 } = require('internal/buffer/encodings');
const { checkedKey } = require('internal/http/fields');
const { http2Error } = require('internal/http2/errors');

/** @typedef {Record<string | symbol, any>} Headers Or an array of names and values. */

const sensitiveHeaders = Symbol('sensitiveHeaders');
const REQUEST_PSEUDO = [':method', ':authority', ':scheme', ':path', ':protocol', ':status'];
const RESPONSE_PSEUDO = [':status'];
const SINGLE_VALUED = setOf([
  ...REQUEST_PSEUDO,
  ...`access-control-allow-credentials access-control-max-age access-control-request-method age authorization
  content-encoding content-language content-length content-location content-md5 content-range content-type date dnt
  etag expires from host if-match if-modified-since if-none-match if-range if-unmodified-since last-modified location
  max-forwards proxy-authorization range referer retry-after tk upgrade-insecure-requests user-agent
  x-content-type-options`.split(/\s+/),
]);
const OF_HTTP1 = setOf([
  'connection',
  'upgrade',
  'http2-settings',
  'transfer-encoding',
  'keep-alive',
  'proxy-connection',
]);

/**
 * Whether it would end a line where a proxy turns the message into HTTP/1. Only a character's low byte is sent.
 * @param {string} value
 */
const splitsLines = (value) =>
  /[^ -\xff]/.test(value) && new Uint8Array($encodeString(value, LATIN1)).some((byte) => [0, 10, 13].includes(byte));

/** @param {unknown} value @param {string} name @param {string | string[]} expected */
function validateOptional(value, name, expected = 'Object') {
  if (
    value === undefined ||
    (typeof value === 'object' && value !== null && (!Array.isArray(value) || expected !== 'Object'))
  )
    return;
  throw invalidArgType(name, expected, value);
}

/** A copy with no prototype. @param {Headers | undefined} headers @returns {Headers} */
function copyHeaders(headers) {
  if (!Array.isArray(headers)) return Object.assign(Object.create(null), headers);
  if (headers.length % 2 !== 0) throw invalidArgValue('headers', headers);
  const object = Object.create(null);
  for (let i = 0; i < headers.length; i += 2) {
    object[headers[i]] = headers[i] in object ? [object[headers[i]], headers[i + 1]].flat() : headers[i + 1];
  }
  const marked = Reflect.get(headers, sensitiveHeaders);
  if (marked !== undefined) object[sensitiveHeaders] = marked;
  return object;
}

/**
 * @param {Headers} headers
 * @param {string[]} pseudoNames Those that are allowed.
 * @param {boolean} isStrict Whether a field that has one value must not be repeated.
 * @param {unknown[]} [raw] The array that the headers were made of, whose order is kept.
 * @returns {Http2Fields}
 */
function toFields(headers, pseudoNames, isStrict, raw) {
  const marked = headers[sensitiveHeaders] ?? [];
  if (!Array.isArray(marked)) throw invalidArgValue('headers[http2.neverIndex]', marked);
  const sensitive = marked.map((name) => name.toLowerCase());
  /** @type {Http2Fields[]} */
  const [pseudo, regular] = [[], []];
  /** @type {string[]} */
  const singles = [];
  /** @param {string} key @param {unknown} given */
  const add = (key, given) => {
    if (given === undefined || key === '') return;
    const name = key.toLowerCase();
    const isPseudo = name[0] === ':';
    if (isPseudo && !pseudoNames.includes(name)) throw http2Error('INVALID_PSEUDOHEADER', name);
    if (!isPseudo) checkedKey(name);
    for (const item of Array.isArray(given) ? given : [given]) {
      const value = String(item);
      if ((isStrict || isPseudo) && SINGLE_VALUED.has(name)) {
        if (singles.includes(name)) throw http2Error('HEADER_SINGLE_VALUE', name);
        singles.push(name);
      }
      if (OF_HTTP1.has(name) || (name === 'te' && value !== 'trailers'))
        throw http2Error('INVALID_CONNECTION_HEADERS', name);
      if (isPseudo) pseudo.push(name, value, sensitive.includes(name));
      else if (!splitsLines(value)) regular.push(name, value, sensitive.includes(name));
    }
  };
  for (let i = 0; raw !== undefined && i < raw.length; i += 2) add(/** @type {string} */ (raw[i]), raw[i + 1]);
  for (const key of Object.keys(headers))
    if (!raw?.some((item, i) => i % 2 === 0 && item === key)) add(key, headers[key]);
  return pseudo.concat(regular);
}

/** @param {any[]} fields @returns {[headers: Headers, raw: string[]]} */
function fromFields(fields, isStrict = true) {
  const headers = Object.create(null);
  const raw = [];
  const sensitive = [];
  for (let i = 0; i < fields.length; i += 3) {
    const name = fields[i];
    const value = fields[i + 1];
    const earlier = headers[name];
    raw.push(name, value);
    if (fields[i + 2]) sensitive.push(name);
    if (name === 'set-cookie') (headers[name] ??= []).push(value);
    else if (earlier === undefined) headers[name] = name === ':status' ? Number(value) : value;
    else if (!isStrict || !SINGLE_VALUED.has(name))
      headers[name] = `${earlier}${name === 'cookie' ? '; ' : ', '}${value}`;
  }
  headers[sensitiveHeaders] = sensitive;
  return [headers, raw];
}

module.exports = {
  REQUEST_PSEUDO,
  RESPONSE_PSEUDO,
  copyHeaders,
  fromFields,
  sensitiveHeaders,
  toFields,
  validateOptional,
};
