// Gives each operation of internal/fs its synchronous and its callback form.
'use strict';

const { fs: constants } = require('internal/constants/table');
const { toPath, toUnixTime } = require('internal/fs/arguments');
const { abortable, read, readFile, takeCallback, withCallback, withDataCallback } = require('internal/fs/asynchronous');
const { operations: contents } = require('internal/fs/contents');
const { operations: folders } = require('internal/fs/folders');
const { exists, nativeRealpath, operations: metadata } = require('internal/fs/metadata');
const { Dirent, Stats } = require('internal/fs/stats');
const { defineLazy } = require('internal/base/lazy');
const { complete } = require('internal/loop/event-loop');
const { validateFunction, validateObject, validateString } = require('internal/base/validators');

const promisifyCustom = Symbol.for('nodejs.util.promisify.custom');

/** @type {Record<string, Function>} */
const operations = {
  ...contents,
  ...metadata,
  ...folders,
  /** @param {any} patterns @param {object} [options] */
  glob: (patterns, options) => require('internal/fs/glob').globSync(patterns, options),
};

/** @type {Record<string, any>} */
const fs = {};
$makeDictionary(fs);
for (const [name, operation] of Object.entries(operations)) {
  fs[name] = withCallback(operation);
  fs[`${name}Sync`] = operation;
}

const closeWithCallback = fs.close;

/** @param {unknown} error */
function throwIfError(error) {
  if (error) throw error;
}

/** @param {any} path @param {{type?: string}} options */
function openAsBlobSync(path, options = {}) {
  validateObject(options, 'options');
  const { type = '' } = options;
  validateString(type, 'options.type');
  const blob = new (require('internal/web/blob').Blob)([contents.readFile(toPath(path))]);
  // Unlike the constructor, this takes the type as it is written.
  blob.$blobType = type;
  return blob;
}

Object.assign(fs, {
  read,
  readFile,
  readv: withDataCallback(contents.readv),
  write: withDataCallback(contents.write),
  writev: withDataCallback(contents.writev),
  writeFile: withCallback(abortable(contents.writeFile)),
  appendFile: withCallback(abortable(contents.appendFile)),
  /** @param {number} fd */
  close: (fd, callback = throwIfError) => closeWithCallback(fd, callback),
  existsSync: exists,
  /** @param {any} path @param {Function} callback */
  exists(path, callback) {
    validateFunction(callback, 'cb');
    complete(callback, exists(path));
  },
  /** @param {...any} args */
  cpSync: (...args) => require('internal/fs/copy').cpSync(args[0], args[1], args[2]),
  /** @param {...any} args */
  cp(...args) {
    const callback = takeCallback(args);
    fs.promises.cp(...args).then(
      () => complete(callback, null),
      (/** @type {unknown} */ error) => complete(callback, error),
    );
  },
  /** @param {any} prefix @param {any} [options] */
  mkdtempDisposableSync(prefix, options) {
    const path = folders.mkdtemp(prefix, options);
    const absolute = require('path').resolve(`${path}`);
    const remove = () => folders.rm(absolute, { recursive: true, force: true });
    return { path, remove, [Symbol.dispose]: remove };
  },
  /** @param {any} path @param {object} [options] */
  openAsBlob: (path, options) => Promise.resolve(openAsBlobSync(path, options)),
  openAsBlobSync,
  /** @param {any} path @param {any} [options] */
  createReadStream: (path, options) => new fs.ReadStream(path, options),
  /** @param {any} path @param {any} [options] */
  createWriteStream: (path, options) => new fs.WriteStream(path, options),
  ...require('internal/base/unsupported').missingFunctions('fs', 'Utf8Stream mkstemp mkstempSync'),
  lchmod: undefined,
  lchmodSync: undefined,
  Dirent,
  Stats,
  _toUnixTimestamp: toUnixTime,
  constants,
});

for (const name of ['watch', 'watchFile', 'unwatchFile']) {
  fs[name] = (/** @type {unknown[]} */ ...args) => /** @type {any} */ (require('internal/fs/watch'))[name](...args);
}
for (const [name, member] of Object.entries(fs)) {
  if (typeof member === 'function' && member.name !== name) Object.defineProperty(member, 'name', { value: name });
}
fs.realpath.native = withCallback(nativeRealpath);
fs.realpathSync.native = nativeRealpath;

/**
 * Makes util.promisify give both of the callback's results.
 * @param {string} name
 * @param {string} countName
 * @param {string} dataName
 */
function promisifyBoth(name, countName, dataName) {
  const start = fs[name];
  /** @param {...unknown} args */
  const value = (...args) =>
    new Promise((resolve, reject) => {
      start(...args, (/** @type {any[]} */ ...[error, count, data]) =>
        error ? reject(error) : resolve({ [countName]: count, [dataName]: data }),
      );
    });
  Object.defineProperty(start, promisifyCustom, { value });
}
promisifyBoth('read', 'bytesRead', 'buffer');
promisifyBoth('readv', 'bytesRead', 'buffers');
promisifyBoth('write', 'bytesWritten', 'buffer');
promisifyBoth('writev', 'bytesWritten', 'buffers');
Object.defineProperty(fs.exists, promisifyCustom, { value: async (/** @type {unknown} */ path) => exists(path) });

for (const name of /** @type {const} */ (['ReadStream', 'WriteStream'])) {
  defineLazy(fs, name, () => require('internal/fs/streams')[name]);
  defineLazy(fs, `File${name}`, () => require('internal/fs/streams')[name]);
}
defineLazy(fs, 'Dir', () => require('internal/fs/dir').Dir);
defineLazy(fs, 'promises', () => require('fs/promises'));

module.exports = fs;
