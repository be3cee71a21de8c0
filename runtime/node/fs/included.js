// The data files that a snapshot includes, which fs reads in place of those on disk.
'use strict';

const { fs: constants } = require('internal/constants/table');
const { toPath } = require('internal/fs/arguments');
const { embeddedFile, program } = require('internal/module/program');
const { resolve } = require('path');

/** @param {any} path */
const absolute = (path) => resolve(`${toPath(path)}`);

/** @param {any} path Or a descriptor. @returns {Uint8Array | undefined} */
const includedBytes = (path) =>
  program.hasData && typeof path !== 'number' ? embeddedFile(absolute(path))?.bytes : undefined;

/** The S_IFMT bits of what is included in a folder, by name. @param {any} folder */
function includedEntries(folder) {
  const prefix = absolute(folder).replace(/\/?$/, '/');
  /** @type {Map<string, number>} */
  const entries = new Map();
  for (const { bytes, path } of program.files) {
    if (bytes === undefined || !path.startsWith(prefix)) continue;
    const [name, ...below] = path.slice(prefix.length).split('/');
    entries.set(name, below.length > 0 ? constants.S_IFDIR : constants.S_IFREG);
  }
  return entries;
}

/** Adds to what `$system.readdir` gave. @param {any} folder @param {any[] | number} listing @param {boolean} isRaw */
function withIncludedEntries(folder, listing, isRaw) {
  const included = program.hasData ? includedEntries(folder) : undefined;
  if (!included?.size) return listing;
  const entries = new Map();
  for (let i = 0; typeof listing !== 'number' && i < listing.length; i += 2) entries.set(listing[i], listing[i + 1]);
  for (const [name, type] of included) entries.set(isRaw ? Buffer.from(name).toString('latin1') : name, type);
  return [...entries].sort(([left], [right]) => (left < right ? -1 : 1)).flat();
}

/**
 * As `$system.stat` gives them, of an included file, or of a folder that only the snapshot has.
 * Both are read-only, and as old as the epoch.
 * @param {any} path
 * @returns {number[] | undefined}
 */
function includedStatus(path) {
  if (!program.hasData) return undefined;
  const size = includedBytes(path)?.length;
  if (size === undefined && ($system.access(path, 0) === 0 || includedEntries(path).size === 0)) return undefined;
  const mode = size === undefined ? constants.S_IFDIR | 0o555 : constants.S_IFREG | 0o444;
  return [0, mode, 1, 0, 0, 0, 4096, 0, size ?? 0, Math.ceil((size ?? 0) / 512), ...Array(8).fill(0)];
}

module.exports = { includedBytes, includedStatus, withIncludedEntries };
