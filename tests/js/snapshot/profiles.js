// Modes: default
// What a profile keeps of its runs, and how those runs end.
const assert = require('node:assert');
const { spawn } = require('node:child_process');
const fs = require('node:fs');
const { assertRefused, bin, createProject, statisticsOf } = require('./fixtures/project.js');

const project = createProject({ 'app.js': '' });
const spin = 'function spin(n) { let s = 0; while (n > 0) s += n--; return s; }';

// Text that a run made is kept only if its words are the program's. Numbered variables count as their stems.
project.write('app.js', `const words = ['return', 'const', 'total', 'known']; // Größe
  new Function(process.argv[2])();
  new RegExp(process.argv[3]).test('');`);
for (const [code, pattern, kept] of [
  ['const total17 = 2; return total17 // Größe', '\\\\bknown+', 1],
  ['return "total17"', 'known17', 0],
  ['return 7301958', 'known|quagmire', 0],
]) {
  project.build(['--train', `'${code}' ${pattern}`]);
  const { precompiled_sources: texts, compiled_regexps: regexps } = project.inspect();
  assert.deepStrictEqual([texts, regexps], [kept, kept], code);
}

// Copies of one text share a profile, and each keeps its own state.
for (const name of ['a', 'b']) project.write(`${name}.js`, `${spin} let calls = 0; module.exports = () => spin(5000) + ++calls;`);
project.write('app.js', 'const a = require("./a.js"), b = require("./b.js"); console.log(process.argv.length, a(), a(), b(), b(), b());');
project.build(['--train', '']);
const copies = project.run();
assert.strictEqual(copies.stdout, '2 12502501 12502502 12502501 12502502 12502503\n');
assert.ok(copies.interpreted_bytecodes < 5000, `${copies.interpreted_bytecodes} bytecodes`);

// What only a child ran is compiled too; and a long run has the JIT.
project.write('app.js', `${spin}
  if (process.argv[2]) console.log(spin(Number(process.argv[2])));
  else require('node:child_process').spawnSync(process.execPath, [__filename, '3e6']);`);
project.build(['--train', '']);
assert.ok(project.run(['9000']).interpreted_bytecodes < 9000);
project.build(['--train', '3e6']);
assert.ok(project.inspect().checkpoint.bytecodes_after < 3e6 * 3);
const first = project.read('app.jsnap');
project.build(['--train', '3e6']);
assert.ok(first.equals(project.read('app.jsnap')));

// So is what it ran in an environment of its own. A child that is given the entry, however spelt, resumes the checkpoint.
project.write('app.js', `${spin}
  const early = spin(20000);
  const words = ['--stats', './absent/../app.js', 'child'];
  if (process.argv[2]) console.log(early + ((n) => { let s = 0; while (n > 0) s += n--; return s; })(9000), process.argv[1] === __filename);
  else require('node:child_process').spawnSync(process.execPath, words, { env: {}, stdio: 'inherit' });`);
project.build(['--train', '']);
const parent = project.jsrun(['app.jsnap']);
assert.strictEqual(parent.stdout, '240514500 true\n');
assert.strictEqual(statisticsOf(parent).mode, 'snapshot');
assert.ok(statisticsOf(parent).interpreted_bytecodes < 9000);

// And what only a worker ran.
project.write('app.js', `${spin}
  const { Worker, isMainThread } = require('node:worker_threads');
  if (isMainThread && !process.argv[2]) new Worker(__filename);
  else spin(9000);`);
project.build(['--train', '']);
assert.ok(project.run(['here']).interpreted_bytecodes < 9000);

// A program that does not end is driven, and then stopped, whatever it makes of the signal.
project.write('app.js', `${spin}
  const fs = require('node:fs');
  if (process.argv[2] === 'deaf') process.on('SIGTERM', () => {});
  if (process.argv[2] === 'polite') process.on('SIGTERM', () => process.exit(143));
  const serve = () => fs.writeFileSync('answer', String(spin(9000)));
  if (process.argv[2] === 'once') serve();
  else setInterval(() => fs.existsSync('question') && (fs.rmSync('question'), serve()), 5);`);
const driver = 'rm -f answer; touch question; until [ -s answer ]; do sleep 0.01; done';
for (const manner of ['plain', 'polite', 'deaf']) {
  project.build(['--train', manner, '--drive', driver]);
  assert.ok(project.run(['once']).interpreted_bytecodes < 9000, manner);
}
assertRefused(project.aot(['build', 'app.js', '--train', '', '--drive', 'exit 4']), /the command that drives .* status 4/);
assertRefused(project.aot(['build', 'app.js', '--drive', 'true']), /--drive must follow the --train/);
assertRefused(project.aot(['build', 'app.js', '--train', '', '--status', '256']), /--status takes 0 to 255/);

// The build keeps only the end of what a run prints.
project.write('app.js', 'if (process.argv[2]) { console.error("x".repeat(5e6), "the end"); process.exitCode = 1; }');
const loud = project.aot(['build', 'app.js', '--train', 'x']);
assert.match(loud.stderr.slice(-300), /x the end\n.*status 1/);
assert.ok(loud.stderr.length < 1e5);

// A training run ends with its build.
project.write('app.js', 'if (process.argv[2]) { require("fs").writeFileSync("pid", `${process.pid}`); setTimeout(() => {}, 60000); }');
const build = spawn(`${bin}/jsc-aot`, ['build', 'app.js', '--train', 'x'], { cwd: project.folder });
const contentsOf = (file) => (fs.existsSync(file) ? fs.readFileSync(file, 'latin1') : '');
async function until(isDone) {
  for (let tries = 0; !isDone(); tries++) {
    assert.ok(tries < 2000, `${isDone}`);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}
until(() => contentsOf(project.path('pid')) !== '').then(() => {
  build.kill('SIGKILL');
  return until(() => !/\) [^Z]/.test(contentsOf(`/proc/${project.read('pid')}/stat`)));
});
