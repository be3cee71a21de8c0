// The Url objects of url.parse and url.format.
'use strict';

const { invalidArgValue } = require('internal/base/errors');
const { domainToASCII } = require('internal/url/host');
const { escapeAll } = require('internal/url/percent');
const { invalidUrl } = require('internal/url/url');
const { validateString } = require('internal/base/validators');
const querystring = require('querystring');

const FIELDS = 'protocol slashes auth host port hostname hash search query pathname path href'.split(' ');
const MAX_HOSTNAME_LENGTH = 255;
/** Fewer than the URL Standard refuses: most controls pass. */
const FORBIDDEN_IN_HOSTNAME = /[\0\t\n\r #%/:<>?@[\\\]^|]/;

/** Whether the protocol is always followed by `//`. @param {string | null} protocol */
const isSlashed = (protocol) => /^(https?|ftp|gopher|file|wss?):?$/.test(protocol ?? '');

/** @this {any} */
function Url() {
  for (const field of FIELDS) this[field] = null;
}

/** Gives what follows the host. @param {any} url @param {string} text @param {string} whole */
function parseAuthority(url, text, whole) {
  const [raw] = text.split(/[/?#]/, 1);
  let authority = raw.replace(/[\t\n\r]/g, '');
  const at = authority.lastIndexOf('@');
  if (at >= 0) url.auth = decodeURIComponent(authority.slice(0, at));
  authority = authority.slice(at + 1);
  const [host] = authority.split(/[ "%';<>\\^`{|}]/, 1);
  let rest = authority.slice(host.length) + text.slice(raw.length);

  url.host = host;
  url.parseHost();
  let hostname = url.hostname ?? '';
  const isIPv6 = hostname.startsWith('[') && hostname.endsWith(']');
  if (!isIPv6 && hostname.includes(':')) throw invalidArgValue('url', whole, 'Invalid port in url');
  hostname = hostname.length > MAX_HOSTNAME_LENGTH ? '' : hostname.toLowerCase();
  if (hostname !== '' && !isIPv6) hostname = domainToASCII(hostname, FORBIDDEN_IN_HOSTNAME);
  if (hostname === undefined || hostname.includes('\0')) throw invalidUrl(whole);
  url.host = hostname + (url.port ? `:${url.port}` : '');
  url.hostname = isIPv6 ? hostname.slice(1, -1) : hostname;
  if (isIPv6 && rest[0] !== '/') rest = `/${rest}`;
  return rest;
}

/** @param {any} url @param {string} text @param {unknown} parsesQuery */
function parseTail(url, text, parsesQuery) {
  const [, pathname, search, hash] = /** @type {string[]} */ (/^([^?#]*)(\?[^#]*)?(#[^]*)?$/.exec(text));
  url.hash = hash ?? null;
  url.search = search ?? null;
  url.query = parsesQuery ? querystring.parse(search?.slice(1)) : (search?.slice(1) ?? null);
  url.pathname = pathname || (isSlashed(url.protocol) && url.hostname ? '/' : null);
  if (url.pathname || url.search) url.path = (url.pathname ?? '') + (url.search ?? '');
}

/** @type {ThisType<any> & Record<string, Function>} */
const methods = {
  /** @param {string} input @param {unknown} parsesQuery @param {unknown} slashesDenoteHost */
  parse(input, parsesQuery, slashesDenoteHost) {
    validateString(input, 'url');
    const isPadding = (/** @type {string} */ char) => char <= ' ' || char === '\xa0' || char === '\ufeff';
    let [start, end] = [0, input.length];
    while (start < end && isPadding(input[start])) start++;
    while (start < end && isPadding(input[end - 1])) end--;
    let rest = input.slice(start, end).replace(/^[^?#]*/, (head) => head.replaceAll('\\', '/'));

    if (!slashesDenoteHost && /^\/\/?(?!\/)[^?\s#@]*(\?[^\s#]*)?$/.test(rest)) {
      parseTail(this, rest, parsesQuery);
      this.href = rest;
      return this;
    }
    const written = /^[a-z\d.+-]+:/i.exec(rest)?.[0];
    this.protocol = written?.toLowerCase() ?? null;
    rest = rest.slice(written?.length);
    const isScript = this.protocol === 'javascript:';
    if (!isScript && rest.startsWith('//') && (slashesDenoteHost || this.protocol || /^\/\/[^@/]+@[^@/]/.test(rest))) {
      this.slashes = true;
      rest = rest.slice(2);
    }
    // By the protocol as it is written, so `HTTP:a` has a host and `http:a` has none.
    if (!isScript && (this.slashes || (written && !isSlashed(written)))) rest = parseAuthority(this, rest, input);
    parseTail(this, isScript ? rest : rest.replace(/[\t\n\r "'<>\\^`{|}]/g, escapeAll), parsesQuery);
    this.href = this.format();
    return this;
  },

  parseHost() {
    const port = /:\d*$/.exec(this.host)?.[0] ?? '';
    if (port.length > 1) this.port = port.slice(1);
    if (this.host.length > port.length) this.hostname = this.host.slice(0, this.host.length - port.length);
  },

  format() {
    let host = this.host || '';
    if (!host && this.hostname) {
      host = this.hostname.includes(':') && !/^\[.*\]$/.test(this.hostname) ? `[${this.hostname}]` : this.hostname;
      if (this.port) host += `:${this.port}`;
    }
    if (host && this.auth) host = `${encodeURIComponent(this.auth).replaceAll('%3A', ':')}@${host}`;
    const protocol = (this.protocol || '').replace(/[^:]$/, '$&:');
    let pathname = (this.pathname || '').replace(/[#?]/g, escapeAll);
    if (this.slashes || (host && isSlashed(protocol))) {
      host = `//${host}`;
      pathname = pathname.replace(/^[^/]/, '/$&');
    } else if (protocol === 'file:') {
      host = '//';
    }
    const query = typeof this.query === 'object' ? querystring.stringify(this.query) : '';
    const search = (this.search || (query && `?${query}`)).replaceAll('#', '%23').replace(/^[^?]/, '?$&');
    return protocol + host + pathname + search + (this.hash || '').replace(/^[^#]/, '#$&');
  },

  /** @param {unknown} relative */
  resolve(relative) {
    return this.resolveObject(relative).format();
  },

  /** @param {unknown} relative */
  resolveObject(relative) {
    return require('internal/url/legacy-resolve').resolveAgainst(this, parse(relative, false, true));
  },
};
Object.assign(Url.prototype, methods);

/** @param {unknown} input @param {unknown} [parsesQuery] @param {unknown} [slashesDenoteHost] @returns {any} */
function parse(input, parsesQuery, slashesDenoteHost) {
  return input instanceof Url ? input : methods.parse.call(new Url(), input, parsesQuery, slashesDenoteHost);
}

module.exports = { Url, isSlashed, parse };
