// `require` through the hooks of `module.registerHooks`. Those of `module.register` see it only in modules whose
// source they have given.
'use strict';

const { builtinName, requireBuiltin } = require('internal/module/builtins');
const { Module, loadModule, moduleAt, parseJson, resolveUnhooked, unknownBuiltin } = require('internal/module/commonjs');
const { customization } = require('internal/module/customization');
const { readSource } = require('internal/module/files');
const { runChain } = require('internal/module/hooks/chain');
const { conditionsFor, textOf, withConditions } = require('internal/module/hooks/defaults');
const { REQUIRE_CONDITIONS } = require('internal/module/package-maps');
const { pathOfURL } = require('internal/module/resolve-import');
const { pathToFileHref } = require('internal/url/file-url');

/** @typedef {import('../customization').Context} Context */
/** @typedef {import('../commonjs').Origin} Origin */
/** @typedef {any} Instance */

/** Where a request from a folder has led. As in Node, hooks are not asked again while that module is loaded. @type {Map<string, string>} */
const resolutions = new Map();
/** The hooks that gave those answers. @type {unknown} */
let resolvedBy;

/** @param {string} filename */
function toUrl(filename) {
  const name = builtinName(filename);
  if (name !== undefined) return `node:${name}`;
  return filename[0] === '/' ? pathToFileHref(filename) : filename;
}

/** @param {string} url */
const toFilename = (url) => (url.startsWith('file:') ? pathOfURL(url) : url);

/** @param {Instance} module */
const runnerOf = (module) => (module?.$origin?.isFromRunner ? customization.runner : undefined);

/** @param {string} request @param {Instance} parent @param {boolean} [isMain] @param {object} [options] @returns {Context} */
function resolveUrl(request, parent, isMain, options) {
  const parentURL = parent?.$origin?.url ?? (parent?.filename ? toUrl(parent.filename) : undefined);
  /** @param {string} specifier @param {Context} context */
  const last = (specifier, context) => {
    const from = context.parentURL === parentURL || !context.parentURL ? parent : moduleAt(toFilename(context.parentURL));
    const find = () => toUrl(resolveUnhooked(toFilename(specifier), from, isMain, options));
    const url = withConditions(context.conditions, REQUIRE_CONDITIONS, find);
    return runnerOf(parent)?.askNow?.('resolve', url, { ...context, importAttributes: {} }) ?? { __proto__: null, url };
  };
  /** @type {any} */
  const context = { parentURL, importAttributes: undefined, conditions: conditionsFor(REQUIRE_CONDITIONS) };
  return runChain('resolve', customization.hooks, request, /** @type {Context} */ (context), last);
}

/** `require.resolve`. @param {string} request @param {Instance} parent @param {object} [options] */
function resolve(request, parent, options) {
  const { url } = resolveUrl(request, parent, false, options);
  if (builtinName(url) === undefined) return toFilename(url);
  return toUrl(request) === url ? request : builtinName(url.slice('node:'.length)) ?? url;
}

/** @param {string} url @param {string | undefined} format @param {Instance} parent @returns {Context} */
function loadUrl(url, format, parent) {
  /** @param {string} given @param {Context} context */
  const last = (given, context) => {
    if (builtinName(given) !== undefined) return { format: context.format, source: null };
    const importAttributes = context.format === 'json' ? { type: 'json' } : {};
    const loaded = runnerOf(parent)?.askNow?.('load', given, { format: context.format, importAttributes });
    if (loaded?.source) return { ...loaded, isFromRunner: true };
    return { format: context.format, source: readSource(toFilename(given)) };
  };
  /** @type {any} */
  const context = { format, importAttributes: undefined, conditions: conditionsFor(REQUIRE_CONDITIONS) };
  return runChain('load', customization.hooks, url, /** @type {Context} */ (context), last);
}

/** @param {string} request @param {Instance} parent @param {boolean} [isMain] */
function load(request, parent, isMain) {
  if (resolvedBy !== customization.hooks) resolutions.clear();
  resolvedBy = customization.hooks;
  const key = `${parent?.path}\0${request}`;
  const earlier = resolutions.get(key);
  if (earlier !== undefined && Module._cache[earlier] !== undefined) return loadModule(earlier, parent, isMain);
  const { url, format } = resolveUrl(request, parent, isMain);
  if (!url.startsWith('node:')) {
    if (url.startsWith('file:')) resolutions.set(key, toFilename(url));
    return loadModule(toFilename(url), parent, isMain, { url, format: format ?? undefined });
  }
  const name = builtinName(url);
  const loaded = loadUrl(url, format ?? 'builtin', parent);
  if (loaded.source && (loaded.format ?? 'builtin') !== 'builtin') {
    return loadModule(request, parent, isMain, { url, format: loaded.format, text: textOf(loaded.source) });
  }
  if (name === undefined) throw unknownBuiltin(url);
  return requireBuiltin(name);
}

/** Runs what the hooks give for a module. @param {Instance} module @param {string} filename @param {string | undefined} declared Its format. */
function loadInto(module, filename, declared) {
  /** @type {Origin} */
  const origin = (module.$origin ??= { url: toUrl(filename) });
  if (origin.text === undefined) {
    const { format, source, isFromRunner } = loadUrl(origin.url, origin.format ?? declared, module.$parent);
    const text = textOf(source ?? (format === 'commonjs' ? readSource(filename) : ''));
    Object.assign(origin, { format: format ?? undefined, text, isFromRunner });
  }
  const { format, text = '' } = origin;
  origin.text = undefined;
  if (format === 'json') module.exports = parseJson(text, { path: filename });
  else module._compile(text, filename, format);
}

module.exports = { load, loadInto, resolve };
