// fs.cp. The walk is a generator that yields its questions to the filter, which may answer with a promise,
// and the copies that it must wait for.
'use strict';

const { Buffer, isUtf8 } = require('buffer');
const { codedError, incompatibleOptions, invalidReturnValue } = require('internal/base/errors');
const { toBits, toPath } = require('internal/fs/arguments');
const { asynchronous, blocking, promiseOf } = require('internal/fs/asynchronous');
const { exists } = require('internal/fs/metadata');
const { Pending } = require('internal/fs/waiting');
const { validateBoolean, validateFunction, validateObject } = require('internal/base/validators');
const { basename, dirname, isAbsolute, join, resolve } = require('path');

const { chmod, lstat, mkdir, readdir, readlink, realpath, stat, symlink, unlink, utimes } =
  /** @type {Record<string, (...args: unknown[]) => any>} */ (blocking);

/** @typedef {import('internal/fs/arguments').Options} Options */
/** @typedef {import('internal/fs/arguments').Path} Path */
/** @typedef {import('internal/fs/arguments').PathLike} PathLike */
/** @typedef {Generator<unknown, void, unknown>} Walk */

/** How many steps the asynchronous form takes before it lets the event loop turn. */
const STEPS_PER_TURN = 64;

/** @param {string} code @param {string} message @param {Path} path */
const copyError = (code, message, path) => codedError(Error, code, message, { syscall: 'cp', path: `${path}` });

/** It stays bytes if it is no UTF-8. @param {Path} folder @param {Uint8Array} name @returns {Path} */
const childPath = (folder, name) =>
  typeof folder === 'string' && isUtf8(name) ? join(folder, `${name}`) : Buffer.concat([Buffer.from(folder), Buffer.from('/'), name]);

/** Or the folder itself. Both are absolute. @param {string} path @param {string} folder */
const liesIn = (path, folder) => join(path, '/').startsWith(join(folder, '/'));

/** Where a path that need not exist would be, with no link in it. @param {string} path @returns {string} */
const realPlace = (path) => (exists(path) ? realpath(path) : join(realPlace(dirname(path)), basename(path)));

/** @param {Path} from @param {Path} to @param {any} source @param {any} target @param {Options} options */
function refuseImpossible(from, to, source, target, options) {
  if (target?.ino === source.ino && target.dev === source.dev) {
    throw copyError('ERR_FS_CP_EINVAL', `src and dest cannot be the same ${to}`, to);
  }
  if (!source.isDirectory()) {
    if (!target?.isDirectory()) return;
    throw copyError('ERR_FS_CP_NON_DIR_TO_DIR', `Cannot overwrite directory ${to} with non-directory ${from}`, to);
  }
  if (target?.isDirectory() === false) {
    throw copyError('ERR_FS_CP_DIR_TO_NON_DIR', `Cannot overwrite non-directory ${to} with directory ${from}`, to);
  }
  if (typeof from === 'string' && typeof to === 'string' && liesIn(realPlace(resolve(to)), realpath(from))) {
    throw copyError('ERR_FS_CP_EINVAL', `Cannot copy ${from} to a subdirectory of self ${to}`, to);
  }
  if (!options.recursive) {
    throw copyError('ERR_FS_EISDIR', `Recursive option not enabled, cannot copy a directory: ${from}`, from);
  }
}

/** @param {Path} from @param {Path} to @param {boolean} replacesLink @param {Options} options */
function copyLink(from, to, replacesLink, options) {
  const text = readlink(from);
  const linked = options.verbatimSymlinks || isAbsolute(text) ? text : resolve(dirname(`${from}`), text);
  if (replacesLink) {
    if (isAbsolute(linked) && stat(from, { throwIfNoEntry: false })?.isDirectory())
      refuseNestedLinks(linked, resolve(dirname(`${to}`), readlink(to)), to);
    unlink(to);
  }
  symlink(linked, to);
}

