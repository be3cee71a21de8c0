// Which files a run covers.
'use strict';

const fs = require('fs');
const { basename } = require('path');

/** @typedef {{files?: string[], globPatterns?: string[], shard?: {index: number, total: number}}} Choice */

function defaultPatterns() {
  const endings = process.features.typescript ? '{js,cjs,mjs,ts,cts,mts}' : '{js,cjs,mjs}';
  return ['test', 'test/**/*', 'test-*', '*[._-]test'].map((name) => `**/${name}.${endings}`);
}

/** @param {Choice} choice @param {string} cwd @returns {string[]} */
function findFiles({ files, globPatterns, shard }, cwd) {
  const namesPackages = globPatterns?.some((pattern) => pattern.includes('node_modules'));
  const exclude = (/** @type {string} */ path) => !namesPackages && basename(path) === 'node_modules';
  const all = files ?? fs.globSync(globPatterns?.length ? globPatterns : defaultPatterns(), { cwd, exclude }).sort();
  return shard ? all.filter((/** @type {string} */ _, /** @type {number} */ index) => index % shard.total === shard.index - 1) : all;
}

module.exports = { findFiles };
