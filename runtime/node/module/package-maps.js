// The "exports" and "imports" of a package. A target that is a file comes out as its path; in "imports"
// it can also be another package, and is then that specifier.
'use strict';

const { codedError } = require('internal/base/errors');
const { customization } = require('internal/module/customization');
const { options } = require('internal/process/options');

/** @typedef {import('internal/module/packages').Package} Package */
/**
 * @typedef {object} Lookup
 * @property {Package} owner
 * @property {'exports' | 'imports'} field
 * @property {string} request
 * @property {string} [pattern] The key that it has matched.
 * @property {string[]} conditions
 * @property {string | undefined} importer
 */

const REQUIRE_CONDITIONS = ['require', 'node', 'node-addons', 'module-sync'];
const IMPORT_CONDITIONS = ['node', 'import', 'module-sync', 'node-addons'];

/** @param {Lookup} lookup */
const origin = ({ importer }) => (importer === undefined ? '' : ` imported from ${importer}`);

/** @param {string} path @param {string} what */
const invalidExports = (path, what) =>
  codedError(Error, 'ERR_INVALID_PACKAGE_CONFIG', `Invalid package config ${path}. "exports" cannot contain ${what}`);

/** Whether a part of a path could lead out of the package. @param {string} text */
function hasForbiddenSegment(text) {
  const plain = text.includes('%') ? unescape(text) : text;
  return plain
    .replaceAll('\\', '/')
    .split('/')
    .some((part) => part === '.' || part === '..' || part.toLowerCase() === 'node_modules');
}

/** @param {string} path @param {string} request */
function decodePath(path, request) {
  if (!path.includes('%')) return path;
  if (!/%(2f|5c)/i.test(path)) return decodeURIComponent(path);
  const message = `Invalid module "${request}" must not include encoded "/" or "\\" characters`;
  throw codedError(TypeError, 'ERR_INVALID_MODULE_SPECIFIER', message);
}

/** @param {unknown} target @param {Lookup} lookup */
function invalidTarget(target, lookup) {
  const { field, owner, request } = lookup;
  const message =
    `Invalid "${field}" target ${JSON.stringify(target)} defined for '${request}' ` +
    `in the package config ${owner.path}`;
  const isBare = field === 'exports' && typeof target === 'string' && target !== '' && !target.startsWith('./');
  return codedError(Error, 'ERR_INVALID_PACKAGE_TARGET', message + origin(lookup) + (isBare ? '; targets must start with "./"' : ''));
}

/** @param {string} target @param {string | undefined} star @param {Lookup} lookup */
function resolveText(target, star, lookup) {
  const filled = star === undefined ? target : target.split('*').join(star);
  if (!target.startsWith('./')) {
    if (lookup.field === 'exports' || /^(\.\.\/|\/|[a-z][a-z\d+.-]*:)/i.test(target))
      throw invalidTarget(target, lookup);
    return filled;
  }
  const path = decodePath(filled, lookup.request);
  if (hasForbiddenSegment(target.slice(2))) throw invalidTarget(target, lookup);
  if (star !== undefined && hasForbiddenSegment(star)) {
    const message =
      `Invalid module "${lookup.request}" request is not a valid match in pattern "${lookup.pattern}" ` +
      `for the "${lookup.field}" resolution of ${lookup.owner.path}`;
    throw codedError(TypeError, 'ERR_INVALID_MODULE_SPECIFIER', message + origin(lookup));
  }
  return $system.normalizePath(`${lookup.owner.folder}/${path}`, true);
}

/** The first that is valid. @param {unknown[]} targets @param {string | undefined} star @param {Lookup} lookup */
function resolveAlternatives(targets, star, lookup) {
  /** @type {any} */
  let last = targets.length === 0 ? null : undefined;
  for (const target of targets) {
    try {
      const resolved = resolveTarget(target, star, lookup);
      if (typeof resolved === 'string') return resolved;
      if (resolved === null) last = null;
    } catch (error) {
      if (/** @type {any} */ (error).code !== 'ERR_INVALID_PACKAGE_TARGET') throw error;
      last = error;
    }
  }
  if (last) throw last;
  return last;
}

/**
 * Null if it is excluded, and undefined if no condition holds.
 * @param {any} target @param {string | undefined} star @param {Lookup} lookup
 * @returns {string | null | undefined}
 */
