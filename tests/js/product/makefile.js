// Modes: default
// The manual's Makefile rebuilds after an edit to an imported file, and only then.
const assert = require('node:assert');
const fs = require('node:fs');
const { bin, createProject } = require('../snapshot/fixtures/project.js');
const { run, blocksOf } = require('./fixtures/checkout.js');

const project = createProject({
  'app.js': 'console.log(require("./my #1 $part.js"));',
  'my #1 $part.js': 'module.exports = 1;',
  Makefile: blocksOf('docs/shipping.md', 'make')[0],
});
const env = { PATH: `${bin}:/usr/bin` };

run(['make'], project.folder, env);
assert.match(run(['make'], project.folder, { ...env, LC_ALL: 'C' }).stdout, /up to date/);
project.write('my #1 $part.js', 'module.exports = 2;');
fs.utimesSync(project.path('app.jsnap'), 1e9, 1e9);
fs.utimesSync(project.path('app.js'), 9e8, 9e8);
run(['make'], project.folder, env);
assert.strictEqual(project.run().stdout, '2\n');
