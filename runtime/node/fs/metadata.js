// The operations on one file's names and attributes.
'use strict';

const { fs: constants } = require('internal/constants/table');
const { encodeName, isUtf8, toBits, toDescriptor, toMode, toOptions, toPath, toUnixTime } = require('internal/fs/arguments');
const { StatFs, createStats } = require('internal/fs/stats');
const { checked, errnoOf } = require('internal/base/system-errors');
const { validateInteger, validateOneOf } = require('internal/base/validators');
const { dirname, resolve } = require('path');

/** @typedef {import('internal/fs/arguments').Options} Options */
/** @typedef {import('internal/fs/arguments').PathLike} PathLike */

const { S_IFIFO, S_IFSOCK } = constants;

const ENOENT = errnoOf('ENOENT');
const ENOTDIR = errnoOf('ENOTDIR');

/** @param {boolean} followsLinks @param {string} syscall */
const statter =
  (followsLinks, syscall) =>
  /** @param {PathLike} path @param {Options} [options] */
  (path, options) => {
    const name = toPath(path);
    const asBigInts = options?.bigint === true;
    const fields = $system.stat(name, followsLinks, asBigInts);
    if ((fields === ENOENT || fields === ENOTDIR) && options?.throwIfNoEntry === false) return undefined;
    return createStats(checked(fields, syscall, name));
  };

/** @param {PathLike} path @param {number} [mode] */
function access(path, mode) {
  const name = toPath(path);
  checked($system.access(name, toBits(mode)), 'access', name);
}

/** @param {PathLike} path */
function exists(path) {
  let name;
  try {
    name = toPath(path);
  } catch {
    return false;
  }
  return $system.access(name, 0) === 0;
}

/** @param {unknown} uid @param {unknown} gid */
function validateOwner(uid, gid) {
  validateInteger(uid, 'uid', -1, 2 ** 32 - 1);
  validateInteger(gid, 'gid', -1, 2 ** 32 - 1);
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
      validateOwner(uid, gid);
      apply(file, 'chown', (target, follows) => $system.chown(target, follows, uid, gid));
    },
    /** @param {any} file @param {unknown} atime @param {unknown} mtime */
    [`${prefix}utimes`](file, atime, mtime) {
      apply(file, 'utime', (target, follows) =>
        $system.setTimes(target, follows, toUnixTime(atime, 'atime'), toUnixTime(mtime, 'mtime')),
      );
    },
  };
}

/** @param {'rename' | 'link' | 'symlink'} syscall @param {string} firstName @param {string} secondName */
const betweenPaths =
  (syscall, firstName, secondName) =>
  /** @param {PathLike} first @param {PathLike} second */
  (first, second) => {
    const from = toPath(first, firstName);
    const to = toPath(second, secondName);
    checked($system[syscall](from, to), syscall, from, to);
  };

/** @param {'readlink' | 'realpath'} syscall */
const nameReader =
  (syscall) =>
  /** @param {PathLike} path @param {unknown} [options] */
  (path, options) => {
    const name = toPath(path);
    const { encoding } = toOptions(options);
    return encodeName(checked($system[syscall](name, !isUtf8(encoding)), syscall, name), encoding);
  };

const nativeRealpath = nameReader('realpath');

/** Unlike the system's, it removes ".." before it follows links. @param {PathLike} path @param {unknown} [options] */
function realpath(path, options) {
  const name = resolve(`${toPath(typeof path === 'object' ? path : `${path}`)}`);
  const { encoding } = toOptions(options);
  const real = $system.realpath(name, !isUtf8(encoding));
  return encodeName(checked(real === ENOENT ? (unnamedPipeAt(name) ?? real) : real, 'lstat', name), encoding);
}

/** /dev/stdin and its like lead to a link whose text names no file. @param {string} path */
function unnamedPipeAt(path) {
  const type = $system.fileType(path, true);
  if (type !== S_IFIFO && type !== S_IFSOCK) return undefined;
  let place = path;
  for (let text = $system.readlink(place, false); typeof text === 'string'; text = $system.readlink(place, false)) {
    place = resolve(`${$system.realpath(dirname(place), false)}`, text);
  }
  return place;
}

const makeSymlink = betweenPaths('symlink', 'target', 'path');

const briefOperations = {
  ...attributeSetters(''),
  ...attributeSetters('l'),
  ...attributeSetters('f'),
  access,
  /** @param {PathLike} path @param {string | number} mode */
  chmod(path, mode) {
    const name = toPath(path);
    checked($system.chmod(name, toMode(mode)), 'chmod', name);
  },
  /** @param {number} fd @param {string | number} mode @returns {void} */
  fchmod: (fd, mode) => void checked($system.fchmod(toDescriptor(fd), toMode(mode)), 'fchmod'),
  stat: statter(true, 'stat'),
  lstat: statter(false, 'lstat'),
  /** @param {number} fd @param {Options} [options] */
  fstat: (fd, options) => createStats(checked($system.stat(toDescriptor(fd), true, options?.bigint === true), 'fstat')),
  /** @param {PathLike} path @param {Options} [options] */
  statfs(path, options) {
    const name = toPath(path);
    return new StatFs(checked($system.statfs(name, options?.bigint === true), 'statfs', name));
  },
  link: betweenPaths('link', 'existingPath', 'newPath'),
  rename: betweenPaths('rename', 'oldPath', 'newPath'),
  /** @param {PathLike} target @param {PathLike} path @param {string | null} [type] It matters only on Windows. */
  symlink(target, path, type) {
    validateOneOf(type, 'type', ['dir', 'file', 'junction', null, undefined]);
    makeSymlink(target, path);
  },
  readlink: nameReader('readlink'),
  realpath,
  /** @param {PathLike} path */
  unlink(path) {
    const name = toPath(path);
    checked($system.unlink(name), 'unlink', name);
  },
};

module.exports = { briefOperations, exists, nativeRealpath, validateOwner };
