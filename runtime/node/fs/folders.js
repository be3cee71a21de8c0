// The operations that make, list and remove folders.
'use strict';

const { Buffer } = require('buffer');
const { fs: constants } = require('internal/constants/table');
const { invalidArgValue } = require('internal/base/errors');
const { encodeName, isUtf8, toMode, toOptions, toPath } = require('internal/fs/arguments');
const { Dirent } = require('internal/fs/stats');
const { checked, errnoOf, systemError } = require('internal/base/system-errors');
const { validateBoolean, validateInt32, validateObject, validateUint32 } = require('internal/base/validators');
const { andThen, slowCall } = require('internal/fs/waiting');
const { join } = require('path');

const { S_IFDIR, S_IFLNK } = constants;

/** @typedef {import('internal/fs/arguments').Options} Options */
/** @typedef {import('internal/fs/arguments').Path} Path */
/** @typedef {import('internal/fs/arguments').PathLike} PathLike */

const [EEXIST, EISDIR, ENOENT, ENOTDIR] = ['EEXIST', 'EISDIR', 'ENOENT', 'ENOTDIR'].map(errnoOf);
const TRANSIENT_ERRORS = ['EBUSY', 'EMFILE', 'ENFILE', 'ENOTEMPTY', 'EPERM'].map(errnoOf);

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

/** @param {PathLike} path @param {any} [options] */
function mkdir(path, options) {
  const name = toPath(path);
  const { recursive = false, mode } = $isObject(options) ? options : { mode: options };
  validateBoolean(recursive, 'options.recursive');
  if (recursive) return checked(makeWithParents(`${name}`, toMode(mode, 0o777)), 'mkdir', name);
  return void checked($system.mkdir(name, toMode(mode, 0o777)), 'mkdir', name);
}

/** @param {PathLike} prefix */
function toTemplate(prefix) {
  const start = toPath(prefix, 'prefix');
  return typeof start === 'string' ? `${start}XXXXXX` : Buffer.concat([start, Buffer.from('XXXXXX')]);
}

/** @param {PathLike} prefix @param {unknown} [options] */
function mkdtemp(prefix, options) {
  const template = toTemplate(prefix);
  const { encoding } = toOptions(options);
  return encodeName(checked($system.mkdtemp(template, !isUtf8(encoding)), 'mkdtemp', template), encoding);
}

/** @param {PathLike} prefix @param {unknown} [options] */
function mkstemp(prefix, options) {
  const template = toTemplate(prefix);
  const { encoding } = toOptions(options);
  const [path, fd] = checked($system.mkstemp(template, !isUtf8(encoding)), 'mkstemp', template);
  return { path: encodeName(path, encoding), fd };
}

/** @param {Path} folder @param {string | undefined} encoding @param {boolean} withTypes @returns {any[]} */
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
 * Breadth first.
 * @param {string} root
 * @param {string | undefined} encoding
 * @param {boolean} withTypes
 * @param {boolean} entersLinks
 */
function listTree(root, encoding, withTypes, entersLinks) {
  const found = [];
  const folders = [''];
  const encode = (/** @type {string} */ name) =>
    isUtf8(encoding) ? name : encodeName(Buffer.from(name).toString('latin1'), encoding);
  for (const folder of folders) {
    for (const entry of listFolder(folder === '' ? root : join(root, folder), undefined, true)) {
      const path = join(folder, entry.name);
      found.push(withTypes ? Object.assign(entry, { name: encode(entry.name) }) : encode(path));
      const isEntered = entersLinks && entry.$type === S_IFLNK && $system.fileType(join(root, path), true) === S_IFDIR;
      if (entry.$type === S_IFDIR || isEntered) folders.push(path);
    }
  }
  return found;
}

/** @param {PathLike} path @param {unknown} [options] */
function readdir(path, options) {
  const { encoding, recursive, withFileTypes } = toOptions(options);
  const folder = toPath(path);
  if (recursive !== undefined && recursive !== null) validateBoolean(recursive, 'options.recursive');
  if (!recursive) return listFolder(folder, encoding, withFileTypes);
  return listTree(`${folder}`, encoding, withFileTypes, true);
}

/** @param {PathLike} path @param {Options} [options] */
function rmdir(path, options) {
  if (options?.recursive) throw invalidArgValue('options.recursive', options.recursive, 'is no longer supported');
  if (options !== undefined) validateObject(options, 'options');
  const name = toPath(path);
  checked($system.rmdir(name), 'rmdir', name);
}

/** @param {import('internal/fs/waiting').Form} form @param {PathLike} path @param {Options} options */
function rm(form, path, options = {}) {
  const name = toPath(path);
  validateObject(options, 'options');
  const { force, recursive, maxRetries, retryDelay } = { force: false, recursive: false, maxRetries: 0, retryDelay: 0, ...options };
  validateBoolean(force, 'options.force');
  validateBoolean(recursive, 'options.recursive');
  validateInt32(retryDelay, 'options.retryDelay', 0);
  validateUint32(maxRetries, 'options.maxRetries');
  const type = $system.fileType(name, false);
  if (force && (type === ENOENT || type === ENOTDIR)) return undefined;
  if (checked(type, 'lstat', name) === S_IFDIR && !recursive) {
    const info = { code: 'EISDIR', message: 'is a directory', path: `${name}`, syscall: 'rm', errno: -EISDIR };
    throw systemError('ERR_FS_EISDIR', 'Path is a directory', info);
  }
  /** Another process may be filling the folder. @param {number} retries @returns {unknown} */
  const remove = (retries) =>
    andThen(
      slowCall(form, (manner) => $system.removeTree(name, type, manner)),
      (failure) => {
        if (failure === undefined) return undefined;
        return retries > 0 && TRANSIENT_ERRORS.includes(failure[0]) ? remove(retries - 1) : checked(...failure);
      },
    );
  return remove(maxRetries);
}

/** @param {PathLike} path @param {unknown} [options] */
function opendir(path, options) {
  const folder = toPath(path);
  const { encoding, recursive, bufferSize = 1 } = toOptions(options);
  validateUint32(bufferSize, 'options.bufferSize', true);
  const entries = recursive ? listTree(`${folder}`, encoding, true, false) : listFolder(folder, encoding, true, 'opendir');
  return new (require('internal/fs/dir').Dir)(folder, entries);
}

module.exports = { briefOperations: { mkdir, mkdtemp, mkstemp, opendir, readdir, rmdir }, slowOperations: { rm } };
