// Modes: default
// What any command-line tool owes its users: help, a version, exit statuses, and progress and colour on terminals only.
const assert = require('node:assert');
const fs = require('node:fs');
const path = require('node:path');
const { bin, createProject } = require('../snapshot/fixtures/project.js');
const { root, run, onTerminal } = require('./fixtures/checkout.js');

const project = createProject({ 'app.js': 'console.log(1);' });
const env = { PATH: `${bin}:/usr/bin`, NO_COLOR: '' };

// Each command has help with an example, and the manual names each option in it.
const manual = fs.readFileSync(path.join(root, 'docs/command-line.md'), 'utf8');
for (const command of ['jsrun', 'jsc-aot', 'jsc-aot build', 'jsc-aot inspect', 'jsc-aot check', 'jsc-aot compare']) {
  const { stdout } = run([...command.split(' '), '--help'], project.folder, env);
  assert.match(stdout, new RegExp(`^Examples?:\\n  ${command} `, 'm'));
  for (const [option] of stdout.matchAll(/--(?!v8-options)[\w-]+/g)) assert.ok(manual.includes(option), option);
}
const [, version] = fs.readFileSync(path.join(root, 'CHANGELOG.md'), 'utf8').match(/^## (.*)/m);
for (const program of ['jsrun', 'jsc-aot']) assert.strictEqual(run([program, '--version'], '/', env).stdout, `${version}\n`);

const statusOf = ({ status, stdout }) => (stdout === '' ? status : stdout);
assert.deepStrictEqual([[], ['build'], ['build', '--no'], ['build', 'none.js']].map((words) => statusOf(project.aot(words))), [2, 2, 2, 1]);
assert.deepStrictEqual([['--no'], ['none.js'], ['none.jsnap']].map((words) => statusOf(project.jsrun(words))), [9, 1, 1]);

assert.match(onTerminal('jsc-aot build app.js --train ""', project.folder, env), /Training, run 1 of 1\r[^]*Compiling\r[^]*\x1b\[K\rapp\.jsnap: /);
assert.strictEqual(onTerminal('jsc-aot build app.js --quiet', project.folder, env), '');
assert.doesNotMatch(project.build(), /\x1b|\r/);
const compare = 'jsc-aot compare app.jsnap --runs 1';
assert.match(onTerminal(compare, project.folder, env), /snapshot +\x1b\[32m[█▏▎▍▌▋▊▉]/);
assert.doesNotMatch(onTerminal(compare, project.folder, { ...env, NO_COLOR: '1' }), /\x1b\[\d+m/);
assert.match(project.spawn('sh', ['-c', `${compare} --json /dev/fd/3 3>&1 >/dev/null | cat`]).stdout, /^\{\n {2}"title"/);
