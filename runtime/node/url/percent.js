// Percent-encoding, with the URL Standard's sets.
'use strict';

const { UTF8 } = require('internal/buffer/encodings');

const SETS = {
  control: /[^ -~]+/g,
  fragment: /[^!-~]+|["<>`]/g,
  query: /[^!-~]+|["#<>]/g,
  specialQuery: /[^!-~]+|["#<>']/g,
  path: /[^!-~]+|["#<>?^`{}]/g,
  userinfo: /[^\w!$%&'()*+,.~-]+/g,
  form: /[^\w*. -]+/g,
};

/** @param {string} text */
function escapeAll(text) {
  let escaped = '';
  for (const byte of new Uint8Array($encodeString(text, UTF8)))
    escaped += `%${byte.toString(16).toUpperCase().padStart(2, '0')}`;
  return escaped;
}

/** @param {string} text @param {keyof SETS} set */
const percentEncode = (text, set) => text.replace(SETS[set], escapeAll);

/** A `%` without two hexadecimal digits stays. @param {string} text */
function percentDecodeBytes(text) {
  const bytes = new Uint8Array($encodeString(text, UTF8));
  let length = 0;
  for (let i = 0; i < bytes.length; i++) {
    const digits = bytes[i] === 0x25 ? String.fromCharCode(bytes[i + 1], bytes[i + 2]) : '';
    const isEscape = digits !== '' && /^[\da-f]{2}$/i.test(digits);
    bytes[length++] = isEscape ? Number.parseInt(digits, 16) : bytes[i];
    if (isEscape) i += 2;
  }
  return bytes.subarray(0, length);
}

/** Bytes that are not UTF-8 become U+FFFD. @param {string} text */
function percentDecode(text) {
  if (!text.includes('%')) return text;
  const bytes = percentDecodeBytes(text);
  return $decodeBytes(bytes, 0, bytes.length, UTF8);
}

module.exports = { escapeAll, percentDecode, percentDecodeBytes, percentEncode };
