// node:stream/consumers.
'use strict';

const { Blob } = require('internal/web/blob');
const { TextDecoder } = require('internal/web/encoding');

/** @typedef {AsyncIterable<any>} Source */

/** @param {Source} source */
const blob = async (source) => new Blob(await Array.fromAsync(source));

/** @param {Source} source */
const arrayBuffer = async (source) => (await blob(source)).arrayBuffer();

/** @param {Source} source */
const buffer = async (source) => require('buffer').Buffer.from(await arrayBuffer(source));

/** @param {Source} source */
const bytes = async (source) => (await blob(source)).bytes();

/** @param {Source} source */
async function text(source) {
  const decoder = new TextDecoder();
  let whole = '';
  for await (const chunk of source)
    whole += typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true });
  return whole + decoder.decode();
}

/** @param {Source} source */
const json = async (source) => JSON.parse(await text(source));

module.exports = { arrayBuffer, blob, buffer, bytes, text, json };
