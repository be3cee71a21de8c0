// X509Certificate, the plain objects that TLS gives in its place, and PKCS #12 bundles.
'use strict';

const { customInspect } = require('internal/base/define');
const { codedError, invalidArgType, invalidArgValue, invalidThis } = require('internal/base/errors');
const { validateBoolean, validateObject, validateString } = require('internal/base/validators');
const { HEX } = require('internal/buffer/encodings');
const { VIEW_TYPES, copyOf, holdsBytes, toBigInt, toBuffer, toBytes } = require('internal/crypto/bytes');
const { readSequence } = require('internal/crypto/der');
const { digestOnce, requireDigest } = require('internal/crypto/digest/digesters');
const { algorithmOf, curveOf } = require('internal/crypto/keys/key-data');
const { keyObjectOf } = require('internal/crypto/keys/key-object');
const { openssl } = require('internal/crypto/openssl');
const { accessObject, accessText, altNamesText, nameObject } = require('internal/crypto/x509/names');
const { isKeyObject } = require('util/types');

/** @typedef {{native: NativeCertificate, issuer?: X509Certificate, facts?: CertificateFacts, key?: object}} State */

/** OpenSSL's X509_CHECK flags: each option's default, and the flag that the other value sets. */
const MATCH_OPTIONS = Object.entries({
  wildcards: [true, 0x2],
  partialWildcards: [true, 0x4],
  multiLabelWildcards: [false, 0x8],
  singleLabelSubdomains: [false, 0x10],
});
/** @type {Record<string, number>} */
const SUBJECT_FLAGS = { default: 0, always: 0x1, never: 0x20 };
const INSPECTED = `subject subjectAltName issuer infoAccess validFrom validTo validFromDate validToDate fingerprint
  fingerprint256 fingerprint512 keyUsage serialNumber signatureAlgorithm signatureAlgorithmOid`;

/** @param {any} certificate @returns {State} */
function stateOf(certificate) {
  if (certificate?.$certificate === undefined) throw invalidThis('X509Certificate');
  return certificate.$certificate;
}

/** @param {unknown} certificate */
const factsOf = (certificate) =>
  (stateOf(certificate).facts ??= openssl().describeCertificate(stateOf(certificate).native));

/** @param {ByteSource} raw @param {string} name */
function fingerprintOf(raw, name) {
  const digits = /** @type {string} */ (digestOnce(requireDigest(name), raw, 0, HEX)).toUpperCase();
  let text = digits.slice(0, 2);
  for (let i = 2; i < digits.length; i += 2) text += `:${digits.slice(i, i + 2)}`;
  return text;
}

/** @param {ArrayBuffer | Uint8Array} der */
const toPem = (der) =>
  `-----BEGIN CERTIFICATE-----\n${copyOf(der)
    .toString('base64')
    .replace(/.{1,64}/g, '$&\n')}-----END CERTIFICATE-----\n`;

/** @param {DistinguishedName} name */
function structuredName({ entries, raw }) {
  /** @type {object[][]} */
  const rdns = [];
  for (const { oid, set, value } of entries) (rdns[set] ??= []).push({ oid, value });
  return { raw: copyOf(raw), rdns };
}

/** @param {unknown} certificate @param {string} kind @param {string} name @param {Record<string, any>} options */
function match(certificate, kind, name, options = {}) {
  validateString(name, kind === 'host' ? 'name' : kind);
  validateObject(options, 'options');
  const { subject = 'default' } = options;
  validateString(subject, 'options.subject');
  if (!Object.hasOwn(SUBJECT_FLAGS, subject)) throw invalidArgValue('options.subject', subject);
  let flags = SUBJECT_FLAGS[subject];
  for (const [option, [usual, flag]] of MATCH_OPTIONS) {
    if (options[option] !== undefined) validateBoolean(options[option], `options.${option}`);
    if (options[option] === !usual) flags |= Number(flag);
  }
  const found = openssl().matchCertificate(stateOf(certificate).native, kind, name, flags);
  if (found === null) throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', `Invalid ${kind === 'ip' ? 'IP' : 'name'}`);
  return found;
}

