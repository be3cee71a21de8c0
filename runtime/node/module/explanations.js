// Errors of loading that come from mixing CommonJS and ES modules, with what to do about them.
'use strict';

const { codedError } = require('internal/base/errors');
const { Module, moduleAt } = require('internal/module/commonjs');
const { readIfPresent } = require('internal/module/files');
const { packageAround, splitSpecifier } = require('internal/module/packages');
const { pathOfURL } = require('internal/module/resolve-import');
const { pathToFileHref } = require('internal/url/file-url');
const { relative } = require('path');

/** @param {string} url */
const shown = (url) => (url.startsWith('file:') ? pathOfURL(url) : url);

/** @param {Error} error @param {string} specifier @param {string} name @param {string} importerURL */
function explainMissingExport(error, specifier, name, importerURL) {
  const lines = (importerURL.startsWith('file:') && readIfPresent(pathOfURL(importerURL))?.split('\n')) || [];
  const names = lines.find((line) => line.includes(name) && line.includes(specifier.split("'")[0]))?.match(/\{.*\}/)?.[0];
  error.message =
    `Named export '${name}' not found. The requested module '${specifier}' is a CommonJS module, which may not ` +
    'support all module.exports as named exports.\nCommonJS modules can always be imported via the default export, ' +
    `for example using:\n\nimport pkg from '${specifier}';\n${names ? `const ${names.replaceAll(' as ', ': ')} = pkg;\n` : ''}`;
}

/** @param {any} error What a module has thrown. @param {string} url */
function explainMissingGlobal(error, url) {
  const name = /^(require|module|exports|__filename|__dirname) is not defined$/.exec(error.message)?.[1];
  if (name === undefined) return;
  const owner = /^file:[^?#]*\.js([?#]|$)/.test(url) ? packageAround(pathOfURL(url)) : undefined;
  error.message += ` in ES module scope${name === 'require' ? ', you can use import instead' : ''}`;
  if (owner?.type !== 'module') return;
  error.message +=
    `\nThis file is being treated as an ES module because it has a '.js' file extension and '${owner.path}' contains ` +
    `"type": "module". To treat it as a CommonJS script, rename it to use the '.cjs' file extension.`;
}

/** Adds what `require` would have found. @param {Error} error @param {string} specifier @param {string} parentURL */
function suggestSpecifier(error, specifier, parentURL) {
  let found;
  try {
    found = Module._resolveFilename(specifier, moduleAt(pathOfURL(parentURL).replace(/\/$/, '/_')));
  } catch {
    return;
  }
  const url = pathToFileHref(found);
  const folder = `/node_modules/${splitSpecifier(specifier).name}/`;
  let better = url.includes(folder) ? url.slice(url.lastIndexOf(folder) + '/node_modules/'.length) : url;
  if (specifier[0] === '.') {
    better = relative(parentURL.slice('file://'.length).replace(/[^/]*$/, ''), url.slice('file://'.length)).replace(/^(?!\.\.\/)/, './');
  }
  error.message += `\nDid you mean to import ${JSON.stringify(better)}?`;
}

/** @param {string} what @param {string | undefined} from A path or a URL. */
const cycleError = (what, from) =>
  codedError(Error, 'ERR_REQUIRE_CYCLE_MODULE', `Cannot ${what} in a cycle.${from ? ` (from ${shown(from)})` : ''}`);

/** With `--no-require-module`. @param {string} path @param {string | undefined} from */
function refusalToRequire(path, from) {
  const name = $system.basename(path);
  const owner = path.endsWith('.js') ? packageAround(path) : undefined;
  const isModuleOnlyByType = owner && !/^\s*(import|export)\b/m.test(readIfPresent(path) ?? '');
  const advice = isModuleOnlyByType
    ? `Instead either rename ${name} to end in .cjs, change the requiring code to use dynamic import() which is ` +
      `available in all CommonJS modules, or change "type": "module" to "type": "commonjs" in ${owner.path} to treat ` +
      'all .js files as CommonJS (using .mjs for all ES modules instead).\n'
    : `Instead change the require of ${name} in ${from} to a dynamic import() which is available in all CommonJS modules.`;
  return codedError(Error, 'ERR_REQUIRE_ESM', `require() of ES Module ${path}${from ? ` from ${from}` : ''} not supported.\n${advice}`);
}

/** @param {string} path */
function warnOfModuleSyntax(path) {
  const advice = 'Make sure to set "type": "module" in the nearest package.json file or use the .mjs extension.';
  process.emit('warning', Object.assign(new Error(`Failed to load the ES module: ${path}. ${advice}`), { name: 'Warning' }));
}

module.exports = { cycleError, explainMissingExport, explainMissingGlobal, refusalToRequire, shown, suggestSpecifier, warnOfModuleSyntax };
