'use strict';
const assert = require('node:assert');

// Every other test trusts assert, so this one checks it without its help.
function check(actual, expected) {
  if (actual !== expected) throw new Error(`${JSON.stringify(actual)} is not ${JSON.stringify(expected)}`);
}
function messageOf(method, ...args) {
  try {
    assert[method](...args);
  } catch (error) {
    check(error.code, 'ERR_ASSERTION');
    return error.message;
  }
  return 'passed';
}

const cyclic = () => {
  const node = {};
  node.next = node;
  return node;
};
const symbol = Symbol('s');
// Two values, whether they are strictly equal, and whether loosely.
const PAIRS = [
  [NaN, NaN, true, true],
  [0, -0, false, true],
  [{ a: 1 }, { a: '1' }, false, true],
  [{ a: 1 }, { a: 1, b: undefined }, false, false],
  [{ a: undefined }, { b: undefined }, false, false],
  [[1, 2], [1, 3], false, false],
  [Object.assign([], { 1: 1 }), [undefined, 1], false, false],
  [Object.assign([], { x: 1 }), [], false, false],
  [{}, Object.create(null), false, true],
  [{ [symbol]: 1 }, { [symbol]: 2 }, false, true],
  [[], {}, false, false],
  [Object.create({ a: 1 }), {}, true, true],
  [new (class Point {})(), {}, false, true],
  [new Set([{ a: 1 }, { a: 2 }]), new Set([{ a: 2 }, { a: 1 }]), true, true],
  [new Set([{ a: 1 }, { a: 1 }]), new Set([{ a: 2 }, { a: 1 }]), false, false],
  [new Map([[1, [1]]]), new Map([[1, [2]]]), false, false],
  [new Date(1), new Date(2), false, false],
  [/a/g, /a/i, false, false],
  [Object(1), Object(2), false, false],
  [new Error('a'), new Error('b'), false, false],
  [Uint8Array.of(1), Uint8Array.of(2), false, false],
  [Uint8Array.of(1), Buffer.of(1), false, true],
  [new URL('a:1'), new URL('a:2'), false, false],
  [new Proxy([1], {}), [1], true, true],
  [cyclic(), cyclic(), true, true],
];
for (const [index, [left, right, strict, loose]] of PAIRS.entries()) {
  const verdicts = ['deepStrictEqual', 'deepEqual'].map((method) => messageOf(method, left, right) === 'passed');
  check(`${index}: ${verdicts}`, `${index}: ${[strict, loose]}`);
}

check(messageOf('partialDeepStrictEqual', { a: [1, 2, 3], b: 1 }, { a: [1, 3] }), 'passed');
check(messageOf('partialDeepStrictEqual', [1, 2], [2, 1]) === 'passed', false);
check(messageOf('strictEqual', 1, 2), 'Expected values to be strictly equal:\n\n1 !== 2\n');
check(messageOf('equal', 1, 2, 'own'), 'own');
check(
  messageOf('deepStrictEqual', { a: 1, b: 2 }, { a: 2, b: 2 }),
  'Expected values to be strictly deep-equal:\n+ actual - expected\n\n  {\n+   a: 1,\n-   a: 2,\n    b: 2\n  }\n',
);
check(messageOf('ok', 0, 'own'), 'own');
check(messageOf('match', 'a', /b/), "The input did not match the regular expression /b/. Input:\n\n'a'\n");

const thrower = () => {
  throw Object.assign(new RangeError('far'), { code: 1 });
};
check(
  messageOf('throws', () => {}),
  'Missing expected exception.',
);
for (const expected of [RangeError, /far/, { code: 1, message: /^f/ }, (error) => error.code === 1]) {
  check(messageOf('throws', thrower, expected), 'passed');
}
for (const expected of [TypeError, /near/, { code: 2 }, { missing: undefined }, () => 1]) {
  check(messageOf('throws', thrower, expected) === 'passed', false);
}

require('../fixtures/complete.js')(async () => {
  const outcome = (promise) =>
    promise.then(
      () => 'passed',
      (error) => error.message,
    );
  check(await outcome(assert.rejects(async () => thrower(), RangeError)), 'passed');
  check(await outcome(assert.rejects(async () => {})), 'Missing expected rejection.');
});
