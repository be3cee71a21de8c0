// Finding the URL that `import` means: a path is taken exactly as written.
'use strict';

const { codedError } = require('internal/base/errors');
const { fileURLToPath, pathToFileHref } = require('internal/url/file-url');
const { builtinName } = require('internal/module/builtins');
const { FILE, FOLDER, kindOf, realPath, within } = require('internal/module/files');
const { IMPORT_CONDITIONS, decodePath, resolveExport, resolveImport } = require('internal/module/package-maps');
const { nodeModulesFolders, packageAround, packageIn, splitSpecifier } = require('internal/module/packages');
const { isRelative, mainOf } = require('internal/module/resolve-require');

const MAIN_EXTENSIONS = ['.js', '.json', '.node'];

/** @param {string} what @param {string} importer @param {object} [properties] */
const notFound = (what, importer, properties) =>
  codedError(Error, 'ERR_MODULE_NOT_FOUND', `Cannot find ${what} imported from ${importer}`, properties);

/** @param {import('./packages').Package} owner @param {string} found @param {string} importer */
function warnOfGuessedMain({ folder, main }, found, importer) {
  const declared = main && require('path').resolve(folder, main);
  if (!found.endsWith('.js') || (declared && kindOf(declared) === FILE)) return;
  const problem = main ? `has a "main" field set to "${main}", excluding the full filename and extension` : 'has no "main" or "exports" field';
  const message = `Package ${folder}/ ${problem}. ES modules must name their file, here "${found}", imported from ${importer}.`;
  process.emitWarning(message, 'DeprecationWarning', 'DEP0151');
}

/**
 * Gives a path, which may not exist, or a `node:` name.
 * @param {string} specifier
 * @param {string} importer
 * @param {string[]} conditions
 */
function resolvePackage(specifier, importer, conditions) {
  if (builtinName(specifier) !== undefined) return `node:${builtinName(specifier)}`;
  const { name, subpath } = splitSpecifier(specifier);
  if (
    name === '' ||
    name[0] === '.' ||
    name.includes('%') ||
    name.includes('\\') ||
    (name[0] === '@' && !name.includes('/'))
  ) {
    const message = `Invalid module "${specifier}" is not a valid package name imported from ${importer}`;
    throw codedError(TypeError, 'ERR_INVALID_MODULE_SPECIFIER', message);
  }
  const own = packageAround(importer);
  if (own?.exports !== undefined && own.name === name) return resolveExport(own, subpath, conditions, importer);
  for (const modules of nodeModulesFolders(
    importer.endsWith('/') ? $system.normalizePath(importer, false) : $system.dirname(importer),
  )) {
    const folder = within(modules, name);
    if (kindOf(folder) !== FOLDER) continue;
    const owner = packageIn(folder, ` while importing "${specifier}" from ${importer}`);
    if (owner?.exports !== undefined) return resolveExport(owner, subpath, conditions, importer);
    if (subpath !== '.') return $system.normalizePath(`${folder}/${decodePath(subpath, specifier)}`, true);
    const main = mainOf(folder, MAIN_EXTENSIONS);
    if (main === undefined) throw notFound(`package '${folder}/index.js'`, importer);
    if (owner?.type === 'module') warnOfGuessedMain(owner, main, importer);
    return main;
  }
  throw notFound(`package '${name}'`, importer);
}

/** @param {string} path @param {string} suffix The query and fragment. @param {string} importer */
function urlOfFile(path, suffix, importer) {
  const kind = path.endsWith('/') ? FOLDER : kindOf(path);
  if (kind === FILE) return pathToFileHref(realPath(path)) + suffix;
  const url = pathToFileHref(path) + suffix;
  if (kind !== FOLDER) throw notFound(`module '${path}'`, importer, { url });
  const message = `Directory import '${path}' is not supported resolving ES modules imported from ${importer}`;
  throw codedError(Error, 'ERR_UNSUPPORTED_DIR_IMPORT', message, { url });
}

/** Where the query or the fragment starts, or else the length. @param {string} url */
function pathEnd(url) {
  const query = url.indexOf('?');
  const fragment = url.indexOf('#');
  return Math.min(query < 0 ? url.length : query, fragment < 0 ? url.length : fragment);
}

/** @param {string} url A file: URL. */
const pathOfURL = (url) => fileURLToPath(url.slice(0, pathEnd(url)));

/** @param {any} url @param {string} parentURL */
function importedPath(url, parentURL) {
  try {
    return fileURLToPath(url);
  } catch (error) {
    throw Object.assign(/** @type {Error} */ (error), { input: url.href, module: parentURL });
  }
}

/** Whether the URL parser would treat it as the path module does. @param {string} specifier */
const isPlainPath = (specifier) => !/[%?#\\\t\n\r]|\/\/|[. ]$/.test(specifier);

/** @param {string} specifier @param {string} parentURL @returns {string} */
function resolveSpecifier(specifier, parentURL) {
  if (specifier.startsWith('node:')) return specifier;
  if (builtinName(specifier) !== undefined) return `node:${specifier}`;
  const importer = parentURL.startsWith('file:') ? pathOfURL(parentURL) : undefined;
  const isPath = specifier[0] === '/' || isRelative(specifier);
  if (isPath && importer !== undefined && isPlainPath(specifier)) {
    const base = specifier[0] === '/' ? '' : importer.slice(0, importer.lastIndexOf('/') + 1);
    return urlOfFile($system.normalizePath(base + specifier, true), '', importer);
  }
  const url =
    isPath || specifier.includes(':') ? require('url').URL.parse(specifier, isPath ? parentURL : undefined) : null;
  if (url?.protocol === 'file:') return urlOfFile(importedPath(url, parentURL), url.search + url.hash, importer ?? parentURL);
  if (url !== null) return url.href;
  if (importer === undefined) {
    // Packages are looked for beside a URL that has a path, and only a file's will do.
    if (parentURL.includes('://') && require('url').URL.canParse('.', parentURL)) {
      throw codedError(TypeError, 'ERR_INVALID_URL', 'Invalid URL', { input: parentURL });
    }
    const message = `Failed to resolve module specifier "${specifier}" from "${parentURL}": it is not a file.`;
    throw codedError(TypeError, 'ERR_UNSUPPORTED_RESOLVE_REQUEST', message);
  }
  const isPrivate = specifier[0] === '#';
  const end = isPrivate ? specifier.length : pathEnd(specifier);
  const target = isPrivate
    ? resolveImport(packageAround(importer), specifier, IMPORT_CONDITIONS, importer)
    : specifier.slice(0, end);
  const path = target[0] === '/' ? target : resolvePackage(target, importer, IMPORT_CONDITIONS);
  return path.startsWith('node:') ? path : urlOfFile(path, specifier.slice(end), importer);
}

module.exports = { pathEnd, pathOfURL, resolvePackage, resolveSpecifier };
