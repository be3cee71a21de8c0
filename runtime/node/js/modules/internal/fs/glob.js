// fs.glob: the paths that match patterns.
'use strict';

const { fs: constants } = require('internal/constants');
const { toPath } = require('internal/fs/arguments');
const { Dirent } = require('internal/fs/stats');
const { ANY_FOLDERS, compileGlob, matchesGlob } = require('internal/glob');
const { validateString } = require('internal/validators');
const { basename, dirname, join, resolve } = require('path');

const { S_IFDIR } = constants;

/** @param {string | string[]} patterns @param {import('internal/fs/arguments').Options} [options] @returns {any[]} */
function globSync(patterns, { cwd = '.', exclude, withFileTypes = false } = {}) {
  const root = resolve(`${toPath(cwd, 'options.cwd')}`);
  /** @type {Set<string>} */
  const found = new Set();

  /** @param {string} path */
  const typeOf = (path, followsLinks = false) => $system.fileType(resolve(root, path), followsLinks);
  /** @param {string} path */
  const resultFor = (path) =>
    withFileTypes ? new Dirent(basename(path), typeOf(path), dirname(resolve(root, path))) : path;
  /** @param {string} path */
  const isExcluded = (path) =>
    typeof exclude === 'function'
      ? exclude(resultFor(path))
      : exclude?.some((/** @type {string} */ glob) => matchesGlob(path, glob));
  /** @param {string} path @returns {string[]} */
  const namesIn = (path) => {
    const listing = $system.readdir(resolve(root, path), false);
    return typeof listing === 'number' ? [] : listing.filter((item) => typeof item === 'string');
  };

  /** @param {string} path @param {import('internal/glob').Segment[]} segments */
  function walk(path, segments) {
    if (path !== '.' && isExcluded(path)) return;
    const [segment, ...rest] = segments;
    if (segment === undefined) {
      if (typeOf(path) >= 0) found.add(path);
    } else if (segment === '') {
      if (typeOf(path, true) === S_IFDIR) walk(path, rest);
    } else if (typeof segment === 'string') {
      walk(join(path, segment), rest);
    } else if (segment !== ANY_FOLDERS) {
      for (const name of namesIn(path)) if (segment.test(name)) walk(join(path, name), rest);
    } else {
      walk(path, rest);
      for (const child of namesIn(path)
        .filter((name) => name[0] !== '.')
        .map((name) => join(path, name))) {
        if (typeOf(child) === S_IFDIR) walk(child, segments);
        else if (rest.length === 0) walk(child, rest);
      }
    }
  }

  for (const pattern of [patterns].flat()) {
    validateString(pattern, 'patterns');
    for (const segments of compileGlob(pattern)) walk(segments[0] === '' ? '/' : '.', segments);
  }
  return [...found].map(resultFor);
}

module.exports = { globSync };
