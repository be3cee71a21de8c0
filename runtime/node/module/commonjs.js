// CommonJS modules, with the hooks that tools replace: Module._load, _resolveFilename, _extensions, _compile.
// While none is replaced and require.cache has not been seen, embedded modules load without any absolute path.
'use strict';

const { codedError, invalidArgValue } = require('internal/base/errors');
const { defineLazy, settleProperties } = require('internal/base/lazy');
const { builtinName, requireBuiltin } = require('internal/module/builtins');
const { compileByFormat } = require('internal/module/compile');
const { customization } = require('internal/module/customization');
const { embeddedModule } = require('internal/module/embedded-module');
const { readSource, withoutByteOrderMark } = require('internal/module/files');
const { declaredFormat, nodeModulesFolders } = require('internal/module/packages');
const { currentFile, embeddedFile, lazyPath, program, storedTarget } = require('internal/module/program');
const { findInFolders, findInOwnPackage, isRelative, notFound } = require('internal/module/resolve-require');
const { process } = require('internal/process/object');
const { validateString } = require('internal/base/validators');
const { resolve } = require('path');

/** @typedef {InstanceType<typeof import('internal/module/program').EmbeddedFile>} EmbeddedFile */
/** @typedef {any} Instance A module, or whatever a tool passes as one. */
/** What hooks have made of a request. @typedef {{url: string, format?: string, text?: string, isFromRunner?: boolean}} Origin */

const { keys } = Object;
// Read as a member, it is the guarded one of originals.js.
const defineProperty = Object.defineProperty;
const { parse } = JSON;
const DEFAULT_EXTENSIONS = ['.js', '.json', '.node'];
const DEFAULT_WRAPPER = ['(function (exports, require, module, __filename, __dirname) { ', '\n});'];

const hooked = () => require('internal/module/hooks/require');
/** @param {Instance} parent */
const usesHooks = (parent) => customization.hooks.length > 0 || parent?.$origin?.isFromRunner === true;

/**
 * Undefined until it is first seen; `early` then has the modules loaded so far.
 * @type {Record<string, Instance> | undefined}
 */
let cache;
/** @type {Instance[]} */
let early = [];

/** @param {string} [id] @param {Instance} [parent] @this {Instance} */
function ModuleConstructor(id = '', parent = undefined) {
  this.id = id;
  $defineField(this, 'path', $system.dirname(id));
  $defineField(this, 'exports', {});
  this.filename = null;
  this.loaded = false;
  this.children = [];
  this.$parent = parent;
  adopt(parent, this);
}
/** @type {any} */
const Module = defineProperty(ModuleConstructor, 'name', { value: 'Module' });

/** @param {Instance} parent @param {Instance} child */
function adopt(parent, child) {
  const children = parent?.children;
  if (!$isArray(children)) return;
  // Each module remembers its parents, so that a parent's many children are not searched.
  if (child.$firstParent === undefined) child.$firstParent = parent;
  else if (child.$firstParent === parent || (child.$parents ??= new Set()).has(parent)) return;
  else child.$parents.add(parent);
  $append(children, child);
}

/** @param {EmbeddedFile} file @param {Instance} parent */
function createEmbeddedModule(file, parent) {
  const module = embeddedModule(Module.prototype, file, parent);
  adopt(parent, module);
  return module;
}

function visibleCache() {
  if (cache !== undefined) return cache;
  /** @type {Record<string, Instance>} */
  const entries = $create(null);
  for (let i = 0; i < early.length; i++) {
    const file = early[i].$file;
    if (file.module === early[i]) entries[file.path] = early[i];
  }
  early = [];
  return (cache = entries);
}

/**
 * Whether an embedded module looks for it where it did at build time.
 * @param {string} request
 * @param {Instance} parent
 */
function searchesAsBuilt(request, parent) {
  if (isRelative(request)) return hasDefaultExtensions();
  return !parent.$hasOwnPaths || `${parent.paths}` === `${nodeModulesFolders($system.dirname(parent.$file.path))}`;
}

/** @param {EmbeddedFile | string} source */
function cachedModule(source) {
  if (typeof source === 'string') return visibleCache()[source];
  return cache === undefined ? source.module : cache[source.path];
}

/**
 * Where a literal specifier led at build time, if that file is loaded already or has not changed.
 * @param {string} request
 * @param {Instance} parent
 */
function embeddedTarget(request, parent) {
  const target = storedTarget(parent?.$file?.requires.get(request), request);
  if (target === undefined || !searchesAsBuilt(request, parent)) return undefined;
  return cachedModule(target) !== undefined || target.isCurrent() ? target : undefined;
}

/**
 * Without a look, so that trying an optional package does not stop the checkpoint.
 * @param {string} request
 * @param {Instance} parent
 */
