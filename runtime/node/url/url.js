// The URL class.
'use strict';

const { defineInterface, pick } = require('internal/base/define');
const { codedError, invalidArgType, missingArgs } = require('internal/base/errors');
const { DEFAULT_PORTS, parseUrl, removeTabsAndNewlines, splitHost } = require('internal/url/parser');
const { percentEncode } = require('internal/url/percent');
const { URLSearchParams, parsePairs } = require('internal/url/search-params');

/** @typedef {InstanceType<typeof import('./parser.js').UrlRecord>} UrlRecord */

/** @param {unknown[]} args @returns {UrlRecord | undefined} */
function parseArguments(args) {
  if (args.length === 0) throw missingArgs('url');
  const input = `${args[0]}`;
  if (args[1] === undefined) return parseUrl(input);
  const base = parseUrl(`${args[1]}`);
  return base && parseUrl(input, base);
}

/** @param {unknown} input @param {unknown} [base] */
const invalidUrl = (input, base) =>
  codedError(TypeError, 'ERR_INVALID_URL', 'Invalid URL', {
    input: `${input}`,
    ...(base !== undefined && { base: `${base}` }),
  });

/** @param {unknown} value */
const cleaned = (value) => removeTabsAndNewlines(`${value}`);

/** @param {UrlRecord} url */
const takesCredentials = (url) => Boolean(url.host) && url.scheme !== 'file';

/** @param {UrlRecord} url @param {unknown} value @param {boolean} withPort */
function assignHost(url, value, withPort) {
  if (url.hasOpaquePath) return;
  const [text] = cleaned(value).split(url.isSpecial ? /[/\\?#]/ : /[/?#]/);
  const [host, port] = url.scheme === 'file' ? [text, null] : splitHost(text);
  if (port !== null && !withPort) return;
  if (host === '' && (port !== null || url.username || url.password || url.port)) return;
  const digits = /^\d+/.exec(port ?? '');
  if (url.setHost(host) && digits) url.setPort(digits[0]);
}

class URL {
  /** @type {URLSearchParams | undefined} */
  #params;
  /** The query is serialised when it is next read, so that many appends take linear time. */
  #paramsChanged = false;

  /** @param {...unknown} args The URL, and its base. */
  constructor(...args) {
    const url = parseArguments(args);
    if (url === undefined) throw invalidUrl(args[0], args[1]);
    this.$url = url;
  }

  #withQuery() {
    if (this.#paramsChanged) this.$url.query = `${this.#params}` || null;
    this.#paramsChanged = false;
    return this.$url;
  }

  #queryReplaced() {
    this.#paramsChanged = false;
    if (this.#params) this.#params.$pairs = parsePairs(this.$url.query ?? '');
  }

  toString() {
    return this.#withQuery().toString();
  }

  get href() {
    return this.#withQuery().toString();
  }

  set href(value) {
    const url = parseUrl(`${value}`);
    if (url === undefined) throw invalidUrl(value);
    this.$url = url;
    this.#queryReplaced();
  }

  get origin() {
    const inner = this.$url.scheme === 'blob' ? parseUrl(this.$url.path) : undefined;
    const url = inner?.scheme.startsWith('http') ? inner : this.$url;
    return url.isSpecial && url.scheme !== 'file' ? `${url.scheme}://${url.hostAndPort}` : 'null';
  }

  get protocol() {
    return `${this.$url.scheme}:`;
  }

  set protocol(value) {
    const url = this.$url;
    const scheme = /^[a-z][a-z\d+.-]*(?=:|$)/i.exec(cleaned(value))?.[0].toLowerCase();
    if (scheme === undefined || DEFAULT_PORTS.has(scheme) !== url.isSpecial) return;
    if (scheme === 'file' ? url.username || url.password || url.port : url.scheme === 'file' && !url.host) return;
    url.scheme = scheme;
    url.setPort(url.port);
  }

  get username() {
    return this.$url.username;
  }

  set username(value) {
    if (takesCredentials(this.$url)) this.$url.username = percentEncode(`${value}`, 'userinfo');
  }

  get password() {
    return this.$url.password;
  }

  set password(value) {
    if (takesCredentials(this.$url)) this.$url.password = percentEncode(`${value}`, 'userinfo');
  }

  get host() {
    return this.$url.hostAndPort;
  }

  set host(value) {
    assignHost(this.$url, value, true);
  }

  get hostname() {
    return this.$url.host ?? '';
  }

  set hostname(value) {
    assignHost(this.$url, value, false);
  }

  get port() {
    return this.$url.port;
  }

  set port(value) {
    const digits = `${value}` === '' ? '' : /^\d+/.exec(cleaned(value))?.[0];
    if (digits !== undefined && takesCredentials(this.$url)) this.$url.setPort(digits);
  }

  get pathname() {
    return this.$url.path;
  }

  set pathname(value) {
    if (!this.$url.hasOpaquePath) this.$url.setPath(cleaned(value) || (this.$url.host === null ? '/' : ''));
  }

  get search() {
    const { query } = this.#withQuery();
    return query ? `?${query}` : '';
  }

  set search(value) {
    const text = `${value}`;
    this.$url.setQuery(text === '' ? null : cleaned(text.replace(/^\?/, '')));
    this.#queryReplaced();
  }

  get searchParams() {
    if (this.#params === undefined) {
      this.#params = new URLSearchParams();
      this.#params.$onChange = () => (this.#paramsChanged = true);
      this.#queryReplaced();
    }
    return this.#params;
  }

  get hash() {
    return this.$url.fragment ? `#${this.$url.fragment}` : '';
  }

  set hash(value) {
    const text = `${value}`;
    this.$url.setFragment(text === '' ? null : cleaned(text.replace(/^#/, '')));
  }

  toJSON() {
    return this.#withQuery().toString();
  }

  /** @param {...unknown} args */
  static canParse(...args) {
    return parseArguments(args) !== undefined;
  }

  /** @param {...unknown} args */
  static parse(...args) {
    const url = parseArguments(args);
    return url === undefined ? null : new URL(url.toString());
  }

  /** @param {any} blob */
  static createObjectURL(blob) {
    if (blob?.$blobBytes === undefined) throw invalidArgType('obj', 'Blob', blob);
    const url = `blob:nodedata:${require('crypto').randomUUID()}`;
    require('internal/web/blob').objectURLs.set(url, blob);
    return url;
  }

  /** @param {unknown} url */
  static revokeObjectURL(url) {
    if (arguments.length === 0) throw missingArgs('url');
    require('internal/web/blob').objectURLs.delete(`${url}`);
  }
}
const SHOWN = 'href origin protocol username password host hostname port pathname search searchParams hash';
defineInterface(URL, pick(...SHOWN.split(' ')));

module.exports = { URL, URLSearchParams, invalidUrl };
