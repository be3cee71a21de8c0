// Secure contexts, made of the options that clients and servers take.
'use strict';

const { Buffer } = require('buffer');
const { codedError, invalidArgType, invalidArgValue } = require('internal/base/errors');
const { validateBuffer, validateInt32, validateNumber, validateString } = require('internal/base/validators');
const { VIEW_TYPES, copyOf, toBuffer, toBytes } = require('internal/crypto/bytes');
const constants = require('internal/crypto/constants');
const { digestOnce, requireDigest } = require('internal/crypto/digest/digesters');
const { openssl } = require('internal/crypto/openssl');
const { trustDefaults } = require('internal/tls/authorities');

/** @typedef {Record<string, any>} Options */

/** @type {Record<string, number>} */
const VERSIONS = { TLSv1: 0x301, 'TLSv1.1': 0x302, 'TLSv1.2': 0x303, 'TLSv1.3': 0x304 };
const TICKET_KEYS_SIZE = 48;
const LEAST_GROUP_BITS = 1024;

/** @param {unknown} value */
const isGiven = (value) => value !== undefined && value !== null;

/** @param {unknown} value @param {string} name */
function pemOf(value, name) {
  if (typeof value !== 'string' && !ArrayBuffer.isView(value))
    throw invalidArgType(name, ['string', ...VIEW_TYPES], value);
  return toBytes(value, name);
}

/** The native context, with the methods that libraries call on it. */
class Context {
  /** @type {Uint8Array | undefined} */
  #ticketKeys;

  /** @param {number} least @param {number} greatest */
  constructor(least, greatest) {
    this.native = openssl().contextOpen(least, greatest);
    this.least = least;
    this.greatest = greatest;
  }

  /** @param {string} name @param {string | number | ByteSource} [value] */
  set(name, value) {
    openssl().contextSet(this.native, name, value);
  }

  /** @param {unknown} pem */
  addCACert(pem) {
    openssl().contextTrust(this.native, pemOf(pem, 'options.ca'));
  }

  /** @param {unknown} pem */
  addCRL(pem) {
    openssl().contextRevoke(this.native, pemOf(pem, 'options.crl'));
  }

  addRootCerts() {
    trustDefaults(this.native);
  }

  /** @param {unknown} pem */
  setCert(pem) {
    openssl().contextUseCertificate(this.native, pemOf(pem, 'options.cert'));
  }

  /** @param {unknown} pem @param {string} [passphrase] */
  setKey(pem, passphrase) {
    const bytes = pemOf(pem, 'options.key');
    if (isGiven(passphrase)) validateString(passphrase, 'options.passphrase');
    openssl().contextUseKey(this.native, openssl().readKey(bytes, 'pem', true, Buffer.from(passphrase ?? '')));
  }

  /** @param {unknown} bundle @param {string} [passphrase] */
  loadPKCS12(bundle, passphrase) {
    try {
      openssl().contextUseBundle(this.native, toBytes(bundle, 'options.pfx'), passphrase);
    } catch (error) {
      const { code, reason } = /** @type {Record<string, string>} */ (error);
      if (code?.endsWith('_UNSUPPORTED'))
        throw codedError(Error, 'ERR_CRYPTO_UNSUPPORTED_OPERATION', 'Unsupported PKCS12 PFX data');
      throw reason === undefined ? error : new Error(reason);
    }
  }

  /** @param {number} options */
  setOptions(options) {
    if (!(this instanceof Context)) throw new TypeError('Illegal invocation');
    this.set('options', options < 0 ? options >>> 0 : options);
  }

  getMinProto() {
    return this.least;
  }

  getMaxProto() {
    return this.greatest;
  }