const isKnownMissing = (request, parent) =>
  parent?.$file?.missing !== undefined &&
  searchesAsBuilt(request, parent) &&
  hasDefaultExtensions() &&
  Module._resolveLookupPaths === lookupPaths &&
  Object.getOwnPropertyDescriptor(Module, 'globalPaths')?.get !== undefined &&
  parent.$file.cannotFind(request);

/** Its message holds absolute paths, which are a look. @param {string} request @param {Instance} parent */
function missingModule(request, parent) {
  /** @type {any} */
  const error = notFound('');
  const requireStack = () => {
    const names = [];
    for (let module = parent; module; module = module.parent) names.push(module.filename || module.id);
    return names;
  };
  const chain = () => (parent ? `\nRequire stack:\n- ${requireStack().join('\n- ')}` : '');
  defineLazy(error, 'message', () => `Cannot find module '${request}'${chain()}`, false);
  defineLazy(error, 'requireStack', requireStack);
  error.$plainValue = () => (void error.message, $call(settleProperties, error));
  return $system.isSeekingCheckpoint() ? error : error.$plainValue();
}

/** @param {string} request @param {Instance} parent @returns {string[] | null} */
function lookupPaths(request, parent) {
  if (builtinName(request) !== undefined) return null;
  if (isRelative(request)) return [parent?.filename ? $system.dirname(parent.filename) : '.'];
  return [...(parent?.paths ?? []), ...Module.globalPaths];
}

/**
 * @param {string} request
 * @param {Instance} parent
 * @param {any} [starts] Folders to start from, in place of the parent's.
 */
function searchFolders(request, parent, starts) {
  if (starts === undefined) return request[0] === '/' ? [] : Module._resolveLookupPaths(request, parent);
  if (!$isArray(starts)) throw invalidArgValue('options.paths', starts);
  if (isRelative(request)) return starts;
  return [...starts.flatMap((/** @type {string} */ start) => Module._nodeModulePaths(start)), ...Module.globalPaths];
}

/**
 * @param {string} request
 * @param {Instance} parent
 * @param {boolean} [isMain]
 * @param {{paths?: string[]}} [options]
 * @returns {string}
 */
function resolveFilename(request, parent, isMain, options) {
  if (builtinName(request) !== undefined) return request;
  if (options?.paths === undefined && Module._findPath === findPath) {
    const target = embeddedTarget(request, parent);
    if (target !== undefined) return target.path;
    if (isKnownMissing(request, parent)) throw missingModule(request, parent);
  }
  const own = parent?.filename ? findInOwnPackage(request, resolve(parent.filename)) : undefined;
  const found = own ?? Module._findPath(request, searchFolders(request, parent, options?.paths), isMain);
  if (found) return found;
  throw missingModule(request, parent);
}

/** @param {string} request @param {string[]} [folders] @returns {string | false} */
function findPath(request, folders) {
  const key = request[0] === '/' ? request : `${request}\0${folders?.join('\0')}`;
  if (customization.conditions !== undefined) return findInFolders(request, folders ?? [], keys(Module._extensions)) ?? false;
  const found = Module._pathCache[key] ?? findInFolders(request, folders ?? [], keys(Module._extensions));
  return found === undefined ? false : (Module._pathCache[key] = found);
}

/** @param {Instance} module */
function becomeMain(module) {
  module.id = '.';
  process.mainModule = module;
}

/** @param {Instance} module */
function disown(module) {
  const children = module.$parent?.children;
  if ($isArray(children) && children.includes(module)) children.splice(children.indexOf(module), 1);
}

function hasDefaultExtensions() {
  let count = 0;
  for (const extension in Module._extensions) if (extension !== DEFAULT_EXTENSIONS[count++]) return false;
  return count === DEFAULT_EXTENSIONS.length;
}

const resolvesByDefault = () => Module._resolveFilename === resolveFilename && Module._findPath === findPath;

const wrapsByDefault = () =>
  Module.wrap === wrap && Module.wrapper[0] === DEFAULT_WRAPPER[0] && Module.wrapper[1] === DEFAULT_WRAPPER[1];

const loadsByDefault = () => customization.hooks.length === 0 && hasOwnLoaders();

const hasOwnLoaders = () =>
  hasDefaultExtensions() &&
  Module._extensions['.js'] === loadScript &&
  Module._extensions['.json'] === loadJson &&
  Module._nodeModulePaths === nodeModulePaths &&
  Module.prototype.load === methods.load &&
  Module.prototype._compile === methods._compile &&
  wrapsByDefault();

/** @param {EmbeddedFile | string} source @param {Instance} module Undefined to forget it. */
function remember(source, module) {
  if (typeof source !== 'string' && cache === undefined) {
    source.module = module;
    if (module !== undefined) $append(early, module);
    return;
  }
  const path = typeof source === 'string' ? source : source.path;
  if (module === undefined) delete visibleCache()[path];
  else visibleCache()[path] = module;
}

