// Programs that are no file: -e, -p and the standard input.
'use strict';

const { builtinModules, loadBuiltin } = require('internal/module/builtins');
const { makeRequire, moduleAt } = require('internal/module/commonjs');
const { compileByFormat, toJavaScript } = require('internal/module/compile');
const { runAsMain } = require('internal/module/ecmascript');
const { defineLazy } = require('internal/base/lazy');
const { ENTRY_KINDS, options } = require('internal/process/options');
const { pathToFileHref } = require('internal/url/file-url');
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

/** Unlike a CommonJS module, a script may declare `require` or `__filename`. @param {string} text @param {string} name */
function compilesAsScript(text, name) {
  try {
    return $compileScript(text, { name }) !== undefined;
  } catch {
    return false;
  }
}

/** Unless its type is given, what is no JavaScript may be TypeScript. @param {string} given @param {string} name */
function compileInput(given, name) {
  const { inputType } = options;
  /** @param {string} text */
  const compile = (text) => ({
    text,
    isScript: (inputType === undefined && compilesAsScript(text, name)) || typeof compileByFormat(text, inWorkingFolder(name), inputType?.replace('-typescript', '')) === 'function',
  });
  if (inputType !== undefined) return compile(toJavaScript(given, name, inputType));
  try {
    return compile(given);
  } catch (error) {
    const stripped = options.stripsTypes && error instanceof SyntaxError ? $system.stripTypes(given) : given;
    if (typeof stripped === 'string' && stripped !== given) return compile(stripped);
    if (typeof stripped === 'string' || !stripped[2]) throw error;
    /** @type {any} */
    const explained = new SyntaxError(stripped[0]);
    explained.$syntaxLocation = /** @type {any} */ (error).$syntaxLocation;
    throw explained;
  }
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
  const { text, isScript } = compileInput(isInput ? require('fs').readFileSync(0, 'utf8') : code, name);
  if (isScript) runEntry(false, () => runAsScript(text, name, kind === ENTRY_KINDS.print));
  else runEntry(true, () => runAsMain(compileByFormat(text, `${pathToFileHref(inWorkingFolder('_')).slice(0, -1)}[eval1]`, 'module')));
}

module.exports = { evaluateText };
