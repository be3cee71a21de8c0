// Compiling a file as CommonJS, which gives its wrapper function, or as an ES module, which gives its record.
'use strict';

const { pathToFileHref } = require('internal/url/file-url');
const { customization } = require('internal/module/customization');
const { readSource, withoutByteOrderMark } = require('internal/module/files');
const { declaredFormat } = require('internal/module/packages');
const { codeOfSameText } = require('internal/module/program');
const { process } = require('internal/process/object');

const PARAMETERS = ['exports', 'require', 'module', '__filename', '__dirname'];
/** The errors of CommonJS that only the syntax of a module explains. */
const MODULE_SYNTAX = /import statement|'export'|import\.meta/;

/**
 * What was compiled to learn its format, and is about to be loaded.
 * @type {Map<string, {text: string, compiled: any}>}
 */
const compiledAhead = new Map();

/** @param {string} text @param {any} file A path, or an embedded file. */
const asCommonJs = (text, file) => $compileFunction(text, PARAMETERS, { name: file, host: file });

/** @param {string} text @param {any} file @param {string} [suffix] The query and fragment of its URL. */
function asModule(text, file, suffix = '') {
  const name = typeof file !== 'string' || /^[a-z][\w+.-]*:/i.test(file) ? file : pathToFileHref(file) + suffix;
  return $compileModule(text, { name, host: name });
}

/** @param {string} text @param {any} file @param {string} [suffix] */
function detectFormat(text, file, suffix) {
  try {
    return asCommonJs(text, file);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    try {
      return asModule(text, file, suffix);
    } catch (moduleError) {
      throw MODULE_SYNTAX.test(error.message) ? moduleError : error;
    }
  }
}

/** @param {string} text @param {any} file */
function asDeclaredCommonJs(text, file) {
  try {
    return asCommonJs(text, file);
  } catch (error) {
    if (typeof file === 'string' && file === process.mainModule?.filename && MODULE_SYNTAX.test(/** @type {Error} */ (error).message)) {
      require('internal/module/explanations').warnOfModuleSyntax(file);
    }
    throw error;
  }
}

/** @param {string} text @param {any} file @param {string | undefined} format @returns {string} */
const toJavaScript = (text, file, format) =>
  format?.endsWith('typescript') ? require('internal/module/typescript/strip').stripModuleTypes(text, file) : text;

/**
 * @param {string} given
 * @param {any} file
 * @param {string | undefined} format
 * @param {string} [suffix]
 * @returns {any}
 */
function compileByFormat(given, file, format, suffix) {
  const ahead = compiledAhead.get(file);
  compiledAhead.delete(file);
  if (ahead?.text === given && !suffix) return ahead.compiled;
  if (typeof file === 'string') customization.noteSource?.(file, given);
  const embedded =
    typeof file === 'string' && !suffix && format !== 'json' ? codeOfSameText(file, given, format) : undefined;
  if (embedded !== undefined) return embedded;
  const text = toJavaScript(withoutByteOrderMark(given), file, format);
  if (format?.startsWith('module')) return asModule(text, file, suffix);
  return format?.startsWith('commonjs') ? asDeclaredCommonJs(text, file) : detectFormat(text, file, suffix);
}

/** Compiles it if only its text can tell, and keeps the result for the load that follows. @param {string} path */
function isModuleFile(path) {
  const format = declaredFormat(path);
  if (format !== undefined && format !== 'typescript') return format.startsWith('module');
  const extension = $system.extname(path);
  if (format === undefined && extension !== '.js' && extension !== '') return false;
  const text = readSource(path);
  const compiled = compileByFormat(text, path, format);
  compiledAhead.set(path, { text, compiled });
  return typeof compiled !== 'function';
}

module.exports = { compileByFormat, isModuleFile, toJavaScript };
