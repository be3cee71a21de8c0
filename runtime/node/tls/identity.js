// Whether a certificate names the host that a client meant to reach (RFC 6125).
'use strict';

const { codedError } = require('internal/base/errors');
const { isIP } = require('net');

/** @param {string} name */
const labelsOf = (name) =>
  name
    .replace(/\.$/, '')
    .replace(/[A-Z]+/g, (letters) => letters.toLowerCase())
    .split('.');

/** @param {string} address */
const canonical = (address) =>
  isIP(address) === 6 ? new URL(`http://[${address.split('%')[0]}]`).hostname.slice(1, -1) : address;

/**
 * A wildcard stands only in the first of three or more labels, and not in an internationalised one.
 * @param {string[]} host
 * @param {unknown} pattern
 */
function matches(host, pattern) {
  if (typeof pattern !== 'string' || /[^!-\x7f]/.test(pattern)) return false;
  const labels = labelsOf(pattern);
  if (labels.length !== host.length || labels.includes('')) return false;
  if (labels.some((label, index) => index > 0 && label !== host[index])) return false;
  const pieces = labels[0].split('*');
  if (pieces.length === 1 || labels[0].includes('xn--')) return labels[0] === host[0];
  if (pieces.length > 2 || labels.length < 3) return false;
  return host[0].length >= labels[0].length - 1 && host[0].startsWith(pieces[0]) && host[0].endsWith(pieces[1]);
}

/** Those of one kind. A value in quotes is JSON. @param {string} text @param {string} kind @returns {string[]} */
function altNamesOf(text, kind) {
  /** @type {string[]} */
  const entries = text.match(/(?:"(?:[^"\\]|\\.)*"|(?!, )[^"])+|"/g) ?? [];
  const malformed = () => codedError(SyntaxError, 'ERR_TLS_CERT_ALTNAME_FORMAT', 'Invalid subject alternative name string');
  if (entries.includes('"')) throw malformed();
  const values = entries
    .map((entry) => entry.trimStart())
    .filter((entry) => entry.startsWith(`${kind}:`))
    .map((entry) => entry.slice(kind.length + 1));
  try {
    return values.map((value) => (value.startsWith('"') ? JSON.parse(value) : value));
  } catch {
    throw malformed();
  }
}

/** Undefined if it does. @param {string} host @param {Record<string, any>} certificate */
function mismatchOf(host, { subject, subjectaltname: altNames = '' }) {
  if (isIP(host) !== 0) {
    const addresses = altNamesOf(altNames, 'IP Address').filter(isIP).map(canonical);
    return addresses.includes(canonical(host))
      ? undefined
      : `IP: ${host} is not in the cert's list: ${addresses.join(', ')}`;
  }
  // The labels are those that a lookup would use, where other characters than the dot may part them.
  const labels = labelsOf(/[^\0-\x7f]/.test(host) ? require('url').domainToASCII(host) : host);
  const names = altNamesOf(altNames, 'DNS');
  if (names.length > 0)
    return names.some((name) => matches(labels, name))
      ? undefined
      : `Host: ${host}. is not in the cert's altnames: ${altNames}`;
  if (!subject?.CN) return 'Cert does not contain a DNS name';
  return [subject.CN].flat().some((name) => matches(labels, name))
    ? undefined
    : `Host: ${host}. is not cert's CN: ${subject.CN}`;
}

/** @param {unknown} hostname @param {Record<string, any>} cert */
function checkServerIdentity(hostname, cert) {
  const host = `${hostname}`.replace(/\.$/, '');
  const reason = mismatchOf(host, cert);
  if (reason === undefined) return undefined;
  const message = `Hostname/IP does not match certificate's altnames: ${reason}`;
  return codedError(Error, 'ERR_TLS_CERT_ALTNAME_INVALID', message, { reason, host, cert });
}

module.exports = { checkServerIdentity };
