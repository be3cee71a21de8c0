// Reading package.json files.
'use strict';

const { codedError } = require('internal/base/errors');
const { readIfPresent, within, withoutByteOrderMark, witness } = require('internal/module/files');
const { currentFile } = require('internal/module/program');
const { options } = require('internal/process/options');

/**
 * @typedef {object} Package
 * @property {string} folder
 * @property {string} path Of its package.json.
 * @property {string | undefined} name
 * @property {string | undefined} main
 * @property {'commonjs' | 'module' | undefined} type
 * @property {any} exports Undefined if there are none.
 * @property {any} imports
 */

const { parse } = JSON;
/** Null where a folder has none. @type {Map<string, Package | null>} */
const packages = new Map();

/** @param {string} folder @param {string} occasion @returns {Package | null} */
function readPackage(folder, occasion) {
  const path = within(folder, 'package.json');
  const text = readIfPresent(path);
  if (text === undefined) return null;
  let fields;
  try {
    fields = { __proto__: null, ...parse(withoutByteOrderMark(text)) };
  } catch (error) {
    const reason = /** @type {Error} */ (error).message;
    throw codedError(Error, 'ERR_INVALID_PACKAGE_CONFIG', `Invalid package config ${path}${occasion}. ${reason}`);
  }
  const { name, main, type, exports, imports } = fields;
  return {
    folder,
    path,
    name: typeof name === 'string' ? name : undefined,
    main: typeof main === 'string' ? main : undefined,
    type: type === 'module' || type === 'commonjs' ? type : undefined,
    exports: exports ?? undefined,
    imports,
  };
}

/** @param {string} folder @param {string} occasion For an error. */
function packageIn(folder, occasion = '') {
  witness.paths?.push(within(folder, 'package.json'));
  let found = packages.get(folder);
  if (found === undefined) packages.set(folder, (found = readPackage(folder, occasion)));
  return found ?? undefined;
}

/** The nearest package above a file. @param {string} path */
function packageAround(path) {
  for (let inner = path, folder = $system.dirname(path); folder !== inner; folder = $system.dirname(folder)) {
    if ($system.basename(folder) === 'node_modules') return undefined;
    const found = packageIn(folder);
    if (found !== undefined) return found;
    inner = folder;
  }
  return undefined;
}

/** @param {string} path */
function typeScriptFormat(path) {
  const type = path.endsWith('.ts') ? packageAround(path)?.type : path.endsWith('.mts') ? 'module' : 'commonjs';
  return type === undefined ? 'typescript' : `${type}-typescript`;
}

/**
 * Undefined, or just 'typescript', where only the text can tell.
 * @param {string} path
 * @returns {string | undefined}
 */
function declaredFormat(path) {
  switch ($system.extname(path)) {
    case '.cjs':
      return 'commonjs';
    case '.mjs':
      return 'module';
    case '.json':
      return 'json';
    case '.js':
    case '':
      return /** @type {any} */ (currentFile(path)?.format) ?? packageAround(path)?.type;
    case '.ts':
    case '.cts':
    case '.mts':
      return options.stripsTypes ? typeScriptFormat(path) : undefined;
    default:
      return undefined;
  }
}

/** "@a/b/c" is "@a/b" and "./c". @param {string} specifier */
function splitSpecifier(specifier) {
  const first = specifier.indexOf('/');
  const end = specifier[0] === '@' && first >= 0 ? specifier.indexOf('/', first + 1) : first;
  return end < 0
    ? { name: specifier, subpath: '.' }
    : { name: specifier.slice(0, end), subpath: `.${specifier.slice(end)}` };
}

/** Where packages are looked for, nearest first. @param {string} start Absolute and normalised. */
function nodeModulesFolders(start) {
  /** @type {string[]} */
  const folders = [];
  for (let folder = start; ; folder = $system.dirname(folder)) {
    if ($system.basename(folder) !== 'node_modules') $append(folders, within(folder, 'node_modules'));
    if (folder === '/') return folders;
  }
}

module.exports = { declaredFormat, nodeModulesFolders, packageAround, packageIn, splitSpecifier };
