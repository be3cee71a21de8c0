// Finds a program's files for a snapshot, by following literal specifiers from its entry.
'use strict';

const fs = require('fs');
const { setOf } = require('internal/base/collections');
const { pathToFileHref } = require('internal/url/file-url');
const { Search } = require('internal/fs/glob');
const { builtinName, isUnsupported } = require('internal/module/builtins');
const { Module, moduleAt } = require('internal/module/commonjs');
const { exportNamesOf } = require('internal/module/export-names');
const { realFile } = require('internal/module/files');
const { declaredFormat, splitSpecifier } = require('internal/module/packages');
const { pathEnd, pathOfURL, resolveSpecifier } = require('internal/module/resolve-import');
const { mapLocation } = require('internal/module/source-maps');
const { basename, dirname, extname, join, relative, resolve } = require('path');

const MODULE_EXTENSIONS = ['.js', '.cjs', '.mjs', '.json'];
/** What jsrun lacks outside whole modules, and how a use of it looks. */
const MISSING_FEATURES = {
  WebAssembly: /\bWebAssembly\.(Module|compile|instantiate)\(/,
  'a Worker': /\bnew (\w+\.)?Worker\(/,
};

/**
 * One file of the manifest. Other files are named by their index.
 * @typedef {object} ManifestFile
 * @property {string} path
 * @property {string} [format]
 * @property {boolean} [isModule]
 * @property {boolean} [isData]
 * @property {[string, number][]} requires
 * @property {[string, number][]} imports
 * @property {string[]} [exportNames]
 */

class ProgramScan {
  /** @type {ManifestFile[]} */
  files = [];
  /** @type {Set<string>} */
  warnings = new Set();
  /** @type {Map<string, number>} */
  #indices = new Map();
  /** The modules whose specifiers are still to be followed. @type {string[]} */
  #waiting = [];

  /** @param {string} root @param {string[]} externals @param {boolean} sourceMaps */
  constructor(root, externals, sourceMaps) {
    this.root = root;
    this.sourceMaps = sourceMaps;
    this.externalNames = externals;
    this.externalPaths = externals.filter((name) => fs.existsSync(name)).map((name) => fs.realpathSync(name));
  }

  /** @param {string} path */
  add(path) {
    if (!this.#indices.has(path)) {
      this.#indices.set(path, this.files.length);
      this.files.push({ path: relative(this.root, path), requires: [], imports: [] });
    }
    return /** @type {number} */ (this.#indices.get(path));
  }

  /** @param {string} path */
  addModule(path) {
    const index = this.add(path);
    if (!this.files[index].isModule) this.#waiting.push(path);
    Object.assign(this.files[index], { isModule: true, format: declaredFormat(path) });
    return index;
  }

  /** @param {string} path @param {string} feature */
  #warn(path, feature) {
    this.warnings.add(`${relative(this.root, path)} uses ${feature}, which jsrun does not have`);
  }

  /** @param {string} specifier @param {string} path */
  #staysOnDisk(specifier, path) {
    return (
      extname(path) === '.node' ||
      this.externalNames.some(
        (name) => splitSpecifier(specifier).name === name || path.includes(`/node_modules/${name}/`),
      ) ||
      this.externalPaths.some((external) => path === external || path.startsWith(`${external}/`))
    );
  }

  /**
   * The index of what a specifier leads to, unless that is left to run time.
   * @param {string} specifier
   * @param {string} parent
   * @param {boolean} isImport
   */
  follow(specifier, parent, isImport) {
    const name = builtinName(specifier);
    if (name !== undefined && isUnsupported(name)) this.#warn(parent, `node:${name}`);
    // An absolute path does not move with the snapshot.
    const path =
      name !== undefined || /^(\/|file:)/.test(specifier) ? undefined : tryResolving(specifier, parent, isImport);
    if (path === undefined || this.#staysOnDisk(specifier, path)) return undefined;
    const index = this.addModule(path);
    if (isImport && !['module', 'json'].includes(this.files[index].format ?? ''))
      this.files[index].exportNames ??= exportNamesOf(path);
    return index;
  }

  finish() {
    for (const path of this.#waiting) {
      const file = this.files[this.add(path)];
      if (file.format === 'json') continue;
      const text = fs.readFileSync(path, 'utf8');
      for (const [feature, use] of Object.entries(MISSING_FEATURES)) if (use.test(text)) this.#warn(path, feature);
      const [requires, imports] = $system.scanModule(text);
      for (const [specifiers, table] of /** @type {const} */ ([
        [requires, file.requires],
        [imports, file.imports],
      ])) {
        for (const specifier of setOf(specifiers)) {
          const index = this.follow(specifier, path, table === file.imports);
          if (index !== undefined) table.push([specifier, index]);
        }
      }
      const map = this.sourceMaps ? mapLocation(text, path) : undefined;
      if (map?.[0] === '/' && realFile(map) !== undefined) this.add(map);
    }
  }
}

/** @param {string} specifier @param {string} parent @param {boolean} isImport @returns {string | undefined} */
function tryResolving(specifier, parent, isImport) {
  try {
    if (!isImport) return [Module._resolveFilename(specifier, moduleAt(parent))].find((found) => found[0] === '/');
    const url = resolveSpecifier(specifier, pathToFileHref(parent));
    return url.startsWith('file:') && pathEnd(url) === url.length ? pathOfURL(url) : undefined;
  } catch {
    // It is tried again at run time, and fails there if it must.
    return undefined;
  }
}

/** @param {string} folder @param {string} pattern @returns {string[]} */
function includedFiles(folder, pattern) {
  const search = new Search({ cwd: folder });
  // Package managers make links, as in node_modules/*/data.json.
  search.wildcardsFollowLinks = true;
  search.add(pattern);
  const paths = [...search.found].map((path) => realFile(resolve(folder, path))).filter(Boolean);
  if (paths.length === 0) throw new Error(`no file matches --include ${pattern}${folder && ` in ${folder}`}`);
  return paths.sort();
}

/**
 * @param {string} entry
 * @param {string} rootFolder
 * @param {string[]} includes Pairs of a folder and a glob that starts there.
 * @param {string[]} externals
 * @param {string[]} requirePreloads
 * @param {string[]} importPreloads
 * @param {boolean} sourceMaps
 */
function scanProgram(entry, rootFolder, includes, externals, requirePreloads, importPreloads, sourceMaps) {
  Module.globalPaths = [];
  const entryPath = Module._findPath(resolve(entry));
  if (!entryPath) throw new Error(`cannot find ${entry}`);
  const scan = new ProgramScan(fs.realpathSync(rootFolder || '.'), externals, sourceMaps);
  scan.addModule(entryPath);
  for (let i = 0; i < includes.length; i += 2) {
    for (const path of includedFiles(includes[i], includes[i + 1])) {
      scan.files[MODULE_EXTENSIONS.includes(extname(path)) ? scan.addModule(path) : scan.add(path)].isData = true;
    }
  }
  /** @param {string[]} specifiers @param {boolean} isImport */
  const preloads = (specifiers, isImport) =>
    specifiers.map((specifier) => scan.follow(specifier, resolve('[preload]'), isImport) ?? specifier);
  const manifest = {
    entryArgument: relative(scan.root, join(fs.realpathSync(dirname(resolve(entry))), basename(entry))),
    requirePreloads: preloads(requirePreloads, false),
    importPreloads: preloads(importPreloads, true),
    sourceMaps,
  };
  scan.finish();
  return JSON.stringify({ ...manifest, files: scan.files, warnings: [...scan.warnings] });
}

module.exports = { scanProgram };
