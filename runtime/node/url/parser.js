// The URL Standard's parser and serialiser. It cuts the input into components instead of walking it by states.
'use strict';

const { mapOf } = require('internal/base/collections');
const { isPlainFileURL } = require('internal/url/file-url');
const { parseHost } = require('internal/url/host');
const { percentEncode } = require('internal/url/percent');

/** The special schemes. */
const DEFAULT_PORTS = mapOf([
  ['ftp', '21'],
  ['file', ''],
  ['http', '80'],
  ['https', '443'],
  ['ws', '80'],
  ['wss', '443'],
]);
const STARTS_WITH_DRIVE = /^[a-z][:|](?:[/\\]|$)/i;

/** @param {string} text @param {string} separator @returns {[string, string | null]} */
function cut(text, separator) {
  const at = text.indexOf(separator);
  return at < 0 ? [text, null] : [text.slice(0, at), text.slice(at + 1)];
}

class UrlRecord {
  username = '';
  password = '';
  /** @type {string | null} */
  host = null;
  port = '';
  /** Serialised. */
  path = '';
  hasOpaquePath = false;
  /** @type {string | null} */
  query = null;
  /** @type {string | null} */
  fragment = null;

  /** @param {string} scheme */
  constructor(scheme) {
    this.scheme = scheme;
  }

  get isSpecial() {
    return DEFAULT_PORTS.has(this.scheme);
  }

  get hostAndPort() {
    return (this.host ?? '') + (this.port && `:${this.port}`);
  }

  toString() {
    let text = `${this.scheme}:`;
    if (this.host !== null) {
      const credentials = this.username + (this.password && `:${this.password}`);
      text += `//${credentials && `${credentials}@`}${this.hostAndPort}`;
    } else if (this.path.startsWith('//')) {
      text += '/.';
    }
    text += this.path;
    if (this.query !== null) text += `?${this.query}`;
    return this.fragment === null ? text : `${text}#${this.fragment}`;
  }

  /** @param {UrlRecord} other */
  takeAuthority(other) {
    this.username = other.username;
    this.password = other.password;
    this.host = other.host;
    this.port = other.port;
  }

  /** @param {string} digits */
  setPort(digits) {
    if (!/^\d*$/.test(digits) || Number(digits) > 0xffff) return false;
    const port = digits && String(Number(digits));
    this.port = port === DEFAULT_PORTS.get(this.scheme) ? '' : port;
    return true;
  }

  /** @param {string} text */
  setHost(text) {
    const host = text === '' && (this.scheme === 'file' || !this.isSpecial) ? '' : parseHost(text, this.isSpecial);
    if (host !== undefined) this.host = this.scheme === 'file' && host === 'localhost' ? '' : host;
    return host !== undefined;
  }

  /** @param {string | null} text */
  setQuery(text) {
    this.query = text && percentEncode(text, this.isSpecial ? 'specialQuery' : 'query');
  }

  /** @param {string | null} text */
  setFragment(text) {
    this.fragment = text && percentEncode(text, 'fragment');
  }

  /** Drops the last segment, unless it is a drive letter. @param {string[]} segments */
  shorten(segments) {
    if (this.scheme !== 'file' || segments.length !== 1 || !/^[a-z]:$/i.test(segments[0])) segments.pop();
    return segments;
  }

  /** @param {string} text Relative to `segments` unless it starts with a slash. @param {string[]} segments */
  setPath(text, segments = []) {
    const parts = percentEncode(this.isSpecial ? text.replaceAll('\\', '/') : text, 'path').split('/');
    if (parts[0] === '' && (parts.length > 1 || !this.isSpecial)) parts.shift();
    for (const [index, part] of parts.entries()) {
      const dots = part.length <= 6 && (part[0] === '.' || part[0] === '%') ? part.replace(/%2e/gi, '.') : part;
      if (dots === '..') this.shorten(segments);
      if (dots === '.' || dots === '..') {
        if (index === parts.length - 1) segments.push('');
      } else {
        segments.push(
          this.scheme === 'file' && segments.length === 0 && /^[a-z]\|$/i.test(part) ? `${part[0]}:` : part,
        );
      }
    }
    this.path = segments.length === 0 ? '' : `/${segments.join('/')}`;
  }
}

/**
 * The host, and the port if there is a colon outside brackets.
 * @param {string} text
 * @returns {[string, string | null]}
 */
function splitHost(text) {
  const [host] = /** @type {string[]} */ (/^(?:\[[^\]]*\]?|[^:[])*/.exec(text));
  return [host, host.length < text.length ? text.slice(host.length + 1) : null];
}

