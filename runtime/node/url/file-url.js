// Paths to and from file: URLs. Module loading does this often, so plain ones never meet the URL parser.
'use strict';

const { codedError, invalidArgType } = require('internal/base/errors');

const PREFIX = 'file://';
const UNSAFE_IN_PATH = /[^\w!$&'()*+,./:;=@-]/;

/** Accepts the URL objects of other libraries, but not those of url.parse. @param {any} value */
const isURL = (value) => Boolean(value?.href && value.protocol && value.auth === undefined && value.path === undefined);

/** @param {any} url @returns {any} */
function toFileURL(url) {
  if (typeof url === 'string') url = new (require('internal/url/url').URL)(url);
  else if (!isURL(url)) throw invalidArgType('path', ['string', 'URL'], url);
  if (url.protocol !== 'file:') throw codedError(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
  return url;
}

/** @param {string} complaint @param {unknown} input */
const invalidPath = (complaint, input) =>
  codedError(TypeError, 'ERR_INVALID_FILE_URL_PATH', `File URL path must ${complaint}`, { input });

/** The path of a URL, still escaped. @param {unknown} given @returns {string} */
function escapedPathOf(given) {
  const url = toFileURL(given);
  if (url.hostname !== '') {
    throw codedError(TypeError, 'ERR_INVALID_FILE_URL_HOST', 'File URL host must be "localhost" or empty on linux');
  }
  const { pathname } = url;
  if (pathname.includes('%') && /%2f/i.test(pathname)) throw invalidPath('not include encoded / characters', url);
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

module.exports = { escapedPathOf, fileURLToPath, invalidPath, isPlainFileURL, isURL, pathToFileHref, toFileURL };
