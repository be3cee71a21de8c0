// A program behaves the same whether its variables are in registers, in contexts, or looked up through `with`.
'use strict';
const assert = require('node:assert');
const { scopeProgram, traceOf } = require('./fixtures/scope-programs.js');

for (let seed = 1; seed <= 40; seed++) {
  const body = scopeProgram(seed);
  const expected = traceOf(body);
  assert.strictEqual(traceOf(body.replaceAll('log(thrown);', 'log(thrown); eval("");')), expected, `seed ${seed}`);
  assert.strictEqual(traceOf(body.replaceAll('try {', 'with ({}) try {')), expected, `seed ${seed}`);
}
