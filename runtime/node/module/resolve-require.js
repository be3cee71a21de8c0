// Finding the file that `require` means: extensions and folders' index files are tried.
'use strict';

const { FILE, FOLDER, kindOf, realFile, realPath, within } = require('internal/module/files');
const { REQUIRE_CONDITIONS, resolveExport, resolveImport } = require('internal/module/package-maps');
const { packageAround, packageIn, splitSpecifier } = require('internal/module/packages');
const { resolve } = require('path');

/** @param {string} request */
const isRelative = (request) =>
  request[0] === '.' && (request === '.' || request === '..' || request[1] === '/' || request.startsWith('../'));

/** @param {string} message @param {object} [properties] */
const notFound = (message, properties) => Object.assign(new Error(message), { code: 'MODULE_NOT_FOUND' }, properties);

/** @param {string} base @param {string[]} extensions */
function withExtension(base, extensions) {
  for (let i = 0; i < extensions.length; i++) {
    const found = realFile(base + extensions[i]);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** Its package's "main", or its index file. @param {string} folder @param {string[]} extensions */
function mainOf(folder, extensions) {
  const main = packageIn(folder)?.main;
  const base = main && resolve(folder, main);
  const declared =
    base && (realFile(base) ?? withExtension(base, extensions) ?? withExtension(within(base, 'index'), extensions));
  return declared || withExtension(within(folder, 'index'), extensions);
}

/** @param {string} path @param {boolean} mustBeFolder @param {string[]} extensions @param {string} request */
function fileOrFolder(path, mustBeFolder, extensions, request) {
  const kind = kindOf(path);
  if (kind === FILE && !mustBeFolder) return realPath(path);
  const extended = mustBeFolder ? undefined : withExtension(path, extensions);
  if (extended !== undefined || kind !== FOLDER) return extended;
  const found = mainOf(path, extensions);
  const owner = packageIn(path);
  if (found !== undefined || !owner?.main) return found;
  const message =
    `Cannot find module '${resolve(path, owner.main)}'. ` +
    'Please verify that the package.json has a valid "main" entry';
  throw notFound(message, { path: owner.path, requestPath: request });
}

/** @param {string} path What a package's map has named. @param {import('internal/module/packages').Package} owner */
function mappedFile(path, owner) {
  const found = realFile(path);
  if (found === undefined) throw notFound(`Cannot find module '${path}'`, { path: owner.path });
  return found;
}

/**
 * @param {string} request
 * @param {string[]} folders The one of the requiring module for a relative request, or else those that hold packages.
 * @param {string[]} extensions
 * @returns {string | undefined}
 */
function findInFolders(request, folders, extensions) {
  const last = request.slice(request.lastIndexOf('/') + 1);
  const mustBeFolder = last === '' || last === '.' || last === '..';
  if (request[0] === '/') return fileOrFolder(resolve(request), mustBeFolder, extensions, request);
  const { name, subpath } = isRelative(request) ? { name: '', subpath: '' } : splitSpecifier(request);
  for (let i = 0; i < folders.length; i++) {
    if (name !== '') {
      if (kindOf(resolve(folders[i])) !== FOLDER) continue;
      const owner = packageIn(resolve(folders[i], name));
      if (owner?.exports !== undefined) return mappedFile(resolveExport(owner, subpath, REQUIRE_CONDITIONS), owner);
    }
    const found = fileOrFolder(resolve(folders[i], request), mustBeFolder, extensions, request);
    if (found !== undefined) return found;
  }
  return undefined;
}

/**
 * By the "imports" of the requiring file's package, or by that package's own name.
 * @param {string} request
 * @param {string} filename
 */
function findInOwnPackage(request, filename) {
  if (request[0] === '/' || isRelative(request)) return undefined;
  const owner = packageAround(filename);
  if (request[0] === '#' && owner?.imports) {
    const target = resolveImport(owner, request, REQUIRE_CONDITIONS, filename);
    const path =
      target[0] === '/'
        ? target
        : require('internal/module/resolve-import').resolvePackage(target, owner.path, REQUIRE_CONDITIONS);
    return path.startsWith('node:') ? path : mappedFile(path, owner);
  }
  const { name, subpath } = splitSpecifier(request);
  if (owner?.exports === undefined || owner.name !== name) return undefined;
  return mappedFile(resolveExport(owner, subpath, REQUIRE_CONDITIONS, filename), owner);
}

module.exports = { findInFolders, findInOwnPackage, isRelative, mainOf, notFound };
