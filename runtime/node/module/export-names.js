// The names that an ES module can import from a CommonJS one. They are needed before it runs, so its text tells them.
'use strict';

const { Module, moduleAt } = require('internal/module/commonjs');
const { toJavaScript } = require('internal/module/compile');
const { readSource } = require('internal/module/files');

/** @param {string} specifier @param {string} parent @returns {string | undefined} */
function requiredFile(specifier, parent) {
  try {
    return Module._resolveFilename(specifier, moduleAt(parent));
  } catch {
    return undefined;
  }
}

/** The scanner gives what stands between the quotes. @param {string} written @returns {string | undefined} */
function withoutEscapes(written) {
  try {
    return $compileScript(`"${written.replace(/\\[^]|"/g, (match) => (match === '"' ? '\\"' : match))}"`, { name: 'export' })();
  } catch {
    return undefined;
  }
}

/** Without its types, if it can be. Loading it tells what is wrong. @param {string} path @param {import('./commonjs').Origin} [origin] */
function scannableText(path, origin) {
  const text = origin?.text ?? readSource(path);
  try {
    return toJavaScript(text, path, origin?.format ?? (/\.[cm]?ts$/.test(path) ? 'typescript' : undefined));
  } catch {
    return text;
  }
}

/** @param {string} path @param {import('./commonjs').Origin} [origin] What hooks have made of it. @returns {string[]} */
function exportNamesOf(path, find = requiredFile, origin = undefined) {
  const names = new Set();
  const files = new Set().add(path);
  for (const file of files) {
    const [, , exported, reexported] = $system.scanModule(scannableText(file, file === path ? origin : undefined));
    for (const written of exported) {
      const name = written.includes('\\') ? withoutEscapes(written) : written;
      if (name?.isWellFormed()) names.add(name);
    }
    for (const specifier of reexported) {
      const found = find(specifier, file);
      if (found?.[0] === '/' && !['.json', '.node'].includes($system.extname(found))) files.add(found);
    }
  }
  return [...names];
}

module.exports = { exportNamesOf, scannableText };
