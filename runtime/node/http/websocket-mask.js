// The masking of a WebSocket frame's payload (RFC 6455, 5.3).
'use strict';

const { invalidArgValue, outOfRange } = require('internal/base/errors');
const { validateBuffer, validateInteger } = require('internal/base/validators');
const { wrapView } = require('internal/buffer/core');

/**
 * @param {ArrayBufferView} source @param {ArrayBufferView} mask @param {ArrayBufferView} output
 * @param {number} offset In the output. @param {number} length
 */
function websocketMask(source, mask, output, offset, length) {
  for (const [name, view] of Object.entries({ source, mask, output })) validateBuffer(view, name);
  if (mask.byteLength !== 4) throw invalidArgValue('mask', mask, 'must be 4 bytes long');
  validateInteger(offset, 'offset', 0, output.byteLength);
  validateInteger(length, 'length', 0);
  const room = Math.min(source.byteLength, output.byteLength - offset);
  if (length > room) throw outOfRange('length', `<= ${room}`, length);
  const key = wrapView(mask).toJSON().data;
  const bytes = wrapView(output);
  $copyBytes(source, 0, bytes, offset, length);
  for (let i = 0; i < length; i++) bytes[offset + i] ^= key[i & 3];
}

/** In place. @param {ArrayBufferView} buffer @param {ArrayBufferView} mask */
function websocketUnmask(buffer, mask) {
  validateBuffer(buffer);
  websocketMask(buffer, mask, buffer, 0, buffer.byteLength);
}

module.exports = { websocketMask, websocketUnmask };
