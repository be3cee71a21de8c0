// `import` through a program's hooks: those of `module.registerHooks`, and behind them those of `module.register`.
'use strict';

const { codedError } = require('internal/base/errors');
const { builtinName } = require('internal/module/builtins');
const { compileByFormat } = require('internal/module/compile');
const { customization } = require('internal/module/customization');
const loader = require('internal/module/ecmascript');
const { readIfPresent } = require('internal/module/files');
const { badProperty, runChain } = require('internal/module/hooks/chain');
const { conditionsFor, loadByDefault, resolveByDefault, textOf } = require('internal/module/hooks/defaults');
const { IMPORT_CONDITIONS } = require('internal/module/package-maps');
const { embeddedFile } = require('internal/module/program');
const { pathEnd, pathOfURL } = require('internal/module/resolve-import');
const { builtinRecord, defaultOnly } = require('internal/module/synthetic');

/** @typedef {import('../customization').Context} Context */
/** @typedef {Record<string, string>} Attributes */

const DEFAULTS = { resolve: resolveByDefault, load: loadByDefault };

/** Those that `import()` is waiting for. @type {Map<string, Promise<ModuleRecord>>} */
const loading = new Map();

/** @param {'resolve' | 'load'} step @param {string} subject @param {Context} context */
function runNow(step, subject, context) {
  const { hooks, runner } = customization;
  return runChain(step, hooks, subject, context, runner?.askNow?.bind(runner, step) ?? DEFAULTS[step]);
}

/** Hooks that cannot wait make the others be waited for at once. @param {'resolve' | 'load'} step @param {string} subject @param {Context} context */
const run = async (step, subject, context) =>
  customization.runner === undefined || customization.hooks.some((hooks) => hooks[step])
    ? runNow(step, subject, context)
    : customization.runner.ask(step, subject, context);

/** @param {Attributes} attributes @param {unknown} host @returns {Context} */
const resolveContext = (attributes, host) => ({
  conditions: conditionsFor(IMPORT_CONDITIONS),
  importAttributes: { ...attributes },
  parentURL: host === loader.NO_PARENT ? undefined : loader.urlOf(host),
});

/** @param {Context} resolved @param {Attributes} attributes @returns {Context} */
const loadContext = ({ format, importAttributes }, attributes) => ({
  format,
  importAttributes: { ...(importAttributes ?? attributes) },
  conditions: conditionsFor(IMPORT_CONDITIONS),
});

/** @param {string} url */
const embeddedAt = (url) => (url.startsWith('file:') && pathEnd(url) === url.length ? embeddedFile(pathOfURL(url)) : undefined);

/** What has been imported from there, with or without hooks. @param {string} url @param {string} key @returns {ModuleRecord | undefined} */
function knownRecord(url, key) {
  const name = builtinName(url);
  const earlier = name === undefined ? embeddedAt(url)?.record : builtinRecord(name);
  return loader.records.get(key) ?? (name !== undefined && earlier.status === 'unlinked' ? undefined : earlier);
}

/** @param {string} url @param {Context} loaded @returns {ModuleRecord} */
function createRecord(url, { format, source, responseURL }) {
  const name = builtinName(responseURL ?? url);
  if (format === 'builtin' && name !== undefined) return builtinRecord(name);
  if (format === 'wasm') return require('internal/module/wasm-module').wasmRecord(source, responseURL ?? url);
  const text = source === null || source === undefined ? undefined : textOf(source);
  const path = url.startsWith('file:') ? pathOfURL(url) : url;
  if (/^commonjs(-typescript)?$/.test(format)) {
    return loader.recordOfCommonJs(path, { url, format, text, isFromRunner: text !== undefined && customization.runner !== undefined });
  }
  if (!/^(json|module(-typescript)?)$/.test(format)) {
    throw codedError(RangeError, 'ERR_UNKNOWN_MODULE_FORMAT', `Unknown module format: ${format} for URL ${url}`);
  }
  if (text === undefined) throw badProperty('a string, an ArrayBuffer, or a TypedArray', 'load', 'source', source);
  // What the hooks have left alone is the module that it would be without them, with the code that a snapshot has for it.
  const isAsOnDisk = (format === 'json' || embeddedAt(url)?.format === 'module') && path !== url && text === readIfPresent(path);
  if (isAsOnDisk && (format !== 'json' || path.endsWith('.json'))) return loader.recordAt(url, format === 'json' ? { type: 'json' } : {});
  return format === 'json' ? defaultOnly(() => JSON.parse(text)) : compileByFormat(text, responseURL ?? url, format);
}

/** @param {string} key @param {string} url @param {Context} loaded */
function keep(key, url, loaded) {
  if (!loader.records.has(key)) loader.records.set(key, createRecord(url, loaded));
  return loader.records.get(key);
}

/** @param {string} specifier @param {unknown} host @returns {string} */
const resolveNow = (specifier, host) => runNow('resolve', specifier, resolveContext({}, host)).url;

/** @param {string} specifier @param {Attributes} attributes @param {unknown} host @returns {ModuleRecord} */
function findRecord(specifier, attributes, host) {
  const resolved = runNow('resolve', specifier, resolveContext(attributes, host));
  const [{ url }, context] = [resolved, loadContext(resolved, attributes)];
  const key = loader.keyOf(url, context.importAttributes);
  return knownRecord(url, key) ?? keep(key, url, runNow('load', url, context));
}

/** @param {string} specifier @param {Attributes} attributes @param {unknown} host @returns {Promise<ModuleRecord>} */
async function awaitRecord(specifier, attributes, host) {
  const resolved = await run('resolve', specifier, resolveContext(attributes, host));
  const [{ url }, context] = [resolved, loadContext(resolved, attributes)];
  const key = loader.keyOf(url, context.importAttributes);
  const known = knownRecord(url, key) ?? loading.get(key);
  if (known !== undefined) return known;
  const record = run('load', url, context).then((loaded) => keep(key, url, loaded));
  loading.set(key, record);
  return record.finally(() => loading.delete(key));
}

/** The module, with every request in its graph filled. @param {string} specifier @param {Attributes} attributes @param {unknown} host */
async function loadGraph(specifier, attributes, host) {
  const root = await awaitRecord(specifier, attributes, host);
  for (const record of loader.unlinkedRecords(root)) {
    /** @param {ModuleRequest} request */
    const fill = async (request) => (request.module ??= await awaitRecord(request.specifier, request.attributes, record.host));
    await Promise.all(record.requests.map(fill));
  }
  return root;
}

module.exports = { findRecord, loadGraph, resolveNow };
