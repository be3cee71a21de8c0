// The Certificate class, which reads signed public keys and challenges (SPKAC).
'use strict';

const { Buffer } = require('buffer');
const { outOfRange } = require('internal/base/errors');
const { toBytes } = require('internal/crypto/bytes');
const { openssl } = require('internal/crypto/openssl');

/** @param {unknown} spkac @param {string} [encoding] */
function read(spkac, encoding) {
  const bytes = toBytes(spkac, 'spkac', encoding);
  if (bytes.byteLength >= 2 ** 31) throw outOfRange('spkac', 'shorter than 2 GiB', bytes.byteLength);
  return openssl().readSpkac(bytes);
}

/** @type {Record<string, (spkac: unknown, encoding?: string) => unknown>} */
const functions = {
  verifySpkac: (spkac, encoding) => read(spkac, encoding)?.[2] ?? false,

  exportPublicKey(spkac, encoding) {
    const parts = read(spkac, encoding);
    return parts ? Buffer.from(openssl().writeKey(parts[0], false, true, 'spki')) : '';
  },

  exportChallenge(spkac, encoding) {
    const parts = read(spkac, encoding);
    return parts ? Buffer.from(parts[1]) : '';
  },
};

/** @this {unknown} */
function Certificate() {
  return this instanceof Certificate ? this : Object.create(Certificate.prototype);
}
Object.assign(Certificate, functions);
Object.assign(Certificate.prototype, functions);

module.exports = { Certificate };
