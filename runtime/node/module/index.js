'use strict';

const { invalidArgType, invalidArgValue, missingArgs } = require('internal/base/errors');
const { fileURLToPath, isURL, pathToFileHref } = require('internal/url/file-url');
const { defineLazy } = require('internal/base/lazy');
const { builtinModules, builtinName, requiredBuiltins } = require('internal/module/builtins');
const { Module, makeRequire, moduleAt } = require('internal/module/commonjs');
const { FILE, kindOf } = require('internal/module/files');
const { packageAround, packageIn, nodeModulesFolders, splitSpecifier } = require('internal/module/packages');
const { isRelative } = require('internal/module/resolve-require');
const { validateBoolean } = require('internal/base/validators');
const { readVariable } = require('internal/process/environment');
const { dirname, join, resolve } = require('path');

const compileCacheStatus = { FAILED: 0, ENABLED: 1, ALREADY_ENABLED: 2, DISABLED: 3 };

/** @param {any} location An absolute path or a file: URL. @returns {string} */
function toAbsolutePath(location) {
  if (typeof location === 'string' && location[0] === '/') return location;
  if (isURL(location) || (typeof location === 'string' && location.startsWith('file:'))) return fileURLToPath(location);
  throw invalidArgValue('filename', location, 'must be a file URL object, file URL string, or absolute path string');
}

/** @param {string | URL} location */
function createRequire(location) {
  const path = toAbsolutePath(location);
  const module = moduleAt(path.endsWith('/') ? `${path}noop.js` : path);
  if (path !== location && !path.endsWith('/')) module.$origin = { url: `${location}` };
  return makeRequire(module);
}

function globalPaths() {
  const home = readVariable('HOME');
  const listed = (readVariable('NODE_PATH') ?? '').split(':').filter(Boolean);
  const own = home ? [join(home, '.node_modules'), join(home, '.node_libraries')] : [];
  return [...listed, ...own, resolve(process.execPath, '../../lib/node')];
}

/** @param {string | URL} specifier @param {string | URL} base */
function findPackageJSON(specifier, base = pathToFileHref(`${process.cwd()}/`)) {
  if (specifier === undefined) throw missingArgs('specifier');
  if (typeof base !== 'string' && !isURL(base)) throw invalidArgType('base', 'string', base);
  const text = `${specifier}`;
  const folder = dirname(`${toAbsolutePath(base)}.`);
  if (text.startsWith('file:') || text[0] === '/' || isRelative(text)) {
    const path = resolve(folder, text.startsWith('file:') ? fileURLToPath(text) : text);
    return (packageIn(path) ?? packageAround(path))?.path;
  }
  const { name } = splitSpecifier(text);
  return nodeModulesFolders(folder)
    .map((modules) => packageIn(join(modules, name)))
    .find(Boolean)?.path;
}

const sourceMaps = () => require('internal/module/source-maps');

Object.assign(Module, {
  Module,
  builtinModules,
  constants: { compileCacheStatus },
  createRequire,
  findPackageJSON,
  /** @param {unknown} specifier */
  isBuiltin: (specifier) => typeof specifier === 'string' && builtinName(specifier) !== undefined,
  runMain: (path = process.argv[1]) => require('internal/start/main').runFile(resolve(path)),
  syncBuiltinESMExports: () => require('internal/module/synthetic').refreshBuiltins(),
  /** @param {string | URL} specifier @param {unknown} [parent] @param {unknown} [options] */
  register: (specifier, parent, options) => require('internal/module/hooks/register').register(specifier, parent, options),
  /** @param {object} hooks */
  registerHooks: (hooks) => require('internal/module/hooks/register').registerHooks(hooks),
  /** 0 for a file, 1 for a folder, and negative for anything else. @param {string} path */
  _stat: (path) => kindOf(resolve(path)) - FILE,
  /** @param {string} code @param {object} [options] */
  stripTypeScriptTypes: (code, options) =>
    require('internal/module/typescript/strip').stripTypeScriptTypes(code, options),
  /** @param {string[]} [specifiers] */
  _preloadModules(specifiers) {
    for (const specifier of specifiers ?? []) moduleAt(resolve('internal-preload')).require(specifier);
  },
  _initPaths() {
    Module.globalPaths = globalPaths();
  },
  // A snapshot is the compile cache here.
  enableCompileCache: () => ({ status: compileCacheStatus.DISABLED, message: 'jsrun has no compile cache' }),
  flushCompileCache() {},
  getCompileCacheDir() {},
  /** @param {string} path */
  findSourceMap: (path) => sourceMaps().findSourceMap(path),
  getSourceMapsSupport: () => ({ enabled: sourceMaps().isEnabled(), nodeModules: true, generatedCode: false }),
  /** @param {boolean} enabled @param {{nodeModules?: boolean, generatedCode?: boolean}} options */
  setSourceMapsSupport(enabled, options = {}) {
    const { nodeModules = false, generatedCode = false } = options;
    validateBoolean(nodeModules, 'options.nodeModules');
    validateBoolean(generatedCode, 'options.generatedCode');
    sourceMaps().setEnabled(enabled);
  },
});
Object.defineProperty(require('internal/process/object').process, 'moduleLoadList', {
  get: () => [...requiredBuiltins].map((name) => `NativeModule ${name}`),
  configurable: true,
});
defineLazy(Module, 'globalPaths', globalPaths);
defineLazy(Module, 'SourceMap', () => require('internal/module/source-map').SourceMap);

module.exports = Module;
