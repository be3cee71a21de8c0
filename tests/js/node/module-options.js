// Modes: default
// The loaders that an option turns on.
'use strict';
const assert = require('node:assert/strict');
const { spawnSync } = require('node:child_process');

for (const [option, name] of [
  ['--experimental-vm-modules', 'vm-modules'],
  ['--experimental-test-module-mocks', 'module-mocks'],
]) {
  const { stdout, stderr } = spawnSync(process.execPath, [option, `${__dirname}/fixtures/${name}.mjs`], { encoding: 'utf8' });
  assert.equal(stdout, 'done\n', stderr);
}
assert.equal(require('node:vm').SourceTextModule, undefined);
