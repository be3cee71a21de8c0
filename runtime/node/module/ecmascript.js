// Loading ES modules. Every step is synchronous, so that `require` can load them too. The host of a
// source, from which its specifiers are resolved, is an embedded file, a URL, a path, or a vm callback.
'use strict';

const { codedError } = require('internal/base/errors');
const { pathToFileHref } = require('internal/url/file-url');
const { defineLazy, settleProperties } = require('internal/base/lazy');
const { builtinName } = require('internal/module/builtins');
const { loadModule } = require('internal/module/commonjs');
const { compileByFormat, isModuleFile } = require('internal/module/compile');
const { readSource } = require('internal/module/files');
const { splitSpecifier } = require('internal/module/packages');
const { embeddedFile, storedTarget } = require('internal/module/program');
const { pathEnd, pathOfURL, resolveSpecifier } = require('internal/module/resolve-import');
const { builtinRecord, commonJsRecord, defaultOnly, expose } = require('internal/module/synthetic');
const { nextTick } = require('internal/loop/tasks');

/** @typedef {any} ModuleRecord */
/** @typedef {Record<string, string>} Attributes */

const IMPORTABLE_EXTENSIONS = ['', '.js', '.mjs', '.cjs', '.json'];
const REJECTED = 2;

/** Those that are not embedded, by URL. @type {Map<string, ModuleRecord>} */
const records = new Map();
/** @type {unknown} */
let mainHost;
/**
 * Set by module.register.
 * @type {((specifier: string, attributes: Attributes, host: any) => Promise<ModuleRecord>) | undefined}
 */
let customLoader;

/** @param {any} host @returns {string} */
function urlOf(host) {
  if (typeof host === 'string' && host[0] === '/') return pathToFileHref(host);
  if (typeof host === 'string' && /^(file|data):/.test(host)) return host;
  return pathToFileHref($isObject(host) ? host.path : `${process.cwd()}/`);
}

/** @param {boolean} isJson @param {Attributes} attributes @param {any} host Of the imported module. */
function checkAttributes(isJson, attributes, host) {
  for (const key in attributes) {
    if (key === 'type' && attributes.type === 'json') continue;
    const message = `Import attribute "${key}" with value "${attributes[key]}" is not supported`;
    throw codedError(TypeError, 'ERR_IMPORT_ATTRIBUTE_UNSUPPORTED', message);
  }
  if (isJson === (attributes.type === 'json')) return;
  if (!isJson)
    throw codedError(
      TypeError,
      'ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE',
      `Module "${urlOf(host)}" is not of type "json"`,
    );
  const message = `Module "${urlOf(host)}" needs an import attribute of "type: json"`;
  throw codedError(TypeError, 'ERR_IMPORT_ATTRIBUTE_MISSING', message);
}

/** @param {string} path */
function refuseUnknownExtension(path) {
  const extension = $system.extname(path);
  if (IMPORTABLE_EXTENSIONS.includes(extension)) return;
  throw codedError(TypeError, 'ERR_UNKNOWN_FILE_EXTENSION', `Unknown file extension "${extension}" for ${path}`);
}

/** @param {string} path @param {string} suffix @returns {ModuleRecord} */
function fileRecord(path, suffix) {
  refuseUnknownExtension(path);
  const load = () => loadModule(path, undefined);
  if (path.endsWith('.json')) return defaultOnly(load);
  if (isModuleFile(path)) return compileByFormat(readSource(path), path, 'module', suffix);
  return commonJsRecord(require('internal/module/export-names').exportNamesOf(path), load);
}

/** @param {any} file @returns {ModuleRecord} */
function createEmbeddedRecord(file) {
  if (file.format === 'module' && file.prepared !== undefined) return file.prepared;
  const load = () => loadModule(file.isCurrent() ? file : file.path, undefined);
  if (file.format === 'json') return defaultOnly(load);
  const isReady =
    file.prepared !== undefined &&
    file.exportNames !== undefined &&
    /(^|\/)[^.]*$|\.c?js$/.test(file.relativePath) &&
    $system.groundsHold(file.exportGrounds);
  return isReady ? commonJsRecord(file.exportNames, load) : fileRecord(file.path, '');
}

/** Undefined if there is none, or it changed before its first load. @param {any} file @returns {ModuleRecord} */
function embeddedRecord(file) {
  if (file !== undefined && file.record === undefined && file.isCurrent()) file.record = createEmbeddedRecord(file);
  return file?.record;
}

