// Gives each operation of internal/fs its synchronous and its callback form.
'use strict';

const { fs: constants } = require('internal/constants/table');
const { toDescriptor, toMode, toPath, toUnixTime } = require('internal/fs/arguments');
const { asynchronous, blocking, callBack, readArguments, takeCallback } = require('internal/fs/asynchronous');
const { exists, nativeRealpath, validateOwner } = require('internal/fs/metadata');
const { Dirent, Stats } = require('internal/fs/stats');
const { defineLazy } = require('internal/base/lazy');
const { complete } = require('internal/loop/event-loop');
const { validateFunction, validateObject, validateString } = require('internal/base/validators');

/** @typedef {import('internal/fs/arguments').Options} Options */
/** @typedef {import('internal/fs/arguments').PathLike} PathLike */
/** @typedef {import('internal/fs/asynchronous').Operation} Operation */

const promisifyCustom = Symbol.for('nodejs.util.promisify.custom');

/** @param {Operation} operation */
const withCallback =
  (operation) =>
  (/** @type {unknown[]} */ ...args) =>
    callBack(operation, args, takeCallback(args));

/** The callback also gets the data back. @param {Operation} operation */
const withDataCallback =
  (operation) =>
  (/** @type {unknown[]} */ ...args) =>
    callBack(operation, args, takeCallback(args), args[1]);

/** @type {Operation} */
const glob = (patterns, options) => require('internal/fs/glob').globSync(patterns, options);

/** @type {Record<string, any>} */
const fs = { glob: withCallback(glob), globSync: glob };
$makeDictionary(fs);
for (const name of Object.keys(blocking)) {
  fs[name] = withCallback(asynchronous[name]);
  fs[`${name}Sync`] = blocking[name];
}

/** @param {unknown} error */
function throwIfError(error) {
  if (error) throw error;
}

/** @param {PathLike} path @param {{type?: string}} options */
function openAsBlobSync(path, options = {}) {
  validateObject(options, 'options');
  const { type = '' } = options;
  validateString(type, 'options.type');
  const blob = new (require('internal/web/blob').Blob)([blocking.readFile(toPath(path))]);
  // Unlike the constructor, this takes the type as it is written.
  blob.$blobType = type;
  return blob;
}

Object.assign(fs, {
  /** @param {number} fd @param {...unknown} given */
  read(fd, ...given) {
    toDescriptor(fd);
    const callback = takeCallback(given);
    const args = readArguments(given);
    callBack(asynchronous.read, [fd, ...args], callback, args[0]);
  },
  readv: withDataCallback(asynchronous.readv),
  write: withDataCallback(asynchronous.write),
  writev: withDataCallback(asynchronous.writev),
  /** @param {number} fd */
  close: (fd, callback = throwIfError) => callBack(asynchronous.close, [fd], takeCallback([callback])),
  /** @param {number} fd @param {string | number} mode @param {Function} callback */
  fchmod: (fd, mode, callback) => callBack(asynchronous.fchmod, [fd, toMode(mode)], takeCallback([callback])),
  /** @param {number} fd @param {number} uid @param {number} gid @param {Function} callback */
  fchown(fd, uid, gid, callback) {
    validateOwner(uid, gid);
    callBack(asynchronous.fchown, [fd, uid, gid], takeCallback([callback]));
  },
  opendir: (/** @type {unknown[]} */ ...args) => callBack(asynchronous.opendir, args, takeCallback(args, 'callback')),
  existsSync: exists,
  /** @param {PathLike} path @param {Function} callback */
  exists(path, callback) {
    validateFunction(callback, 'cb');
    complete(callback, exists(path));
  },
  /** @param {PathLike} from @param {PathLike} to @param {Options} [options] */
  cpSync: (from, to, options) => require('internal/fs/copy').cpSync(from, to, options),
  cp: withCallback((from, to, options) => require('internal/fs/copy').cp(from, to, options)),
  /** @param {PathLike} prefix @param {unknown} [options] */
  mkdtempDisposableSync(prefix, options) {
    const path = blocking.mkdtemp(prefix, options);
    const absolute = require('path').resolve(`${path}`);
    const remove = () => blocking.rm(absolute, { recursive: true, force: true });
    return { path, remove, [Symbol.dispose]: remove };
  },
  /** @param {PathLike} path @param {object} [options] */
  openAsBlob: (path, options) => Promise.resolve(openAsBlobSync(path, options)),
  openAsBlobSync,
  // Old code calls these with `new`.
  createReadStream: function (/** @type {PathLike} */ path, /** @type {unknown} */ options) {
    return new fs.ReadStream(path, options);
  },
  createWriteStream: function (/** @type {PathLike} */ path, /** @type {unknown} */ options) {
    return new fs.WriteStream(path, options);
  },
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
const promised = { exists: async (/** @type {PathLike} */ path) => exists(path) };
Object.defineProperty(fs.exists, promisifyCustom, { value: promised.exists });

for (const name of /** @type {const} */ (['ReadStream', 'WriteStream'])) {
  defineLazy(fs, name, () => require('internal/fs/streams')[name]);
  defineLazy(fs, `File${name}`, () => require('internal/fs/streams')[name]);
}
defineLazy(fs, 'Utf8Stream', () => require('internal/fs/utf8-stream').Utf8Stream);
defineLazy(fs, 'Dir', () => require('internal/fs/dir').Dir);
defineLazy(fs, 'promises', () => require('fs/promises'));

module.exports = fs;
