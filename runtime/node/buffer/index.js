// node:buffer.
'use strict';

const { Buffer, MAX_LENGTH, fromString, validateBytes } = require('internal/buffer/core');
const { methods, settings } = require('internal/buffer/methods');
const { defineMembers } = require('internal/base/define');
const { ASCII, BASE64, LATIN1, UTF16LE, encodingId, findEncodingId } = require('internal/buffer/encodings');
const { codedError, invalidArgType, missingArgs } = require('internal/base/errors');
const { defineLazy } = require('internal/base/lazy');
const { validateNumber, validateString } = require('internal/base/validators');
const { isAnyArrayBuffer, isTypedArray } = require('util/types');

const MAX_STRING_LENGTH = 2 ** 29 - 24;

Object.assign(Buffer.prototype, require('internal/buffer/numbers'));
defineMembers(Buffer.prototype, methods);

/** @param {any} input @returns {ArrayBufferView} */
function viewOfInput(input) {
  if (isTypedArray(input)) return input;
  if (isAnyArrayBuffer(input)) return new Uint8Array(input);
  throw invalidArgType('input', ['ArrayBuffer', 'Buffer', 'TypedArray'], input);
}

/** @param {unknown} input @param {string} [encoding] */
Buffer.stringLength = function stringLength(input, encoding) {
  const view = viewOfInput(input);
  return $decodeBytes(view, 0, view.byteLength, encodingId(encoding)).length;
};

/** @param {Uint8Array} source @param {string} fromEncoding @param {string} toEncoding */
function transcode(source, fromEncoding, toEncoding) {
  validateBytes(source, 'source');
  const [from = Infinity, to = Infinity] = [fromEncoding, toEncoding].map(findEncodingId);
  if (from > UTF16LE || to > UTF16LE) {
    const code = 'U_ILLEGAL_ARGUMENT_ERROR';
    throw codedError(Error, code, `Unable to transcode Buffer [${code}]`, { errno: 1 });
  }
  let text = $decodeBytes(source, 0, source.length, from === ASCII ? LATIN1 : from);
  if (to === ASCII || to === LATIN1) text = text.replace(to === ASCII ? /[^\0-\x7f]/gu : /[^\0-\xff]/gu, '?');
  return fromString(text, toEncoding);
}

/** @param {string} message */
const invalidCharacter = (message) => new (require('internal/web/dom-exception'))(message, 'InvalidCharacterError');

/** @param {unknown[]} args */
function onlyString(args) {
  if (args.length === 0) throw missingArgs('input');
  return `${args[0]}`;
}

/** @param {...unknown} args */
function btoa(...args) {
  const text = onlyString(args);
  if (/[^\0-\xff]/.test(text)) throw invalidCharacter('Invalid character');
  return $decodeBytes(fromString(text, 'latin1'), 0, text.length, BASE64);
}

/** @param {...unknown} args */
function atob(...args) {
  let text = onlyString(args).replace(/[\t\n\f\r ]+/g, '');
  if (text.length % 4 === 0 && text.endsWith('=')) text = text.slice(0, text.endsWith('==') ? -2 : -1);
  if (/[^A-Za-z0-9+/]/.test(text)) throw invalidCharacter('Invalid character');
  if (text.length % 4 === 1) throw invalidCharacter('The string to be decoded is not correctly encoded.');
  const bytes = fromString(text, 'base64');
  return $decodeBytes(bytes, 0, bytes.length, LATIN1);
}

module.exports = {
  Buffer,
  transcode,
  isUtf8: (/** @type {unknown} */ input) => $isUtf8(viewOfInput(input)),
  isAscii: (/** @type {unknown} */ input) => $isAscii(viewOfInput(input)),
  /** @param {string} input */
  isLatin1(input) {
    validateString(input, 'input');
    return !/[^\0-\xff]/.test(input);
  },
  kMaxLength: MAX_LENGTH,
  kStringMaxLength: MAX_STRING_LENGTH,
  btoa,
  atob,
  constants: Object.freeze({ MAX_LENGTH, MAX_STRING_LENGTH }),
  get INSPECT_MAX_BYTES() {
    return settings.inspectMaxBytes;
  },
  set INSPECT_MAX_BYTES(count) {
    validateNumber(count, 'INSPECT_MAX_BYTES', 0);
    settings.inspectMaxBytes = count;
  },
};
for (const name of ['Blob', 'resolveObjectURL', 'File']) {
  defineLazy(module.exports, name, () => /** @type {any} */ (require('internal/web/blob'))[name]);
}