/** @param {any} key @param {string} type @returns {NativeKey} */
function keyOfType(key, type) {
  if (!isKeyObject(key)) throw invalidArgType('pkey', 'KeyObject', key);
  if (key.$keyObject.type !== type) throw invalidArgValue('pkey', key);
  return key.$keyObject.native;
}

/** @param {NativeCertificate} native @param {CertificateFacts} facts */
function describeKey(native, facts) {
  const { certificateKey, keyBits, keyNumber } = openssl();
  let key;
  try {
    key = certificateKey(native);
  } catch {
    return {};
  }
  const bits = keyBits(key);
  if (algorithmOf(key) === 'ec') {
    const pubkey = copyOf(readSequence(new Uint8Array(facts.keyInfo))[1].contents.subarray(1));
    return { pubkey, bits, curve: curveOf(key) };
  }
  if (!algorithmOf(key)?.startsWith('rsa')) return {};
  const [modulus, exponent] = ['n', 'e'].map((name) => toBigInt(keyNumber(key, name)).toString(16).toUpperCase());
  return { modulus, exponent: `0x${exponent}`, pubkey: copyOf(facts.keyInfo), bits };
}

/** @param {NativeCertificate} native @returns {Record<string, any>} */
function legacyObjectOf(native) {
  const facts = openssl().describeCertificate(native);
  const raw = toBuffer(openssl().certificateBytes(native));
  const { bits, curve, exponent, modulus, pubkey } = describeKey(native, facts);
  return {
    subject: nameObject(facts.subject),
    issuer: nameObject(facts.issuer),
    subjectaltname: altNamesText(facts),
    infoAccess: accessObject(facts),
    ca: facts.isAuthority,
    modulus,
    exponent,
    pubkey,
    bits,
    valid_from: facts.from[0],
    valid_to: facts.to[0],
    fingerprint: fingerprintOf(raw, 'sha1'),
    fingerprint256: fingerprintOf(raw, 'sha256'),
    fingerprint512: fingerprintOf(raw, 'sha512'),
    ext_key_usage: facts.usages,
    serialNumber: facts.serialNumber,
    raw,
    asn1Curve: curve?.name,
    nistCurve: curve?.nistName,
  };
}

class X509Certificate {
  /** @param {unknown} buffer PEM or DER. */
  constructor(buffer) {
    if (typeof buffer !== 'string' && !ArrayBuffer.isView(buffer)) {
      throw invalidArgType('buffer', ['string', ...VIEW_TYPES], buffer);
    }
    adopt(this, openssl().readCertificate(toBytes(buffer, 'buffer')));
  }

  get subject() {
    return factsOf(this).subject.text;
  }

  get subjectAltName() {
    return altNamesText(factsOf(this));
  }

  get issuer() {
    return factsOf(this).issuer.text;
  }

  get issuerCertificate() {
    return stateOf(this).issuer;
  }

  get infoAccess() {
    return accessText(factsOf(this));
  }

  get validFrom() {
    return factsOf(this).from[0];
  }

  get validTo() {
    return factsOf(this).to[0];
  }

  get validFromDate() {
    return new Date(factsOf(this).from[1] * 1000);
  }

  get validToDate() {
    return new Date(factsOf(this).to[1] * 1000);
  }

  get fingerprint() {
    return fingerprintOf(this.raw, 'sha1');
  }

  get fingerprint256() {
    return fingerprintOf(this.raw, 'sha256');
  }

  get fingerprint512() {
    return fingerprintOf(this.raw, 'sha512');
  }

  get keyUsage() {
    return factsOf(this).usages;
  }

  get serialNumber() {
    return factsOf(this).serialNumber;
  }

  get signatureAlgorithm() {
    return factsOf(this).algorithm;
  }

  get signatureAlgorithmOid() {
    return factsOf(this).algorithmOid;
  }

  get version() {
    return factsOf(this).version;
  }

  get subjectName() {
    return structuredName(factsOf(this).subject);
  }

