// Modes: default
// node:test, in this process's children: alone, and under --test.
const assert = require('assert');
const { spawnSync } = require('child_process');
const fs = require('fs');
const os = require('os');
const path = require('path');

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'test-runner-'));
process.on('exit', () => fs.rmSync(folder, { recursive: true }));
const write = (name, body) =>
  fs.writeFileSync(path.join(folder, name), `const { test, suite, before, after, beforeEach, afterEach } = require('node:test');\n${body}`);
const run = (...args) => spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' });
function results(...args) {
  const { stdout, status } = run('--test-reporter=tap', ...args);
  return [status, ...(stdout.match(/^ *(not )?ok .*|failureType: .*|^order .*/gm) ?? []).map((line) => line.trim())];
}

write('outcomes.js', `
  test('passes', () => {});
  test('throws', () => { throw new Error('no'); });
  test('skipped', { skip: 'why' }, () => { throw 1; });
  test.todo('to do', () => { throw 1; });
  test('expected', { expectFailure: /a/ }, () => { throw new Error('a'); });
  test('calls back', (t, done) => setImmediate(done));
  test('stray error', () => new Promise(() => setImmediate(() => { throw 1; })));
  test('too slow', { timeout: 1 }, (t) => new Promise((done) => setTimeout(done, 50)));
  test('plan', (t) => { t.plan(2); t.assert.ok(1); });
  test('parent', (t) => { t.test('child', () => { throw 1; }); });
  suite('hooked', () => { before(() => { throw 1; }); test('never'); });`);
assert.deepStrictEqual(results('outcomes.js'), [1, 'ok 1 - passes', 'not ok 2 - throws', "failureType: 'testCodeFailure'",
  'ok 3 - skipped # SKIP why', 'not ok 4 - to do # TODO', "failureType: 'testCodeFailure'",
  'ok 5 - expected # EXPECTED FAILURE', 'ok 6 - calls back', 'not ok 7 - stray error', "failureType: 'uncaughtException'",
  'not ok 8 - too slow', "failureType: 'testTimeoutFailure'", 'not ok 9 - plan', "failureType: 'testCodeFailure'",
  'not ok 1 - child', "failureType: 'testCodeFailure'", 'not ok 10 - parent', "failureType: 'subtestsFailed'",
  'not ok 1 - never', "failureType: 'cancelledByParent'", 'not ok 11 - hooked', "failureType: 'hookFailed'"]);

write('a.test.js', `
  const order = [];
  process.on('exit', () => console.log('order', order.join()));
  beforeEach((t) => order.push('+' + t.name));
  suite('group', { concurrency: 2 }, () => {
    after(() => order.push('after'));
    afterEach((t) => order.push('-' + t.name));
    test('slow', () => new Promise(setImmediate));
    test('quick');
  });`);
write('b.test.js', "test('left out'); test.only('chosen', (t) => t.assert.snapshot({ text: '`${a}`' }));");
assert.deepStrictEqual(results('a.test.js').sort(), [0, 'ok 1 - group', 'ok 1 - slow', 'ok 2 - quick', 'order +slow,+quick,-quick,-slow,after']);
assert.deepStrictEqual(results('--test-name-pattern=group quick', 'a.test.js').filter((line) => /^ok/.test(line)), ['ok 1 - quick', 'ok 1 - group']);
assert.strictEqual(run('b.test.js').status, 1);
assert.deepStrictEqual(results('--test-update-snapshots', 'b.test.js'), [0, 'ok 1 - chosen']);
assert.deepStrictEqual(results('--test'), [0, 'ok 1 - slow', 'ok 2 - quick', 'ok 1 - group', 'ok 2 - left out', 'ok 3 - chosen']);
assert.deepStrictEqual(results('--test', '--test-isolation=none', '--test-only', 'b.test.js'), [0, 'ok 1 - chosen']);
assert.deepStrictEqual(results('--test', '--test-shard=2/2'), [0, 'ok 1 - left out', 'ok 2 - chosen']);

// An error keeps its properties on the way from a child, and a file that dies is a failure of its own.
write('fails.js', "test('<differs>', (t) => t.assert.strictEqual(1, 2));");
write('dies.js', 'process.exit(3);');
const { stdout } = run('--test', 'dies.js', 'fails.js');
assert.match(stdout, /✖ dies\.js .*\n✖ <differs> [^]*ℹ fail 2\n[^]*test at fails\.js:2:1[^]*actual: 1,/);
assert.match(run('--test-reporter=junit', 'fails.js').stdout, /<testcase name="&lt;differs>"[^]*<failure type="testCodeFailure"/);
assert.match(run('--test-reporter=dot', 'outcomes.js').stdout, /^\.X\.X\.\.XXXXXXX\n/);

write('flaky.js', "test('steady', () => console.log('ran')); test('flaky', (t) => t.assert.ok(t.attempt > 0));");
const attempts = [0, 1].map(() => run('--test', '--test-rerun-failures=state.json', 'flaky.js'));
assert.deepStrictEqual(attempts.map((attempt) => [attempt.status, attempt.stdout.includes('ran')]), [[1, true], [0, false]]);
