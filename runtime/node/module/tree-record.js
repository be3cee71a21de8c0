// The part of the disk that a snapshot rests on: its files, the folders and links on the way to them, and the
// candidates that were absent. At home each entry is checked; sealed, those that were present are the tree.
'use strict';

const fs = require('fs');
const { setOf } = require('internal/base/collections');
const { fs: constants } = require('internal/constants/table');
const { Module } = require('internal/module/commonjs');
const { within, witness } = require('internal/module/files');
const { dirname, join, relative, resolve } = require('path');

const MAX_LINKS = 40;

/**
 * As PathKind and TreeEntry in schema/snapshot.fbs.
 * @typedef {object} TreeEntry
 * @property {string} path Relative to the snapshot, through no link.
 * @property {'File' | 'Folder' | 'Link' | 'Absent' | 'AbsentAbove'} kind
 * @property {number} [file]
 * @property {string} [target] As `path`, but it may lead through links.
 */

/**
 * What it gives, and the paths that decided that.
 * @template T
 * @param {() => T} ask
 * @returns {[T, string[]]}
 */
function witnessed(ask) {
  /** @type {string[]} */
  const paths = (witness.paths = []);
  // A remembered answer would consult nothing.
  Module._pathCache = $create(null);
  try {
    return [ask(), paths];
  } finally {
    witness.paths = undefined;
  }
}

class TreeRecord {
  /** @type {TreeEntry[]} */
  entries = [];
  /** @type {Map<string, number>} */
  #indices = new Map();
  #root;
  #embed;

  /** @param {string} root The snapshot's real folder. @param {(path: string) => number} embed Gives a file's index. */
  constructor(root, embed) {
    this.#root = root;
    this.#embed = embed;
  }

  /** @param {TreeEntry[]} entries */
  resume(entries) {
    for (const entry of entries)
      this.#indexOf((entry.kind === 'AbsentAbove' ? '^' : '') + resolve(this.#root, entry.path), () => entry);
  }

  /** The snapshot's folder and those above it are not recorded: they change when it moves. @param {string} path */
  #holdsSnapshot(path) {
    return `${this.#root}/`.startsWith(within(path, ''));
  }

  /** Without those of its links that only lead to a folder around the snapshot. @param {string} path */
  fromRealAncestor(path) {
    for (let folder = dirname(path); folder !== '/'; folder = dirname(folder)) {
      const real = $system.moduleRealPath(folder);
      if (typeof real === 'string' && this.#holdsSnapshot(real)) return join(real, path.slice(folder.length));
    }
    return path;
  }

  /** @param {string} key @param {() => TreeEntry} describe */
  #indexOf(key, describe) {
    if (!this.#indices.has(key)) this.#indices.set(key, this.entries.push(describe()) - 1);
    return /** @type {number} */ (this.#indices.get(key));
  }

  /** @param {string} absolute @returns {TreeEntry} */
  #describe(absolute) {
    const path = relative(this.#root, absolute);
    const type = $system.moduleFileType(absolute, false);
    if (type === constants.S_IFDIR) return { path, kind: 'Folder' };
    if (type === constants.S_IFREG) return { path, kind: 'File', file: this.#embed(absolute) };
    if (type < 0) return { path, kind: 'Absent' };
    if (type !== constants.S_IFLNK) throw new Error(`cannot embed ${absolute}: it is not a regular file`);
    return { path, kind: 'Link', target: relative(this.#root, resolve(dirname(absolute), fs.readlinkSync(absolute))) };
  }

  /**
   * Each link on the way, and the last entry. An entry implies the folders above it.
   * @param {string} path
   * @param {number[]} links Those passed so far.
   * @returns {number[]}
   */
  #trace(path, links) {
    for (let end = 0; end < path.length; ) {
      end = `${path}/`.indexOf('/', end + 1);
      const part = path.slice(0, end);
      if (this.#holdsSnapshot(part)) continue;
      const index = this.#indexOf(part, () => this.#describe(part));
      const { kind, target = '' } = this.entries[index];
      if (kind === 'Link' && links.length < MAX_LINKS)
        return this.#trace(join(this.#root, target, path.slice(end)), [...links, index]);
      if (kind !== 'Folder' || end === path.length) return [...links, index];
    }
    return links;
  }

  /** Records what decides these paths, and embeds the files among it. @param {string[]} paths Absolute. */
  groundsOf(paths) {
    // A search for a package.json that reached the root is one entry, however deep the snapshot lies.
    const reachedRoot = paths.includes('/package.json') && !fs.existsSync('/package.json');
    /** @param {string} path */
    const isAbove = (path) => reachedRoot && path.endsWith('/package.json') && this.#holdsSnapshot(dirname(path));
    const grounds = paths.filter((path) => !isAbove(path)).flatMap((path) => this.#trace(resolve(path), []));
    const lowest = paths.find(isAbove);
    if (lowest !== undefined)
      grounds.push(this.#indexOf(`^${lowest}`, () => ({ path: relative(this.#root, lowest), kind: 'AbsentAbove' })));
    return [...setOf(grounds)];
  }
}

module.exports = { TreeRecord, witnessed };
