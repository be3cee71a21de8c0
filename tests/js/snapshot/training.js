// Modes: default
const assert = require('node:assert');
const { createProject, assertRefused } = require('./fixtures/project.js');

const project = createProject({
  'app.js': `const fs = require('fs'), { SECRET, GIVEN } = process.env;
    fs.appendFileSync('runs.txt', JSON.stringify([process.argv.slice(2), SECRET, GIVEN, fs.readFileSync(0, 'utf8')]));
    if (process.argv[2] === 'fail') { console.error('it went wrong'); process.exit(3); }`,
  'conf/work/keep': '',
  'conf/jsnap.json': `\ufeff{ "entry": "../app.js", "output": "../app.jsnap", // A comment.\r
    "train": [{ "args": ["fail"], "status": 3, "cwd": "work", "stdin": "typed", "env": { "GIVEN": "yes" } }] }`,
});

project.build(['--train', `a 'b c' "d\\"" $HOME ''`], { SECRET: 'of the build' });
assert.deepStrictEqual(JSON.parse(project.read('runs.txt')), [['a', 'b c', 'd"', '$HOME', ''], null, null, '']);

const failed = project.aot(['build', 'app.js', '--train', 'fail']);
assert.strictEqual(failed.status, 1);
assert.match(failed.stderr, /it went wrong\n.*"fail" exited with status 3; .* add --status 3/);
project.build(["--train", "fail", "--status", "3", "--train", "other"]);

assert.strictEqual(project.aot(['build', '--config', 'conf/jsnap.json']).status, 0);
assert.deepStrictEqual(JSON.parse(project.read('conf/work/runs.txt')), [['fail'], null, 'yes', 'typed']);
project.write('bad.json', '{ "trian": [] }');
assertRefused(project.aot(['build', '--config', 'bad.json']), /bad\.json: "trian": there is no such setting/);

project.write('app.js', 'function seen() {}\nfunction missed() {}\n(process.argv[2] ? missed : seen)();');
project.build(['--train', '']);
assert.deepStrictEqual(project.run().busiest_untrained, []);
assert.deepStrictEqual(project.run(['other']).busiest_untrained, ['missed (app.js:2)']);

// What is compiled at run time is found again only while its text is the same.
project.write('app.js', `const twice = [1, 2].map(() => new Function('n', process.argv[2]));
  let sum = 0;
  for (let i = 0; i < 3000; i++) sum += twice[i & 1](i);
  console.log(sum, twice[0] === twice[1]);`);
project.build(['--train', '"return n % 7"']);
// The second `new Function` of one text reuses the first one's code.
assert.strictEqual(project.inspect().precompiled_sources, 1);
const trained = project.run(['return n % 7']);
assert.strictEqual(trained.stdout, '8994 false\n');
assert.ok(trained.interpreted_bytecodes < 5000, `${trained.interpreted_bytecodes} bytecodes`);
assert.strictEqual(project.run(['return n % 5']).stdout, '6000 false\n');
