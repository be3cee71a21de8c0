// Modes: default
// A synchronous hook may leave it to the loader to read a CommonJS file, as it does by passing on another hook's answer.
'use strict';
const assert = require('node:assert/strict');
const fs = require('node:fs');
const { registerHooks } = require('node:module');
const os = require('node:os');
const path = require('node:path');

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'jsnap-test-'));
process.on('exit', () => fs.rmSync(folder, { recursive: true }));
const file = path.join(folder, 'plain.cjs');
fs.writeFileSync(file, 'module.exports = 7;');
registerHooks({ load: () => ({ format: 'commonjs', shortCircuit: true }) });

process.exitCode = 1;
import(file).then((loaded) => {
  assert.equal(loaded.default, 7);
  process.exitCode = 0;
});
