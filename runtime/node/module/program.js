// The modules that a snapshot embeds. Their paths are kept relative to the snapshot, and an absolute one, which is a
// look, is made only when something asks for it. What the build made of them is used while the disk agrees.
'use strict';

const { options } = require('internal/process/options');

/** @typedef {number[] | undefined} Grounds The entries of the snapshot's tree that something rests on, if known. */
/** @typedef {{file: EmbeddedFile, grounds: Grounds}} Resolution */
/** @typedef {{specifier: string, from: EmbeddedFile}} StoredPreload */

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
  /** @type {string | undefined} */
  #path;
  #isOutdated = false;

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
      this.prepareLate?.(this);
      return true;
    }
    this.#isOutdated = true;
    return false;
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
  return program.filesByName.get($system.basename(path))?.find((file) => file.path === path);
}

/** The one at a path, unless it has changed. @param {string} path */
function currentFile(path) {
  const file = embeddedFile(path);
  return file?.isCurrent() ? file : undefined;
}

/**
 * Where a specifier led at build time, if it still would. The file itself may have changed.
 * @param {Resolution | undefined} resolution
 * @param {string} specifier
 */
function storedTarget(resolution, specifier) {
  if (resolution === undefined || options.preserveSymlinks) return undefined;
  if (options.conditions.length > 0 && specifier[0] !== '.') return undefined;
  return $system.groundsHold(resolution.grounds) ? resolution.file : undefined;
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

module.exports = { EmbeddedFile, currentFile, embeddedFile, lazyPath, program, storedTarget };
