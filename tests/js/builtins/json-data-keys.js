// Objects read after very many distinct keys are as ordinary as the first ones.
const assert = require('node:assert');

const members = (i) => Array.from({ length: 8 }, (_, k) => `"k${i}_${k}":${k}`).join();
const tables = JSON.parse(`[${Array.from({ length: 2200 }, (_, i) => `{${members(i)}}`)}]`);
assert.strictEqual(JSON.stringify(tables.at(-1)), `{${members(2199)}}`);

const text = '[{"b":1,"2":2,"a":3,"b":4},{"x":1,"__proto__":2},{"x":3,"__proto__":4},{}]';
const expected = '[{"2":2,"b":4,"a":3},{"x":1,"__proto__":2},{"x":3,"__proto__":4},{}]';
assert.strictEqual(JSON.stringify(JSON.parse(text)), expected);
