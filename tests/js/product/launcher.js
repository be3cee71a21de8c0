// Modes: default
const assert = require('node:assert');
const fs = require('node:fs');
const path = require('node:path');
const { bin, createProject, assertRefused } = require('../snapshot/fixtures/project.js');
const { run } = require('./fixtures/checkout.js');

const entry = "tool/it's $(a) `b` é.js";
const project = createProject({
  [entry]: `
    const mode = process.env.TOOL_MODE;
    console.log(JSON.stringify([process.versions.jsnap ? 'jsrun' : 'node', mode, ...process.argv.slice(2)]));
    process.exitCode = 3;`,
  'unfit/jsrun': 'built for another machine',
});
fs.chmodSync(project.path('unfit/jsrun'), 0o755);
assert.strictEqual(project.aot(['build', entry, '-o', "tool/dist/'$x'.jsnap", '--launcher', 'tool/bin/start']).status, 0);
fs.renameSync(project.path('tool'), project.path('moved away'));
fs.symlinkSync('moved away/bin/start', project.path('link'));

const system = `${path.dirname(run(['sh', '-c', 'command -v node']).stdout)}:/usr/bin`;
const words = ['--stats', 'two words', '', '$HOME', '*'];
function launch(command, env) {
  const { status, stdout, stderr } = project.spawn(command, words, env);
  assert.deepStrictEqual([status, stderr], [3, '']);
  const [engine, mode, ...received] = JSON.parse(stdout);
  assert.deepStrictEqual([mode ?? undefined, received], [env.TOOL_MODE, words]);
  return engine;
}

for (const command of ['./link', 'moved away/bin/start', project.path('link')]) {
  assert.strictEqual(launch(command, { PATH: `${bin}:${system}` }), 'jsrun');
  assert.strictEqual(launch(command, { PATH: `${project.path('unfit')}:${system}` }), 'node');
}
assert.strictEqual(launch('moved away/bin/start', { PATH: bin }), 'jsrun', 'it needs no other program');
assert.strictEqual(launch('./link', { PATH: `${bin}:${system}`, TOOL_MODE: 'x' }), 'node', 'a guard fails');
fs.mkdirSync(project.path('only-node'));
fs.symlinkSync(path.join(system.split(':')[0], 'node'), project.path('only-node/node'));
assert.strictEqual(launch('moved away/bin/start', { PATH: project.path('only-node') }), 'node');

project.write('app.js', '');
fs.symlinkSync('app.js', project.path('command'));
assertRefused(project.aot(['build', 'app.js', '--launcher', 'app.js']), /would overwrite/);
assertRefused(project.aot(['build', 'app.js', '--depfile', 'app.js']), /would overwrite/);
assertRefused(project.aot(['build', 'command', '--exe']), /would overwrite/);
assertRefused(project.aot(['build', 'app.js', '--launcher', 'app.jsnap']), /different names/);
assertRefused(project.aot(['build', 'app.js', '--launcher', 'x', '--exe']), /cannot be used with/);
