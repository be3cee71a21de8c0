// The names that an ES module can import from a CommonJS one. They are needed before it runs, so its text tells them.
'use strict';

const { Module, moduleAt } = require('internal/module/commonjs');
const { readSource } = require('internal/module/files');

/** @param {string} specifier @param {string} parent @returns {string | undefined} */
function reexportedFile(specifier, parent) {
  try {
    const path = Module._resolveFilename(specifier, moduleAt(parent));
    return path[0] === '/' && !['.json', '.node'].includes($system.extname(path)) ? path : undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} path @returns {string[]} */
function exportNamesOf(path) {
  const names = new Set();
  const files = new Set().add(path);
  for (const file of files) {
    const [, , exported, reexported] = $system.scanModule(readSource(file));
    for (const name of exported) names.add(name);
    for (const specifier of reexported) files.add(reexportedFile(specifier, file) ?? file);
  }
  return [...names];
}

module.exports = { exportNamesOf };
