// node:querystring. `parse` and `stringify` use the module's `unescape` and `escape`, which programs may replace.
'use strict';

const { codedError } = require('internal/base/errors');
const { percentDecode, percentDecodeBytes } = require('internal/url/percent');

const DEFAULT_MAX_KEYS = 1000;

/** @param {unknown} value */
function escape(value) {
  const text = `${value}`;
  if (text.isWellFormed()) return encodeURIComponent(text);
  // As in Node, any surrogate takes the next unit as its second half.
  const paired = text.replace(/[\ud800-\udfff][^]?/g, (pair) => {
    if (pair.length < 2) throw codedError(URIError, 'ERR_INVALID_URI', 'URI malformed');
    return String.fromCharCode(0xd800 | (pair.charCodeAt(0) & 0x3ff), 0xdc00 | (pair.charCodeAt(1) & 0x3ff));
  });
  return encodeURIComponent(paired);
}

/** @param {string} text */
const unescape = (text) => percentDecode(`${text}`);

/** @param {string} text @param {boolean} [plusIsSpace] */
const unescapeBuffer = (text, plusIsSpace) =>
  require('buffer').Buffer.from(percentDecodeBytes(plusIsSpace ? text.replaceAll('+', ' ') : text));

/** @param {unknown} value */
function primitiveText(value) {
  if (typeof value === 'number') return Number.isFinite(value) ? `${value}` : '';
  return ['string', 'bigint', 'boolean'].includes(typeof value) ? `${value}` : '';
}

/** @param {any} object @param {string} [separator] @param {string} [equals] @param {any} [options] @returns {string} */
function stringify(object, separator, equals, options) {
  if (typeof object !== 'object' || object === null) return '';
  const encode = options?.encodeURIComponent ?? querystring.escape;
  const fields = Object.keys(object).flatMap((key) => {
    const values = Array.isArray(object[key]) ? object[key] : [object[key]];
    return Array.from(values, (value) => encode(key) + (equals || '=') + encode(primitiveText(value)));
  });
  return fields.join(separator || '&');
}

/** @param {unknown} query @param {string} [separator] @param {string} [equals] @param {any} [options] */
function parse(query, separator, equals, options) {
  const result = Object.create(null);
  if (typeof query !== 'string') return result;
  const maxKeys = typeof options?.maxKeys === 'number' ? options.maxKeys : DEFAULT_MAX_KEYS;
  const decode = options?.decodeURIComponent ?? querystring.unescape;
  /** @param {string} text */
  const read = (text) => {
    const spaced = text.replaceAll('+', decode === unescape ? ' ' : '%20');
    try {
      return spaced && decode(spaced);
    } catch {
      return unescape(spaced);
    }
  };
  const between = `${equals || '='}`;
  for (const field of query.split(`${separator || '&'}`, maxKeys > 0 && maxKeys < Infinity ? maxKeys : undefined)) {
    if (field === '') continue;
    const at = field.includes(between) ? field.indexOf(between) : field.length;
    const [key, value] = [read(field.slice(0, at)), read(field.slice(at + between.length))];
    if (Array.isArray(result[key])) result[key].push(value);
    else result[key] = key in result ? [result[key], value] : value;
  }
  return result;
}

const querystring = { unescapeBuffer, unescape, escape, stringify, encode: stringify, parse, decode: parse };
module.exports = querystring;