/**
 * Every CommonJS module is loaded here.
 * @param {EmbeddedFile | string} given A path, or an embedded file that is current.
 * @param {Instance} parent
 * @param {boolean} [isMain]
 * @param {Origin} [origin]
 */
function loadModule(given, parent, isMain, origin) {
  const known = cachedModule(given);
  if (known !== undefined) {
    if (known.$record?.status === 'evaluating') require('internal/module/require-module').refuseCycles(known.$record, known.$parent);
    adopt(parent, known);
    return known.exports;
  }
  const source = typeof given === 'string' || loadsByDefault() ? given : given.path;
  const module = typeof source === 'string' ? new Module(source, parent) : createEmbeddedModule(source, parent);
  if (origin !== undefined) module.$origin = origin;
  remember(source, module);
  if (isMain) becomeMain(module);
  let isLoaded = false;
  try {
    if (typeof source === 'string') {
      module.load(source);
    } else {
      runEmbedded(module, source);
      module.loaded = true;
    }
    isLoaded = true;
    module.$firstExports = module.exports;
  } finally {
    if (!isLoaded) {
      remember(source, undefined);
      disown(module);
    }
  }
  return module.exports;
}

/**
 * An ES module gets what it exported when it had run, whatever has been assigned since.
 * @param {EmbeddedFile | string} source @param {boolean} isMain @param {Origin} [origin]
 */
const importCommonJs = (source, isMain, origin) => cachedModule(source)?.$firstExports ?? loadModule(source, undefined, isMain, origin);

/** Hooks have seen it already. @param {EmbeddedFile | string} source */
function importJson(source) {
  if (customization.hooks.length === 0) return loadModule(source, undefined);
  const path = typeof source === 'string' ? source : source.path;
  return loadModule(path, undefined, false, { url: path, format: 'json', text: readSource(path) });
}

