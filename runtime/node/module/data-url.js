'use strict';

const { Buffer } = require('buffer');

/** Its body, and its format as a module; or else its media type. @param {string} url */
function parseDataURL(url) {
  const comma = url.indexOf(',');
  const header = url.slice('data:'.length, comma);
  const body = require('querystring').unescapeBuffer(Buffer.from(url.slice(comma + 1).split('#')[0]).toString('latin1'));
  const bytes = header.endsWith(';base64') ? Buffer.from(body.toString(), 'base64') : body;
  const [type] = header.split(';');
  const format = /^\s*(text|application)\/javascript\s*$/i.test(type) ? 'module' : (/^application\/(json|wasm)$/.exec(type)?.[1] ?? type);
  return { format, bytes, text: bytes.toString() };
}

module.exports = { parseDataURL };
