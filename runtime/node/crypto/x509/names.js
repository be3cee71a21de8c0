// The names in a certificate as text, written so that none can pass for two.
'use strict';

const { Buffer } = require('buffer');

/** The types of `othername` that have a name. @type {Record<string, string>} */
const OTHER_NAMES = {
  '1.3.6.1.5.5.7.8.9': 'SmtpUTF8Mailbox',
  '1.3.6.1.5.5.7.8.5': 'XmppAddr',
  '1.3.6.1.5.5.7.8.7': 'SRVName',
  '1.3.6.1.4.1.311.20.2.3': 'UPN',
  '1.3.6.1.5.5.7.8.8': 'NAIRealm',
};

/** As it is, or as a JSON string with no comma. @param {string} text @param {boolean} isUnicode */
function quote(text, isUnicode) {
  const unsafe = isUnicode ? /[^ -~\x80-\uffff]|,/g : /[^ -~]|,/g;
  if (text.search(unsafe) < 0 && !/["'\\]/.test(text)) return text;
  const escape = (/** @type {string} */ unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `"${text.replace(/["\\]/g, '\\$&').replace(unsafe, escape)}"`;
}

/** @param {ArrayBuffer} bytes */
function addressText(bytes) {
  if (bytes.byteLength === 4) return new Uint8Array(bytes).join('.');
  if (bytes.byteLength !== 16) return `<invalid length=${bytes.byteLength}>`;
  const address = Buffer.from(bytes);
  return Array.from({ length: 8 }, (_, i) =>
    address
      .readUInt16BE(2 * i)
      .toString(16)
      .toUpperCase(),
  ).join(':');
}

/** Without its kind, and unquoted. @param {GeneralName} name */
function valueOf([kind, value, type = '', isUnicode]) {
  if (typeof value === 'object') return addressText(value);
  if (kind !== 'othername') return value ?? '<unsupported>';
  const label = OTHER_NAMES[type];
  return label === undefined || isUnicode === (label === 'SRVName') ? '<unsupported>' : `${label}:${value}`;
}

/** @param {GeneralName} name */
const generalNameText = (name) => `${name[0]}:${quote(valueOf(name), name[3])}`;

/** @param {CertificateFacts} facts */
const altNamesText = ({ altNames }) => altNames?.map(generalNameText).join(', ');

/** @param {CertificateFacts} facts */
const accessText = ({ access }) => access?.map(([method, name]) => `${method} - ${generalNameText(name)}`).join('\n');

/** @param {CertificateFacts} facts */
function accessObject({ access }) {
  if (access === undefined) return undefined;
  const object = Object.create(null);
  for (const [method, name] of access) (object[`${method} - ${name[0]}`] ??= []).push(valueOf(name));
  return object;
}

/** An attribute that is repeated has an array. @param {DistinguishedName} name */
function nameObject({ entries }) {
  const object = Object.create(null);
  for (const { name, value } of entries) object[name] = name in object ? [object[name], value].flat() : value;
  return object;
}

module.exports = { accessObject, accessText, altNamesText, nameObject };