  getTicketKeys() {
    return copyOf(this.#ticketKeys ?? this.setTicketKeys($fillRandom(new Uint8Array(TICKET_KEYS_SIZE))));
  }

  /** Node's are a name and 32 secret bytes, of which the 64 that OpenSSL wants are derived. @param {ByteSource} keys */
  setTicketKeys(keys) {
    const copy = copyOf(keys);
    const secrets = /** @type {ArrayBuffer} */ (digestOnce(requireDigest('sha512'), copy, 0));
    this.set('ticketKeys', Buffer.concat([copy.subarray(0, 16), toBuffer(secrets)]));
    return (this.#ticketKeys = copy);
  }

  /** @param {number} index */
  #link(index) {
    const chain = openssl().contextChain(this.native);
    const link = chain[index] ?? (chain[0] && openssl().isIssuedBy(chain[0], chain[0]) ? chain[0] : undefined);
    return link ? toBuffer(openssl().certificateBytes(link)) : null;
  }

  getCertificate() {
    return this.#link(0);
  }

  getIssuer() {
    return this.#link(1);
  }
}

/** @param {string | undefined} given @param {string} fallback @param {string} which */
function versionOf(given, fallback, which) {
  const name = given ?? fallback;
  if (Object.hasOwn(VERSIONS, name)) return VERSIONS[name];
  throw codedError(
    TypeError,
    'ERR_TLS_INVALID_PROTOCOL_VERSION',
    `${JSON.stringify(name)} is not a valid ${which} TLS protocol version`,
  );
}

/**
 * @param {string | undefined} method
 * @param {string | undefined} least
 * @param {string | undefined} greatest
 * @returns {[number, number]}
 */
function versionsOf(method, least, greatest) {
  const { DEFAULT_MAX_VERSION, DEFAULT_MIN_VERSION } = require('tls');
  if (method && isGiven(least ?? greatest)) {
    const message = `TLS protocol version ${JSON.stringify(least ?? greatest)} conflicts with secureProtocol ${JSON.stringify(method)}`;
    throw codedError(TypeError, 'ERR_TLS_PROTOCOL_VERSION_CONFLICT', message);
  }
  const [low, high] = [
    versionOf(least, DEFAULT_MIN_VERSION, 'minimum'),
    versionOf(greatest, DEFAULT_MAX_VERSION, 'maximum'),
  ];
  if (!method) return [low, high];
  const [, family = ''] = /^(\w+?)(?:_server|_client)?_method$/.exec(method) ?? [];
  const only = VERSIONS[family.replace('_', '.')];
  if (family === 'TLS') return [0, VERSIONS['TLSv1.3']];
  if (family === 'SSLv23') return [low, VERSIONS['TLSv1.2']];
  if (only < VERSIONS['TLSv1.3']) return [only, only];
  const message = /^SSLv[23]$/.test(family) ? `${family} methods disabled` : `Unknown method: ${method}`;
  throw codedError(TypeError, 'ERR_TLS_INVALID_PROTOCOL_METHOD', message);
}

/**
 * @this {any}
 * @param {string} [method]
 * @param {number} [options]
 * @param {string} [least]
 * @param {string} [greatest]
 * @returns {any}
 */
function SecureContext(method, options, least, greatest) {
  const self = this instanceof SecureContext ? this : Object.create(SecureContext.prototype);
  self.context = new Context(...versionsOf(method, least, greatest));
  if (options) {
    validateNumber(options, 'secureOptions');
    self.context.setOptions(options);
  }
  return self;
}

/** @param {Context} context @param {string | undefined} ciphers */
function setCiphers(context, ciphers) {
  if (isGiven(ciphers)) validateString(ciphers, 'options.ciphers');
  const names = (ciphers || require('tls').DEFAULT_CIPHERS).split(':').filter(Boolean);
  const isSuite = (/** @type {string} */ name) => /^!?TLS_/.test(name);
  const [suites, older] = [
    names.filter(isSuite).join(':'),
    names.filter((/** @type {string} */ name) => !isSuite(name)).join(':'),
  ];
  if (names.length === 0) throw invalidArgValue('options.ciphers', ciphers);
  if (suites !== '') context.set('suites', suites);
  context.set('ciphers', older);
  if (older === '' && context.least < VERSIONS['TLSv1.3'] && context.greatest >= VERSIONS['TLSv1.3']) {
    context.set('leastVersion', (context.least = VERSIONS['TLSv1.3']));
  }
}

/** @param {Context} context @param {unknown} parameters */
function setGroup(context, parameters) {
  if (parameters === 'auto') return context.set('automaticGroup');
  const bits = openssl().contextUseGroup(context.native, pemOf(parameters, 'options.dhparam'), LEAST_GROUP_BITS);
  if (bits > 0 && bits < LEAST_GROUP_BITS)
    throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', 'DH parameter is less than 1024 bits');
  return bits > 0 && bits < 2048
    ? process.emitWarning('DH parameter is less than 2048 bits', 'SecurityWarning')
    : undefined;
}

/** @param {Options} options */
function refuseEngines({ clientCertEngine, privateKeyEngine, privateKeyIdentifier }) {
  if (isGiven(clientCertEngine) && typeof clientCertEngine !== 'string') {
    throw invalidArgType('options.clientCertEngine', ['string', 'null', 'undefined'], clientCertEngine);
  }
  if (isGiven(privateKeyIdentifier) && !isGiven(privateKeyEngine))
    throw invalidArgValue('options.privateKeyEngine', privateKeyEngine);
  if (isGiven(privateKeyIdentifier)) {
    validateString(privateKeyEngine, 'options.privateKeyEngine');
    validateString(privateKeyIdentifier, 'options.privateKeyIdentifier');
  }
  if (isGiven(clientCertEngine ?? privateKeyIdentifier)) {
    throw codedError(Error, 'ERR_CRYPTO_CUSTOM_ENGINE_NOT_SUPPORTED', 'Custom engines not supported by this OpenSSL');
  }
}

/** @param {unknown} keys @param {string} name */
function validateTicketKeys(keys, name) {
  validateBuffer(keys, name);
  const size = /** @type {Uint8Array} */ (keys).byteLength;
  if (size !== TICKET_KEYS_SIZE) throw invalidArgValue(name, size, 'must be exactly 48 bytes');
}

/** @param {Options} [given] */
function createSecureContext(given) {
  const options = given || {};
  const { ca, cert, crl, dhparam, key, passphrase, pfx, sessionIdContext, sessionTimeout, sigalgs, ticketKeys } =
    options;
  const { ecdhCurve = require('tls').DEFAULT_ECDH_CURVE } = options;
  const secure = SecureContext(options.secureProtocol, options.secureOptions, options.minVersion, options.maxVersion);
  const { context } = secure;
  /** @param {any} value @returns {any[]} */
  const listOf = (value) => (value ? [value].flat() : []);
  if (options.honorCipherOrder) context.setOptions(constants.SSL_OP_CIPHER_SERVER_PREFERENCE);
  // The ciphers may lower the level of security that keys must meet.
  setCiphers(context, options.ciphers);
  if (!ca) context.addRootCerts();
  for (const pem of listOf(ca)) context.addCACert(pem);
  if (options.allowPartialTrustChain) context.set('partialChains');
  for (const pem of listOf(cert)) context.setCert(pem);
  for (const item of listOf(key)) {
    context.setKey(
      item?.pem === undefined || item === key ? item : item.pem,
      item?.passphrase === undefined ? passphrase : item.passphrase,
    );
  }
  if (isGiven(sigalgs)) {
    validateString(sigalgs, 'options.sigalgs');
    if (sigalgs === '') throw invalidArgValue('options.sigalgs', sigalgs);
    context.set('signatures', sigalgs);
  }
  refuseEngines(options);
  validateString(ecdhCurve, 'options.ecdhCurve');
  if (ecdhCurve !== 'auto') context.set('curves', ecdhCurve);
  if (isGiven(dhparam)) setGroup(context, dhparam);
  for (const pem of listOf(crl)) context.addCRL(pem);
  if (isGiven(sessionIdContext)) {
    validateString(sessionIdContext, 'options.sessionIdContext');
    context.set('sessionIdContext', Buffer.from(sessionIdContext));
  }
  for (const item of listOf(pfx)) context.loadPKCS12(item.buf ?? item, item.passphrase || passphrase);
  if (isGiven(ticketKeys)) {
    validateTicketKeys(ticketKeys, 'options.ticketKeys');
    context.setTicketKeys(ticketKeys);
  }
  if (isGiven(sessionTimeout)) {
    validateInt32(sessionTimeout, 'options.sessionTimeout', 0);
    context.set('sessionTimeout', sessionTimeout);
  }
  return secure;
}

/** Of a SecureContext, or of its `context`. @param {any} secure @returns {Context | undefined} */
const contextOf = (secure) => [secure?.context, secure].find((context) => context instanceof Context);

module.exports = { SecureContext, contextOf, createSecureContext };
