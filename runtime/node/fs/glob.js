// fs.glob: the paths that match patterns.
'use strict';

const { fs: constants } = require('internal/constants/table');
const { invalidArgType } = require('internal/base/errors');
const { toPath } = require('internal/fs/arguments');
const { Dirent } = require('internal/fs/stats');
const { ANY_FOLDERS, compileGlob, matchesSegments } = require('internal/path/glob');
const { validateBoolean, validateInteger, validateObject, validateString } = require('internal/base/validators');
const { basename, dirname, join, relative, resolve } = require('path');

const { S_IFDIR } = constants;

/** @typedef {import('internal/path/glob').Segment} Segment */

class Search {
  /** @type {Set<string>} */
  found = new Set();
  /** @type {Segment[][]} */
  #excluded = [];
  /** @type {Function | undefined} */
  #excludes;

  /** @param {import('internal/fs/arguments').Options} options */
  constructor({ cwd, exclude, followSymlinks, maxDepth, withFileTypes }, wildcardsFollowLinks = false) {
    this.root = cwd ? `${toPath(cwd, 'options.cwd')}` : '.';
    this.withFileTypes = withFileTypes;
    this.followsLinks = followSymlinks ?? false;
    validateBoolean(this.followsLinks, 'options.followSymlinks');
    /** Whether a wildcard other than `**` leads into a linked folder. */
    this.wildcardsFollowLinks = wildcardsFollowLinks || this.followsLinks;
    this.maxDepth = maxDepth ?? Infinity;
    if (this.maxDepth !== Infinity) validateInteger(maxDepth, 'options.maxDepth', 0);
    if ($isArray(exclude))
      this.#excluded = exclude.flatMap((/** @type {string} */ glob) => compileGlob(join(glob, '.')));
    else if ($isCallable(exclude)) this.#excludes = exclude;
    else if (exclude !== undefined && exclude !== null)
      throw invalidArgType('options.exclude', ['function', 'string[]'], exclude);
  }

  /** @param {string} pattern */
  add(pattern) {
    validateString(pattern, 'patterns');
    if (pattern === '') return;
    for (const segments of compileGlob(pattern)) this.#walk(segments[0] === '' ? '/' : '.', segments);
  }

  /** @param {string} path */
  direntOf(path) {
    const full = path[0] === '/' ? path : join(this.root, path);
    return new Dirent(basename(full), this.#typeOf(path, false), dirname(full));
  }

  /** @param {string} path @param {boolean} followsLinks */
  #typeOf(path, followsLinks) {
    return $system.fileType(resolve(this.root, path), followsLinks);
  }

  /** @param {string} path */
  #fromRoot(path) {
    return path[0] === '/' ? relative(this.root, path) : path;
  }

  /** @param {string} path */
  #isTooDeep(path) {
    if (this.maxDepth === Infinity) return false;
    const names = this.#fromRoot(path).split('/');
    return names.filter((name) => !['', '.', '..'].includes(name)).length > this.maxDepth;
  }

  /** @param {string} path @param {string} ending A slash asks about what lies in a folder. */
  #isListedAsExcluded(path, ending) {
    return this.#excluded.some((segments) =>
      matchesSegments((segments[0] === '' ? resolve(this.root, path) : this.#fromRoot(path)) + ending, segments),
    );
  }

  /**
   * As in Node, the function is asked only about the folders on the way, and about the names that `**` meets.
   * @param {string} path @param {string} shown
   */
  #isRefused(path, shown) {
    return this.#excludes?.(this.withFileTypes ? this.direntOf(path) : shown);
  }

  /** @param {string} path @returns {string[]} */
  #namesIn(path) {
    if (this.#isTooDeep(path)) return [];
    const listing = $system.readdir(resolve(this.root, path), false);
    return typeof listing === 'number' ? [] : listing.filter((item) => typeof item === 'string');
  }

  /** @param {string} folder */
  #mayEnter(folder) {
    return !this.#isListedAsExcluded(folder, '/') && !this.#isRefused(folder, folder);
  }

  /** @param {string} path @param {Segment[]} segments */
  #enter(path, segments) {
    if (segments.length === 0 || this.#mayEnter(path)) this.#walk(path, segments);
  }

  /** @param {string} path @param {Segment[]} segments */
  #walk(path, segments) {
    const [segment, ...rest] = segments;
    if (segment === undefined) {
      if (this.#isTooDeep(path) || this.#isListedAsExcluded(path, '')) return;
      if (this.#typeOf(path, false) >= 0) this.found.add(path);
    } else if (segment === '') {
      if (this.#typeOf(path, true) === S_IFDIR) this.#walk(path, rest);
    } else if (typeof segment === 'string') {
      this.#enter(join(path, segment), rest);
    } else if (segment === ANY_FOLDERS) {
      this.#walkAnyFolders(path, segments, []);
    } else {
      for (const name of this.#namesIn(path)) this.#tryName(path, name, segments);
    }
  }

  /** @param {string} folder @param {string} name @param {any[]} segments */
  #tryName(folder, name, [segment, ...rest]) {
    if (!(typeof segment === 'string' ? segment === name : segment.test(name))) return;
    const path = join(folder, name);
    if (rest.length === 0 || this.#typeOf(path, this.wildcardsFollowLinks) === S_IFDIR) this.#enter(path, rest);
  }

  /**
   * @param {string} folder
   * @param {Segment[]} segments They start with `**`.
   * @param {unknown[]} ancestors The real paths of the folders above, where links could lead back to them.
   */
  #walkAnyFolders(folder, segments, ancestors) {
    const rest = segments.slice(1);
    const namesEntry = ![undefined, '', '.', '..', ANY_FOLDERS].includes(/** @type {any} */ (rest[0]));
    if (!namesEntry) this.#walk(folder, rest);
    const real = this.followsLinks && $system.realpath(resolve(this.root, folder), false);
    if (ancestors.includes(real)) return;
    const passed = this.followsLinks ? [...ancestors, real] : ancestors;
    for (const name of this.#namesIn(folder)) {
      const path = join(folder, name);
      if (this.#isRefused(path, name)) continue;
      if (namesEntry) this.#tryName(folder, name, rest);
      if (name[0] === '.') continue;
      if (this.#typeOf(path, this.followsLinks) !== S_IFDIR) {
        if (rest.length === 0) this.#walk(path, rest);
      } else if (this.#mayEnter(path)) {
        this.#walkAnyFolders(path, segments, passed);
      }
    }
  }
}

/** @param {string | string[]} patterns @param {import('internal/fs/arguments').Options} [options] @returns {any[]} */
function globSync(patterns, options = {}) {
  validateObject(options, 'options');
  const search = new Search(options);
  for (const pattern of [patterns].flat()) search.add(pattern);
  return [...search.found].map((path) => (search.withFileTypes ? search.direntOf(path) : path));
}

module.exports = { Search, globSync };
