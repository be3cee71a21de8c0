// Modes: default
// A source or a jsnap.json as people save it gives what a clean one does, from source and from a snapshot.
const assert = require('node:assert');
const fs = require('node:fs');
const { createProject, assertRefused } = require('../snapshot/fixtures/project.js');

const project = createProject({});
const body = 'const text = `é\n€`;\nconsole.log(JSON.stringify(text), new Error().stack.match(/:(\\d+):\\d+/)[1]);\n';
const printed = '"é\\n€" 3\n';
const utf16 = (text) => Buffer.from(text, 'utf16le');

function assertPrints(name, contents, expected) {
  project.write(name, contents);
  assert.strictEqual(project.aot(['build', name, '-o', 'app.jsnap', '--quiet']).stderr, '', name);
  for (const file of [name, 'app.jsnap']) {
    const { stdout, stderr } = project.jsrun([file]);
    assert.strictEqual(stdout + stderr, expected, `${name} as ${file}`);
  }
}

for (const ending of ['js', 'mjs']) {
  assertPrints(`marked.${ending}`, `\ufeff${body}`, printed);
  assertPrints(`windows.${ending}`, body.replaceAll('\n', '\r\n'), printed);
  assertPrints(`old-mac.${ending}`, body.replaceAll('\n', '\r'), printed);
  assertPrints(`shebang.${ending}`, `#!/usr/bin/env node\r\n${body}`, printed.replace('3', '4'));
  assertPrints(`latin-1.${ending}`, Buffer.from('console.log(escape("caf\xe9 \xff")) // \xe9', 'latin1'), 'caf%uFFFD%20%uFFFD\n');
  assertPrints(`empty.${ending}`, '', '');
  assertPrints(`Mes données/déjà #1 100%.${ending}`, body, printed);

  for (const bytes of [utf16(`\ufeff${body}`), utf16(`\ufeff${body}`).swap16(), utf16(body), utf16(body).swap16()]) {
    project.write(`wide.${ending}`, bytes);
    for (const { status, stderr } of [project.jsrun([`wide.${ending}`]), project.aot(['build', `wide.${ending}`])]) {
      assert.strictEqual(status, 1);
      assert.match(stderr, /wide\.m?js[^]*UTF-16/);
    }
  }
}
assertPrints('one-line.js', `let n=0;${'n+=1;/*0123456789*/'.repeat(1_100_000)}console.log(n)`, '1100000\n');
project.write('data.json', '\ufeff{"a":\r\n1}');
assertPrints('json.js', 'console.log(require("./data.json").a)', '1\n');

project.write('real/part.js', 'module.exports = 7');
fs.symlinkSync('real/main.js', project.path('link.js'));
assertPrints('link.js', 'console.log(require("./part.js"), require.main === module)', '7 true\n');

for (const command of ['cat marked.js | jsrun -', 'cat windows.js | jsrun', 'cat marked.js | jsrun /dev/stdin', 'jsrun <(cat marked.js)']) {
  const { stdout, stderr } = project.spawn('bash', ['--norc', '-c', command]);
  assert.strictEqual(stdout + stderr, printed, command);
}

// Root may write anywhere, so the folder's time shows that nothing was made in it.
project.write('locked/app.js', body);
fs.chmodSync(project.path('locked'), 0o555);
const changed = () => fs.statSync(project.path('locked')).mtimeMs;
const before = changed();
assert.strictEqual(project.aot(['compare', 'locked/app.js', '--runs', '1']).status, 0);
assert.strictEqual(changed(), before);
fs.chmodSync(project.path('locked'), 0o755);

const config = '{\n  // A comment.\n  "entry": "Mes données/déjà #1 100%.js",\n  "output": "app.jsnap",\n  "train": [""]\n}\n';
for (const text of [`\ufeff${config}`, config.replaceAll('\n', '\r\n')]) {
  fs.rmSync(project.path('app.jsnap'));
  project.write('jsnap.json', text);
  assert.strictEqual(project.aot(['build', '--config', 'jsnap.json', '--quiet']).stderr, '');
  assert.strictEqual(project.run().stdout, printed);
}
for (const [contents, cause] of [
  [utf16(`\ufeff${config}`), /UTF-16/],
  ['', /end of input/],
  ['{"entry": 1}', /"entry".*string/],
  ['{"maxSteps": -1}', /"maxSteps".*whole number/],
  ['{"train": [{"status": "1"}]}', /"train\.status".*number/],
]) {
  project.write('jsnap.json', contents);
  assertRefused(project.aot(['build', '--config', 'jsnap.json']), cause);
}
