// The steps at the end of a chain of hooks, for `import`.
'use strict';

const { Buffer } = require('buffer');
const { codedError } = require('internal/base/errors');
const { builtinName } = require('internal/module/builtins');
const { isModuleFile } = require('internal/module/compile');
const { customization } = require('internal/module/customization');
const { checkAttributes, checkScheme, refuseUnknownExtension, urlOf } = require('internal/module/ecmascript');
const { parseDataURL } = require('internal/module/data-url');
const { IMPORT_CONDITIONS } = require('internal/module/package-maps');
const { declaredFormat } = require('internal/module/packages');
const { pathOfURL, resolveSpecifier } = require('internal/module/resolve-import');
const { options } = require('internal/process/options');
const { validateArray } = require('internal/base/validators');

/** @typedef {import('../customization').Context} Context */

/** @param {string[]} usual */
const conditionsFor = (usual) => [...usual, ...options.conditions];

/** @template T @param {string[] | undefined} conditions @param {string[]} usual @param {() => T} resolve */
function withConditions(conditions, usual, resolve) {
  if (conditions !== undefined) validateArray(conditions, 'conditions');
  const outer = customization.conditions;
  customization.conditions = `${conditions}` === `${conditionsFor(usual)}` ? undefined : conditions;
  try {
    return resolve();
  } finally {
    customization.conditions = outer;
  }
}

/** Null where only the text can tell. @param {string} url */
function formatByName(url) {
  if (url.startsWith('node:')) return builtinName(url) && 'builtin';
  if (!url.startsWith('file:')) return undefined;
  const path = pathOfURL(url);
  const format = path.endsWith('.wasm') ? 'wasm' : declaredFormat(path);
  return format === 'typescript' || (format === undefined && /(\.js|\/[^/.]*)$/.test(path)) ? null : format;
}

/** @param {string} specifier @param {Context} context @returns {Context} */
function resolveByDefault(specifier, { parentURL, conditions }) {
  const url = withConditions(conditions, IMPORT_CONDITIONS, () => resolveSpecifier(`${specifier}`, `${parentURL ?? urlOf(undefined)}`));
  return { __proto__: null, url, format: formatByName(url) };
}

/** @param {string} url */
function formatByContent(url) {
  if (url.startsWith('node:')) throw codedError(Error, 'ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${url}`);
  if (url.startsWith('data:')) return parseDataURL(url).format;
  const path = pathOfURL(url);
  refuseUnknownExtension(path);
  const suffix = declaredFormat(path) === 'typescript' ? '-typescript' : '';
  return `${isModuleFile(path) ? 'module' : 'commonjs'}${suffix}`;
}

/** @param {string} url @param {Context} context @returns {Context} */
function loadByDefault(url, context) {
  const isBuiltin = url.startsWith('node:');
  if (!isBuiltin) checkScheme(url);
  const read = () => (url.startsWith('data:') ? parseDataURL(url).bytes : Buffer.from(require('fs').readFileSync(pathOfURL(url))));
  const source = isBuiltin || context.format === 'builtin' ? null : read();
  const format = context.format ?? formatByName(url) ?? formatByContent(url);
  if (/^(builtin|commonjs|module|json)/.test(format)) checkAttributes(format === 'json', context.importAttributes ?? {}, url);
  return { __proto__: null, format, responseURL: url, source };
}

/** @param {string | ArrayBuffer | ArrayBufferView} source @returns {string} */
function textOf(source) {
  if (typeof source === 'string') return source;
  return (ArrayBuffer.isView(source) ? Buffer.from(source.buffer, source.byteOffset, source.byteLength) : Buffer.from(source)).toString();
}

module.exports = { conditionsFor, loadByDefault, resolveByDefault, textOf, withConditions };
