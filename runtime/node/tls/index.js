// node:tls.
'use strict';

const constants = require('internal/crypto/constants');
const { openssl } = require('internal/crypto/openssl');
const commandLine = require('internal/process/options').options.tls;
const { getCACertificates, setDefaultCACertificates } = require('internal/tls/authorities');
const { connect } = require('internal/tls/connect');
const { checkServerIdentity } = require('internal/tls/identity');
const { convertALPNProtocols } = require('internal/tls/protocols');
const { SecureContext, createSecureContext } = require('internal/tls/secure-context');
const { Server } = require('internal/tls/server');
const { TLSSocket } = require('internal/tls/socket');

/** The first that the command line has. @param {string} bound @param {string[]} versions */
const chosenVersion = (bound, versions) =>
  versions
    .filter((version) => `--tls-${bound}-v${version}` in commandLine)
    .map((version) => `TLSv${version.replace('.0', '')}`)[0];

function getCiphers() {
  const suites =
    'TLS_AES_256_GCM_SHA384:TLS_CHACHA20_POLY1305_SHA256:TLS_AES_128_GCM_SHA256:TLS_AES_128_CCM_8_SHA256:TLS_AES_128_CCM_SHA256';
  const { context } = createSecureContext({ ca: [], ciphers: `${suites}:DEFAULT` });
  return openssl()
    .contextCiphers(context.native)
    .map((name) => name.toLowerCase())
    .sort();
}

module.exports = {
  CLIENT_RENEG_LIMIT: 3,
  CLIENT_RENEG_WINDOW: 600,
  DEFAULT_CIPHERS: constants.defaultCipherList,
  DEFAULT_ECDH_CURVE: 'auto',
  DEFAULT_MAX_VERSION: chosenVersion('max', ['1.3', '1.2']) ?? 'TLSv1.3',
  DEFAULT_MIN_VERSION: chosenVersion('min', ['1.0', '1.1', '1.2', '1.3']) ?? 'TLSv1.2',
  SecureContext,
  Server,
  TLSSocket,
  checkServerIdentity,
  connect,
  convertALPNProtocols,
  createSecureContext,
  /** @param {object} [options] @param {Function} [listener] */
  createServer: function (options, listener) {
    return Server(options, listener);
  },
  getCACertificates,
  /** OpenSSL 3.0 compresses no certificates. @returns {string[]} */
  getCertificateCompressionAlgorithms: () => [],
  getCiphers,
  setDefaultCACertificates,
};
Object.defineProperty(module.exports, 'rootCertificates', {
  get: () => getCACertificates('bundled'),
  enumerable: true,
});
