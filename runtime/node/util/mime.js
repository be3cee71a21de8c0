// util.MIMEType and util.MIMEParams, after the MIME Sniffing Standard.
'use strict';

const { codedError } = require('internal/base/errors');

const NOT_TOKEN = /[^!#$%&'*+\-.^_`|~A-Za-z0-9]/;
const NOT_QUOTABLE = /[^\t -~\x80-\xff]/;
const PARAMETER = /;[\t\n\r ]*([^;=]*)(?:=(?:"((?:[^"\\]|\\[^]?)*)"?[^;]*|([^;]*)))?/gy;

/** @param {unknown} given @param {string} part @param {RegExp} forbidden @param {unknown} whole */
function checked(given, part, forbidden = NOT_TOKEN, whole = given) {
  const text = `${given}`;
  const at = text.search(forbidden);
  if (at < 0 && (text !== '' || forbidden === NOT_QUOTABLE)) return text;
  const message = `The MIME syntax for a ${part} in "${whole}" is invalid${at < 0 ? '' : ` at ${at}`}`;
  throw codedError(TypeError, 'ERR_INVALID_MIME_SYNTAX', message);
}

/** Only HTTP's white space. @param {string} text */
function trimEnd(text) {
  let end = text.length;
  while (end > 0 && '\t\n\r '.includes(text[end - 1])) end--;
  return text.slice(0, end);
}

class MIMEParams {
  /** @type {Map<string, string>} */
  #values = new Map();

  /** @param {string} name */
  delete(name) {
    this.#values.delete(name);
  }

  /** @param {string} name */
  get(name) {
    return this.#values.get(name) ?? null;
  }

  /** @param {string} name */
  has(name) {
    return this.#values.has(name);
  }

  /** @param {string} name @param {string} value */
  set(name, value) {
    this.#values.set(checked(name, 'parameter name'), checked(value, 'parameter value', NOT_QUOTABLE));
  }

  entries() {
    return this.#values.entries();
  }

  keys() {
    return this.#values.keys();
  }

  values() {
    return this.#values.values();
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  toString() {
    /** @param {string} value */
    const quoted = (value) => (value === '' || NOT_TOKEN.test(value) ? `"${value.replace(/["\\]/g, '\\$&')}"` : value);
    return Array.from(this.#values, ([name, value]) => `${name}=${quoted(value)}`).join(';');
  }

  toJSON() {
    return this.toString();
  }
}

class MIMEType {
  #type;
  #subtype;
  #params = new MIMEParams();

  /** @param {unknown} input */
  constructor(input) {
    const [, type = '', subtype = '', rest = ''] = /^([^/]*)\/([^;]*)([^]*)$/.exec(trimEnd(`${input}`).replace(/^[\t\n\r ]+/, '')) ?? [];
    this.#type = checked(type, 'type', NOT_TOKEN, input).toLowerCase();
    this.#subtype = checked(trimEnd(subtype), 'subtype', NOT_TOKEN, input).toLowerCase();
    for (const [, spelled, quoted, bare] of rest.matchAll(PARAMETER)) {
      const name = spelled.toLowerCase();
      const value = quoted?.replace(/\\([^])/g, '$1') ?? (trimEnd(bare ?? '') || undefined);
      const isValid = name !== '' && value !== undefined && !NOT_TOKEN.test(name) && !NOT_QUOTABLE.test(value);
      if (isValid && !this.#params.has(name)) this.#params.set(name, value);
    }
  }

  /** @param {unknown} input */
  static parse(input) {
    const text = `${input}`;
    try {
      return new MIMEType(text);
    } catch {
      return null;
    }
  }

  get type() {
    return this.#type;
  }

  set type(value) {
    this.#type = checked(value, 'type').toLowerCase();
  }

  get subtype() {
    return this.#subtype;
  }

  set subtype(value) {
    this.#subtype = checked(value, 'subtype').toLowerCase();
  }

  get essence() {
    return `${this.#type}/${this.#subtype}`;
  }

  get params() {
    return this.#params;
  }

  toString() {
    const params = this.#params.toString();
    return params === '' ? this.essence : `${this.essence};${params}`;
  }

  toJSON() {
    return this.toString();
  }
}

module.exports = { MIMEParams, MIMEType };
