// Modes: default
// What changes Node's results is honoured, given to Node or refused, and never passed over.
const assert = require('node:assert');
const fs = require('node:fs');
const { bin, createProject, assertRefused } = require('./fixtures/project.js');

const project = createProject({ 'app.js': 'console.log("jsrun ran it")', 'first.js': '', 'real/node': '#!/bin/sh\necho "node $*"' });
fs.chmodSync(project.path('real/node'), 0o755);
fs.mkdirSync(project.path('own'));
fs.symlinkSync(`${bin}/jsrun`, project.path('own/node'));
project.build(['-r', './first.js']);
project.build(['--sealed', '-o', 'sealed.jsnap']);
const PATH = `${project.path('own')}:${project.path('real')}`;
const run = (args, env) => project.jsrun(args, { PATH, ...env });

assert.strictEqual(run(['--stats', '--max-heap', '90', '--permission', '--allow-fs-read', '*', 'app.js', '--stats']).stdout, 'node --permission --allow-fs-read * app.js --stats\n');
assert.strictEqual(run(['--inspect=0', '-e', 'code', 'word']).stdout, 'node --inspect=0 -e code word\n');
assert.strictEqual(run(['app.jsnap', 'word'], { NODE_V8_COVERAGE: 'out' }).stdout, `node --require ${project.path('first.js')} ${project.path('app.js')} word\n`);
for (const option of ['--permission', '--frozen_intrinsics', '--disable-proto=throw', '--unknown-to-all'])
  assert.strictEqual(run(['app.js'], { NODE_OPTIONS: `--no-warnings ${option}` }).stdout, 'node app.js\n', option);

const NODE_OPTIONS = '--permission';
assertRefused(run(['app.js'], { NODE_OPTIONS, JSNAP_NO_NODE: '1' }), /--permission.*JSNAP_NO_NODE/);
assertRefused(run(['app.js'], { NODE_OPTIONS, PATH: project.path('own') }), /--permission.*no node on the PATH/);
assertRefused(run(['sealed.jsnap'], { NODE_OPTIONS }), /--permission.*sealed/);
assertRefused(run(['--can-resume', 'app.jsnap'], { NODE_OPTIONS }), /--permission/);

const harmless = ['--nolazy', '--stack_size=2000', '--max-semi-space-size', '32'];
assert.strictEqual(run(['--require-snapshot', ...harmless, 'app.jsnap', '--permission'], { NODE_V8_COVERAGE: '' }).stdout, 'jsrun ran it\n');
