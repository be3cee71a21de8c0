// The certificate authorities that are trusted where a program names none.
'use strict';

const { Buffer } = require('buffer');
const { setOf } = require('internal/base/collections');
const { codedError, invalidArgType, invalidArgValue } = require('internal/base/errors');
const { validateArray, validateString } = require('internal/base/validators');
const { toBytes } = require('internal/crypto/bytes');
const { openssl } = require('internal/crypto/openssl');
const { toPem } = require('internal/crypto/x509/certificate');
const commandLine = require('internal/process/options').options.tls;

const SYSTEM_BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
  '/etc/ssl/cert.pem',
];
const CERTIFICATE = /-----BEGIN (?:TRUSTED |X509 )?CERTIFICATE-----([^-]*)-----END [A-Z0-9 ]+-----/g;

/** What a program has put in place of the defaults. @type {readonly string[] | undefined} */
let replacement;
/** @type {NativeAuthorities[] | undefined} */
let trusted;
/** By type. @type {Record<string, readonly string[] | undefined>} */
const listed = {};
/** @type {string | undefined} */
let extra;

/** @param {string} text */
const certificatesIn = (text) =>
  [...text.matchAll(CERTIFICATE)].map(([, base64]) => toPem(Buffer.from(base64, 'base64')));

function extraText() {
  if (extra !== undefined) return extra;
  const path = process.env.NODE_EXTRA_CA_CERTS;
  let failure;
  extra = '';
  try {
    // An editor may have put a byte order mark first.
    if (path) extra = require('fs').readFileSync(path, 'utf8').trimStart();
    [, failure] = openssl().readAuthorities(Buffer.from(extra));
  } catch (error) {
    failure = /** @type {Error} */ (error);
  }
  if (failure)
    process.stderr.write(`Warning: Ignoring extra certs from \`${path}\`, load failed: ${failure.message}\n`);
  return /** @type {string} */ (extra);
}

function systemText() {
  const { existsSync, readFileSync, readdirSync, statSync } = /** @type {Record<string, Function>} */ (require('fs'));
  const { SSL_CERT_DIR: folders = '', SSL_CERT_FILE: file = SYSTEM_BUNDLES.find((path) => existsSync(path)) } =
    process.env;
  const inFolders = `${folders}`
    .split(':')
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder).map((/** @type {string} */ name) => `${folder}/${name}`));
  return [file, ...inFolders]
    .filter((path) => existsSync(path) && statSync(path).isFile())
    .map((path) => readFileSync(path, 'utf8'))
    .join('\n');
}

const TEXTS = { bundled: () => openssl().bundledRoots(), extra: extraText, system: systemText };

/** @returns {(keyof TEXTS)[]} */
function defaultTypes() {
  if ('--use-openssl-ca' in commandLine) return ['system', 'extra'];
  const usesSystem =
    '--use-system-ca' in commandLine ||
    (process.env.NODE_USE_SYSTEM_CA === '1' && !('--no-use-system-ca' in commandLine));
  return usesSystem ? ['bundled', 'system', 'extra'] : ['bundled', 'extra'];
}

/** @param {NativeContext} context */
function trustDefaults(context) {
  const texts = () =>
    replacement
      ? [replacement.join('')]
      : defaultTypes().map((type) => (type === 'bundled' ? undefined : TEXTS[type]()));
  trusted ??= texts().map((text) => openssl().readAuthorities(text === undefined ? text : Buffer.from(text))[0]);
  for (const list of trusted) openssl().trustAuthorities(context, list);
}

/** @param {string} type @returns {readonly string[]} */
function getCACertificates(type = 'default') {
  validateString(type, 'type');
  if (type === 'default')
    return replacement ?? (listed.default ??= Object.freeze(defaultTypes().flatMap((part) => getCACertificates(part))));
  if (!Object.hasOwn(TEXTS, type)) throw invalidArgValue('type', type);
  const read = () => [...setOf(certificatesIn(TEXTS[/** @type {keyof TEXTS} */ (type)]()))];
  return (listed[type] ??= Object.freeze(type === 'bundled' ? read().map((pem) => pem.trimEnd()) : read()));
}

/** @param {unknown[]} certificates */
function setDefaultCACertificates(certificates) {
  validateArray(certificates, 'certs');
  const texts = certificates.map((item, index) => {
    if (typeof item !== 'string' && !ArrayBuffer.isView(item))
      throw invalidArgType(`certs[${index}]`, ['string', 'ArrayBufferView'], item);
    return typeof item === 'string' ? item : Buffer.from(item.buffer, item.byteOffset, item.byteLength).toString();
  });
  const [, failure] = openssl().readAuthorities(toBytes(texts.join('\n'), 'certs'));
  if (failure) throw failure;
  const found = certificatesIn(texts.join('\n'));
  if (found.length === 0 && texts.length > 0) {
    throw codedError(Error, 'ERR_CRYPTO_OPERATION_FAILED', 'No valid certificates found in the provided array');
  }
  replacement = Object.freeze([...setOf(found)]);
  trusted = undefined;
}

module.exports = { getCACertificates, setDefaultCACertificates, trustDefaults };
