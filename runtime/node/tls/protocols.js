// Lists of application protocols (ALPN), as programs give them and as they are on the wire.
'use strict';

const { Buffer } = require('buffer');
const { codedError } = require('internal/base/errors');
const { copyOf } = require('internal/crypto/bytes');

/** @param {unknown} protocols @param {{ALPNProtocols?: Uint8Array}} target */
function convertALPNProtocols(protocols, target) {
  if (ArrayBuffer.isView(protocols)) target.ALPNProtocols = copyOf(protocols);
  if (!Array.isArray(protocols)) return;
  const parts = protocols.flatMap((name, index) => {
    const bytes = Buffer.from(name);
    if (bytes.length <= 255) return [Uint8Array.of(bytes.length), bytes];
    const message = `The byte length of the protocol at index ${index} exceeds the maximum length. It must be <= 255. Received ${bytes.length}`;
    throw codedError(RangeError, 'ERR_OUT_OF_RANGE', message);
  });
  target.ALPNProtocols = Buffer.concat(parts);
}

/** @param {ArrayBuffer} extension The one of a ClientHello. @returns {string[]} */
function offeredProtocols(extension) {
  const bytes = Buffer.from(extension);
  const names = [];
  for (let at = 2; at < bytes.length; at += 1 + bytes[at])
    names.push(bytes.toString('latin1', at + 1, at + 1 + bytes[at]));
  return names;
}

module.exports = { convertALPNProtocols, offeredProtocols };
