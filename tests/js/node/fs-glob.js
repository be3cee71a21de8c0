'use strict';
const assert = require('node:assert/strict');
const fs = require('node:fs');
const { scratch } = require('./fixtures/scratch.js');

const cwd = scratch({ file: '', 'a/one.js': '', 'a/b/two.js': '', 'a/b/three.txt': '', '.hidden/four.js': '' });
fs.symlinkSync('a', `${cwd}/link`);

for (const [pattern, expected, options] of [
  ['a/**/*.{js,txt}', 'a/b/three.txt a/b/two.js a/one.js'],
  ['', ''],
  ['file/', ''],
  // A wildcard finds a link, and only a name leads through it.
  ['*', 'a file link'],
  ['*/', 'a'],
  ['*/.', 'a'],
  ['*/*/', 'a/b'],
  ['**/', '. a a/b'],
  ['**/*/', 'a a/b'],
  ['*/**/', 'a a/b'],
  ['**/link/*', ''],
  ['link/*', 'link/b link/one.js'],
  ['**/.hidden/*', '.hidden/four.js'],
  [`${cwd}/*/`, `${cwd}/a`],
  ['*/', 'a link', { followSymlinks: true }],
  ['**/two.js', 'a/b/two.js link/b/two.js', { followSymlinks: true }],
  ['**/*.js', 'a/one.js', { maxDepth: 2 }],
  ...['a', 'a/', './a', 'a/**', `${cwd}/a`].map((glob) => ['**', '. file link', { exclude: [glob] }]),
  ['**/*.js', 'a/one.js', { exclude: ['**/b/'] }],
  ['**/*.js', 'a/one.js', { exclude: (name) => name === 'b' }],
  ['**/*.js', 'a/one.js', { exclude: (path) => path === 'a/b' }],
]) {
  const found = fs.globSync(pattern, { cwd, ...options });
  assert.equal(found.sort().join(' '), expected, `${pattern} ${JSON.stringify(options)}`);
}

const [entry] = fs.globSync('*/*/', { cwd, withFileTypes: true });
assert.deepEqual([entry.name, entry.parentPath, entry.isDirectory()], ['b', `${cwd}/a`, true]);
assert.throws(() => fs.globSync('*', { exclude: 'a' }), { code: 'ERR_INVALID_ARG_TYPE' });

fs.symlinkSync('..', `${cwd}/a/b/up`);
assert.deepEqual(fs.globSync('a/**/two.js', { cwd, followSymlinks: true }), ['a/b/two.js']);
