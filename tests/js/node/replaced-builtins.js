// Node's modules go on working whatever a program does to the language's built-ins.
'use strict';
const assert = require('node:assert');
const { execFileSync, spawnSync } = require('node:child_process');
const path = require('node:path');
const { scratch } = require('./fixtures/scratch.js');

const program = path.join(__dirname, 'fixtures', 'replace-builtins.js');
const { stdout, stderr, status } = spawnSync(process.execPath, [program, scratch()], { encoding: 'utf8' });
assert.strictEqual(stderr, 'to stderr\n');
assert.deepStrictEqual(stdout.split('\n'), [
  "{ list: [ 1, 'two' ], map: Map(1) { 1 => 2 } } 5",
  'written',
  'required b/c',
  'tick',
  'timer',
  'read module.exports = "required";',
  '',
]);
assert.strictEqual(status, 0);

const iterating = path.join(__dirname, 'fixtures', 'replace-iteration.js');
const printed = (...args) =>
  execFileSync(process.execPath, ['--no-warnings', iterating, ...args], { encoding: 'utf8' });
const expected = printed();
assert.match(expected, /\n\[ 2 \]\nweb\n$/);
// Node itself does not survive this.
if (process.versions.jsnap) assert.strictEqual(printed('replace'), expected);
