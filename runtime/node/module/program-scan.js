// Finds a program's files for a snapshot, by following literal specifiers from its entry.
'use strict';

const fs = require('fs');
const { setOf } = require('internal/base/collections');
const { pathToFileHref } = require('internal/url/file-url');
const { librariesBeside } = require('internal/module/addon-libraries');
const { builtinName, isUnsupported } = require('internal/module/builtins');
const { Module, moduleAt } = require('internal/module/commonjs');
const { exportNamesOf, scannableText } = require('internal/module/export-names');
const { realFile } = require('internal/module/files');
const { includedPaths } = require('internal/module/included-paths');
const { declaredFormat, packageAround, splitSpecifier } = require('internal/module/packages');
const { pathEnd, pathOfURL, resolveSpecifier } = require('internal/module/resolve-import');
const { mapLocation } = require('internal/module/source-maps');
const { findNotHeld, isAsInstalled, readUses } = require('internal/module/trained-files');
const { TreeRecord, witnessed } = require('internal/module/tree-record');
const { extname, relative, resolve } = require('path');

const MODULE_EXTENSIONS = ['.js', '.cjs', '.mjs', '.json', '.ts', '.cts', '.mts'];

/**
 * One file of the manifest. Other files, and entries of the tree, are named by their index.
 * @typedef {object} ManifestFile
 * @property {string} path
 * @property {string} [format]
 * @property {boolean} [isModule]
 * @property {number} [entry]
 * @property {number[]} [grounds]
 * @property {[specifier: string, file: number, grounds: number[]][]} requires
 * @property {[specifier: string, file: number, grounds: number[]][]} imports
 * @property {string[]} [missing]
 * @property {string[]} [exportNames]
 * @property {number[]} [exportGrounds]
 */

class ProgramScan {
  /** @type {Set<string>} */
  #wasmFiles = new Set();
  /** @type {ManifestFile[]} */
  files = [];
  /** @type {Set<string>} */
  warnings = new Set();
  /** @type {Map<string, number>} */
  #indices = new Map();
  /** The modules whose specifiers are still to be followed. @type {string[]} */
  #waiting = [];
  /** @type {(path: string) => boolean} */
  mayEmbed = () => true;
  /** They are large, and of use only away from the sources. */
  embedsAddons = false;

