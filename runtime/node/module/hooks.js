// module.register: a program's own `resolve` and `load` for what is imported later. Node runs them on another
// thread; here they share the program's globals and modules.
'use strict';

const { codedError } = require('internal/base/errors');
const { builtinName } = require('internal/module/builtins');
const { isModuleFile } = require('internal/module/compile');
const { findRecord, link, recordAt, records, unlinkedRecords, urlOf, useLoader } = require('internal/module/ecmascript');
const { readSource } = require('internal/module/files');
const { IMPORT_CONDITIONS } = require('internal/module/package-maps');
const { pathOfURL, resolveSpecifier } = require('internal/module/resolve-import');
const { defaultOnly } = require('internal/module/synthetic');

/** @typedef {any} ModuleRecord */
/** @typedef {Record<string, any>} Context */
/** @typedef {(subject: string, context: Context) => Promise<Context>} Step */

/** @param {string} url */
function formatOf(url) {
  if (url.startsWith('node:')) return 'builtin';
  if (!url.startsWith('file:')) return url.startsWith('data:application/json') ? 'json' : 'module';
  const path = pathOfURL(url);
  if (path.endsWith('.json')) return 'json';
  return isModuleFile(path) ? 'module' : 'commonjs';
}

/** @param {string} url */
const sourceOf = (url) =>
  url.startsWith('data:') ? require('internal/module/data-url').parseDataURL(url).text : readSource(pathOfURL(url));

/**
 * The newest hook of each kind, with those before it and finally the default behind it.
 * @type {Record<string, Step>}
 */
const chains = {
  resolve: async (specifier, { parentURL }) => ({ url: resolveSpecifier(specifier, parentURL ?? urlOf(undefined)) }),
  async load(url, context) {
    const format = context.format ?? formatOf(url);
    return {
      format,
      source: format === 'builtin' || format === 'commonjs' ? null : require('buffer').Buffer.from(sourceOf(url)),
    };
  },
};

/** @param {Function} hook @param {Step} next @returns {Step} */
const chained = (hook, next) => async (subject, context) =>
  hook(subject, context, (/** @type {string} */ passed, /** @type {Context} */ changes) =>
    next(passed, { ...context, ...changes }),
  );

/** @type {Promise<unknown>} */
let registration = Promise.resolve();
/** Hook modules that are being evaluated, whose own imports must not wait for that. @type {Set<unknown>} */
const registering = new Set();
/** @type {Map<string, Promise<ModuleRecord>>} */
const loads = new Map();

/** @param {string} url @param {Context} context @returns {Promise<ModuleRecord>} */
async function loadRecord(url, context) {
  const { format, source } = await chains.load(url, context);
  if (format === 'builtin' || builtinName(url) !== undefined)
    return findRecord(url, context.importAttributes, undefined);
  if (source === null || source === undefined) return recordAt(url, context.importAttributes);
  const text = typeof source === 'string' ? source : new (require('util').TextDecoder)().decode(source);
  if (format === 'json') return defaultOnly(() => JSON.parse(text));
  if (format !== 'module') {
    throw codedError(RangeError, 'ERR_UNKNOWN_MODULE_FORMAT', `Unknown module format: ${format} for URL ${url}`);
  }
  // A file that the hooks left alone is the one module that it would be without them.
  if (/^file:[^?#]*\.m?js$/.test(url) && require('fs').existsSync(pathOfURL(url)) && isUnchanged(url, text)) {
    return recordAt(url, context.importAttributes);
  }
  if (!records.has(url)) records.set(url, $compileModule(text, { name: url, host: url }));
  return records.get(url);
}

/** @param {string} url @param {string} text */
const isUnchanged = (url, text) => text === sourceOf(url) && formatOf(url) === 'module';

/** @param {string} specifier @param {object} importAttributes @param {unknown} host */
async function findThroughHooks(specifier, importAttributes, host) {
  const conditions = [...IMPORT_CONDITIONS];
  const parentURL = host === undefined ? undefined : urlOf(host);
  const { url, format, ...resolved } = await chains.resolve(specifier, { conditions, importAttributes, parentURL });
  const context = { conditions, format, importAttributes: resolved.importAttributes ?? importAttributes };
  if (!loads.has(url)) loads.set(url, loadRecord(url, context));
  return loads.get(url);
}

/**
 * The module, with every request in its graph filled.
 * @param {string} specifier
 * @param {any} attributes
 * @param {unknown} host
 */
async function loadGraph(specifier, attributes, host) {
  if (registering.has(host)) return findRecord(specifier, attributes, host);
  await registration;
  const root = await findThroughHooks(specifier, attributes, host);
  for (const record of unlinkedRecords(root)) {
    for (const request of record.requests)
      request.module ??= await findThroughHooks(request.specifier, request.attributes, record.host);
  }
  return root;
}

/** @param {string | URL} specifier @param {any} [parent] A URL, or the options. @param {any} [given] */
function register(specifier, parent, given) {
  const options = $isObject(parent) && parent.href === undefined ? parent : { ...given, parentURL: parent };
  const record = link(findRecord(`${specifier}`, $create(null), `${options.parentURL ?? 'data:'}`));
  // Ports that belong to the hooks do not keep the program alive.
  for (const item of options.transferList ?? []) item.$port?.moveToBackground();
  registering.add(record.host);
  registration = registration.then(async () => {
    await $evaluateModule(record);
    const hooks = $moduleNamespace(record);
    await hooks.initialize?.(options.data);
    registering.delete(record.host);
    for (const kind of Object.keys(chains)) if (hooks[kind]) chains[kind] = chained(hooks[kind], chains[kind]);
  });
  useLoader(loadGraph);
}

module.exports = { register };
