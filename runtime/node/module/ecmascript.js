// Loading ES modules. Every step is synchronous, so that `require` can load them too. The host of a
// source, from which its specifiers are resolved, is an embedded file, a URL, a path, or a vm callback.
'use strict';

const { codedError } = require('internal/base/errors');
const { pathToFileHref } = require('internal/url/file-url');
const { defineLazy } = require('internal/base/lazy');
const { builtinName } = require('internal/module/builtins');
const { cachedModule, importCommonJs, importJson, parseJson, unknownBuiltin } = require('internal/module/commonjs');
const { compileByFormat, isModuleFile } = require('internal/module/compile');
const { isCustomized } = require('internal/module/customization');
const { readSource } = require('internal/module/files');
const { declaredFormat, splitSpecifier } = require('internal/module/packages');
const { embeddedFile, storedTarget } = require('internal/module/program');
const { pathEnd, pathOfURL, resolveSpecifier } = require('internal/module/resolve-import');
const { builtinRecord, commonJsRecord, defaultOnly, expose } = require('internal/module/synthetic');

/** @typedef {any} ModuleRecord */
/** @typedef {Record<string, string>} Attributes */
/** @typedef {import('./commonjs').Origin} Origin */

/** The host of the entry's request. */
const NO_PARENT = Symbol('no parent');
/** How many turns of the job queue an `import()` lets go before it. */
const PATIENCE = 32;

/** Those that are not embedded, by `keyOf`. @type {Map<string, ModuleRecord>} */
const records = new Map();
/** Where imports have led, by importer and specifier. The answer stays, though the file may go. @type {Map<string, string>} */
const resolutions = new Map();
/** @type {unknown} */
let mainHost;
/** If the entry goes through hooks. @type {{record?: ModuleRecord}} */
const hookedEntry = {};

const hooked = () => require('internal/module/hooks/import');
/** @param {Uint8Array} bytes @param {string} url @returns {ModuleRecord} */
const wasmRecord = (bytes, url) => require('internal/module/wasm-module').wasmRecord(bytes, url);
const explanations = () => require('internal/module/explanations');

/** @param {string} url @param {Attributes} attributes */
const keyOf = (url, { type }) => (type === undefined ? url : `${url}\0${type}`);

/** @param {any} host @returns {string} */
function urlOf(host) {
  if (typeof host === 'string' && host[0] === '/') return pathToFileHref(host);
  if (typeof host === 'string' && /^[a-z][\w+.-]*:/i.test(host)) return host;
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
  if (extension === '' || extension === '.js' || declaredFormat(path) !== undefined) return;
  throw codedError(TypeError, 'ERR_UNKNOWN_FILE_EXTENSION', `Unknown file extension "${extension}" for ${path}`);
}

/** @param {any} source A path or an embedded file. @param {string[]} names @param {Origin} [origin] @returns {ModuleRecord} */
function wrapCommonJs(source, names, origin) {
  const current = () => (typeof source === 'string' || source.isCurrent() ? source : source.path);
  /** @type {ModuleRecord} */
  const record = commonJsRecord(names, () => importCommonJs(current(), hookedEntry.record === record, origin));
  record.$isRunning = () => cachedModule(current())?.loaded === false;
  return record;
}

/** @param {string} path @param {Origin} [origin] */
const recordOfCommonJs = (path, origin) =>
  wrapCommonJs(path, require('internal/module/export-names').exportNamesOf(path, undefined, origin), origin);

/** @param {string} path @param {string} suffix @returns {ModuleRecord} */
function fileRecord(path, suffix) {
  if (path.endsWith('.wasm')) return wasmRecord(require('fs').readFileSync(path), pathToFileHref(path) + suffix);
  refuseUnknownExtension(path);
  if (path.endsWith('.json')) return defaultOnly(() => (suffix ? parseJson(readSource(path), { path }) : importJson(path)));
  if (!isModuleFile(path)) return recordOfCommonJs(path);
  const format = declaredFormat(path)?.endsWith('typescript') ? 'module-typescript' : 'module';
  return compileByFormat(readSource(path), path, format, suffix);
}

/** @param {any} file @returns {ModuleRecord} */
function createEmbeddedRecord(file) {
  if (file.format === 'module' && file.prepared !== undefined) return file.prepared;
  if (file.format === 'json') return defaultOnly(() => importJson(file.isCurrent() ? file : file.path));
  const isReady =
    file.prepared !== undefined &&
    file.exportNames !== undefined &&
    /(^|\/)[^.]*$|\.c?[jt]s$/.test(file.relativePath) &&
    $system.groundsHold(file.exportGrounds);
  return isReady ? wrapCommonJs(file, file.exportNames) : fileRecord(file.path, '');
}

/** Undefined if there is none, or it changed before its first load. @param {any} file @returns {ModuleRecord} */
function embeddedRecord(file) {
  if (file !== undefined && file.record === undefined && file.isCurrent()) file.record = createEmbeddedRecord(file);
  return file?.record;
}

