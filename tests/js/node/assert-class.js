const assert = require('assert');

class Point { x = 1; }
const long = 'a'.repeat(600);
new assert.Assert({ skipPrototype: true }).deepEqual(new Point(), { x: 1 });
new assert.Assert({ strict: false }).equal(1, '1');
assert.throws(() => new assert.Assert().equal(1, '1'), { operator: 'strictEqual', diff: 'simple' });
assert.throws(() => new assert.Assert({ diff: 'full', strict: false }).deepEqual(long, ''), { message: RegExp(long), diff: 'full' });
assert.throws(() => assert.deepStrictEqual(new Error('a'), new Error('b')), { message: /\n\+ \[Error: a\]\n- \[Error: b\]\n$/ });