/** @param {string} linked @param {string} replaced @param {Path} to */
function refuseNestedLinks(linked, replaced, to) {
  if (liesIn(replaced, linked))
    throw copyError('ERR_FS_CP_EINVAL', `Cannot copy ${linked} to a subdirectory of self ${replaced}`, to);
  if (liesIn(linked, replaced))
    throw copyError('ERR_FS_CP_SYMLINK_TO_SUBDIRECTORY', `Cannot overwrite ${replaced} with ${linked}`, to);
}

/** @param {Path} from @param {Path} to @param {Options} options @param {Function} copyFile @returns {Walk} */
function* copyTree(from, to, options, copyFile, isRoot = false) {
  if (options.filter && !(yield options.filter(`${from}`, `${to}`))) return;
  const examine = options.dereference ? stat : lstat;
  const source = examine(from);
  const target = examine(to, { throwIfNoEntry: false });
  refuseImpossible(from, to, source, target, options);
  const keepsTarget = target !== undefined && options.force === false;
  if (keepsTarget && options.errorOnExist && !source.isSymbolicLink())
    throw copyError('ERR_FS_CP_EEXIST', `${to} already exists`, to);
  if (target === undefined && isRoot) mkdir(dirname(`${to}`), { recursive: true });
  if (target === undefined && source.isDirectory()) mkdir(to);

  if (source.isDirectory()) {
    for (const name of readdir(from, 'buffer')) yield* copyTree(childPath(from, name), childPath(to, name), options, copyFile);
    if (options.preserveTimestamps) utimes(to, source.atime, source.mtime);
    if (target === undefined) chmod(to, source.mode);
  } else if (source.isSymbolicLink()) {
    copyLink(from, to, target?.isSymbolicLink() ?? false, options);
  } else if (source.isFIFO() || source.isSocket()) {
    throw copyError(
      source.isFIFO() ? 'ERR_FS_CP_FIFO_PIPE' : 'ERR_FS_CP_SOCKET',
      `Cannot copy a pipe or socket: ${from}`,
      to,
    );
  } else if (!keepsTarget) {
    if (target !== undefined) unlink(to);
    yield copyFile(from, to, options.mode);
    if (options.preserveTimestamps) utimes(to, source.atime, source.mtime);
  }
}

/** @param {PathLike} from @param {PathLike} to @param {Function} copyFile @param {Options} options */
function startWalk(from, to, copyFile, options = {}) {
  validateObject(options, 'options');
  for (const name of ['dereference', 'errorOnExist', 'force', 'preserveTimestamps', 'recursive', 'verbatimSymlinks'])
    if (name in options) validateBoolean(options[name], `options.${name}`);
  toBits(options.mode);
  if (options.filter !== undefined) validateFunction(options.filter, 'options.filter');
  if (options.dereference && options.verbatimSymlinks) throw incompatibleOptions('dereference', 'verbatimSymlinks');
  return copyTree(`${toPath(from, 'src')}`, `${toPath(to, 'dest')}`, options, copyFile, true);
}

/** @param {PathLike} from @param {PathLike} to @param {Options} [options] */
function cpSync(from, to, options) {
  const walk = startWalk(from, to, blocking.copyFile, options);
  for (let step = walk.next(); !step.done; step = walk.next(step.value)) {
    if ($isPromise(step.value)) throw invalidReturnValue('boolean', 'filter', step.value);
  }
}

/** @param {Walk} walk */
async function follow(walk) {
  for (let count = 0, step = walk.next(); !step.done; count++) {
    const { value } = step;
    step = walk.next(await (value instanceof Pending || count % STEPS_PER_TURN === 0 ? promiseOf(() => value, []) : value));
  }
}

/** @param {PathLike} from @param {PathLike} to @param {Options} [options] */
function cp(from, to, options) {
  const walk = startWalk(from, to, asynchronous.copyFile, options);
  return new Pending((settle) =>
    follow(walk).then(
      () => process.nextTick(settle, null),
      (error) => process.nextTick(settle, error),
    ),
  );
}

module.exports = { cp, cpSync };
