// What a glob of --include names.
'use strict';

const fs = require('fs');
const { Search } = require('internal/fs/glob');
const { realFile } = require('internal/module/files');
const { join, resolve } = require('path');

/** @param {string} folder @param {string} pattern @returns {string[]} Absolute. */
function includedPaths(folder, pattern) {
  // Package managers make links, as in node_modules/*/data.json.
  const search = new Search({ cwd: folder }, true);
  search.add(pattern);
  const paths = new Set();
  for (const path of search.found) paths.add(resolve(folder, path));
  // A folder that is named whole has its dot files too. A bare ** does not, for a project's .env is among them.
  if (/[^./*]\/\*\*$/.test(pattern)) {
    for (const path of paths) {
      if (!fs.lstatSync(path).isDirectory()) continue;
      for (const name of fs.readdirSync(path)) if (name !== '.git') paths.add(join(path, name));
    }
  }
  if (![...paths].some(realFile)) throw new Error(`no file matches --include ${pattern}${folder && ` in ${folder}`}`);
  return [...paths].sort();
}

module.exports = { includedPaths };
