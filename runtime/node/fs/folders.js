// The synchronous operations that make, list and remove folders.
'use strict';

const { Buffer } = require('buffer');
const { fs: constants } = require('internal/constants/table');
const { codedError, invalidArgValue } = require('internal/base/errors');
const { encodeName, isUtf8, toMode, toOptions, toPath } = require('internal/fs/arguments');
const { Dirent } = require('internal/fs/stats');
const { checked, errnoOf } = require('internal/base/system-errors');
const { validateBoolean } = require('internal/base/validators');
const { join } = require('path');

const { S_IFDIR, S_IFLNK } = constants;

/** @typedef {import('internal/fs/arguments').Options} Options */
/** @typedef {import('internal/fs/arguments').Path} Path */

const [EEXIST, ENOENT, ENOTDIR] = ['EEXIST', 'ENOENT', 'ENOTDIR'].map(errnoOf);

/** Keeps bytes that are no UTF-8. @param {Path} folder @param {string} rawName */
const childPath = (folder, rawName) => Buffer.concat([Buffer.from(folder), Buffer.from(`/${rawName}`, 'latin1')]);

/**
 * Gives the first folder made, or an error's number.
 * @param {string} path
 * @param {number} mode
 * @returns {string | number | undefined}
 */
function makeWithParents(path, mode) {
  let result = $system.mkdir(path, mode);
  let first;
  const parent = $system.dirname(path);
  if (result === ENOENT && parent !== path) {
    first = makeWithParents(parent, mode);
    if (typeof first === 'number') return first === EEXIST ? ENOTDIR : first;
    result = $system.mkdir(path, mode);
  }
  if (result === 0) return first ?? path;
  return $system.fileType(path, true) === S_IFDIR ? first : result;
}

/** @param {any} path @param {any} [options] */
function mkdir(path, options) {
  const name = toPath(path);
  const { recursive = false, mode } = $isObject(options) ? options : { mode: options };
  validateBoolean(recursive, 'options.recursive');
  if (recursive) return checked(makeWithParents(`${name}`, toMode(mode, 0o777)), 'mkdir', name);
  return void checked($system.mkdir(name, toMode(mode, 0o777)), 'mkdir', name);
}

/** @param {any} prefix @param {any} [options] */
function mkdtemp(prefix, options) {
  const template = `${toPath(prefix, 'prefix')}XXXXXX`;
  const { encoding } = toOptions(options);
  return encodeName(checked($system.mkdtemp(template, !isUtf8(encoding)), 'mkdtemp', template), encoding);
}

/** @param {Path} folder @param {any} encoding @param {boolean} withTypes @returns {any[]} */
function listFolder(folder, encoding, withTypes, syscall = 'scandir') {
  const isRaw = !isUtf8(encoding);
  const listing = checked($system.readdir(folder, isRaw), syscall, folder);
  const entries = [];
  for (let i = 0; i < listing.length; i += 2) {
    const name = isRaw ? encodeName(listing[i], encoding) : listing[i];
    if (!withTypes) entries[i >> 1] = name;
    else entries[i >> 1] = new Dirent(name, listing[i + 1] || $system.fileType(`${folder}/${name}`, false), folder);
  }
  return entries;
}

/**
 * Breadth first. As in Node, only a listing of names enters linked folders.
 * @param {string} root
 * @param {any} encoding
 * @param {boolean} withTypes
 */
function listTree(root, encoding, withTypes) {
  const found = [];
  const folders = [''];
  const encode = (/** @type {string} */ name) =>
    isUtf8(encoding) ? name : encodeName(Buffer.from(name).toString('latin1'), encoding);
  for (const folder of folders) {
    for (const entry of listFolder(folder === '' ? root : join(root, folder), undefined, true)) {
      const path = join(folder, entry.name);
      found.push(withTypes ? Object.assign(entry, { name: encode(entry.name) }) : encode(path));
      const isEntered = !withTypes && entry.$type === S_IFLNK && $system.fileType(join(root, path), true) === S_IFDIR;
      if (entry.$type === S_IFDIR || isEntered) folders.push(path);
    }
  }
  return found;
}

/** @param {any} path @param {any} [options] */
function readdir(path, options) {
  const { encoding, recursive, withFileTypes } = toOptions(options);
  const folder = toPath(path);
  return recursive ? listTree(`${folder}`, encoding, withFileTypes) : listFolder(folder, encoding, withFileTypes);
}

/** @param {any} path @param {Options} [options] */
function rmdir(path, options) {
  if (options?.recursive) throw invalidArgValue('options.recursive', options.recursive, 'is no longer supported');
  const name = toPath(path);
  checked($system.rmdir(name), 'rmdir', name);
}

/** What another process removes meanwhile is no error. @param {Path} path @param {number} type */
function removeTree(path, type) {
  if (type === S_IFDIR) {
    const result = $system.readdir(path, true);
    const listing = result === ENOENT ? [] : checked(result, 'scandir', path);
    for (let i = 0; i < listing.length; i += 2) {
      const child = childPath(path, listing[i]);
      removeTree(child, listing[i + 1] || $system.fileType(child, false));
    }
  }
  const syscall = type === S_IFDIR ? 'rmdir' : 'unlink';
  const result = $system[syscall](path);
  if (result !== ENOENT) checked(result, syscall, path);
}

/** @param {any} path @param {Options} [options] */
function rm(path, { force = false, recursive = false } = {}) {
  const name = toPath(path);
  validateBoolean(force, 'options.force');
  validateBoolean(recursive, 'options.recursive');
  const type = $system.fileType(name, false);
  if (force && type === ENOENT) return;
  if (checked(type, 'lstat', name) === S_IFDIR && !recursive) {
    const message = `Path is a directory: rm returned EISDIR (is a directory) ${name}`;
    throw codedError(Error, 'ERR_FS_EISDIR', message, { errno: 21, syscall: 'rm', path: `${name}` });
  }
  removeTree(name, type);
}

const operations = {
  mkdir,
  mkdtemp,
  readdir,
  rm,
  rmdir,
  /** @param {any} path @param {any} [options] */
  opendir(path, options) {
    const { encoding, recursive } = toOptions(options);
    const folder = toPath(path);
    const entries = recursive ? listTree(`${folder}`, encoding, true) : listFolder(folder, encoding, true, 'opendir');
    return new (require('internal/fs/dir').Dir)(folder, entries);
  },
};

module.exports = { operations };
