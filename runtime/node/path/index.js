// Paths as Linux writes them. The character work is in runtime/node/path/paths.cpp.
'use strict';

const { defineLazy } = require('internal/base/lazy');
const { formatPath, stripSuffix } = require('internal/path/parts');
const { validateString } = require('internal/base/validators');

/** @param {...string} paths @returns {string} */
function resolve(...paths) {
  let joined = '';
  for (let i = paths.length - 1; i >= 0; i--) {
    const path = paths[i];
    if (typeof path !== 'string') validateString(path, `paths[${i}]`);
    if (path === '') continue;
    joined = joined === '' ? path : `${path}/${joined}`;
    if (path[0] === '/') return $system.normalizePath(joined, false);
  }
  return $system.normalizePath(joined === '' ? process.cwd() : `${process.cwd()}/${joined}`, false);
}

/** @param {...string} paths @returns {string} */
function join(...paths) {
  let joined = '';
  for (let i = 0; i < paths.length; i++) {
    const path = paths[i];
    if (typeof path !== 'string') validateString(path, 'path');
    if (path !== '') joined = joined === '' ? path : `${joined}/${path}`;
  }
  return $system.normalizePath(joined, true);
}

/** @param {string} from @param {string} to @returns {string} */
function relative(from, to) {
  validateString(from, 'from');
  validateString(to, 'to');
  if (from === to) return '';
  const start = resolve(from);
  const end = resolve(to);
  let path = '';
  for (let folder = start; ; folder = $system.dirname(folder)) {
    if (folder === end) return path.slice(0, -1);
    const prefix = folder === '/' ? folder : `${folder}/`;
    if (end.startsWith(prefix)) return path + end.slice(prefix.length);
    path += '../';
  }
}

/** @param {string} path */
function parse(path) {
  validateString(path, 'path');
  const root = path[0] === '/' ? '/' : '';
  const base = $system.basename(path);
  const ext = $system.extname(path);
  const start = base === '' ? 0 : path.lastIndexOf(base);
  const dir = start > 1 ? path.slice(0, start - 1) : root;
  return { root, dir, base, ext, name: base.slice(0, base.length - ext.length) };
}

/** @param {string} path */
function normalize(path) {
  validateString(path, 'path');
  return $system.normalizePath(path, true);
}

/** @param {string} path */
function isAbsolute(path) {
  validateString(path, 'path');
  return path[0] === '/';
}

/** @param {string} path */
function dirname(path) {
  validateString(path, 'path');
  return $system.dirname(path);
}

/** @param {string} path @param {string} [suffix] */
function basename(path, suffix) {
  validateString(path, 'path');
  return suffix === undefined ? $system.basename(path) : stripSuffix(path, $system.basename(path), suffix);
}

/** @param {string} path */
function extname(path) {
  validateString(path, 'path');
  return $system.extname(path);
}

/** @param {string} path @param {string} pattern @returns {boolean} */
function matchesGlob(path, pattern) {
  validateString(path, 'path');
  validateString(pattern, 'pattern');
  return require('internal/path/glob').matchesGlob(path, pattern);
}

/** @param {string} path */
const toNamespacedPath = (path) => path;

/** @param {object} parts */
const format = (parts) => formatPath('/', parts);

module.exports = {
  resolve,
  normalize,
  isAbsolute,
  join,
  relative,
  toNamespacedPath,
  dirname,
  basename,
  extname,
  format,
  parse,
  matchesGlob,
  sep: '/',
  delimiter: ':',
};
defineLazy(module.exports, 'win32', () => require('path/win32'));
Object.assign(module.exports, { posix: module.exports, _makeLong: toNamespacedPath });
