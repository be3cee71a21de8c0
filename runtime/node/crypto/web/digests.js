// Web Crypto's digests.
'use strict';

const { digestOnce, requireDigest } = require('internal/crypto/digest/digesters');
const { openssl } = require('internal/crypto/openssl');
const { bytes, dictionary, unsignedLong } = require('internal/crypto/web/conversions');
const { checked, later, notSupported } = require('internal/crypto/web/support');

/** Fewer bytes are hashed sooner than a thread would wake. */
const POOLED_SIZE = 65536;

/** @param {string} name @param {Uint8Array} data @param {number} [size] */
function digest(name, data, size) {
  const found = requireDigest(name);
  if (data.length < POOLED_SIZE) return /** @type {ArrayBuffer} */ (digestOnce(found, data, size ?? found.size));
  return later((request) => openssl().digestOnce(found.name, data, size ?? found.size, request), 'HASHREQUEST');
}

/** With neither of these cSHAKE is SHAKE, which is all that OpenSSL 3.0 has. @param {string} name */
const empty = (name) =>
  checked(bytes, ({ length }) => {
    if (length > 0) throw notSupported(`Non zero-length CShakeParams.${name} is not supported`);
  });
const cShakeParameters = dictionary('CShakeParams', {
  'customization?': empty('customization'),
  'functionName?': empty('functionName'),
  outputLength: checked(unsignedLong, (length) => {
    if (length % 8 !== 0) throw notSupported('Unsupported CShakeParams outputLength');
  }),
});

/** @type {Record<string, import('internal/crypto/web/support').Algorithm>} */
const algorithms = {};
for (const name of ['SHA-1', 'SHA-256', 'SHA-384', 'SHA-512', 'SHA3-256', 'SHA3-384', 'SHA3-512']) {
  const isExperimental = name.startsWith('SHA3');
  algorithms[name] = { operations: { digest: null }, isExperimental, digest: (_, data) => digest(name, data) };
}
for (const name of ['cSHAKE128', 'cSHAKE256']) {
  algorithms[name] = {
    operations: { digest: cShakeParameters },
    isExperimental: true,
    digest: ({ outputLength }, data) => digest(name.slice(1), data, outputLength / 8),
  };
}

module.exports = algorithms;
