'use strict';

const { fs: constants } = require('internal/constants/table');
const { promiseOf } = require('internal/fs/asynchronous');
const { operations: contents } = require('internal/fs/contents');
const { FileHandle, appendFile, readFile, writeFile } = require('internal/fs/file-handle');
const { operations: folders } = require('internal/fs/folders');
const { nativeRealpath, operations: metadata } = require('internal/fs/metadata');
const { missingFunctions } = require('internal/base/unsupported');

const operations = {
  ...metadata,
  ...folders,
  realpath: nativeRealpath,
  truncate: contents.truncate,
  /** @param {any} path @param {any} [flags] @param {any} [mode] */
  open: (path, flags, mode) => new FileHandle(contents.open(path, flags, mode)),
};

/** @type {Record<string, any>} */
const promises = {
  appendFile,
  readFile,
  writeFile,
  ...missingFunctions('fs.promises', 'lchmod mkstemp'),
  /** @param {...any} args */
  cp: (...args) => require('internal/fs/copy').cp(args[0], args[1], args[2]),
  /** @param {any} patterns @param {object} [options] */
  async *glob(patterns, options) {
    yield* require('internal/fs/glob').globSync(patterns, options);
  },
  /** @param {any} prefix @param {any} [options] */
  async mkdtempDisposable(prefix, options) {
    const path = await promises.mkdtemp(prefix, options);
    const absolute = require('path').resolve(`${path}`);
    const remove = () => promises.rm(absolute, { recursive: true, force: true });
    return Object.assign($create(null), { path, remove, [Symbol.asyncDispose]: remove });
  },
  /** @param {any} path @param {any} [options] */
  watch: (path, options) => require('internal/fs/watch').watchAsIterator(path, options),
  constants,
};

for (const [name, operation] of Object.entries(operations)) {
  // Those on descriptors belong to FileHandle.
  if (name[0] !== 'f')
    promises[name] = { [name]: (/** @type {unknown[]} */ ...args) => promiseOf(operation, args) }[name];
}

module.exports = promises;
