// file: URLs to and from Windows paths, for the option `windows`. A host is the server of a share.
'use strict';

const { invalidPath, pathToFileHref, toFileURL } = require('internal/url/file-url');
const win32 = require('path/win32');

/** @param {unknown} given @returns {string} Still escaped. */
function escapedWindowsPathOf(given) {
  const url = toFileURL(given);
  if (/%2f|%5c/i.test(url.pathname)) throw invalidPath('not include encoded \\ or / characters', url);
  const path = url.pathname.replaceAll('/', '\\');
  if (url.hostname !== '') return `\\\\${require('punycode').toUnicode(url.hostname)}${path}`;
  if (!/^\\[a-z](:|%3a)/i.test(path)) throw invalidPath('be absolute', url);
  return path.slice(1);
}

/** @param {string} path */
function windowsPathToFileHref(path) {
  const plain = path.replace(/^\\\\\?\\(UNC\\)?/, (_, share) => (share ? '\\\\' : ''));
  const full = (plain.startsWith('\\\\') ? plain : win32.resolve(plain)).replaceAll('\\', '/');
  const [, host = '', rest] = /** @type {string[]} */ (/^(?:\/\/([^/]*))?\/?([^]*)$/.exec(full));
  const slash = /[/\\]$/.test(path) && !full.endsWith('/') ? '/' : '';
  return `file://${host}${pathToFileHref(`/${rest}${slash}`).slice('file://'.length)}`;
}

module.exports = { escapedWindowsPathOf, windowsPathToFileHref };
