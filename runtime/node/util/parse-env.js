// util.parseEnv: the contents of a .env file.
'use strict';

const { validateString } = require('internal/base/validators');

const ASSIGNMENT = /^[ \t]*(?:export +)?([^\s#=][^=\n]*)=[ \t]*(?:"([^"]*)"|'([^']*)'|`([^`]*)`|([^#\n]*)).*/gm;

/** @param {string} content @returns {Record<string, string>} */
function parseEnv(content) {
  validateString(content, 'content');
  const assignments = content.replace(/^\ufeff|\r/g, '').matchAll(ASSIGNMENT);
  const entries = Array.from(assignments, ([, name, double, single, backticked, bare]) => [
    name.trim(),
    double?.replaceAll('\\n', '\n') ?? single ?? backticked ?? bare.trim(),
  ]);
  entries.sort(([left], [right]) => Number(left > right) - Number(left < right));
  return Object.assign(Object.create(null), Object.fromEntries(entries));
}

module.exports = parseEnv;
