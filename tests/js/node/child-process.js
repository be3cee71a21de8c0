const assert = require('node:assert');
const { exec, execFileSync, execSync, fork, spawn, spawnSync } = require('node:child_process');
const { once } = require('node:events');
const { text } = require('node:stream/consumers');
const { promisify } = require('node:util');
const { scratch } = require('./fixtures/scratch.js');

const cwd = scratch({
  'echo.js': 'process.once("message", (message) => process.send({ got: message }))',
  'options.js': 'console.log(process.execArgv)',
});

const forking = 'process.send ? console.log("again") : require("child_process").fork("options.js")';
for (const code of [['-e', forking], [`--eval=${forking}`]]) {
  const printed = execFileSync(process.execPath, ['--no-warnings', ...code], { cwd, encoding: 'utf8' });
  // Node keeps the second form, and runs the code again.
  if (code.length === 2 || process.versions.jsnap) assert.strictEqual(printed, "[ '--no-warnings' ]\n");
}

assert.strictEqual(execFileSync('printf', ['%s', '$(a) "b"; c'], { encoding: 'utf8' }), '$(a) "b"; c');
assert.strictEqual(`${execSync('echo "$A:$(pwd)"', { cwd, env: { A: 1 } })}`, `1:${cwd}\n`);
assert.throws(() => execSync('echo why >&2; exit 3', { stdio: 'pipe' }), {
  status: 3,
  message: /Command failed: .*\nwhy/,
});
assert.strictEqual(spawnSync('cat', { input: Buffer.alloc(500_000) }).stdout.length, 500_000);
assert.strictEqual(spawnSync('no-such-program').error.code, 'ENOENT');
assert.strictEqual(spawnSync('yes', { maxBuffer: 10 }).error.code, 'ENOBUFS');
const slow = spawnSync('sleep', ['9'], { timeout: 10 });
assert.deepStrictEqual([slow.error.code, slow.signal, slow.status], ['ETIMEDOUT', 'SIGTERM', null]);

require('../fixtures/complete.js')(async () => {
  const upper = spawn('tr', ['a-z', 'A-Z']);
  upper.stdin.end('x'.repeat(400_000));
  const [output, closing] = await Promise.all([text(upper.stdout), once(upper, 'close')]);
  assert.ok(output === 'X'.repeat(400_000));
  assert.deepStrictEqual(closing, [0, null]);

  const sleeper = spawn('sleep', ['9']);
  sleeper.kill('SIGKILL');
  assert.deepStrictEqual(await once(sleeper, 'exit'), [null, 'SIGKILL']);
  assert.strictEqual((await once(spawn('no-such-program'), 'error'))[0].syscall, 'spawn no-such-program');
  await assert.rejects(promisify(exec)('echo out; exit 2'), { code: 2, stdout: 'out\n', timedOut: false });
  await assert.rejects(promisify(exec)('exec sleep 9', { timeout: 5 }), { signal: 'SIGTERM', timedOut: true });

  const long = 'é\n'.repeat(50_000);
  for (const [serialization, message] of Object.entries({ json: long, advanced: new Map([[1n, long]]) })) {
    const child = fork('echo.js', { cwd, execArgv: [], serialization });
    child.send(message);
    assert.deepStrictEqual((await once(child, 'message'))[0], { got: message });
    assert.deepStrictEqual(await once(child, 'close'), [0, null]);
  }
});
