// node:fs/promises.
'use strict';

const { codedError } = require('internal/base/errors');
const { fs: constants } = require('internal/constants/table');
const { asynchronous, promiseOf } = require('internal/fs/asynchronous');
const { FileHandle, appendFile, readFile, writeFile } = require('internal/fs/file-handle');
const { nativeRealpath } = require('internal/fs/metadata');
const { andThen } = require('internal/fs/waiting');

/** @typedef {import('internal/fs/arguments').Options} Options */
/** @typedef {import('internal/fs/arguments').PathLike} PathLike */

/** Those that take a path, and differ from the callback form in no other way. */
const PLAIN = `access chmod chown copyFile lchown link lstat lutimes mkdir mkdtemp opendir readdir readlink rename rm
  rmdir stat statfs symlink truncate unlink utimes`.split(/\s+/);

/** @type {Record<string, import('internal/fs/asynchronous').Operation>} */
const operations = {
  ...Object.fromEntries(PLAIN.map((name) => [name, asynchronous[name]])),
  cp: (from, to, options) => require('internal/fs/copy').cp(from, to, options),
  lchmod() {
    throw codedError(Error, 'ERR_METHOD_NOT_IMPLEMENTED', 'The lchmod() method is not implemented');
  },
  mkstemp(prefix, options) {
    const { path, fd } = /** @type {{path: string, fd: number}} */ (asynchronous.mkstemp(prefix, options));
    return { __proto__: /** @type {null} */ (null), path, handle: new FileHandle(fd) };
  },
  open: (path, flags, mode) => andThen(asynchronous.open(path, flags, mode), (fd) => new FileHandle(Number(fd))),
  realpath: nativeRealpath,
};

/** @type {Record<string, any>} */
const promises = {
  appendFile,
  readFile,
  writeFile,
  /** @param {string | string[]} patterns @param {Options} [options] */
  async *glob(patterns, options) {
    yield* require('internal/fs/glob').globSync(patterns, options);
  },
  /** @param {PathLike} prefix @param {unknown} [options] */
  async mkdtempDisposable(prefix, options) {
    const folder = process.cwd();
    const path = await promises.mkdtemp(prefix, options);
    const remove = () => promises.rm(require('path').resolve(folder, `${path}`), { recursive: true, force: true });
    return Object.assign($create(null), { path, remove, [Symbol.asyncDispose]: remove });
  },
  /** @param {PathLike} path @param {Options} [options] */
  watch: (path, options) => require('internal/fs/watch').watchAsIterator(path, options),
  constants,
};

for (const [name, operation] of Object.entries(operations)) {
  promises[name] = { [name]: (/** @type {unknown[]} */ ...args) => promiseOf(operation, args) }[name];
}

module.exports = promises;
