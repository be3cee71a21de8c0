// The samples that docs/engine/optimizer.md shows, with the commands that they give.
// Modes: default
'use strict';

const assert = require('node:assert');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const root = path.join(__dirname, '../../..');

function run(sample) {
  const source = fs.readFileSync(path.join(root, 'samples', sample, 'main.js'), 'utf8');
  const args = /^\/\/ Run: jsrun (.*)/m.exec(source)[1].split(' ');
  const result = spawnSync(path.join(process.env.JSNAP_BIN, 'jsrun'), args, { cwd: root, encoding: 'utf8' });
  assert.strictEqual(result.status, 0, result.stderr);
  return result;
}

const lastParts = (text, pattern) => text.match(pattern).map((line) => line.split(': ').at(-1));

const forIn = run('for-in');
assert.deepStrictEqual(lastParts(forIn.stdout, /^[A-Z].*: \d+$/gm), ['5', '9', '13', '6', '3']);
assert.deepStrictEqual(lastParts(forIn.stderr, /^\[for-in].*/gm), [
  'enum cache miss',
  'enum cache hit',
  'elements or accessors',
  'keys from prototypes',
  'dictionary',
]);

const deoptimization = run('deoptimization');
assert.deepStrictEqual(lastParts(deoptimization.stdout, /.+/g), ['6', '15', '6.5', '6.5']);
assert.match(deoptimization.stderr, /^\[opt] total.*\n\[deopt] total.*not a 32-bit integer\n\[opt] total.*\n$/);
