// Reads before initialisation throw, wherever the generator leaves out the check.
const assert = require('node:assert');

for (const body of [
  'x; let x;',
  'typeof x; let x;',
  'let x = x;',
  'x = 1; let x;',
  'const [y = x, x] = [];',
  'for (let i = 0; i < 2; i++) { if (i) x; let x = 1; }',
  'switch (1) { case 0: let x = 1; case 1: x; }',
  'for (const n of [0, 1]) switch (n) { case 0: let x = 1; break; case 1: x = 2; }',
  'f(); let x = 1; function f() { return x; }',
  'for (const x of [x]);',
  'let f; for (const x of [f = () => x]); f();',
  '((y = x, x) => {})();',
  'class x extends x {}',
  'class x { static [x.name] = 1; }',
]) {
  assert.throws(new Function(body), { name: 'ReferenceError', message: /\bx\b/ }, body);
}

class Early extends Object {
  // eslint-disable-next-line constructor-super
  constructor(callsSuper) {
    if (!callsSuper) return;
    super();
  }
}
assert.throws(() => new Early(false), /^ReferenceError: Must call super constructor/);
assert.ok(new Early(true) instanceof Early);