  /** @param {string} root @param {string[]} externals @param {boolean} sourceMaps */
  constructor(root, externals, sourceMaps) {
    this.root = root;
    this.tree = new TreeRecord(root, (path) => this.#add(path));
    this.sourceMaps = sourceMaps;
    this.externalNames = externals;
    this.externalPaths = externals.filter((name) => fs.existsSync(name)).map((name) => fs.realpathSync(name));
  }

  /** Goes on from what an earlier scan gave. @param {ReturnType<ProgramScan['finish']>} manifest */
  resume({ files, tree, warnings }) {
    for (const file of files) this.files[this.#add(resolve(this.root, file.path))] = file;
    this.tree.resume(tree);
    this.warnings = setOf(warnings);
  }

  /** @param {string} path Real. */
  #add(path) {
    if (!this.#indices.has(path)) {
      this.#indices.set(path, this.files.length);
      this.files.push({ path: relative(this.root, path), requires: [], imports: [] });
    }
    return /** @type {number} */ (this.#indices.get(path));
  }

  /** @param {string} path Real. */
  addModule(path) {
    const index = this.#add(path);
    if (this.files[index].isModule) return index;
    this.#waiting.push(path);
    const [format, consulted] = witnessed(() => (packageAround(path), declaredFormat(path)));
    const [entry] = this.tree.groundsOf([path]);
    Object.assign(this.files[index], { isModule: true, format, entry, grounds: this.tree.groundsOf(consulted) });
    return index;
  }

  /** Whatever lies there, with the links that lead to it. @param {string} path */
  include(path) {
    this.tree.groundsOf([path]);
    const real = realFile(path);
    if (real !== undefined && MODULE_EXTENSIONS.includes(extname(real)) && !/\.d\.[cm]?ts$/.test(real)) this.addModule(real);
    if (real?.endsWith('.node')) this.tree.groundsOf(librariesBeside(real));
  }

  /** @param {string} path @param {string} feature */
  #warn(path, feature) {
    this.warnings.add(`${relative(this.root, path)} uses ${feature}, which jsrun does not have`);
  }

  /** @param {string} specifier @param {string} path */
  staysOnDisk(specifier, path) {
    return (
      (extname(path) === '.node' && !this.embedsAddons) ||
      !(this.#indices.has(path) || this.mayEmbed(path)) ||
      this.externalNames.some(
        (name) => splitSpecifier(specifier).name === name || path.includes(`/node_modules/${name}/`),
      ) ||
      this.externalPaths.some((external) => path === external || path.startsWith(`${external}/`))
    );
  }

  /**
   * Embeds what a specifier leads to, and stores that in the file, unless it is left to run time.
   * @param {ManifestFile} file
   * @param {string} specifier
   * @param {string} parent The file's absolute path.
   * @param {boolean} isImport
   * @returns {void}
   */
  follow(file, specifier, parent, isImport) {
    const name = builtinName(specifier);
    if (name !== undefined && isUnsupported(name)) this.#warn(parent, `node:${name}`);
    // An absolute path does not move with the snapshot.
    if (name !== undefined || /^(\/|file:)/.test(specifier)) return;
    const [path, consulted] = witnessed(() => tryResolving(specifier, parent, isImport));
    if (path === undefined) {
      if (file.isModule && isFoundOnlyBySearch(specifier, parent)) (file.missing ??= []).push(specifier);
      return;
    }
    if (this.staysOnDisk(specifier, path)) return;
    if (isImport && extname(path) === '.wasm') return this.#includeWasm(path);
    if (extname(path) === '.node' || (!isImport && !MODULE_EXTENSIONS.includes(extname(path)) && !isText(path))) {
      this.tree.groundsOf(consulted);
      return this.include(path);
    }
    const index = this.addModule(path);
    const target = this.files[index];
    const grounds = this.tree.groundsOf(consulted).filter((entry) => entry !== target.entry);
    (isImport ? file.imports : file.requires).push([specifier, index, grounds]);
    if (isImport && !target.format?.startsWith('module') && target.format !== 'json') this.#findExportNames(target, path);
  }

  /** With what it imports, all of which is resolved at run time. @param {string} path */
  #includeWasm(path) {
    if (this.#wasmFiles.has(path)) return;
    this.#wasmFiles.add(path);
    this.include(path);
    const unstored = /** @type {any} */ ({ imports: [] });
    for (const specifier of setOf(require('internal/module/wasm-module').importedBy(fs.readFileSync(path)))) {
      this.follow(unstored, specifier, path, true);
    }
  }

  /** Unless some come from a file that is not embedded. @param {ManifestFile} file @param {string} path */
  #findExportNames(file, path) {
    if (file.exportNames !== undefined) return;
    let isComplete = true;
    const [names, consulted] = witnessed(() =>
      exportNamesOf(path, (specifier, parent) => {
        const found = tryResolving(specifier, parent, false);
        isComplete &&= found === undefined ? builtinName(specifier) !== undefined : !this.staysOnDisk(specifier, found);
        return found;
      }),
    );
    if (isComplete) Object.assign(file, { exportNames: names, exportGrounds: this.tree.groundsOf(consulted) });
  }

  finish() {
    for (const path of this.#waiting) {
      const file = this.files[this.#add(path)];
      if (file.format === 'json') continue;
      const text = scannableText(path);
      const [requires, imports] = $system.scanModule(text);
      for (const specifier of setOf(requires)) this.follow(file, specifier, path, false);
      for (const specifier of setOf(imports)) this.follow(file, specifier, path, true);
      const map = this.sourceMaps ? mapLocation(text, path) : undefined;
      if (map?.[0] === '/' && realFile(map) !== undefined) this.tree.groundsOf([map]);
    }
    return { files: this.files, tree: this.tree.entries, warnings: [...this.warnings] };
  }
}

/** require.resolve also finds programs, fonts and the like. @param {string} path */
const isText = (path) => !fs.readFileSync(path).includes(0);

/** Whether it can only be a path or a package in node_modules. @param {string} specifier @param {string} parent */
const isFoundOnlyBySearch = (specifier, parent) =>
  /^(\.\.?\/|(@[\w.-]+\/)?\w)[\w./-]*$/.test(specifier) &&
  !/(^|[^.]\/)\.\.?\/?$|\w.*\/\.\.\//.test(specifier) &&
  splitSpecifier(specifier).name !== packageAround(parent)?.name;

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

/**
 * @param {ProgramScan} scan
 * @param {string} entry
 * @param {string[]} includes Pairs of a folder and a glob that starts there.
 * @param {string[]} requirePreloads
 * @param {string[]} importPreloads
 */
function scanFromEntry(scan, entry, includes, requirePreloads, importPreloads) {
  const typed = scan.tree.fromRealAncestor(resolve(entry));
  const [entryPath, consulted] = witnessed(() => Module._findPath(typed));
  if (!entryPath) throw new Error(`cannot find ${entry}`);
  scan.addModule(entryPath);
  const entryGrounds = scan.tree.groundsOf(consulted).filter((index) => index !== scan.files[0].entry);
  for (let i = 0; i < includes.length; i += 2) {
    for (const path of includedPaths(includes[i], includes[i + 1])) scan.include(scan.tree.fromRealAncestor(path));
  }
  const place = resolve('[preload]');
  /** @type {ManifestFile} */
  const preloader = { path: relative(scan.root, place), requires: [], imports: [] };
  for (const specifier of requirePreloads) scan.follow(preloader, specifier, place, false);
  for (const specifier of importPreloads) scan.follow(preloader, specifier, place, true);
  return {
    entryArgument: relative(scan.root, typed),
    entryFile: relative(scan.root, realFile(typed) === undefined ? entryPath : typed),
    entryGrounds,
    packageName: packageAround(entryPath)?.name,
    requirePreloads,
    importPreloads,
    preloader: requirePreloads.length + importPreloads.length > 0 ? preloader : undefined,
    sourceMaps: scan.sourceMaps,
  };
}

/** @param {ProgramScan} scan @param {any} earlier A manifest. @param {string[]} log @param {bigint} trainingStart */
function addTrainedFiles(scan, earlier, log, trainingStart) {
  scan.resume(earlier);
  scan.mayEmbed = (path) => isAsInstalled(path, trainingStart);
  const uses = readUses(log);
  for (const { isResolved, path, real } of uses) {
    if (isResolved && !scan.staysOnDisk('', real)) scan.include(scan.tree.fromRealAncestor(path));
  }
  const found = scan.finish();
  const embedded = setOf(found.files.map(({ path }) => resolve(scan.root, path)));
  const packageFiles = uses.filter(({ real }) => scan.mayEmbed(real)).map(({ real }) => real);
  return { ...earlier, ...found, packageFiles, notHeld: findNotHeld(uses, embedded) };
}

/**
 * The parameters are those of EmbedOptions, in node.h.
 * @param {string} entry
 * @param {string} rootFolder
 * @param {string[]} includes
 * @param {string[]} externals
 * @param {string[]} requirePreloads
 * @param {string[]} importPreloads
 * @param {boolean} sourceMaps
 * @param {string} earlier
 * @param {string[]} fileUses
 * @param {bigint} trainingStart
 * @param {boolean} embedsAddons
 */
function scanProgram(
  entry,
  rootFolder,
  includes,
  externals,
  requirePreloads,
  importPreloads,
  sourceMaps,
  earlier,
  fileUses,
  trainingStart,
  embedsAddons,
) {
  Module.globalPaths = [];
  const scan = new ProgramScan(fs.realpathSync(rootFolder || '.'), externals, sourceMaps);
  scan.embedsAddons = embedsAddons;
  if (earlier !== '') return JSON.stringify(addTrainedFiles(scan, JSON.parse(earlier), fileUses, trainingStart));
  return JSON.stringify({ ...scanFromEntry(scan, entry, includes, requirePreloads, importPreloads), ...scan.finish() });
}

module.exports = { scanProgram };
