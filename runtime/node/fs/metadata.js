// The synchronous operations on one file's names and attributes.
'use strict';

const { encodeName, isUtf8, toDescriptor, toMode, toOptions, toPath, toUnixTime } = require('internal/fs/arguments');
const { StatFs, createStats } = require('internal/fs/stats');
const { checked, errnoOf } = require('internal/base/system-errors');
const { validateInt32, validateInteger } = require('internal/base/validators');
const { resolve } = require('path');

/** @typedef {import('internal/fs/arguments').Options} Options */

const ENOENT = errnoOf('ENOENT');
const ENOTDIR = errnoOf('ENOTDIR');

/** @param {boolean} followsLinks @param {string} syscall */
const statter =
  (followsLinks, syscall) =>
  /** @param {any} path @param {Options} [options] */
  (path, options) => {
    const name = toPath(path);
    const asBigInts = options?.bigint === true;
    const fields = $system.stat(name, followsLinks, asBigInts);
    if ((fields === ENOENT || fields === ENOTDIR) && options?.throwIfNoEntry === false) return undefined;
    return createStats(checked(fields, syscall, name));
  };

/** @param {any} path @param {number} [mode] */
function access(path, mode) {
  const name = toPath(path);
  validateInt32(mode ?? 0, 'mode', 0, 7);
  checked($system.access(name, mode ?? 0), 'access', name);
}

/** @param {any} path */
function exists(path) {
  let name;
  try {
    name = toPath(path);
  } catch {
    return false;
  }
  return $system.access(name, 0) === 0;
}

/** For a path, a link or a descriptor. @param {string} prefix "", "l" or "f". */
function attributeSetters(prefix) {
  /** @param {any} file @param {string} syscall @param {(file: any, followsLinks: boolean) => number} change */
  const apply = (file, syscall, change) => {
    const target = prefix === 'f' ? toDescriptor(file) : toPath(file);
    checked(change(target, prefix !== 'l'), prefix + syscall, typeof target === 'number' ? undefined : target);
  };
  return {
    /** @param {any} file @param {number} uid @param {number} gid */
    [`${prefix}chown`](file, uid, gid) {
      validateInteger(uid, 'uid', -1, 2 ** 32 - 1);
      validateInteger(gid, 'gid', -1, 2 ** 32 - 1);
      apply(file, 'chown', (target, follows) => $system.chown(target, follows, uid, gid));
    },
    /** @param {any} file @param {any} atime @param {any} mtime */
    [`${prefix}utimes`](file, atime, mtime) {
      apply(file, 'utime', (target, follows) =>
        $system.setTimes(target, follows, toUnixTime(atime), toUnixTime(mtime)),
      );
    },
  };
}

/** @param {'rename' | 'link' | 'symlink'} syscall @param {string} firstName @param {string} secondName */
const betweenPaths =
  (syscall, firstName, secondName) =>
  /** @param {any} first @param {any} second */
  (first, second) => {
    const from = toPath(first, firstName);
    const to = toPath(second, secondName);
    checked($system[syscall](from, to), syscall, from, to);
  };

/** @param {'readlink' | 'realpath'} syscall */
const nameReader =
  (syscall) =>
  /** @param {any} path @param {any} [options] */
  (path, options) => {
    const name = toPath(path);
    const { encoding } = toOptions(options);
    return encodeName(checked($system[syscall](name, !isUtf8(encoding)), syscall, name), encoding);
  };

const nativeRealpath = nameReader('realpath');

/** Unlike the system's, it removes ".." before it follows links. @param {any} path @param {any} [options] */
function realpath(path, options) {
  const name = resolve(`${toPath(typeof path === 'object' ? path : `${path}`)}`);
  const { encoding } = toOptions(options);
  return encodeName(checked($system.realpath(name, !isUtf8(encoding)), 'lstat', name), encoding);
}

const operations = {
  ...attributeSetters(''),
  ...attributeSetters('l'),
  ...attributeSetters('f'),
  access,
  /** @param {any} path @param {any} mode */
  chmod(path, mode) {
    const name = toPath(path);
    checked($system.chmod(name, toMode(mode)), 'chmod', name);
  },
  /** @param {number} fd @param {any} mode @returns {void} */
  fchmod: (fd, mode) => void checked($system.fchmod(toDescriptor(fd), toMode(mode)), 'fchmod'),
  /** @param {any} source @param {any} destination @param {number} [mode] */
  copyFile(source, destination, mode) {
    const from = toPath(source, 'src');
    const to = toPath(destination, 'dest');
    validateInt32(mode ?? 0, 'mode', 0, 7);
    checked($system.copyFile(from, to, mode ?? 0), 'copyfile', from, to);
  },
  stat: statter(true, 'stat'),
  lstat: statter(false, 'lstat'),
  /** @param {number} fd @param {Options} [options] */
  fstat: (fd, options) => createStats(checked($system.stat(toDescriptor(fd), true, options?.bigint === true), 'fstat')),
  /** @param {any} path @param {Options} [options] */
  statfs(path, options) {
    const name = toPath(path);
    return new StatFs(checked($system.statfs(name, options?.bigint === true), 'statfs', name));
  },
  link: betweenPaths('link', 'existingPath', 'newPath'),
  rename: betweenPaths('rename', 'oldPath', 'newPath'),
  symlink: betweenPaths('symlink', 'target', 'path'),
  readlink: nameReader('readlink'),
  realpath,
  /** @param {any} path */
  unlink(path) {
    const name = toPath(path);
    checked($system.unlink(name), 'unlink', name);
  },
};

module.exports = { exists, nativeRealpath, operations };
