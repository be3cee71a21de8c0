// node:url.
'use strict';

const { invalidArgType } = require('internal/base/errors');
const { escapedPathOf, fileURLToPath, pathToFileHref } = require('internal/url/file-url');
const { parseHost } = require('internal/url/host');
const { Url, parse } = require('internal/url/legacy');
const { percentDecodeBytes } = require('internal/url/percent');
const { URL, URLSearchParams } = require('internal/url/url');
const { validateObject, validateString } = require('internal/base/validators');

/** @typedef {{windows?: boolean}} PathOptions */

/** @param {unknown} url @param {PathOptions} [options] @returns {string} */
const escapedPathFor = (url, options) =>
  options?.windows ? require('internal/url/windows').escapedWindowsPathOf(url) : escapedPathOf(url);

/** @param {string} path @param {PathOptions} [options] */
function pathToFileURL(path, options) {
  validateString(path, 'path');
  if (options?.windows) return new URL(require('internal/url/windows').windowsPathToFileHref(path));
  const resolved = require('path').resolve(path);
  return new URL(pathToFileHref(path.endsWith('/') && resolved !== '/' ? `${resolved}/` : resolved));
}

/** @param {unknown} domain */
const domainToASCII = (domain) => parseHost(`${domain}`, true) ?? '';

/** @param {unknown} domain */
const domainToUnicode = (domain) => require('punycode').toUnicode(domainToASCII(domain));

/** @param {URL} url @param {Record<string, unknown>} options */
function formatWhatwg(url, { fragment, unicode, search, auth }) {
  const copy = new URL(url.href).$url;
  if (!(fragment ?? true)) copy.fragment = null;
  if (!(search ?? true)) copy.query = null;
  if (!(auth ?? true)) copy.username = copy.password = '';
  if (unicode && copy.host) copy.host = require('punycode').toUnicode(copy.host);
  return copy.toString();
}

/** @param {any} url @param {any} [options] @returns {string} */
function format(url, options) {
  if (typeof url === 'string') return parse(url).format();
  if (typeof url !== 'object' || url === null) throw invalidArgType('urlObject', ['Object', 'string'], url);
  if (!(url instanceof URL)) return /** @type {any} */ (Url.prototype).format.call(url);
  if (options) validateObject(options, 'options');
  return formatWhatwg(url, options || {});
}

/** @param {any} url */
function urlToHttpOptions(url) {
  validateObject(url, 'url');
  const { protocol, hostname, hash, search, pathname, href, port, username, password } = url;
  return {
    __proto__: null,
    ...url,
    protocol,
    hostname: hostname?.replace(/^\[(.*)\]$/, '$1'),
    hash,
    search,
    pathname,
    path: `${pathname ?? ''}${search ?? ''}`,
    href,
    ...(port !== '' && { port: Number(port) }),
    ...((username || password) && { auth: `${decodeURIComponent(username)}:${decodeURIComponent(password)}` }),
  };
}

module.exports = {
  Url,
  parse,
  resolve: (/** @type {unknown} */ base, /** @type {unknown} */ relative) => parse(base, false, true).resolve(relative),
  resolveObject: (/** @type {unknown} */ base, /** @type {unknown} */ relative) =>
    base ? parse(base, false, true).resolveObject(relative) : relative,
  format,
  URL,
  URLSearchParams,
  domainToASCII,
  domainToUnicode,
  pathToFileURL,
  /** @param {unknown} url @param {PathOptions} [options] */
  fileURLToPath: (url, options) =>
    options?.windows ? decodeURIComponent(escapedPathFor(url, options)) : fileURLToPath(url),
  /** @param {unknown} url @param {PathOptions} [options] */
  fileURLToPathBuffer: (url, options) =>
    require('buffer').Buffer.from(percentDecodeBytes(escapedPathFor(url, options))),
  urlToHttpOptions,
};
require('internal/base/lazy').defineLazy(module.exports, 'URLPattern', () => require('internal/url/pattern').URLPattern);