/** @param {string} request */
const unknownBuiltin = (request) => codedError(Error, 'ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${request}`);

/** @param {string} request @param {Instance} parent @param {boolean} [isMain] @param {object} [options] @returns {string} */
const resolveUnhooked = (request, parent, isMain, options) =>
  request.startsWith('node:') ? request : Module._resolveFilename(request, parent, isMain, options);

/** @param {string} request @param {Instance} parent @param {boolean} [isMain] */
function load(request, parent, isMain) {
  if (usesHooks(parent)) return hooked().load(request, parent, isMain);
  const target = resolvesByDefault() ? embeddedTarget(request, parent) : undefined;
  if (target !== undefined) return loadModule(target, parent, isMain);
  const hasPrefix = request.startsWith('node:');
  const filename = hasPrefix ? request : Module._resolveFilename(request, parent, isMain);
  const name = builtinName(filename);
  if (name !== undefined && (hasPrefix || cache?.[filename] === undefined)) return requireBuiltin(name);
  if (hasPrefix) throw unknownBuiltin(request);
  return loadModule(filename, parent, isMain);
}

const CACHE_PROPERTY = {
  get: visibleCache,
  /** @this {object} @param {Record<string, Instance>} value */
  set(value) {
    if (this === Module) cache = value;
    else $defineField(this, 'cache', value);
  },
  enumerable: true,
  configurable: true,
};

/** @param {Instance} module */
function makeRequire(module) {
  /** @param {string} path */
  function require(path) {
    return module.require(path);
  }
  /** @param {string} request @param {{paths?: string[]}} [options] */
  function resolve(request, options) {
    validateString(request, 'request');
    return usesHooks(module) ? hooked().resolve(request, module, options) : Module._resolveFilename(request, module, false, options);
  }
  resolve.paths = (/** @type {string} */ request) => (validateString(request, 'request'), Module._resolveLookupPaths(request, module));
  require.resolve = resolve;
  $defineField(require, 'main', process.mainModule);
  require.extensions = Module._extensions;
  return defineProperty(require, 'cache', CACHE_PROPERTY);
}

/** @param {Instance} module @param {Function} wrapper @param {unknown} filename @param {unknown} folder */
const runWrapper = (module, wrapper, filename, folder) =>
  $call(wrapper, module.exports, module.exports, makeRequire(module), module, filename, folder);

/** @param {Instance} module @param {EmbeddedFile} file */
function runEmbedded(module, file) {
  const { prepared } = file;
  if (file.format === 'json') {
    file.prepared = undefined;
    module.exports = prepared ?? parseJson(readSource(file.path), file);
  } else if (file.format === 'commonjs' && prepared !== undefined) {
    runWrapper(module, prepared, lazyPath(file, false), lazyPath(file, true));
  } else if (file.format === 'module' && prepared !== undefined) {
    module.exports = require('internal/module/require-module').requireRecord((file.record ??= prepared), module);
  } else {
    module._compile(readSource(file.path), file.path, file.format);
  }
}

/** @param {string} text @param {{path: string}} file */
function parseJson(text, file) {
  try {
    return parse(withoutByteOrderMark(text));
  } catch (error) {
    /** @type {Error} */ (error).message = `${file.path}: ${/** @type {Error} */ (error).message}`;
    throw error;
  }
}

/** @param {Instance} module */
const isLoadedByHooks = (module) => module.$origin?.text !== undefined || usesHooks(module.$parent);

/** @param {string} filename */
function scriptFormat(filename) {
  const format = declaredFormat(filename);
  return format === 'json' ? undefined : format;
}

/** @param {Instance} module @param {string} filename */
function loadScript(module, filename) {
  if (isLoadedByHooks(module)) return hooked().loadInto(module, filename, filename[0] === '/' ? scriptFormat(filename) : undefined);
  const file = currentFile(filename);
  const isPlain = module._compile === methods._compile && wrapsByDefault();
  if (file !== undefined && file.format !== 'json' && isPlain) return runEmbedded(module, file);
  return void module._compile(readSource(filename), filename, scriptFormat(filename));
}

/** @param {Instance} module @param {string} filename */
function loadJson(module, filename) {
  const file = currentFile(filename);
  if (isLoadedByHooks(module)) hooked().loadInto(module, filename, 'json');
  else if (file?.format === 'json') runEmbedded(module, file);
  else module.exports = parseJson(readSource(filename), { path: filename });
}

/** The longest that has a loader. @param {string} filename */
function registeredExtension(filename) {
  const name = $system.basename(filename);
  for (let dot = name.indexOf('.', 1); dot >= 0; dot = name.indexOf('.', dot + 1)) {
    if (Module._extensions[name.slice(dot)]) return name.slice(dot);
  }
  return '.js';
}

/** @param {string} text */
function wrap(text) {
  return Module.wrapper[0] + text + Module.wrapper[1];
}

/** @type {Record<string, Function> & ThisType<Instance>} */
const methods = {
  /** @param {string} filename */
  load(filename) {
    this.filename ??= filename;
    this.paths ??= Module._nodeModulePaths($system.dirname(filename));
    this.$file = embeddedFile(filename);
    this.$hasOwnPaths = true;
    Module._extensions[registeredExtension(filename)](this, filename);
    this.loaded = true;
  },

  /** @param {string} id */
  require(id) {
    if (typeof id !== 'string') validateString(id, 'id');
    if (id === '') throw invalidArgValue('id', id, 'must be a non-empty string');
    return Module._load(id, this, false);
  },

  /** @param {string} text @param {string} filename @param {string} [format] */
  _compile(text, filename = '', format = undefined) {
    const folder = $system.dirname(filename);
    if (!wrapsByDefault() && !format?.startsWith('module')) {
      const wrapper = require('vm').runInThisContext(Module.wrap(text.replace(/^#!/, '//')), { filename });
      return runWrapper(this, wrapper, filename, folder);
    }
    const compiled = compileByFormat(text, filename, format);
    if (typeof compiled === 'function') return runWrapper(this, compiled, filename, folder);
    this.exports = require('internal/module/require-module').requireCompiled(compiled, filename, this);
    return undefined;
  },
};

/** @param {string} folder */
const nodeModulePaths = (folder) => nodeModulesFolders(resolve(folder));

Object.assign(Module.prototype, methods);
$defineMethods(Module.prototype, {
  get parent() {
    return this.$parent;
  },
  set parent(value) {
    this.$parent = value;
  },
  get isPreloading() {
    return program.isPreloading;
  },
});

defineProperty(Module, '_cache', CACHE_PROPERTY);
Object.assign(Module, {
  _pathCache: $create(null),
  _extensions: {
    __proto__: null,
    '.js': loadScript,
    '.json': loadJson,
    '.node'(/** @type {Instance} */ module, /** @type {string} */ filename) {
      return process.dlopen(module, filename);
    },
  },
  _findPath: findPath,
  _nodeModulePaths: nodeModulePaths,
  _resolveLookupPaths: lookupPaths,
  _load: load,
  _resolveFilename: resolveFilename,
  wrap,
  wrapper: [...DEFAULT_WRAPPER],
});
$defineProperty(process, 'mainModule', undefined, $WRITABLE | $CONFIGURABLE);

/** A module that is never loaded, from which others are required. @param {string} filename */
function moduleAt(filename) {
  const module = new Module(filename);
  module.filename = filename;
  module.paths = Module._nodeModulePaths(module.path);
  module.$file = embeddedFile(filename);
  return module;
}

module.exports = { Module, cachedModule, createEmbeddedModule, hasOwnLoaders, importCommonJs, importJson, loadModule, makeRequire, moduleAt, parseJson, resolveUnhooked, unknownBuiltin };
