// Modes: default
// A run that cannot resume the checkpoint keeps the machine code, and common looks do not stop the checkpoint.
const assert = require('node:assert');
const { spawn } = require('node:child_process');
const fs = require('node:fs');
const { bin, createProject } = require('./fixtures/project.js');

const project = createProject({
  'app.js': `const region = process.env.APP_REGION ?? 'none'; const { total } = require('./total.js');
    console.log(region, require('./label.json'), total(Number(process.argv[2])));`,
  'total.js': `class Step { constructor(size) { this.size = size; } of(i) { return i % this.size; } }
    const step = new Step(7); let calls = 0;
    exports.total = (count) => { calls++; let sum = 0; for (let i = 0; i < count; i++) sum += step.of(i); return sum + calls; };`,
  'label.json': '"old"',
});
function assertOnMachineCode(env, mode, stdout) {
  const run = project.run(['700000'], { JSRUN_OPTIONS: '--no-jit', ...env });
  assert.deepStrictEqual([run.mode, run.stdout], [mode, stdout]);
  assert.ok(run.interpreted_bytecodes < 1e5, JSON.stringify(run));
}
project.build(['--train', '50000', '--env', 'APP_REGION']);
assertOnMachineCode({ APP_REGION: 'west' }, 'snapshot', 'west old 2100001\n');
project.build(['--train', '50000']);
assertOnMachineCode({ APP_REGION: 'west' }, 'fallback', 'west old 2100001\n');
assertOnMachineCode({ NODE_OPTIONS: '--no-warnings' }, 'fallback', 'none old 2100001\n');
project.write('label.json', '"new"');
assertOnMachineCode({}, 'fallback', 'none new 2100001\n');

const passing = createProject({
  'app.js': `let missing;
    try { require('an-optional-package'); } catch (error) { missing = error; }
    try { require('./local-settings'); } catch {}
    require('node:crypto').createHash('md5').update('unfinished');
    for (const _ of [1, 2]) require('node:diagnostics_channel').tracingChannel('request');
    import('@scope/optional').catch((error) => {
      process.argv[2];
      console.log(error.code, error.message, missing.code, missing.message, missing.requireStack, missing.stack.split('\\n')[0]);
    });`,
});
assert.match(passing.build(), /stops the checkpoint: the arguments.*\n.*app\.js:7/);
assert.strictEqual(passing.run().stdout, passing.jsrun(['app.js']).stdout);
passing.write('global/an-optional-package.js', '');
assert.match(passing.jsrun(['--can-resume', 'app.jsnap'], { NODE_PATH: passing.path('global') }).stderr, /an-optional-package has appeared/);

for (const [look, words] of [['require("fs").statSync("/")', 'the file system'], ['require("os").cpus()', 'a use of node:os']]) {
  const own = createProject({ 'app.js': look }).build();
  assert.ok(own.includes(`stops the checkpoint: ${words}\n`) && own.includes('To move it'), own);
  assert.doesNotMatch(createProject({ 'app.js': 'require("dep")', 'node_modules/dep.js': look }).build(), /To move it|\$/);
}

// Copying onto the file of a run that has lasted.
const lasting = createProject({
  'app.js': `const table = new Map([[1, 'kept']]);
    setTimeout(() => console.log('ready'), 700);
    process.stdin.on('end', () => console.log(table, String(() => 'source'))).resume();`,
});
lasting.build();
const child = spawn(`${bin}/jsrun`, [lasting.path('app.jsnap')]);
let printed = '';
child.stdout.on('data', (text) => (printed += text));
child.stdout.once('data', () => {
  fs.writeFileSync(lasting.path('app.jsnap'), 'short');
  child.stdin.end();
});
process.on('exit', () => assert.strictEqual(printed, "ready\nMap(1) { 1 => 'kept' } () => 'source'\n"));
