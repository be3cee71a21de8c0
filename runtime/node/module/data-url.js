'use strict';

const { Buffer } = require('buffer');

/** Its media type, and its body as text. @param {string} url */
function parseDataURL(url) {
  const comma = url.indexOf(',');
  const header = url.slice('data:'.length, comma);
  const body = require('querystring').unescape(url.slice(comma + 1).split('#')[0]);
  return {
    type: header.split(';')[0],
    text: header.endsWith(';base64') ? Buffer.from(body, 'base64').toString() : body,
  };
}

module.exports = { parseDataURL };
