// Modes: default
const assert = require('node:assert');
const fs = require('node:fs');
const { createProject } = require('./fixtures/project.js');

const project = createProject({ 'app.js': `require('fs').writeFileSync('made.txt', 'x'); console.log('said');` });
assert.doesNotMatch(project.build(), /said/);
assert.ok(!fs.existsSync(project.path('made.txt')), 'a build without training has no effect');
assert.strictEqual(project.run().stdout, 'said\n');
assert.ok(fs.existsSync(project.path('made.txt')));

project.write('app.js', 'for (;;);');
assert.match(project.build(['--max-steps', '100000']), /the limit on steps/);

project.write('app.js', 'const values = [Math.random(), Math.random(), Date.now()]; console.log(values.join());');
const twoRuns = () => [project.run().stdout.split(','), project.run().stdout.split(',')];
assert.match(project.build(), /Math\.random[^]*--freeze random/);
assert.notStrictEqual(...twoRuns().map((values) => values[0]));
assert.match(project.build(['--freeze', 'random']), /--freeze clock/);
assert.deepStrictEqual(...twoRuns().map((values) => values.slice(0, 2)));
project.build(['--freeze', 'random,clock']);
const built = Date.now();
assert.ok(Number(project.run().stdout.split(',')[2]) <= built);
assert.deepStrictEqual(...twoRuns());

// The look happens under a native's frame, which cannot be saved.
project.write('app.js', `let calls = 0;\nconst text = JSON.stringify([1, 2], (k, v) => (++calls > 2 ? process.argv[2] : v));
  console.log(text, calls);`);
project.build();
assert.strictEqual(project.inspect().checkpoint.stack[0].line, 2);
assert.strictEqual(project.run(['late']).stdout, '[1,"late"] 3\n');

project.write('app.js', `const memory = new Uint8Array(64 << 20); memory[0] = 1; memory[40 << 20] = 2; memory[memory.length - 1] = 3;
  memory[Number(process.argv[2])] = 4; console.log(memory.indexOf(2), memory[0], memory.at(-1), memory.indexOf(4), memory[99]);`);
project.build(['--train', '99', '--compress', 'none']);
assert.ok(project.inspect().bytes < 16 << 20, 'zeros are not stored');
assert.strictEqual(project.run(['5000']).stdout, `${40 << 20} 1 3 5000 0\n`);

// Making a Date of the present is no look. It is one of the run, and reading it is a look.
project.write('app.js', `const started = new Date();\nconst again = new Date();\nconst now = Date.now();
  console.log(JSON.stringify([+started, again - started, now - started]));`);
project.build();
assert.strictEqual(project.inspect().checkpoint.stack[0].line, 3);
const before = Date.now();
const [started, between, elapsed] = JSON.parse(project.run().stdout);
assert.ok(started >= before && between === 0 && elapsed >= 0 && started + elapsed <= Date.now());
for (const reading of ['+started', 'new Date(started)', 'started.setUTCHours(1)', 'structuredClone(started)', 'JSON.stringify(started)']) {
  project.write('app.js', `const started = new Date();\n${reading};\nconsole.log();`);
  assert.match(project.build(), /the clock/, reading);
}
project.write('app.js', 'const started = new Date(); console.log(Date.now() - started >= 0);');
project.build(['--freeze', 'clock']);
assert.strictEqual(project.run().stdout, 'true\n');
