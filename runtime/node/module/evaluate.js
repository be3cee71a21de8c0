// Programs that are no file: -e, -p and the standard input.
'use strict';

const { builtinModules, loadBuiltin } = require('internal/module/builtins');
const { makeRequire, moduleAt } = require('internal/module/commonjs');
const { compileByFormat } = require('internal/module/compile');
const { runAsMain } = require('internal/module/ecmascript');
const { defineLazy } = require('internal/base/lazy');
const { ENTRY_KINDS, options } = require('internal/process/options');
const { resolve } = require('path');

/** That folder may have been removed. @param {string} name */
const inWorkingFolder = (name) => resolve(typeof $system.cwd() === 'string' ? '.' : '/', name);

/** @param {string} text @param {string} name @param {boolean} prints */
function runAsScript(text, name, prints) {
  const module = Object.assign(moduleAt(inWorkingFolder(name)), { id: name, path: '.' });
  Object.assign($global, {
    module,
    exports: module.exports,
    require: makeRequire(module),
    __filename: name,
    __dirname: '.',
  });
  const result = $compileScript(text, { name, host: module.filename })();
  if (prints) process.once('exit', () => console.log(result));
}

/** @param {number} kind @param {string} code @param {(isModule: boolean, start: () => any) => void} runEntry */
function evaluateText(kind, code, runEntry) {
  const isInput = kind === ENTRY_KINDS.standardInput;
  const name = isInput ? '[stdin]' : kind === ENTRY_KINDS.workerCode ? '[worker eval]' : '[eval]';
  for (const builtin of builtinModules.filter((id) => /^\w+$/.test(id) && !(id in $global))) {
    defineLazy($global, builtin, () => loadBuiltin(builtin), false);
  }
  if (isInput && code === '' && require('internal/process/stdio').isTerminal(0)) {
    runAsScript('', '[repl]', false);
    return require('internal/repl/prompt').startRepl(resolve('[repl]'));
  }
  const text = isInput ? require('fs').readFileSync(0, 'utf8') : code;
  const compiled = compileByFormat(text, inWorkingFolder(name), options.inputType);
  if (typeof compiled === 'function') runEntry(false, () => runAsScript(text, name, kind === ENTRY_KINDS.print));
  else runEntry(true, () => runAsMain(compiled));
}

module.exports = { evaluateText };
