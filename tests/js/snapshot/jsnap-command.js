// Modes: default
// Finding commands, passing everything through, and getting hot.
const assert = require('node:assert');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const { createCachedProject } = require('./fixtures/cached-project.js');
const { assertRefused, bin } = require('./fixtures/project.js');

const work = (factor) => `exports.sum = (n) => { let s = 0; for (let i = 0; i < n; i++) s += i * ${factor}; return s; };`;
const project = createCachedProject({
  'package.json': { name: '@scope/own', bin: 'own.js' },
  'own.js': 'console.log("own")',
  'node_modules/tool/package.json': { name: 'tool' },
  'node_modules/tool/work.js': work(1),
  'node_modules/plug-in/index.js': work(2),
  'src/deep/keep': '',
  'parent.js': `const { fork, execSync } = require('node:child_process');
    if (process.argv[2] === 'shell') execSync('JSRUN_OPTIONS=--stats node_modules/.bin/tool 9000', { stdio: 'inherit' });
    else fork('node_modules/tool/cli.js', ['9000'], { execArgv: ['--stats'], env: { JSNAP_CACHE: process.env.JSNAP_CACHE } });`,
  'streams.js': `const fs = require('node:fs');
    fs.appendFileSync('effects', 'x');
    console.log(JSON.stringify(process.argv.slice(2)), fs.readFileSync(0, 'utf8'), fs.readFileSync(3, 'utf8'));
    console.error('errors');
    process.exit(7);`,
  'signalled.js': `const spin = (n) => { while (n > 0) n--; };
    spin(9000);
    const raise = () => { process.kill(process.pid, process.argv[2]); setTimeout(() => {}, 60000); };
    if (process.argv[3]) process.once(process.argv[2], raise);
    raise();`,
});
project.writeCommand('node_modules/tool/cli.js', `#!/usr/bin/env node
  const count = Number(process.argv[2]);
  const plugIn = require(['plug', 'in'].join('-'));
  console.log(require('./work.js').sum(count), plugIn.sum(count), process.argv[1], __dirname, require.main === module);`);
fs.mkdirSync(project.path('node_modules/.bin'));
fs.symlinkSync('../tool/cli.js', project.path('node_modules/.bin/tool'));
const printed = (script, sums = '40495500 80991000') => `${sums} ${project.path(script)} ${project.path('node_modules/tool')} true\n`;
const filesBefore = fs.readdirSync(project.folder, { recursive: true });

