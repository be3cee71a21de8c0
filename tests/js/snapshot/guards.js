// Modes: default
const assert = require('node:assert');
const { createProject, assertRefused } = require('./fixtures/project.js');

const project = createProject({
  'app.js': `const level = process.env.APP_LEVEL, loud = process.argv.includes('--loud');
    console.log(level, loud, process.argv.length);`,
});
const outcome = (args, env) => {
  const { stdout, mode } = project.run(args, env);
  return `${mode}: ${stdout.trim()}`;
};

project.build();
assert.deepStrictEqual(project.inspect().guards, [{ variable: 'APP_LEVEL', value: null }, { absent_argument: '--loud' }]);
assert.strictEqual(outcome(['x']), 'snapshot: undefined false 3');
assert.strictEqual(outcome([], { APP_LEVEL: '' }), 'fallback: false 2');
assert.strictEqual(outcome(['--loud']), 'fallback: undefined true 3');
assert.match(project.run([], { APP_LEVEL: '1' }).fallback_reason, /APP_LEVEL/);
assertRefused(project.jsrun(['--require-snapshot', 'app.jsnap', '--loud']), /expects no argument --loud/);

project.build(['--env', 'APP_LEVEL=a=b']);
assert.strictEqual(outcome([], { APP_LEVEL: 'a=b' }), 'snapshot: a=b false 2');
assert.strictEqual(outcome([], { APP_LEVEL: 'c' }), 'fallback: c false 2');
assert.strictEqual(outcome([]), 'fallback: undefined false 2');

project.build(['--exe']);
const unguarded = project.spawn(project.path('app'), ['--loud'], { JSRUN_OPTIONS: '--stats' });
assert.strictEqual(unguarded.stdout, 'undefined true 3\n');
assert.strictEqual(JSON.parse(unguarded.stderr).mode, 'fallback');

// A guard that a training run fails is a stop.
project.build(['--train=--loud']);
assert.deepStrictEqual(project.inspect().guards, [{ variable: 'APP_LEVEL', value: null }]);
assert.strictEqual(outcome(['--loud']), 'snapshot: undefined true 3');

project.write('app.js', 'console.log(process.env.TERM);');
assert.match(project.build([], { TERM: 'build' }), /TERM\n +at .*app\.js:1:/);
assert.strictEqual(outcome([], { TERM: 'run' }), 'snapshot: run');