/** @param {string} url @returns {ModuleRecord} */
function dataRecord(url) {
  const { type, text } = require('internal/module/data-url').parseDataURL(url);
  if (type === 'application/json') return defaultOnly(() => JSON.parse(text));
  if (/^(text|application)\/javascript$/i.test(type)) return $compileModule(text, { name: url, host: url });
  throw codedError(RangeError, 'ERR_UNKNOWN_MODULE_FORMAT', `Unknown module format: ${type} for URL ${url}`);
}

/** @param {string} url @param {Attributes} attributes @returns {ModuleRecord} */
function recordAt(url, attributes) {
  if (url.startsWith('node:')) throw codedError(Error, 'ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${url}`);
  const isFile = url.startsWith('file:');
  if (!isFile && !url.startsWith('data:')) {
    const message =
      'Only URLs with a scheme in: file, data, and node are supported by the default ESM loader. ' +
      `Received protocol '${url.split(':')[0]}:'`;
    throw codedError(Error, 'ERR_UNSUPPORTED_ESM_URL_SCHEME', message);
  }
  const path = isFile ? pathOfURL(url) : '';
  checkAttributes(isFile ? path.endsWith('.json') : url.startsWith('data:application/json'), attributes, url);
  const suffix = url.slice(pathEnd(url));
  const embedded = isFile && suffix === '' ? embeddedRecord(embeddedFile(path)) : undefined;
  if (embedded !== undefined) return embedded;
  if (!records.has(url)) records.set(url, isFile ? fileRecord(path, suffix) : dataRecord(url));
  return records.get(url);
}

/** Its message holds an absolute path, which is a look. @param {string} specifier @param {{path: string}} file */
function missingPackage(specifier, file) {
  /** @type {any} */
  const error = codedError(Error, 'ERR_MODULE_NOT_FOUND', '');
  const { name } = splitSpecifier(specifier);
  defineLazy(error, 'message', () => `Cannot find package '${name}' imported from ${file.path}`, false);
  return error;
}

/** @param {string} specifier @param {Attributes} attributes @param {any} host @returns {ModuleRecord} */
function findRecord(specifier, attributes, host) {
  if ($isObject(host)) {
    const file = storedTarget(host.imports.get(specifier), specifier);
    if (embeddedRecord(file) !== undefined) {
      checkAttributes(file?.format === 'json', attributes, file);
      return file?.record;
    }
    if (specifier[0] !== '.' && host.cannotFind(specifier)) throw missingPackage(specifier, host);
  }
  const url = builtinName(specifier) === undefined ? resolveSpecifier(specifier, urlOf(host)) : specifier;
  const name = builtinName(url);
  return name === undefined ? recordAt(url, attributes) : builtinRecord(name);
}

/** @param {ModuleRecord} record */
function exposeImports({ imports, exports, starExports }) {
  for (let i = 0; i < imports.length; i++) expose(imports[i].request.module, imports[i].importName);
  for (let i = 0; i < starExports.length; i++) expose(starExports[i].module);
  for (const name in exports) {
    const { request, importName } = exports[name];
    if (request !== undefined) expose(request.module, importName);
  }
}

/**
 * The one walk of a module graph. It gives each unlinked record, whose requests the caller fills before it goes on.
 * @param {ModuleRecord} root
 * @returns {Generator<ModuleRecord, void, void>}
 */
function* unlinkedRecords(root) {
  const found = new Set().add(root);
  for (const record of found) {
    if (record.status !== 'unlinked') continue;
    yield record;
    for (let i = 0; i < record.requests.length; i++) found.add(record.requests[i].module);
  }
}

/** Loads all that it needs, and links it. @param {ModuleRecord} root */
function link(root) {
  if (root.status !== 'unlinked') return root;
  for (const record of unlinkedRecords(root)) {
    for (let i = 0; i < record.requests.length; i++) {
      const request = record.requests[i];
      request.module ??= findRecord(request.specifier, request.attributes, record.host);
    }
    exposeImports(record);
  }
  try {
    $linkModule(root);
  } catch (error) {
    const [request, name] = /** @type {any} */ (error).$missingExport ?? [];
    if (request?.module.$isCommonJs) {
      /** @type {Error} */ (error).message =
        `Named export '${name}' not found. The requested module '${request.specifier}' is a CommonJS module, ` +
        'which may not support all module.exports as named exports.';
    }
    throw error;
  }
  return root;
}

/** @param {ModuleRecord} record */
function evaluateNow(record) {
  const promise = $evaluateModule(record);
  promise.$promiseHandled = true;
  if (promise.$promiseState === REJECTED) throw promise.$promiseValue;
  return $moduleNamespace(record);
}

/** What `require` gives for it. @param {ModuleRecord} record */
function requireRecord(record) {
  if (link(record).status === 'evaluating') {
    throw codedError(Error, 'ERR_REQUIRE_CYCLE_MODULE', `Cannot require() ES Module ${urlOf(record.host)} in a cycle.`);
  }
  if ($isGraphAsync(record)) {
    const message =
      'require() cannot be used on an ESM graph with top-level await. Use import() instead.\n' +
      `Requiring ${urlOf(record.host)}`;
    throw codedError(Error, 'ERR_REQUIRE_ASYNC_MODULE', message);
  }
  const namespace = evaluateNow(record);
  if ('module.exports' in namespace) return namespace['module.exports'];
  if (!('default' in namespace) || '__esModule' in namespace) return namespace;
  // Transpiled importers look for this mark before they take the default export.
  const marked = $compileModule('export * from ""; export { default } from ""; export const __esModule = true;', {});
  marked.requests[0].module = record;
  return evaluateNow(link(marked));
}

/** @param {ModuleRecord} compiled @param {string} path */
function requireCompiled(compiled, path) {
  const file = embeddedFile(path);
  if (file?.format === 'module' && embeddedRecord(file) !== undefined) return requireRecord(file.record);
  const url = pathToFileHref(path);
  if (!records.has(url)) records.set(url, compiled);
  return requireRecord(records.get(url));
}

/** @param {ModuleRecord} record */
function runAsMain(record) {
  mainHost = record.host;
  return $evaluateModule(link(record));
}

/** @param {any} entry A URL, or an embedded file. @returns {ModuleRecord} */
const entryRecord = (entry) =>
 typeof entry === 'string' ? recordAt(entry, $create(null)) : (embeddedRecord(entry) ?? entryRecord(urlOf(entry)));


/** @param {string} specifier @param {Attributes} attributes @param {any} host */
async function importModule(specifier, attributes, host) {
  if (typeof host === 'function') return host(specifier, attributes);
  // The importer carries on first.
  await undefined;
  const record = link(
    customLoader ? await customLoader(specifier, attributes, host) : findRecord(specifier, attributes, host),
  );
  expose(record);
  await $evaluateModule(record);
  // Node's loader takes many jobs' time, so those that are waiting come first.
  const turn = $newPromise();
  nextTick($resolvePromise, turn, record);
  return await turn;
}
$shared.importModule = importModule;

/** @param {any} preload */
const importPreload = (preload) =>
  typeof preload === 'string'
    ? importModule(preload, $create(null), undefined)
    : $evaluateModule(link(findRecord(preload.specifier, $create(null), preload.from)));

/** Also to a file that does not exist. @param {unknown} specifier @param {any} host */
function resolveFrom(specifier, host) {
  try {
    return resolveSpecifier(`${specifier}`, urlOf(host));
  } catch (error) {
    if (/** @type {any} */ (error).url === undefined) throw error;
    return /** @type {any} */ (error).url;
  }
}

$shared.initializeImportMeta = (/** @type {any} */ meta, /** @type {any} */ host) => {
  /** Holding import.meta is no look. @param {string} name @param {() => string} make */
  const define = (name, make) => ($system.isSeekingCheckpoint() ? defineLazy(meta, name, make) : (meta[name] = make()));
  if ($isObject(host) || host.startsWith('file:')) {
    const path = () => ($isObject(host) ? host.path : pathOfURL(host));
    define('dirname', () => $system.dirname(path()));
    define('filename', path);
  }
  meta.$plainValue = settleProperties;
  meta.main = host === mainHost;
  meta.resolve = function resolve(/** @type {unknown} */ specifier) {
    return resolveFrom(specifier, host);
  };
  define('url', () => urlOf(host));
};

/** Runs the entry through the program's hooks, if it has any. @param {any} entry A path, or an embedded file. */
const runThroughHooks = (entry) => customLoader?.(urlOf(entry), $create(null), undefined).then(runAsMain);

/** @param {typeof customLoader} loader */
const useLoader = (loader) => (customLoader = loader);

module.exports = {
  findRecord,
  link,
  recordAt,
  records,
  runThroughHooks,
  unlinkedRecords,
  urlOf,
  useLoader,
  entryRecord,
  importPreload,
  requireCompiled,
  requireRecord,
  runAsMain,
};
