// Modes: default
// Away from its sources, a program does with its embedded files what it does with them on disk.
const assert = require('node:assert');
const fs = require('node:fs');
const { createProject, assertRefused } = require('./fixtures/project.js');

const source = createProject({
  'src/app.js': fs.readFileSync(`${__dirname}/fixtures/uses-own-files.js`),
  'src/package.json': { name: 'the-tool' },
  'src/job.js': `let sum = 0; function add(n) { for (let i = 0; i < n; i++) sum += i % 7; } exports.add = add;
    if (require.main === module) { add(700000); console.log('job', sum, require('./package.json').name); }`,
  'src/thread.js': `require('./job.js').add(700000);
    require('worker_threads').parentPort.postMessage(require('fs').readFileSync(__dirname + '/data/a.txt', 'utf8'));`,
  'src/named.json': '"named"',
  'src/resolved.txt': 'resolved',
  'src/data/a.txt': 'one',
  'src/data/.hidden': 'two',
  'src/data/sub dir/b.txt': 'three',
  'src/data/helper.sh': '#!/bin/sh\ncat "$(dirname "$0")/a.txt"',
  'src/node_modules/.store/node_modules/tool/index.js': 'exports.rule = (name) => require("./rules/" + name)',
  'src/node_modules/.store/node_modules/tool/rules/quotes.js': 'module.exports = () => require("../lazy.js")',
  'src/node_modules/.store/node_modules/tool/lazy.js': 'module.exports = "lazy"',
});
fs.chmodSync(source.path('src/data/helper.sh'), 0o755);
fs.symlinkSync('a.txt', source.path('src/data/link.txt'));
fs.symlinkSync('.store/node_modules/tool', source.path('src/node_modules/tool'));
const options = ['build', '-q', 'src/app.js', '--include', 'src/data/**', '--train', 'train'];
assert.strictEqual(source.aot([...options, '-o', 'app.jsnap']).stderr, '');
assert.strictEqual(source.aot([...options, '--exe', '-o', 'app']).stderr, '');

const shipped = createProject({ 'package.json': { name: 'the-project' }, 'src/package.json': { name: 'a-stranger', type: 'module' } });
for (const name of ['app', 'app.jsnap']) fs.copyFileSync(source.path(name), shipped.path(name));
source.write('package.json', { name: 'the-project' });
const env = { JSNAP_CACHE: createProject({}).folder };
const expected = source.jsrun(['src/app.js']);
assert.strictEqual(expected.stderr, '');
assert.doesNotMatch(expected.stdout, /failed/);
for (const { stdout, stderr } of [shipped.jsrun(['app.jsnap'], env), shipped.spawn('./app', [], env)])
  assert.deepStrictEqual([stdout.split('\n'), stderr], [expected.stdout.split('\n'), '']);

// The copy that other programs are given is made again when it is damaged.
for (const name of fs.globSync('trees/**/a.txt', { cwd: env.JSNAP_CACHE })) fs.rmSync(`${env.JSNAP_CACHE}/${name}`);
assert.strictEqual(shipped.jsrun(['app.jsnap'], env).stdout, expected.stdout);

assert.strictEqual(shipped.run(['write']).stdout, 'EROFS EROFS EROFS EROFS EROFS EROFS written\n');
assert.strictEqual(String(shipped.read('src/new.txt')), 'written');
assert.strictEqual(JSON.parse(shipped.read('src/package.json')).name, 'a-stranger');

const child = JSON.parse(shipped.jsrun(['app.jsnap', 'measure']).stderr);
assert.ok(child.snapshot_functions > 0 && child.interpreted_bytecodes < 1e5, JSON.stringify(child));

// A link gives its name to argv[1], at home too.
for (const [project, target] of [[shipped, 'app'], [shipped, 'app.jsnap'], [source, 'app.jsnap']]) {
  fs.rmSync(project.path('unpack'), { force: true });
  fs.symlinkSync(target, project.path('unpack'));
  assert.strictEqual(project.spawn('./unpack', ['name']).stdout, 'unpack true\nagain\n');
}

// Only process.execPath is jsrun.
shipped.write('input.js', 'console.log("executed")');
assert.strictEqual(shipped.spawn('./app', ['shell'], { TOOL: shipped.path('app') }).stdout, 'executed\nagain\n');

// Of what training loads, only packages' files as they were installed are embedded.
const trained = createProject({
  'app.js': `const fs = require('fs'), load = (name) => require(process.cwd() + '/' + name);
    fs.writeFileSync('node_modules/p/made.js', '');
    ['config.js', 'node_modules/p/part.js', 'node_modules/p/made.js', 'node_modules/.cache/c.js'].forEach(load);
    fs.readFileSync('node_modules/p/table.txt');`,
  'config.js': '',
  'node_modules/p/part.js': '() => require("../../config.js")',
  'node_modules/p/table.txt': '',
  'node_modules/.cache/c.js': '',
});
const summary = trained.build(['--train', 'x']);
assert.match(summary, /loaded 3 modules that the file does not hold:\n +config\.js\n.*c\.js\n.*made\.js\n.*read 1 file.*\n.*table\.txt/);
assert.deepStrictEqual(trained.inspect().files.map((file) => [file.path, file.from_training]).sort(), [['app.js', false], ['node_modules/p/part.js', true]]);

fs.writeFileSync(trained.path('huge.bin'), '');
fs.truncateSync(trained.path('huge.bin'), 2 ** 32);
assertRefused(trained.aot(['build', 'app.js', '--include', 'huge.bin']), /huge\.bin is too large/);
trained.write('jsnap.json', { entry: 'app.js' });
assertRefused(trained.aot(['build', '--config', 'jsnap.json', '-o', 'jsnap.json']), /would overwrite/);
assertRefused(trained.aot(['build', 'app.js', '-o', 'out', '--depfile', './out']), /different names/);
