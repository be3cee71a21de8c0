// Paths to and from file: URLs. Module loading does this often, so plain ones never meet the URL parser.
'use strict';

const { codedError, invalidArgType } = require('internal/errors');

const PREFIX = 'file://';
const UNSAFE_IN_PATH = /[^\w!$&'()*+,./:;=@-]/;

/** Accepts the URL objects of other libraries, but not those of url.parse. @param {any} value */
const isURL = (value) => Boolean(value?.href && value.protocol && value.auth === undefined && value.path === undefined);

/** The path of a URL, still escaped. @param {any} url @returns {string} */
function escapedPathOf(url) {
  if (typeof url === 'string') url = new (require('internal/url/url').URL)(url);
  else if (!isURL(url)) throw invalidArgType('path', ['string', 'URL'], url);
  if (url.protocol !== 'file:') throw codedError(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
  if (url.hostname !== '') {
    throw codedError(TypeError, 'ERR_INVALID_FILE_URL_HOST', 'File URL host must be "localhost" or empty on linux');
  }
  const { pathname } = url;
  if (pathname.includes('%') && /%2f/i.test(pathname)) {
    const message = 'File URL path must not include encoded / characters';
    throw codedError(TypeError, 'ERR_INVALID_FILE_URL_PATH', message, { input: url });
  }
  return pathname;
}

/** Whether a string is a file: URL that parsing and unescaping would leave as it is. @param {string} text */
const isPlainFileURL = (text) =>
  text.startsWith('file:///') && !UNSAFE_IN_PATH.test(text) && !/\/\.\.?(\/|$)/.test(text);

/** @param {any} url @returns {string} */
function fileURLToPath(url) {
  if (typeof url === 'string' && isPlainFileURL(url)) return url.slice(PREFIX.length);
  const path = escapedPathOf(url);
  return path.includes('%') ? decodeURIComponent(path) : path;
}

/** @param {string} path Absolute and normalised. */
function pathToFileHref(path) {
  if (!UNSAFE_IN_PATH.test(path)) return PREFIX + path;
  const escaped = encodeURI(path.toWellFormed());
  return PREFIX + escaped.replace(/[#?~]/g, (char) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** @param {any} value @returns {any} */
const toPathIfFileURL = (value) => (typeof value !== 'string' && isURL(value) ? fileURLToPath(value) : value);

module.exports = { escapedPathOf, fileURLToPath, isPlainFileURL, isURL, pathToFileHref, toPathIfFileURL };
