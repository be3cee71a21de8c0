// The names that an ES module can import from a CommonJS one. They are needed before it runs, so its text tells them.
'use strict';

const { Module, moduleAt } = require('internal/module/commonjs');
const { readSource } = require('internal/module/files');

/** @param {string} specifier @param {string} parent @returns {string | undefined} */
function requiredFile(specifier, parent) {
  try {
    return Module._resolveFilename(specifier, moduleAt(parent));
  } catch {
    return undefined;
  }
}

/** @param {string} path @returns {string[]} */
function exportNamesOf(path, find = requiredFile) {
  const names = new Set();
  const files = new Set().add(path);
  for (const file of files) {
    const [, , exported, reexported] = $system.scanModule(readSource(file));
    for (const name of exported) names.add(name);
    for (const specifier of reexported) {
      const found = find(specifier, file);
      if (found?.[0] === '/' && !['.json', '.node'].includes($system.extname(found))) files.add(found);
    }
  }
  return [...names];
}

module.exports = { exportNamesOf };
