// Modes: default
const assert = require('node:assert');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { bin, createProject, statisticsOf } = require('../snapshot/fixtures/project.js');
const { root, run } = require('./fixtures/checkout.js');

const project = createProject({});
const env = { PATH: `${bin}:${process.env.PATH}` };

const tally = project.path('tally');
fs.cpSync(path.join(root, 'samples/tally'), tally, { recursive: true });
fs.symlinkSync(path.join(root, 'node_modules'), project.path('node_modules'));
run(['npm', 'run', 'build'], tally, env);
const byRegion = ['orders.csv', '--by', 'region', '--sum', 'amount'];
const table = run(['dist/tally', ...byRegion], tally, { ...env, JSRUN_OPTIONS: '--stats' });
assert.strictEqual(statisticsOf(table).mode, 'snapshot');
assert.match(table.stdout, /North +│ +11 │ 809\.75 │\n│ South +│ +10 │ 775\.75/);
assert.strictEqual(table.stdout, run(['node', 'cli.mjs', ...byRegion], tally).stdout);
const piped = (input) => spawnSync('dist/tally', ['--by', 'k', '--sum', 'v', '--json'], { cwd: tally, env, input, encoding: 'utf8' });
assert.deepStrictEqual(JSON.parse(piped('\ufeffk,v\r\na,1\r\nb,5\r\na,2.5\r\n').stdout), [
  { group: 'b', rows: 1, sum: 5 },
  { group: 'a', rows: 2, sum: 3.5 },
]);
assert.match(piped('k,v\na,many\n').stderr, /v holds "many"/);

const spelling = path.join(root, 'samples/spell-check');
run(['jsc-aot', 'build', 'main.js', '-o', project.path('spell.jsnap'), '--train', 'training.txt'], spelling, env);
const corrections = run([project.path('spell.jsnap'), 'letter.txt'], spelling, env).stdout;
assert.notStrictEqual(corrections, '');
assert.strictEqual(corrections, run(['node', 'main.js', 'letter.txt'], spelling).stdout);
