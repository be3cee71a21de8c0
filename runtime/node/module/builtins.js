// The names of Node's own modules.
'use strict';

const { SURFACES } = require('internal/base/unsupported-modules');

const NEED_PREFIX = ['sea', 'sqlite', 'test', 'test/reporters'];

/** From each way of writing one to its name. @type {Record<string, string | undefined>} */
const NAMES = Object.create(null);
/** @type {string[]} */
const builtinModules = [];
for (const name of [...$nodeModuleNames, ...Object.keys(SURFACES)].sort()) {
  if (name.startsWith('internal/')) continue;
  NAMES[`node:${name}`] = name;
  if (!NEED_PREFIX.includes(name)) NAMES[name] = name;
  builtinModules.push(NEED_PREFIX.includes(name) ? `node:${name}` : name);
}

/** @param {string} specifier */
const builtinName = (specifier) => NAMES[specifier];

/** @param {string} name */
const isUnsupported = (name) => typeof SURFACES[name] === 'string';

/** @param {string} name @returns {any} */
const loadBuiltin = (name) =>
  isUnsupported(name) ? require('internal/base/unsupported-modules').standIn(name) : require(name);

/** Those that the program has asked `require` for. @type {Set<string>} */
const requiredBuiltins = new Set();

/** @param {string} name */
const requireBuiltin = (name) => (requiredBuiltins.add(name), loadBuiltin(name));

module.exports = { requireBuiltin, requiredBuiltins, builtinModules, builtinName, isUnsupported, loadBuiltin };
