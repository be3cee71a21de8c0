// `mock.module`: other exports for a module that is loaded from now on.
'use strict';

const { invalidArgType, invalidArgValue, invalidState } = require('internal/base/errors');
const { validateBoolean, validateObject } = require('internal/base/validators');
const { builtinName } = require('internal/module/builtins');
const { Module } = require('internal/module/commonjs');
const { isModuleFile } = require('internal/module/compile');
const { checkAttributes, keyOf, records } = require('internal/module/ecmascript');
const { resolveNow } = require('internal/module/hooks/import');
const { registerHooks } = require('internal/module/hooks/register');
const { pathOfURL } = require('internal/module/resolve-import');
const { locationOfCall } = require('internal/test/tree/runnable');
const { isURL, pathToFileHref } = require('internal/url/file-url');

/** The URLs of the modules that are mocked. @type {Set<string>} */
const mocked = new Set();
let lastVersion = 0;

/** Descriptors of its exports. @param {Record<string, any>} options */
function exportsOf(options) {
  const { exports, namedExports } = options;
  for (const key of ['exports', 'namedExports']) if (options[key] !== undefined) validateObject(options[key], `options.${key}`);
  if (exports !== undefined && ('defaultExport' in options || namedExports !== undefined)) {
    throw invalidArgValue('options.exports', exports, "cannot be used with 'options.defaultExport' or 'options.namedExports'");
  }
  const given = exports ?? namedExports ?? {};
  const descriptors = Object.fromEntries(Object.keys(given).map((key) => [key, Object.getOwnPropertyDescriptor(given, key)]));
  if ('defaultExport' in options) descriptors.default = { value: options.defaultExport, enumerable: true };
  return /** @type {PropertyDescriptorMap} */ (descriptors);
}

/** As `require` sees it, with the named exports on the default one. @param {PropertyDescriptorMap} descriptors */
function merged({ default: main, ...named }) {
  const value = main === undefined ? {} : (main.get?.() ?? main.value);
  if (Object.keys(named).length === 0) return value;
  if ($isObject(value)) return Object.defineProperties(value, named);
  throw invalidState('Cannot create mock because named exports cannot be applied to the provided default export.');
}

/** @param {PropertyDescriptorMap} descriptors @param {boolean} isModule */
function recordOf(descriptors, isModule) {
  const names = Object.keys(isModule ? descriptors : { ...descriptors, default: true });
  return $createSyntheticModule(names, (record) => {
    /** @type {Record<string, unknown>} */
    const values = { ...Object.defineProperties({}, descriptors), ...(!isModule && { default: merged(descriptors) }) };
    for (const name of names) $setSyntheticExport(record, name, values[name]);
  });
}

/** @param {string | URL} specifier @param {Record<string, any> | undefined} options @param {Function} callee */
function mockModule(specifier, options = {}, callee) {
  require('internal/process/experimental').warnExperimental('Module mocking');
  if (typeof specifier !== 'string' && !isURL(specifier)) throw invalidArgType('specifier', ['string', 'URL'], specifier);
  validateObject(options, 'options');
  const { cache = false } = options;
  validateBoolean(cache, 'options.cache');
  const descriptors = exportsOf(options);
  const url = resolveNow(`${specifier}`, locationOfCall(callee).file ?? pathToFileHref(`${process.cwd()}/`));
  if (mocked.has(url)) throw invalidState(`Cannot mock '${specifier}'. The module is already mocked.`);
  const path = url.startsWith('file:') ? pathOfURL(url) : undefined;
  const isModule = path === undefined ? builtinName(url) === undefined : isModuleFile(path);

  // Each version has a URL of its own, under which it lies ready in one of the two caches.
  /** @type {string[]} */
  const versions = [];
  /** @param {Record<string, string> | undefined} attributes None, for `require`. */
  const prepare = (attributes) => {
    if (!cache || versions.length === 0) versions.push(`node-test-mock:${++lastVersion}`);
    const version = versions[versions.length - 1];
    if (attributes !== undefined) checkAttributes(url.endsWith('.json'), attributes, url);
    if (attributes === undefined) Module._cache[version] ??= Object.assign(new Module(version), { exports: merged(descriptors), loaded: true });
    else if (!records.has(keyOf(version, attributes))) records.set(keyOf(version, attributes), recordOf(descriptors, isModule));
    return version;
  };
  const hooks = registerHooks({
    /** @param {string} request @param {Record<string, any>} context @param {Function} next */
    resolve(request, context, next) {
      const resolved = next(request, context);
      return resolved.url === url ? { url: prepare(context.importAttributes), shortCircuit: true } : resolved;
    },
  });
  mocked.add(url);
  let isActive = true;
  return {
    restore() {
      if (isActive) mocked.delete(url);
      isActive = false;
      hooks.deregister();
      for (const version of versions.splice(0)) delete Module._cache[version];
    },
  };
}

module.exports = { mockModule };
