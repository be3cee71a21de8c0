// The modules that a snapshot embeds. Their paths are kept relative to the snapshot, and an absolute one, which is a
// look, is made only when something asks for it. What the build made of them is used while the disk agrees.
'use strict';

const { customization } = require('internal/module/customization');
const { options } = require('internal/process/options');

/** @typedef {number[] | undefined} Grounds The entries of the snapshot's tree that something rests on, if known. */
/** @typedef {{file: EmbeddedFile, grounds: Grounds}} Resolution */
/** @typedef {{specifier: string, from: EmbeddedFile}} StoredPreload */

/** @type {number[]} */
const SETTLED = [];

class EmbeddedFile {
  /** 'commonjs', 'module', 'json', or undefined if it is to be found out by compiling. @type {string | undefined} */
  format;
  /** A CommonJS wrapper, a module record or a JSON value that is ready for the first load. @type {any} */
  prepared;
  /** Makes that, where the build has not. @type {((file: EmbeddedFile) => void) | undefined} */
  prepareLate;
  /** Whether it uses the `arguments` of its CommonJS wrapper, where no lazy path may lie. */
  needsPaths = false;
  /** Its own entry in the tree. @type {number | undefined} */
  entry;
  /** Of its format. @type {Grounds} */
  grounds;
  /** Where its literal specifiers lead. @type {Map<string, Resolution>} */
  requires = new Map();
  /** @type {Map<string, Resolution>} */
  imports = new Map();
  /** Those that led nowhere. @type {string[] | undefined} */
  missing;
  /** What an ES module can import from it, if it is CommonJS. @type {string[] | undefined} */
  exportNames;
  /** @type {Grounds} */
  exportGrounds;
  /** Its CommonJS instance, until require.cache is first seen. @type {any} */
  module;
  /** What `import` has got of it. @type {any} */
  record;
  /** Whether it has given its code to a file at another path, which it now stands for in that code alone. */
  hasMoved = false;
  /** @type {string | undefined} */
  #path;
  #isOutdated = false;
  #isUsed = false;

  /** @param {string} relativePath */
  constructor(relativePath) {
    this.relativePath = relativePath;
  }

  get path() {
    return (this.#path ??= $system.embeddedPath(this.relativePath));
  }

  /** Asked before each load, since the program may have written the file itself. */
  isCurrent() {
    if (this.#isOutdated) return false;
    if ($system.groundsHold(this.grounds, this.entry)) {
      this.#isUsed = true;
      this.prepareLate?.(this);
      return true;
    }
    this.#isOutdated = true;
    return false;
  }

  /**
   * Gives its compiled code to the same text at another path, unless it has needed that itself.
   * @param {string} path
   * @param {string} text
   * @param {string | undefined} format
   */
  giveCodeTo(path, text, format = 'commonjs') {
    if (this.hasMoved || this.prepared === undefined || format !== this.format) return undefined;
    if (!$system.isEmbeddedText(this.entry ?? -1, text)) return undefined;
    if (format === 'commonjs' && path === this.path) return this.prepared;
    if (this.#isUsed) return undefined;
    this.hasMoved = this.#isOutdated = true;
    this.#path = path;
    this.imports = new Map();
    this.missing = undefined;
    return this.prepared;
  }

  /** Whether a guard now says so, before the checkpoint. @param {string} specifier */
  cannotFind(specifier) {
    return this.missing?.includes(specifier) === true && $system.assumeModuleMissing(this.relativePath, specifier);
  }
}

const program = {
  /** By the last part of their paths. @type {Map<string, EmbeddedFile[]>} */
  filesByName: new Map(),
  /** @type {Resolution | undefined} */
  entry: undefined,
  /** The entry as the user named it, which may lead through links. */
  entryArgument: '',
  /** @type {(StoredPreload | string)[]} */
  requirePreloads: [],
  /** @type {(StoredPreload | string)[]} */
  importPreloads: [],
  sourceMaps: false,
  /** Whether this process runs the entry, and not just some of the modules. */
  runsEntry: false,
  isPreloading: false,
};

/** @param {string} path Absolute and normalised. */
function embeddedFile(path) {
  if (program.entry === undefined) return undefined;
  return program.filesByName.get($system.basename(path))?.find((file) => file.path === path && !file.hasMoved);
}

/** The one at a path, unless it has changed. @param {string} path */
function currentFile(path) {
  const file = embeddedFile(path);
  return file?.isCurrent() ? file : undefined;
}

/**
 * The compiled code of an embedded module that has moved, as in an upgrade by pnpm, or that lies on disk too.
 * @param {string} path
 * @param {string} text
 * @param {string | undefined} format
 */
function codeOfSameText(path, text, format) {
  const files = program.entry === undefined ? [] : (program.filesByName.get($system.basename(path)) ?? []);
  let code = embeddedFile(path)?.giveCodeTo(path, text, format);
  for (let i = 0; code === undefined && i < files.length; i++) code = files[i].giveCodeTo(path, text, format);
  return code;
}

/**
 * Where a specifier led at build time, if it still would. The file itself may have changed.
 * @param {Resolution | undefined} resolution
 * @param {string} specifier
 */
function storedTarget(resolution, specifier) {
  if (resolution === undefined || resolution.file.hasMoved || options.preserveSymlinks) return undefined;
  if ((options.conditions.length > 0 || customization.conditions !== undefined) && specifier[0] !== '.') return undefined;
  if (resolution.grounds !== SETTLED && !$system.groundsHold(resolution.grounds)) return undefined;
  // As in Node, a specifier keeps its first meaning.
  resolution.grounds = SETTLED;
  return resolution.file;
}

/**
 * What a CommonJS module gets as __filename or __dirname, until it reads that variable.
 * @param {EmbeddedFile} file
 * @param {boolean} isFolder
 */
function lazyPath(file, isFolder) {
  const path = { $lazyFile: file, $isFolder: isFolder };
  return file.needsPaths ? $forcePath(path) : path;
}

$forcePath = (value) => {
  if (typeof value !== 'object' || value === null || value.$lazyFile === undefined) return value;
  return value.$isFolder ? $system.dirname(value.$lazyFile.path) : value.$lazyFile.path;
};

/** As stack traces name a module. @param {EmbeddedFile} file */
$shared.sourceFileName = (file) =>
  file.format === 'module' ? require('internal/url/file-url').pathToFileHref(file.path) : file.path;

module.exports = { EmbeddedFile, codeOfSameText, currentFile, embeddedFile, lazyPath, program, storedTarget };
