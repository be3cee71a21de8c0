// The file system as module loading sees it.
'use strict';

const { fs: constants } = require('internal/constants/table');
const { options } = require('internal/process/options');
const { checked } = require('internal/base/system-errors');

const { S_IFDIR, S_IFIFO, S_IFLNK, S_IFSOCK } = constants;

/** As in fs/file-layer.h. */
const SEALED_PREFIX = '/proc/self/root/';
const [MISSING, FILE, FOLDER] = [0, 1, 2];

/** Of files that were found, and of the folders above them. @type {Map<string, string>} */
const realPaths = new Map();
/** The text of each pipe that was found, since it can be read only once. @type {Map<string, string | undefined>} */
const pipes = new Map();

/** While a program is scanned for a snapshot, `paths` gets each one whose state decides an answer. */
const witness = { paths: /** @type {string[] | undefined} */ (undefined) };

/** @param {string} folder @param {string} name */
const within = (folder, name) => (folder === '/' ? `/${name}` : `${folder}/${name}`);

/**
 * The same question is asked of each folder once.
 * @param {string} path
 * @param {number} [type] Without following a link.
 * @returns {string}
 */
function realPath(path, type) {
  if (path === '/' || options.preserveSymlinks) return path;
  let real = realPaths.get(path);
  if (real !== undefined) return real;
  real =
    path.startsWith(SEALED_PREFIX) || (type ?? $system.moduleFileType(path, false)) === S_IFLNK
      ? checked($system.moduleRealPath(path), 'realpath', path)
      : within(realPath($system.dirname(path)), $system.basename(path));
  realPaths.set(path, real);
  return real;
}

/** @param {string} path Absolute and normalised. */
function kindOf(path) {
  witness.paths?.push(path);
  const ownType = $system.moduleFileType(path, false);
  const type = ownType === S_IFLNK ? $system.moduleFileType(path, true) : ownType;
  if (type < 0) return MISSING;
  if (type === S_IFDIR) return FOLDER;
  // A link such as /dev/stdin leads to a pipe that has no path of its own.
  if ((type === S_IFIFO || type === S_IFSOCK) && !pipes.has(path)) {
    realPaths.set(path, path);
    pipes.set(path, undefined);
  }
  realPath(path, ownType);
  return FILE;
}

/** @param {string} path */
const realFile = (path) => (kindOf(path) === FILE ? realPath(path) : undefined);

/** @param {string} text */
const withoutByteOrderMark = (text) => (text[0] === '\ufeff' ? text.slice(1) : text);

/** Through the public fs, which programs replace to serve their own files. @param {string} path @returns {string} */
function readSource(path) {
  const text = pipes.get(path) ?? require('fs').readFileSync(path, 'utf8');
  if (pipes.has(path)) pipes.set(path, text);
  return text;
}

/** @param {string} path */
const readIfPresent = (path) => $system.readPackageFile(path);

module.exports = {
  FILE,
  FOLDER,
  kindOf,
  readIfPresent,
  readSource,
  realFile,
  realPath,
  within,
  withoutByteOrderMark,
  witness,
};
