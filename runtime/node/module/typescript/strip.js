// TypeScript with its types blanked out, and Node's errors for what cannot be.
'use strict';

const { codedError } = require('internal/base/errors');
const { validateObject, validateOneOf, validateString } = require('internal/base/validators');

/** @param {string} text @param {number} position @param {string | object} name @returns {import('internal/process/error-report').SyntaxLocation} */
function locate(text, position, name) {
  const before = text.slice(0, position).split(/\r\n?|[\n\u2028\u2029]/);
  const start = before[before.length - 1];
  return [name, before.length, start.length + 1, start + /.*/.exec(text.slice(position))?.[0]];
}

/** @param {string} text @param {string | object} name What an error calls it. @returns {string} */
function stripTypes(text, name) {
  const result = $system.stripTypes(text);
  if (typeof result === 'string') return result;
  const [message, position, isUnsupported] = result;
  const error = codedError(SyntaxError, `ERR_${isUnsupported ? 'UNSUPPORTED' : 'INVALID'}_TYPESCRIPT_SYNTAX`, message);
  /** @type {any} */ (error).$syntaxLocation = locate(text, position, name);
  throw error;
}

/** For the loaders. @param {string} text @param {any} file A path, a URL or an embedded file. */
function stripModuleTypes(text, file) {
  const location = typeof file === 'string' ? file : file.relativePath;
  if (!/(^|\/)node_modules\//.test(location)) return stripTypes(text, file);
  const message = `Stripping types is currently unsupported for files under node_modules, for "${location}"`;
  throw codedError(Error, 'ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING', message);
}

/** @param {string} code @param {{mode?: string, sourceMap?: boolean, sourceUrl?: string}} options */
function stripTypeScriptTypes(code, options = {}) {
  require('internal/process/experimental').warnExperimental('stripTypeScriptTypes');
  validateString(code, 'code');
  validateObject(options, 'options');
  const { mode = 'strip', sourceMap, sourceUrl = '' } = options;
  validateOneOf(mode, 'options.mode', ['strip']);
  validateString(sourceUrl, 'options.sourceUrl');
  validateOneOf(sourceMap, 'options.sourceMap', [false, undefined]);
  return stripTypes(code, sourceUrl) + (sourceUrl && `\n\n//# sourceURL=${sourceUrl}`);
}

module.exports = { stripModuleTypes, stripTypeScriptTypes, stripTypes };