function resolveTarget(target, star, lookup) {
  if (typeof target === 'string') return resolveText(target, star, lookup);
  if (target === null) return null;
  if ($isArray(target)) return resolveAlternatives(target, star, lookup);
  if (typeof target !== 'object') throw invalidTarget(target, lookup);
  const conditions = Object.keys(target);
  // Indices come first among an object's keys, whatever the order in the file.
  const initial = conditions[0]?.[0];
  if (initial >= '0' && initial <= '9' && `${Number(conditions[0]) >>> 0}` === conditions[0]) {
    throw invalidExports(lookup.owner.path, 'numeric property keys.');
  }
  for (const condition of conditions) {
    const holds =
      customization.conditions?.includes(condition) ??
      (lookup.conditions.includes(condition) || options.conditions.includes(condition));
    if (condition !== 'default' && !holds) continue;
    const resolved = resolveTarget(target[condition], star, lookup);
    if (resolved !== undefined) return resolved;
  }
  return undefined;
}

/** An exact key wins, and then the pattern with the longest start. @param {any} map @param {Lookup} lookup */
function resolveInMap(map, lookup) {
  const { request } = lookup;
  if (Object.hasOwn(map, request) && !request.includes('*') && !request.endsWith('/')) {
    return resolveTarget(map[request], undefined, lookup);
  }
  let best = '';
  let bestStar = -1;
  for (const key of Object.keys(map)) {
    const star = key.indexOf('*');
    if (star < 0 || star !== key.lastIndexOf('*') || request.length < key.length) continue;
    if (!request.startsWith(key.slice(0, star)) || !request.endsWith(key.slice(star + 1))) continue;
    if (star > bestStar || (star === bestStar && key.length > best.length)) [best, bestStar] = [key, star];
  }
  if (bestStar < 0) return undefined;
  lookup.pattern = best;
  return resolveTarget(map[best], request.slice(bestStar, request.length - (best.length - bestStar - 1)), lookup);
}

/** @param {Package} owner */
function subpathMap({ exports, path }) {
  if (typeof exports === 'string' || $isArray(exports)) return { '.': exports };
  const keys = Object.keys(exports);
  const subpaths = keys.filter((key) => key[0] === '.').length;
  if (subpaths === keys.length) return exports;
  if (subpaths === 0) return { '.': exports };
  const rule = 'The exports object must either be an object of package subpath keys or an object of main entry condition name keys only.';
  throw invalidExports(path, `some keys starting with '.' and some not. ${rule}`);
}

/**
 * @param {Package} owner
 * @param {string} request
 * @param {string[]} conditions
 * @param {string} [importer]
 * @returns {string}
 */
function resolveExport(owner, request, conditions, importer) {
  /** @type {Lookup} */
  const lookup = { owner, field: 'exports', request, conditions, importer };
  const resolved = resolveInMap(subpathMap(owner), lookup);
  if (typeof resolved === 'string') return resolved;
  const problem =
    request === '.' ? 'No "exports" main defined' : `Package subpath '${request}' is not defined by "exports"`;
  throw codedError(Error, 'ERR_PACKAGE_PATH_NOT_EXPORTED', `${problem} in ${owner.path}${origin(lookup)}`);
}

/**
 * @param {Package | undefined} owner
 * @param {string} request
 * @param {string[]} conditions
 * @param {string} importer
 * @returns {string}
 */
function resolveImport(owner, request, conditions, importer) {
  if (request === '#' || request.endsWith('/')) {
    const message =
      `Invalid module "${request}" is not a valid internal imports specifier name ` + `imported from ${importer}`;
    throw codedError(TypeError, 'ERR_INVALID_MODULE_SPECIFIER', message);
  }
  const resolved =
    owner?.imports && resolveInMap(owner.imports, { owner, field: 'imports', request, conditions, importer });
  if (typeof resolved === 'string') return resolved;
  const place = owner === undefined ? '' : ` in package ${owner.path}`;
  const message = `Package import specifier "${request}" is not defined${place} imported from ${importer}`;
  throw codedError(TypeError, 'ERR_PACKAGE_IMPORT_NOT_DEFINED', message);
}

module.exports = { IMPORT_CONDITIONS, REQUIRE_CONDITIONS, decodePath, resolveExport, resolveImport };
