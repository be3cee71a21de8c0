// The methods by which a TLSSocket and its transport tell of their connection.
'use strict';

const { codedError } = require('internal/base/errors');
const { validateBuffer, validateString, validateUint32 } = require('internal/base/validators');
const { toBuffer } = require('internal/crypto/bytes');
const { algorithmOf, curveOf } = require('internal/crypto/keys/key-data');
const { openssl } = require('internal/crypto/openssl');
const { certificateOf, legacyObjectOf } = require('internal/crypto/x509/certificate');
const { TlsTransport } = require('internal/tls/transport');

/** By OpenSSL's short names. @type {Record<string, string>} */
const SIGNATURES = {
  rsaEncryption: 'RSA',
  'RSASSA-PSS': 'RSA-PSS',
  'id-ecPublicKey': 'ECDSA',
  ED25519: 'Ed25519',
  ED448: 'Ed448',
};

/** A mocking library may have given the socket another's. @param {Record<string, any>} socket */
const transportOf = (socket) => socket._handle ?? socket.$tls;

/** @param {NativeCertificate[]} chain */
function linkedObjects(chain) {
  const objects = chain.map(legacyObjectOf);
  objects.forEach((object, i) => {
    if (i + 1 < chain.length) object.issuerCertificate = objects[i + 1];
    else if (openssl().isIssuedBy(chain[i], chain[i])) object.issuerCertificate = object;
  });
  return objects[0] ?? {};
}

/** @param {NativeCertificate | undefined} native */
const objectOf = (native) => (native ? legacyObjectOf(native) : {});
/** @param {ArrayBuffer | undefined} bytes */
const optionalBuffer = (bytes) => bytes && toBuffer(bytes);

/**
 * Each gives null once the socket is destroyed.
 * @type {Record<string, (tls: TlsTransport, detailed?: boolean) => unknown>}
 */
const FACTS = {
  getCertificate: (tls) => objectOf(tls.fact('certificate')),
  getCipher: (tls) => tls.fact('cipher'),
  getFinished: (tls) => optionalBuffer(tls.fact('finished')),
  getPeerCertificate: (tls, detailed) =>
    detailed ? linkedObjects(tls.fact('peerChain')) : objectOf(tls.fact('peerCertificate')),
  getPeerFinished: (tls) => optionalBuffer(tls.fact('peerFinished')),
  getProtocol: (tls) => tls.fact('version'),
  getSession: (tls) => optionalBuffer(tls.fact('session')),
  getSharedSigalgs: (tls) =>
    tls.fact('signatures').map((/** @type {string[]} */ [key, hash]) => `${SIGNATURES[key] ?? key}+${hash}`),
  getTLSTicket: (tls) => optionalBuffer(tls.fact('ticket')),
  isSessionReused: (tls) => tls.fact('isReused'),
  enableTrace: (tls) => void tls.set('trace'),

  getEphemeralKeyInfo(tls) {
    const key = tls.isServer ? null : tls.fact('ephemeralKey');
    if (!key) return key === null ? null : {};
    const [algorithm, size] = [algorithmOf(key), openssl().keyBits(key)];
    if (algorithm === 'dh') return { type: 'DH', name: undefined, size };
    return { type: 'ECDH', name: algorithm === 'ec' ? curveOf(key)?.name : algorithm?.toUpperCase(), size };
  },
};

/** @type {ThisType<Record<string, any>> & Record<string, Function>} */
const factMethods = {
  getX509Certificate() {
    const native = transportOf(this).fact('certificate');
    return native && certificateOf(native);
  },

  getPeerX509Certificate() {
    /** @type {NativeCertificate[]} */
    const chain = transportOf(this).fact('peerChain') ?? [];
    return chain.reduceRight((/** @type {any} */ issuer, native) => certificateOf(native, issuer), undefined);
  },

  /** @param {number} length @param {string} label @param {Uint8Array} [context] */
  exportKeyingMaterial(length, label, context) {
    validateUint32(length, 'length', true);
    validateString(label, 'label');
    if (context !== undefined) validateBuffer(context, 'context');
    if (this._secureEstablished && !this.destroyed) return toBuffer(transportOf(this).exportKey(length, label, context));
    throw codedError(Error, 'ERR_TLS_INVALID_STATE', 'TLS socket connection must be securely established');
  },
};
/** @type {any} */
const transportMethods = TlsTransport.prototype;
for (const [name, tell] of Object.entries(FACTS)) {
  /** @this {TlsTransport} @param {boolean} [detailed] */
  transportMethods[name] = function (detailed) {
    return tell(this, detailed);
  };
  /** @this {Record<string, any>} @param {boolean} [detailed] */
  factMethods[name] = function (detailed) {
    return this.destroyed ? null : transportOf(this)[name](detailed);
  };
}

module.exports = { factMethods, transportOf };
