// Modes: default
const assert = require('node:assert');
const fs = require('node:fs');
const { createProject, assertRefused } = require('./fixtures/project.js');

const files = {
  'app.js': `const sum = require('./lib/sum.js'), seen = new Map([[{}, 1]]);
    console.log(sum(Number(process.argv[2])), /^\\d+$/.test(process.argv[2]), seen.size);
    if (process.argv[2] === '500') require(['.', 'lib', 'plugin.js'].join('/'));`,
  'lib/plugin.js': 'exports.cached = __filename in require.cache && require.cache[__filename].id.length;',
  'lib/sum.js': 'module.exports = (n) => { let sum = 0; for (let i = 0; i < n; i++) sum += i; return sum; };',
};
const project = createProject(files);
const elsewhere = createProject(files);
project.build(['--train', '500']);
elsewhere.build(['--train', '500'], { TZ: 'Asia/Tokyo', OTHER: 'variable' });
const bytes = project.read('app.jsnap');
assert.ok(bytes.equals(elsewhere.read('app.jsnap')), 'the same sources give the same bytes');

assert.strictEqual(project.aot(['check', 'app.jsnap']).status, 0);
project.write('lib/sum.js', files['lib/sum.js'].replace('+=', '-='));
assert.match(project.aot(['check', 'app.jsnap']).stderr, /lib\/sum\.js has changed\n.*stale/);
assert.strictEqual(project.run(['5']).stdout, '-10 true 1\n', 'the file on disk is the one that runs');
assert.strictEqual(project.spawn(project.path('app.jsnap'), ['5']).stdout, '-10 true 1\n', 'by its shebang');

assert.strictEqual(project.spawn('env', ['--ignore-signal=CHLD', 'jsc-aot', 'build', 'app.js', '-o', 'other']).status, 0);
fs.rmSync(project.path('other'));

// A build that cannot write leaves the earlier file, and nothing else.
const full = project.spawn('/bin/sh', ['-c', 'ulimit -f 64; exec jsc-aot build app.js']);
assert.notStrictEqual(full.status, 0);
assert.match(full.stderr, /cannot write .*app\.jsnap/);
assert.ok(bytes.equals(project.read('app.jsnap')));
assert.deepStrictEqual(fs.readdirSync(project.folder).sort(), ['app.js', 'app.jsnap', 'lib']);
assertRefused(project.aot(['build', 'app.js', '-o', 'lib/sum.js']), /would overwrite/);

elsewhere.build(['--exe', '--train', '500', '--depfile', 'app.d']);
assert.match(String(elsewhere.read('app.d')), /^app: \\\n.*app\.js \\\n.*lib\/sum\.js\n$/);
for (const name of ['app.js', 'lib']) fs.rmSync(elsewhere.path(name), { recursive: true });
const executable = (args, env) => elsewhere.spawn(elsewhere.path('app'), args, env);
assert.strictEqual(executable(['--stats']).stdout, '0 false 1\n', 'its arguments are all the program’s');
const stressed = executable(['5'], { JSRUN_OPTIONS: '--stats --stress=opt' });
assert.strictEqual(stressed.stdout, '10 true 1\n');
assert.strictEqual(JSON.parse(stressed.stderr).mode, 'snapshot');