  get issuerName() {
    return structuredName(factsOf(this).issuer);
  }

  get extensions() {
    return factsOf(this).extensions.map((extension) => ({ ...extension, value: copyOf(extension.value) }));
  }

  get tbs() {
    return copyOf(readSequence(this.raw)[0].whole);
  }

  get signature() {
    const [, algorithm, value] = readSequence(this.raw);
    const parameters = readSequence(algorithm.whole)[1];
    return {
      algorithm: { oid: factsOf(this).algorithmOid, parameters: parameters && copyOf(parameters.whole) },
      value: copyOf(value.contents.subarray(1)),
    };
  }

  get raw() {
    return toBuffer(openssl().certificateBytes(stateOf(this).native));
  }

  get publicKey() {
    return (stateOf(this).key ??= keyObjectOf({
      type: 'public',
      native: openssl().certificateKey(stateOf(this).native),
    }));
  }

  get ca() {
    return factsOf(this).isAuthority;
  }

  toString() {
    return toPem(openssl().certificateBytes(stateOf(this).native));
  }

  toJSON() {
    return this.toString();
  }

  /** @param {string} name @param {object} [options] */
  checkHost(name, options) {
    return match(this, 'host', name, options);
  }

  /** @param {string} email @param {object} [options] */
  checkEmail(email, options) {
    return match(this, 'email', email, options);
  }

  /** @param {string} ip @param {object} [options] */
  checkIP(ip, options) {
    return match(this, 'ip', ip, options);
  }

  /** @param {any} issuer */
  checkIssued(issuer) {
    if (issuer?.$certificate === undefined) throw invalidArgType('otherCert', 'X509Certificate', issuer);
    return openssl().isIssuedBy(stateOf(this).native, stateOf(issuer).native);
  }

  /** @param {unknown} key */
  checkPrivateKey(key) {
    return openssl().keysEqual(keyOfType(key, 'private'), openssl().certificateKey(stateOf(this).native));
  }

  /** @param {unknown} key */
  verify(key) {
    return openssl().isSignedBy(stateOf(this).native, keyOfType(key, 'public'));
  }

  toLegacyObject() {
    return legacyObjectOf(stateOf(this).native);
  }

  /** @param {number} depth @param {object} options @param {Function} inspect */
  [customInspect](depth, options, inspect) {
    if (depth < 0) return this;
    const shown = Object.fromEntries(INSPECTED.split(/\s+/).map((name) => [name, Reflect.get(this, name)]));
    return `X509Certificate ${inspect(shown, { ...options, depth })}`;
  }
}

/**
 * @param {any} certificate
 * @param {NativeCertificate} native
 * @param {X509Certificate} [issuer]
 * @returns {X509Certificate}
 */
function adopt(certificate, native, issuer) {
  certificate.$certificate = { native, issuer };
  certificate.$clone = () => ['internal/crypto/x509/certificate', 'revive', openssl().certificateBytes(native)];
  return certificate;
}

/** @param {NativeCertificate} native @param {X509Certificate} [issuer] */
const certificateOf = (native, issuer) => adopt(Object.create(X509Certificate.prototype), native, issuer);

/** @param {ArrayBuffer} der */
const revive = (der) => certificateOf(openssl().readCertificate(der));

/** @param {unknown} bundle @param {{passphrase?: unknown}} options */
function parsePKCS12(bundle, options = {}) {
  if (!holdsBytes(bundle)) throw invalidArgType('bundle', ['ArrayBuffer', 'TypedArray', 'DataView', 'Buffer'], bundle);
  validateObject(options, 'options');
  const { passphrase = '' } = options;
  const [key, certificate, others = []] = openssl().readBundle(bundle, toBytes(passphrase, 'options.passphrase'));
  return {
    privateKey: key ? keyObjectOf({ type: 'private', native: key }) : null,
    certificate: certificate ? certificateOf(certificate) : null,
    additionalCertificates: others.map((other) => certificateOf(other)),
  };
}

module.exports = { X509Certificate, certificateOf, legacyObjectOf, parsePKCS12, revive, toPem };
