// `require` of an ES module.
'use strict';

const { codedError } = require('internal/base/errors');
const { isCustomized } = require('internal/module/customization');
const { embeddedRecord, link, records, urlOf } = require('internal/module/ecmascript');
const { embeddedFile } = require('internal/module/program');
const { options } = require('internal/process/options');

/** @typedef {any} Instance A CommonJS module. */

const REJECTED = 2;

const explanations = () => require('internal/module/explanations');

/** @param {any} record */
function evaluateNow(record) {
  const promise = $evaluateModule(record);
  promise.$promiseHandled = true;
  if (promise.$promiseState === REJECTED) throw promise.$promiseValue;
  return $moduleNamespace(record);
}

/** It must run to its end now, so nothing that it needs may be running already. @param {any} root @param {Instance} parent */
function refuseCycles(root, parent) {
  if (root.status === 'evaluating') {
    throw explanations().cycleError(`require() ES Module ${explanations().shown(urlOf(root.host))}`, parent?.filename);
  }
  const found = new Set().add(root);
  for (const record of found) {
    for (let i = 0; record.status === 'linked' && i < record.requests.length; i++) {
      const { module, specifier } = record.requests[i];
      found.add(module);
      if (module.status !== 'evaluating' && !(module.status === 'linked' && module.$isRunning?.())) continue;
      throw explanations().cycleError(`import ${module.$isCommonJs ? 'CommonJS ' : ''}Module ${specifier}`, urlOf(record.host));
    }
  }
}

/** What `require` gives for it. @param {any} record @param {Instance} module The one that stands for it. */
function requireRecord(record, module) {
  if (!options.requiresModules) throw explanations().refusalToRequire(module.filename, module.$parent?.filename);
  module.$record = record;
  refuseCycles(link(record), module.$parent);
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

/** @param {any} compiled @param {string} path @param {Instance} module */
function requireCompiled(compiled, path, module) {
  const file = embeddedFile(path);
  const embedded = file?.format !== 'module' ? undefined : isCustomized() ? file.record : embeddedRecord(file);
  if (embedded !== undefined) return requireRecord(embedded, module);
  const url = urlOf(compiled.host);
  if (!records.has(url)) records.set(url, compiled);
  return requireRecord(records.get(url), module);
}

module.exports = { refuseCycles, requireCompiled, requireRecord };
