// fs.cp. The walk is a generator that yields its questions to the filter, which may answer with a promise.
'use strict';

const { codedError, invalidReturnValue } = require('internal/errors');
const { toPath } = require('internal/fs/arguments');
const { operations: folders } = require('internal/fs/folders');
const { operations: metadata } = require('internal/fs/metadata');
const { dirname, join, resolve } = require('path');

const { mkdir, readdir } = folders;
const { chmod, copyFile, lstat, readlink, stat, symlink, unlink, utimes } = /** @type {any} */ (metadata);

/** @typedef {import('internal/fs/arguments').Options} Options */
/** @typedef {Generator<unknown, void, unknown>} Walk */

/** @param {string} code @param {string} message @param {string} path */
const copyError = (code, message, path) => codedError(Error, code, message, { syscall: 'cp', path });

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
  if (resolve(to).startsWith(join(resolve(from), '/'))) {
    throw copyError('ERR_FS_CP_EINVAL', `Cannot copy ${from} to a subdirectory of self ${to}`, to);
  }
  if (!options.recursive) {
    throw copyError('ERR_FS_EISDIR', `Recursive option not enabled, cannot copy a directory: ${from}`, from);
  }
}

/** @param {string} from @param {string} to @param {Options} options @returns {Walk} */
function* copyTree(from, to, options) {
  if (options.filter && !(yield options.filter(from, to))) return;
  const examine = options.dereference ? stat : lstat;
  const source = examine(from);
  const target = examine(to, { throwIfNoEntry: false });
  refuseImpossible(from, to, source, target, options);
  if (target === undefined) mkdir(source.isDirectory() ? to : dirname(to), { recursive: true });

  if (source.isDirectory()) {
    for (const name of readdir(from)) yield* copyTree(join(from, name), join(to, name), options);
    if (target === undefined) chmod(to, source.mode);
  } else if (source.isSymbolicLink()) {
    const linked = readlink(from);
    if (target?.isSymbolicLink()) unlink(to);
    symlink(options.verbatimSymlinks ? linked : resolve(dirname(from), linked), to);
  } else if (source.isFIFO() || source.isSocket()) {
    throw copyError(
      source.isFIFO() ? 'ERR_FS_CP_FIFO_PIPE' : 'ERR_FS_CP_SOCKET',
      `Cannot copy a pipe or socket: ${from}`,
      to,
    );
  } else if (target === undefined || options.force !== false) {
    if (target !== undefined) unlink(to);
    copyFile(from, to, options.mode);
    if (options.preserveTimestamps) utimes(to, source.atime, source.mtime);
  } else if (options.errorOnExist) {
    throw copyError('ERR_FS_CP_EEXIST', `${to} already exists`, to);
  }
}

/** @param {any} from @param {any} to @param {Options} [options] */
const startWalk = (from, to, options) => copyTree(`${toPath(from, 'src')}`, `${toPath(to, 'dest')}`, options ?? {});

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