/** @param {string} url @param {Attributes} attributes @returns {ModuleRecord} */
function dataRecord(url, attributes) {
  const { format, text, bytes } = require('internal/module/data-url').parseDataURL(url);
  if (format === 'wasm') return records.get(keyOf(url, attributes)) ?? wasmRecord(bytes, url);
  if (format !== 'json' && format !== 'module') {
    for (const key in attributes) if (key !== 'type') checkAttributes(false, attributes, url);
    throw codedError(RangeError, 'ERR_UNKNOWN_MODULE_FORMAT', `Unknown module format: ${format} for URL ${url}`);
  }
  checkAttributes(format === 'json', attributes, url);
  return records.get(keyOf(url, attributes)) ?? (format === 'json' ? defaultOnly(() => JSON.parse(text)) : compileByFormat(text, url, format));
}

/** @param {string} url */
function checkScheme(url) {
  if (url.startsWith('file:') || url.startsWith('data:')) return;
  if (url.startsWith('node:')) throw unknownBuiltin(url);
  const message =
    'Only URLs with a scheme in: file, data, and node are supported by the default ESM loader. ' +
    `Received protocol '${url.split(':')[0]}:'`;
  throw codedError(Error, 'ERR_UNSUPPORTED_ESM_URL_SCHEME', message);
}

/** @param {string} url @param {Attributes} attributes @returns {ModuleRecord} */
function recordAt(url, attributes) {
  checkScheme(url);
  const key = keyOf(url, attributes);
  if (url.startsWith('data:')) return records.set(key, dataRecord(url, attributes)).get(key);
  const path = pathOfURL(url);
  checkAttributes(path.endsWith('.json'), attributes, url);
  const suffix = url.slice(pathEnd(url));
  const known = records.get(key) ?? (suffix === '' ? embeddedRecord(embeddedFile(path)) : undefined);
  return known ?? records.set(key, fileRecord(path, suffix)).get(key);
}

/** @param {string} specifier @param {string} parentURL */
function resolveOnce(specifier, parentURL) {
  const key = `${parentURL}\0${specifier}`;
  try {
    return resolutions.get(key) ?? /** @type {string} */ (resolutions.set(key, resolveSpecifier(specifier, parentURL)).get(key));
  } catch (error) {
    const { code } = /** @type {any} */ (error);
    if (code === 'ERR_MODULE_NOT_FOUND' || code === 'ERR_UNSUPPORTED_DIR_IMPORT') {
      explanations().suggestSpecifier(/** @type {Error} */ (error), specifier, parentURL);
    }
    throw error;
  }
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
  if (isCustomized()) return hooked().findRecord(specifier, attributes, host);
  if ($isObject(host)) {
    const file = storedTarget(host.imports.get(specifier), specifier);
    if (embeddedRecord(file) !== undefined) {
      checkAttributes(file?.format === 'json', attributes, file);
      return file?.record;
    }
    if (specifier[0] !== '.' && host.cannotFind(specifier)) throw missingPackage(specifier, host);
  }
  const url = builtinName(specifier) === undefined ? resolveOnce(specifier, urlOf(host)) : specifier;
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
    const [request, name, importer] = /** @type {any} */ (error).$missingExport ?? [];
    if (request?.module.$isCommonJs) {
      explanations().explainMissingExport(/** @type {Error} */ (error), request.specifier, name, urlOf(importer.host));
    }
    throw error;
  }
  return root;
}

/** @param {ModuleRecord} record */
async function evaluate(record) {
  try {
    await $evaluateModule(link(record));
  } catch (error) {
    if (error instanceof ReferenceError && !record.$isCommonJs) explanations().explainMissingGlobal(error, urlOf(record.host));
    throw error;
  }
  return record;
}

/** @param {ModuleRecord} record */
function runAsMain(record) {
  mainHost = record.host;
  return evaluate(record);
}

/** @param {any} entry A URL, or an embedded file. @returns {ModuleRecord} */
const entryRecord = (entry) =>
  typeof entry === 'string' ? recordAt(entry, $create(null)) : (embeddedRecord(entry) ?? entryRecord(urlOf(entry)));

/** @param {any} entry A path, a URL, or an embedded file. */
async function runThroughHooks(entry) {
  return runAsMain((hookedEntry.record = await hooked().loadGraph(urlOf(entry), {}, NO_PARENT)));
}

/** @param {string} specifier @param {Attributes} attributes @param {any} host @returns {Promise<ModuleRecord>} */
async function importModule(specifier, attributes, host) {
  if (typeof host === 'function') return host(specifier, attributes);
  // The importer carries on first.
  await undefined;
  const record = isCustomized() ? await hooked().loadGraph(specifier, attributes, host) : findRecord(specifier, attributes, host);
  expose(link(record));
  await evaluate(record);
  // Node's loader takes many jobs' time, so those that are waiting come first.
  for (let turn = 0; turn < PATIENCE && $jobs.first !== undefined; turn++) await undefined;
  return record;
}
$shared.importModule = importModule;

/** @param {any} preload */
const importPreload = (preload) =>
  typeof preload === 'string' ? importModule(preload, $create(null), undefined) : importModule(preload.specifier, $create(null), preload.from);

/** @param {unknown} host */
const isMainHost = (host) => host === mainHost;

module.exports = {
  NO_PARENT,
  checkAttributes,
  checkScheme,
  embeddedRecord,
  entryRecord,
  importModule,
  importPreload,
  isMainHost,
  keyOf,
  link,
  recordAt,
  recordOfCommonJs,
  records,
  refuseUnknownExtension,
  runAsMain,
  runThroughHooks,
  unlinkedRecords,
  urlOf,
};
