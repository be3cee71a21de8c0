// What the two flavours of the path module share.
'use strict';

const { validateObject, validateString } = require('internal/base/validators');

/** @param {string} separator @param {any} parts @returns {string} */
function formatPath(separator, parts) {
  validateObject(parts, 'pathObject');
  const { root, ext } = parts;
  const folder = parts.dir || root;
  const base = parts.base || `${parts.name || ''}${ext && ext[0] !== '.' ? '.' : ''}${ext || ''}`;
  if (!folder) return base;
  return folder === root ? folder + base : folder + separator + base;
}

/** @param {string} path @param {string} base Its last segment. @param {string} suffix */
function stripSuffix(path, base, suffix) {
  validateString(suffix, 'suffix');
  if (suffix === path) return '';
  return base !== suffix && base.endsWith(suffix) ? base.slice(0, base.length - suffix.length) : base;
}

module.exports = { formatPath, stripSuffix };
