// Modes: default
const assert = require('node:assert');
const { run, scratch } = require('./fixtures/scratch.js');

const cwd = scratch({
  'first.js': 'console.log("required")',
  'second.mjs': 'await 0; console.log("imported")',
  variables: 'GREETING="hello there"\r\n',
  'package.json': { imports: { '#chosen': { special: './first.js', default: './none.js' } } },
});

for (const [words, code, stdout] of [
  ['--import ./second.mjs -r ./first.js', 'console.log("main")', 'required\nimported\nmain\n'],
  ['--env-file variables', 'console.log(process.env.GREETING)', 'hello there\n'],
  ['--env-file-if-exists=variables', 'console.log(process.env.GREETING)', 'hello there\n'],
  ['--stack-trace-limit=3', 'console.log(Error.stackTraceLimit)', '3\n'],
  ['--conditions=special', 'require("#chosen")', 'required\n'],
  ['--expose-gc', 'console.log(gc())', 'undefined\n'],
  ['--input-type=module', 'console.log(this)', 'undefined\n'],
  ['--no-warnings', 'process.emitWarning("x")', ''],
  ['--disable-warning=A --disable-warning=B', 'process.emitWarning("x", "A"); process.emitWarning("x", "C", "B")', ''],
  ['--unhandled-rejections=none', 'Promise.reject(1)', ''],
]) {
  const result = run([...words.split(' '), '-e', code], { cwd });
  assert.deepStrictEqual([result.status, result.stdout, result.stderr], [0, stdout, ''], words);
}

assert.strictEqual(run(['-pe', 'process.argv[1]', '--', '-pe']).stdout, '-pe\n');
const { stdout: printed, stderr: notice } = run(['--env-file-if-exists=none', '-p', '1'], { cwd });
assert.deepStrictEqual([printed, notice], ['1\n', 'none not found. Continuing without it.\n']);

for (const [variable, words, stdout] of [
  ['--require "./first.js" --max_old_space_size=2048', [], 'required\nmain\n'],
  ['--use-openssl-ca --import=./second.mjs', ['-r', './first.js'], 'required\nimported\nmain\n'],
  ['--max-old-space-size=1024 --max-old-space-size=8192 --no-warnings --no-warnings', [], 'main\n'],
  ['', [], 'main\n'],
]) {
  const env = { ...process.env, NODE_OPTIONS: variable };
  const result = run([...words, '-e', 'console.log("main")'], { cwd, env });
  assert.deepStrictEqual([result.status, result.stdout, result.stderr], [0, stdout, ''], variable);
}
