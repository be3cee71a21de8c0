'use strict';
const assert = require('node:assert');
const vm = require('node:vm');

const timedOut = { code: 'ERR_SCRIPT_EXECUTION_TIMEOUT', message: 'Script execution timed out after 5ms' };
const options = { timeout: 5 };

assert.throws(() => vm.runInThisContext('for (;;);', options), timedOut);
assert.throws(() => vm.runInThisContext('eval("do {} while (true)")', options), timedOut);
const recursion = '(function f(n) { return n ? f(n - 1) + f(n - 1) : 0 })(90)';
assert.throws(() => vm.runInThisContext(recursion, options), timedOut);

const seen = [];
const script = new vm.Script('try { while (true); } catch { seen.push("catch") } finally { seen.push("finally") }');
assert.throws(() => script.runInNewContext({ seen }, options), timedOut);
assert.deepStrictEqual(seen, []);

const count = vm.runInThisContext('(n) => { let i = 0; while (i < n) i++; return i }', { timeout: 600_000 });
assert.strictEqual(count(1000), 1000);
assert.throws(() => vm.runInThisContext('throw new RangeError("own")', { timeout: 600_000 }), /own/);
assert.throws(() => vm.runInThisContext('1', { timeout: 0 }), { code: 'ERR_OUT_OF_RANGE' });
