// The modules and data that a snapshot embeds. Their paths are kept relative to the snapshot, and an
// absolute one, which is a look, is made only when something asks for it.
'use strict';

/** @type {string | undefined} */
let root;

/** @param {string} relativePath */
function absolutePath(relativePath) {
  root ??= $system.dirname($system.snapshotPath());
  return $system.normalizePath(`${root}/${relativePath}`, false);
}

class EmbeddedFile {
  /** 'commonjs', 'module', 'json', or undefined if it is to be found out by compiling. @type {string | undefined} */
  format;
  /** A CommonJS wrapper, a module record or a JSON value that is ready for the first load. @type {any} */
  prepared;
  /** Whether it uses the `arguments` of its CommonJS wrapper, where no lazy path may lie. */
  needsPaths = false;
  /** Gives the text again. @type {() => string} */
  readText = () => '';
  /** What fs reads, if the file was included as data. @type {Uint8Array | undefined} */
  bytes;
  /** Where its literal specifiers lead. @type {Map<string, EmbeddedFile>} */
  requires = new Map();
  /** @type {Map<string, EmbeddedFile>} */
  imports = new Map();
  /** What an ES module can import from it, if it is CommonJS. @type {string[] | undefined} */
  exportNames;
  /** Its CommonJS instance, until require.cache is first seen. @type {any} */
  module;
  /** What `import` gets of it, if it is no ES module. @type {any} */
  imported;
  /** @type {string | undefined} */
  #path;

  /** @param {string} relativePath */
  constructor(relativePath) {
    this.relativePath = relativePath;
  }

  get path() {
    return (this.#path ??= absolutePath(this.relativePath));
  }
}

const program = {
  /** @type {EmbeddedFile[]} */
  files: [],
  /** @type {EmbeddedFile | undefined} */
  entry: undefined,
  /** The entry as the user named it, which may be a link. */
  entryArgument: '',
  /** Each is a file, or a specifier to resolve at run time. @type {(EmbeddedFile | string)[]} */
  requirePreloads: [],
  /** @type {(EmbeddedFile | string)[]} */
  importPreloads: [],
  sourceMaps: false,
  hasData: false,
  isPreloading: false,
};

const FOLDER = Symbol('folder');
/** @type {Map<string, EmbeddedFile | typeof FOLDER> | undefined} */
let byPath;

function indexFiles() {
  const index = new Map();
  for (const file of program.files) {
    index.set(file.path, file);
    for (let folder = $system.dirname(file.path); !index.has(folder); folder = $system.dirname(folder)) {
      index.set(folder, FOLDER);
    }
  }
  return index;
}

/** @param {string} path Absolute and normalised. */
const entryAt = (path) => (program.entry === undefined ? undefined : (byPath ??= indexFiles()).get(path));

/** @param {string} path */
function embeddedFile(path) {
  const entry = entryAt(path);
  return entry === FOLDER ? undefined : entry;
}

/** @param {string} path */
const isEmbeddedFolder = (path) => entryAt(path) === FOLDER;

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

module.exports = { EmbeddedFile, absolutePath, embeddedFile, isEmbeddedFolder, lazyPath, program };