const first = project.measure(['tool', '9000']);
assert.deepStrictEqual([first.mode, first.stdout], ['source', printed('node_modules/.bin/tool')]);
assert.match(project.list(), /MiB +1 {2}.*tool\/cli\.js \(warm/);
for (let run = 2; run <= 3; run++) {
  const next = project.measure(['tool', '9000']);
  assert.deepStrictEqual([next.mode, next.stdout], ['snapshot', first.stdout]);
  assert.ok(next.interpreted_bytecodes < 9000, `both loops are compiled, yet ${next.interpreted_bytecodes} bytecodes ran`);
}
assert.match(project.list(), / 3 {2}.*tool\/cli\.js \(hot\)\n1 program, /);
assert.deepStrictEqual(fs.readdirSync(project.folder, { recursive: true }), filesBefore);

// One snapshot serves every way to name the program, from any folder.
const byPath = project.measure(['node_modules/tool/cli.js', '9000']);
assert.deepStrictEqual([byPath.mode, byPath.stdout], ['snapshot', printed('node_modules/tool/cli.js')]);
assert.strictEqual(project.measure(['sh', '-c', 'cd src/deep && jsnap tool 9000']).stdout, first.stdout);
assert.strictEqual(project.measure(['node', 'node_modules/tool/cli', '9000']).mode, 'snapshot');
for (const way of ['shell', 'fork']) assert.match(project.jsnap(['parent.js', way]).stderr, /"mode":"snapshot"/);
assert.strictEqual(project.jsnap(['sh', '-c', 'node --version']).stdout, `${process.version}\n`);
assert.strictEqual(project.jsnap(['own']).stdout, 'own\n');

// A preload keeps a run from the checkpoint, but not from machine code.
project.write('preloaded.js', `${work(1)} console.log(exports.sum(9000));`);
const preloaded = [1, 2].map(() => project.measure(['preloaded.js'], { NODE_OPTIONS: '--require ./own.js' }))[1];
assert.strictEqual(preloaded.stdout, 'own\n40495500\n');
assert.ok(preloaded.interpreted_bytecodes < 9000);
assert.match(project.list(), /preloaded\.js \(hot/);

// pnpm's shim, and another that is left to the shell.
project.write('node_modules/where.js', 'console.log(process.argv[1], process.env.NODE_PATH, process.ppid)');
project.writeCommand('node_modules/.bin/shimmed', `#!/bin/sh
basedir=$(dirname "$(echo "$0" | sed -e 's,\\\\,/,g')")
if [ -z "$NODE_PATH" ]; then
  export NODE_PATH="/store/a:/store/b"
else
  export NODE_PATH="/store/a:/store/b:$NODE_PATH"
fi
if [ -x "$basedir/node" ]; then
  exec "$basedir/node"  "$basedir/../where.js" "$@"
else
  exec node  "$basedir/../where.js" "$@"
fi
`);
const shimmed = `${project.path('node_modules/where.js')} /store/a:/store/b:/mine ${process.pid}\n`;
assert.strictEqual(project.jsnap(['shimmed'], { NODE_PATH: '/mine', PATH: '' }).stdout, shimmed);
assert.strictEqual(project.jsnap(['sh', 'node_modules/.bin/shimmed'], { NODE_PATH: '/mine' }).stdout, shimmed);
project.writeCommand('node_modules/.bin/flagged', '#!/usr/bin/env -S node --no-warnings\r\nconsole.log(process.execArgv)');
assert.strictEqual(project.jsnap(['flagged']).stdout, "[ '--no-warnings' ]\n");

// Yarn's Plug'n'Play.
project.writeCommand('node_modules/.bin/yarn', '#!/bin/sh\necho "$@"');
assert.strictEqual(project.jsnap(['absent']).status, 127);
project.write('.pnp.cjs', '');
assert.strictEqual(project.jsnap(['absent', 'x']).stdout, 'run --binaries-only absent x\n');
assertRefused(project.jsnap(['--lsit']), /--lsit is not an option/);

project.write('three', 'third');
for (let run = 1; run <= 3; run++) {
  const { status, stdout, stderr } = spawnSync(`${bin}/jsnap`, ['streams.js', '--list', '', 'a b'], {
    cwd: project.folder, env: project.environment, encoding: 'utf8', input: 'typed',
    stdio: ['pipe', 'pipe', 'pipe', fs.openSync(project.path('three'))],
  });
  assert.deepStrictEqual([status, stdout, stderr], [7, '["--list","","a b"] typed third\n', 'errors\n']);
  project.jsnap(['--wait']);
  assert.strictEqual(project.read('effects').length, run);
}

for (const args of [['SIGTERM'], ['SIGINT', 'listens'], ['SIGHUP']]) {
  project.jsnap(['--clear']);
  assert.strictEqual(project.jsnap(['signalled.js', ...args]).signal, args[0]);
  assert.match(project.list(), /signalled\.js \(warm.*\n1 program/);
}

// An upgrade between two runs.
project.measure(['tool', '9000']);
project.measure(['tool', '9000']);
for (const [file, factor, sums] of [['tool/work.js', 3, '121486500 80991000'], ['plug-in/index.js', 4, '121486500 161982000']]) {
  project.write(`node_modules/${file}`, work(factor));
  assert.match(project.list(), new RegExp(`outdated: ${project.path(`node_modules/${file}`)} has changed`));
  const runs = [1, 2].map(() => project.measure(['tool', '9000']));
  for (const run of runs) assert.strictEqual(run.stdout, printed('node_modules/.bin/tool', sums));
  assert.ok(runs[0].interpreted_bytecodes > 9000 && runs[1].interpreted_bytecodes < 9000);
}

// What was learnt makes a snapshot to ship, which by default lands outside node_modules.
assertRefused(project.aot(['build', 'own.js', '--profile'], project.environment), /learnt nothing about own\.js/);
assert.strictEqual(project.aot(['build', 'node_modules/.bin/tool', '--profile', '--sealed'], project.environment).status, 0);
fs.rmSync(project.path('node_modules'), { recursive: true });
const shipped = project.jsrun(['--stats', 'tool.jsnap', '9000']);
assert.match(shipped.stdout, /^121486500 161982000 /);
assert.ok(JSON.parse(shipped.stderr).interpreted_bytecodes < 9000);
