// Modes: default
const assert = require('node:assert');
const fs = require('node:fs');
const { createProject, assertRefused } = require('./fixtures/project.js');

const project = createProject({
  'app.js': 'function square(x) { return x * x; }\nconsole.log(process.argv.slice(2).map((word) => square(word.length)).join());',
  'broken.js': 'let a;\nlet b = ;',
});

assert.strictEqual(project.jsrun(['--no-jit', 'app.js', '--stats', '--', '-e']).stdout, '49,4,4\n');
assert.strictEqual(project.jsrun(['--stress=gc,opt', '--', 'app.js', 'abc']).stdout, '9\n');
assert.strictEqual(project.jsrun(['-p', 'process.argv.slice(1).join()', '--', '--x', 'y']).stdout, '--x,y\n');
assert.strictEqual(JSON.parse(project.jsrun(['app.js'], { JSRUN_OPTIONS: '--stats' }).stderr).mode, 'source');
assertRefused(project.jsrun(['--stat', 'app.js']), /unknown option --stat; did you mean --stats\?/);
assertRefused(project.jsrun(['--stress=all', 'app.js']), /--stress/);
assertRefused(project.jsrun(['app.js'], { JSRUN_OPTIONS: 'other.js' }), /only options/);
assert.match(project.jsrun(['--max-old-space-size=16', '-e', 'for (const all = []; ; ) all.push({});']).stderr, /out of memory/);

assertRefused(project.aot(['biuld', 'app.js']), /did you mean build\?/);
assertRefused(project.aot(['build', 'app.js', '--trian', 'x']), /did you mean --train\?/);
assertRefused(project.aot(['build', 'missing.js']), /missing\.js/);
assertRefused(project.aot(['build', 'app.js', '--compress', 'some']), /auto, all or none/);
assertRefused(project.aot(['inspect', 'app.js']), /not a snapshot/);
assert.match(project.aot(['build', 'broken.js']).stderr, /broken\.js:2:9: SyntaxError.*\nlet b = ;\n {8}\^/);
assert.ok(!fs.existsSync(project.path('broken.jsnap')));
assert.strictEqual(project.build(['--quiet', '--train', 'a b c']), '');

assert.ok(project.inspect().functions.some(({ name, file, line }) => name === 'square' && file === 'app.js' && line === 1));
assert.match(project.aot(['inspect', 'app.jsnap']).stdout, /machine code[^]*app\.js[^]*What stops the checkpoint:/);
assert.match(project.aot(['inspect', 'app.jsnap', '--disassemble', 'square']).stdout, /imul/);

const before = fs.readdirSync(project.folder);
const compared = project.aot(['compare', 'app.js', '--runs', '3', '--json', 'c.json', '--html', 'c.html', '--', '<b>']);
assert.match(compared.stdout, /snapshot .* ms[^]*source .* ms/, compared.stderr);
for (const { median_ms: whole, phases_ms: parts } of JSON.parse(project.read('c.json')).results.slice(0, 2)) {
  assert.ok(Math.abs(Object.values(parts).reduce((sum, part) => sum + part) - whole) < 1e-6, 'the parts make up the whole');
}
const { results } = JSON.parse(project.read('c.json'));
assert.deepStrictEqual(results.slice(0, 2).map((one) => [one.name, one.same_output, one.times_ms.length]), [
  ['snapshot', true, 3],
  ['source', true, 3],
]);
assert.match(String(project.read('c.html')), /<h1>app\.js &#60;b&#62;<\/h1>/);
assert.deepStrictEqual(fs.readdirSync(project.folder).sort(), [...before, 'c.html', 'c.json'].sort());
project.write('app.js', 'console.log("edited");');
assert.match(project.aot(['compare', 'app.jsnap', '--runs', '1']).stderr, /print different things/);
