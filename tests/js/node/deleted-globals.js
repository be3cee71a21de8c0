// Modules that come from packages load late, when a program may have deleted the global `process`.
const assert = require('node:assert');

const kept = process;
delete globalThis.process;
const { method } = new Request('http://localhost/', { method: 'POST', body: 'text' });
globalThis.process = kept;
assert.strictEqual(method, 'POST');
