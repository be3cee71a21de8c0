// The names of Buffer's encodings, and their numbers in runtime/node/buffer/encodings.h.
'use strict';

const { mapOf } = require('internal/base/collections');
const { unknownEncoding } = require('internal/base/errors');

const NAMES = ['utf8', 'latin1', 'ascii', 'utf16le', 'hex', 'base64', 'base64url'];
const [UTF8, LATIN1, ASCII, UTF16LE, HEX, BASE64, BASE64URL] = NAMES.keys();

/** @type {Map<unknown, number>} */
const IDS = mapOf(NAMES.map((name, id) => [name, id]));
for (const name of ['utf-8', '', undefined, null]) IDS.set(name, UTF8);
for (const name of ['ucs2', 'ucs-2', 'utf-16le']) IDS.set(name, UTF16LE);
IDS.set('binary', LATIN1);

/** @param {unknown} name @returns {number | undefined} */
const findEncodingId = (name) => IDS.get(name) ?? IDS.get(String(name).toLowerCase());

/** Throws for an unknown name. @param {unknown} name */
function encodingId(name) {
  const id = findEncodingId(name);
  if (id === undefined) throw unknownEncoding(name);
  return id;
}

/** @param {unknown} name @returns {string | undefined} */
function normalizeEncoding(name) {
  const id = findEncodingId(name);
  return id === undefined ? undefined : NAMES[id];
}

module.exports = {
  ASCII,
  BASE64,
  BASE64URL,
  HEX,
  LATIN1,
  UTF16LE,
  UTF8,
  encodingId,
  findEncodingId,
  normalizeEncoding,
};