/** @param {UrlRecord} url @param {string} text What follows the slashes. */
function parseAuthorityAndPath(url, text) {
  const slash = text.search(url.isSpecial ? /[/\\]/ : /\//);
  const authority = slash < 0 ? text : text.slice(0, slash);
  url.setPath(text.slice(authority.length));
  if (url.scheme === 'file') {
    if (!STARTS_WITH_DRIVE.test(authority)) return url.setHost(authority);
    url.setPath(`/${text}`);
    return true;
  }
  const at = authority.lastIndexOf('@');
  const [host, port] = splitHost(authority.slice(at + 1));
  if (at >= 0) {
    const [username, password] = cut(authority.slice(0, at), ':');
    url.username = percentEncode(username, 'userinfo');
    url.password = percentEncode(password ?? '', 'userinfo');
  }
  return (host !== '' || authority === '') && url.setHost(host) && url.setPort(port ?? '');
}

/** @param {UrlRecord} url @param {string} text A path, which may be empty. @param {UrlRecord} base */
function resolvePath(url, text, base) {
  url.takeAuthority(base);
  const segments = base.path.split('/').slice(1);
  const isAbsolute = text[0] === '/' || (url.isSpecial && text[0] === '\\');
  const namesDrive = url.scheme === 'file' && STARTS_WITH_DRIVE.test(isAbsolute ? text.slice(1) : text);
  if (text === '') {
    url.path = base.path;
    url.query ??= base.query;
  } else if (namesDrive) {
    url.setPath(text);
  } else if (isAbsolute) {
    url.setPath(text, url.scheme === 'file' && /^[a-z]:$/i.test(segments[0]) ? [segments[0]] : []);
  } else {
    url.setPath(text, url.shorten(segments));
  }
  return true;
}

/** @param {UrlRecord} url @param {string} text Between the scheme and the query. @param {UrlRecord | undefined} base */
function parseHierarchy(url, text, base) {
  const { isSpecial } = url;
  if (url.scheme === 'file') url.host = '';
  if ((isSpecial ? /^[/\\]{2}/ : /^\/\//).test(text) || (isSpecial && url.scheme !== 'file' && !base)) {
    return parseAuthorityAndPath(url, isSpecial && url.scheme !== 'file' ? text.replace(/^[/\\]+/, '') : text.slice(2));
  }
  if (base) return resolvePath(url, text, base);
  if (isSpecial || text.startsWith('/')) {
    url.setPath(text);
  } else {
    url.hasOpaquePath = true;
    url.path = percentEncode(text, 'control').replace(/ $/, '%20');
  }
  return true;
}

/** @param {string} text */
const removeTabsAndNewlines = (text) => text.replace(/[\t\n\r]/g, '');

/** A web address, or a path from the root, with nothing to fold, encode or resolve. */
const ALREADY_SERIALISED =
  /^(?:(https?):\/\/((?:[a-z\d-]+\.)*[a-z][a-z\d-]*)(?::(\d+))?|(?=\/[^/]|\/$))((?:\/(?![.%])[\w!$-.:;=@[\]|~]*)*)(?:\?([!$-&(-;=?-~]*))?(?:#([!#-;=?-_a-~]*))?$/;

/** @param {string} input @param {UrlRecord} [base] @returns {UrlRecord | undefined} Undefined says nothing. */
function parseSerialised(input, base) {
  const parts = ALREADY_SERIALISED.exec(input);
  const scheme = parts?.[1] ?? base?.scheme;
  if (parts === null || (scheme !== 'http' && scheme !== 'https')) return undefined;
  const url = new UrlRecord(scheme);
  if (parts[1] === undefined) url.takeAuthority(/** @type {UrlRecord} */ (base));
  else url.host = parts[2];
  url.path = parts[4] || '/';
  url.query = parts[5] ?? null;
  url.fragment = parts[6] ?? null;
  return parts[3] === undefined || url.setPort(parts[3]) ? url : undefined;
}

/** @param {string} input @param {UrlRecord} [base] @returns {UrlRecord | undefined} */
const parseUrl = (input, base) => parseSerialised(input, base) ?? parseInFull(input, base);

/** @type {typeof parseUrl} */
function parseInFull(input, base) {
  if (isPlainFileURL(input))
    return Object.assign(new UrlRecord('file'), { host: '', path: input.slice('file://'.length) });
  let end = input.length;
  while (end > 0 && input[end - 1] <= ' ') end--;
  const [beforeFragment, fragment] = cut(removeTabsAndNewlines(input.slice(0, end).replace(/^[\0- ]+/, '')), '#');
  const [start, query] = cut(beforeFragment, '?');
  const scheme = /^[a-z][a-z\d+.-]*(?=:)/i.exec(start)?.[0].toLowerCase();
  if (scheme === undefined && base === undefined) return undefined;

  const url = new UrlRecord(scheme ?? /** @type {UrlRecord} */ (base).scheme);
  url.setQuery(query);
  if (scheme === undefined && base?.hasOpaquePath) {
    if (beforeFragment !== '' || fragment === null) return undefined;
    Object.assign(url, base);
  } else {
    const isRelative = scheme === undefined || (url.isSpecial && scheme === base?.scheme);
    if (
      !parseHierarchy(url, scheme === undefined ? start : start.slice(scheme.length + 1), isRelative ? base : undefined)
    )
      return undefined;
  }
  url.setFragment(fragment);
  return url;
}

module.exports = { DEFAULT_PORTS, UrlRecord, parseUrl, removeTabsAndNewlines, splitHost };
