// Modes: default
const assert = require('node:assert');
const { spawnSync } = require('node:child_process');
const { run, scratch } = require('./fixtures/scratch.js');

function ends(code, status, stdout, stderr = /^$/) {
  const result = run(['-e', code]);
  assert.deepStrictEqual([result.status, result.stdout], [status, stdout], `${code}\n${result.stderr}`);
  assert.match(result.stderr, stderr);
}

ends('process.exitCode = 3; process.on("exit", (code) => { console.log(code); process.exitCode = 4 })', 4, '3\n');
ends('process.once("beforeExit", () => setTimeout(() => console.log("more")))', 0, 'more\n');
ends(
  'process.on("exit", (code) => console.log(code)); throw new RangeError("bad")',
  1,
  '1\n',
  /RangeError: bad\n {4}at /,
);
ends('process.on("uncaughtException", (e, origin) => console.log(e, origin)); throw 5', 0, '5 uncaughtException\n');
ends('process.on("uncaughtException", () => { throw new Error("worse") }); throw 5', 7, '', /worse/);
ends('Promise.reject(new Error("lost"))', 1, '', /Error: lost/);
ends('const p = Promise.reject(1); process.nextTick(() => p.catch(console.log))', 0, '1\n');
ends('await new Promise(() => {})', 13, '', /unsettled top-level await/);
ends(
  'process.on("SIGUSR2", (name) => { console.log(name); clearTimeout(t) }); const t = setTimeout(() => {}, 9e3); process.kill(process.pid, "SIGUSR2")',
  0,
  'SIGUSR2\n',
);

const cwd = scratch({ 'bad.js': '\nlet a = ;\n', 'cat.js': 'process.stdin.pipe(process.stdout)' });
assert.match(run(['bad.js'], { cwd }).stderr, /bad\.js:2(:9)?\nlet a = ;\n {8}\^\n\nSyntaxError: /);
assert.strictEqual(run(['missing.js'], { cwd }).status, 1);
assert.strictEqual(run(['-p', '6 * 7']).stdout, '42\n');
assert.strictEqual(run(['-', 'x'], { input: 'console.log(process.argv.slice(1))' }).stdout, "[ '-', 'x' ]\n");

const input = 'é'.repeat(300_000);
assert.ok(run(['cat.js'], { cwd, input }).stdout === input);

const shell = (line) => spawnSync('sh', ['-c', line, process.execPath], { encoding: 'utf8' });
const closed = shell(`"$0" -e 'for (let i = 0; i < 3e4; i++) console.log("line " + i)' | head -n 1`);
assert.deepStrictEqual([closed.stdout, closed.stderr], ['line 0\n', '']);

// With its output closed, what a program prints must not reach a file that it opens.
shell(`"$0" -e 'fs.openSync("${cwd}/kept", "w"); console.log("printed")' >&-`);
assert.strictEqual(require('node:fs').readFileSync(`${cwd}/kept`, 'utf8'), '');
