// Modes: default
// A checkpoint may be taken before any instruction.
const assert = require('node:assert');
const fs = require('node:fs');
const { createProject } = require('./fixtures/project.js');

const project = createProject({ 'app.js': fs.readFileSync(require.resolve('./fixtures/many-states.js')) });
const expected = project.jsrun(['app.js']).stdout;
assert.match(expected, /closed.*a0 b0 a1 b1 a2 b2\n$/);

project.build(['--compress', 'none']);
const total = project.inspect().checkpoint.bytecodes_before;
assert.ok(total > 1000);
const POINTS = 16;
for (let point = 0; point < POINTS; point++) {
  const steps = Math.floor((total * point) / POINTS);
  project.build(['--compress', 'none', '--max-steps', String(steps), ...(point % 4 === 1 ? ['--train', ''] : [])]);
  assert.strictEqual(project.inspect().checkpoint.bytecodes_before, steps);
  const { stdout, mode } = project.run();
  assert.deepStrictEqual({ steps, mode, stdout }, { steps, mode: 'snapshot', stdout: expected });
}
