// fs.cp. The walk is a generator that yields its questions to the filter, which may answer with a promise.
'use strict';

const { codedError, invalidReturnValue } = require('internal/base/errors');
const { toPath } = require('internal/fs/arguments');
const { operations: folders } = require('internal/fs/folders');
const { exists, operations: metadata } = require('internal/fs/metadata');
const { validateBoolean, validateFunction, validateObject } = require('internal/base/validators');
const { basename, dirname, isAbsolute, join, resolve } = require('path');

const { mkdir, readdir } = folders;
const { chmod, copyFile, lstat, readlink, realpath, stat, symlink, unlink, utimes } = /** @type {any} */ (metadata);

/** @typedef {import('internal/fs/arguments').Options} Options */
/** @typedef {Generator<unknown, void, unknown>} Walk */

/** @param {string} code @param {string} message @param {string} path */
const copyError = (code, message, path) => codedError(Error, code, message, { syscall: 'cp', path });

/** Or the folder itself. Both are absolute. @param {string} path @param {string} folder */
const liesIn = (path, folder) => join(path, '/').startsWith(join(folder, '/'));

/** Where a path that need not exist would be, with no link in it. @param {string} path @returns {string} */
const realPlace = (path) => (exists(path) ? realpath(path) : join(realPlace(dirname(path)), basename(path)));

/** @param {string} from @param {string} to @param {any} source @param {any} target @param {Options} options */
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
  if (liesIn(realPlace(resolve(to)), realpath(from))) {
    throw copyError('ERR_FS_CP_EINVAL', `Cannot copy ${from} to a subdirectory of self ${to}`, to);
  }
  if (!options.recursive) {
    throw copyError('ERR_FS_EISDIR', `Recursive option not enabled, cannot copy a directory: ${from}`, from);
  }
}

/** @param {string} from @param {string} to @param {boolean} replacesLink @param {Options} options */
function copyLink(from, to, replacesLink, options) {
  const text = readlink(from);
  const linked = options.verbatimSymlinks || isAbsolute(text) ? text : resolve(dirname(from), text);
  if (replacesLink) {
    if (isAbsolute(linked) && stat(from, { throwIfNoEntry: false })?.isDirectory())
      refuseNestedLinks(linked, resolve(dirname(to), readlink(to)), to);
    unlink(to);
  }
  symlink(linked, to);
}

/** @param {string} linked @param {string} replaced @param {string} to */
function refuseNestedLinks(linked, replaced, to) {
  if (liesIn(replaced, linked))
    throw copyError('ERR_FS_CP_EINVAL', `Cannot copy ${linked} to a subdirectory of self ${replaced}`, to);
  if (liesIn(linked, replaced))
    throw copyError('ERR_FS_CP_SYMLINK_TO_SUBDIRECTORY', `Cannot overwrite ${replaced} with ${linked}`, to);
}

/** @param {string} from @param {string} to @param {Options} options @returns {Walk} */
function* copyTree(from, to, options) {
  if (options.filter && !(yield options.filter(from, to))) return;
  const examine = options.dereference ? stat : lstat;
  const source = examine(from);
  const target = examine(to, { throwIfNoEntry: false });
  refuseImpossible(from, to, source, target, options);
  const keepsTarget = target !== undefined && options.force === false;
  if (keepsTarget && options.errorOnExist && !source.isSymbolicLink())
    throw copyError('ERR_FS_CP_EEXIST', `${to} already exists`, to);
  if (target === undefined) mkdir(source.isDirectory() ? to : dirname(to), { recursive: true });

  if (source.isDirectory()) {
    for (const name of readdir(from)) yield* copyTree(join(from, name), join(to, name), options);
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
    copyFile(from, to, options.mode);
    if (options.preserveTimestamps) utimes(to, source.atime, source.mtime);
  }
}

/** @param {any} from @param {any} to @param {Options} options */
function startWalk(from, to, options = {}) {
  validateObject(options, 'options');
  for (const name of ['dereference', 'errorOnExist', 'force', 'preserveTimestamps', 'recursive', 'verbatimSymlinks'])
    if (options[name] !== undefined) validateBoolean(options[name], `options.${name}`);
  if (options.filter !== undefined) validateFunction(options.filter, 'options.filter');
  if (options.dereference && options.verbatimSymlinks) {
    const message = 'Option "dereference" cannot be used in combination with option "verbatimSymlinks"';
    throw codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
  }
  return copyTree(`${toPath(from, 'src')}`, `${toPath(to, 'dest')}`, options);
}

/** @param {any} from @param {any} to @param {Options} [options] */
function cpSync(from, to, options) {
  const walk = startWalk(from, to, options);
  for (let step = walk.next(); !step.done; step = walk.next(step.value)) {
    if ($isPromise(step.value)) throw invalidReturnValue('boolean', 'filter', step.value);
  }
}

/** @param {any} from @param {any} to @param {Options} [options] */
async function cp(from, to, options) {
  const walk = startWalk(from, to, options);
  let step = walk.next();
  while (!step.done) step = walk.next(await step.value);
}

module.exports = { cp, cpSync };
