// Modes: default
const assert = require('node:assert');
const { createProject } = require('./fixtures/project.js');

const project = createProject({
  typed: 'const add = (a, b) => {\nreturn a + b }\n{ sum: add(1, 2) }\nmissing\nawait Promise.resolve(6 * 7)\n.exit\n',
});
// script gives it a terminal.
const { stdout, status } = project.spawn('/bin/sh', ['-c', 'script -qec jsrun /dev/null < typed'], { NO_COLOR: '1' });
assert.match(stdout, /\{ sum: 3 \}[^]*Uncaught ReferenceError: missing is not defined[^]*42/);
assert.strictEqual(status, 0);
