// Modes: default
// The fixture was written by the first release, and must never be made again: every later jsrun has to run it.
const assert = require('node:assert');
const fs = require('node:fs');
const { createProject, assertRefused } = require('./fixtures/project.js');

const project = createProject({ 'app.jsnap': fs.readFileSync(`${__dirname}/fixtures/version-1.jsnap`) });
const { stdout, mode, fallback_reason: reason } = project.run(['word']);
assert.strictEqual(stdout, `héllo word 42 included /proc/self/root${project.path('app.mjs')}\n`);
assert.strictEqual(mode, 'fallback');
assert.match(reason, /another build/);
assertRefused(project.jsrun(['--require-snapshot', 'app.jsnap']), /another build/);
assert.deepStrictEqual(project.inspect().files.map(({ path }) => path).sort(), ['app.mjs', 'data.txt', 'lib.cjs', 'value.json']);

// Beside sources of its own, it runs those; and it runs whatever lies there.
for (const name of ['data.txt', 'lib.cjs', 'value.json']) project.write(name, '0');
project.write('app.mjs', 'console.log("stranger")');
assert.match(project.run(['word']).stdout, /^héllo word/);
project.write('app.mjs', 'console.log("edited")');
project.write('data.txt', 'included');
assert.strictEqual(project.run().stdout, 'edited\n');
