// A sum that only bitwise operators use is made of words, while its terms are integers.
// Flags: --allow-natives-syntax
// Modes: default
'use strict';

const { exits, optimize, stays } = require('./fixtures/harness.js');

const wide = 2 ** 40 + 3;
const mix = (words) => (words[0] + words[1] - words[2]) | 0;
optimize(mix, [[wide, 1, 2]], [[2 ** 31 - 1, 2 ** 31, 5]]).has('CheckedInteger').lacks('Float64Add', 'CheckedNumber');
stays(mix, [[2 ** 48, -(2 ** 48), -7]], 7);
stays(mix, [[2 ** 32 - 1, 2, 0]], 1);
exits(mix, [[0.5, 0.5, 0]], 1, 'fraction');

const beyond = (a, b) => (a + b) | 0;
optimize(beyond, [wide, 1]);
exits(beyond, [2 ** 53, 1], 0, 'overflowed');

// Fractions are learnt.
const rounded = (a, b) => (a + b) | 0;
optimize(rounded, [0.75, 0.5]).has('Float64Add').lacks('CheckedInteger');
stays(rounded, [2.5, -0.25], 2);

// The sum itself stays exact, and minus zero is no integer.
const both = (a, b) => {
  const sum = a + b;
  return [sum | 0, sum];
};
optimize(both, [wide, 1]).has('CheckedInteger');
stays(both, [wide, wide], [6, 2 * wide]);
exits(both, [-0, -0], [0, -0], 'minus zero');

const shifted = (value) => value >>> 3;
optimize(shifted, [1.5], [64]).has('CheckedInteger[1]');
for (const [value, expected] of [[-8, 536870911], [2 ** 32 + 17.9, 2], [NaN, 0], [1e30, 0]]) stays(shifted, [value], expected);
exits(shifted, ['16'], 2, 'not a number');

// A result that is truncated at once may wrap, unless a double would have rounded it.
const wrapped = (a, b) => (a + b) | 0;
optimize(wrapped, [1, 2]).lacks('CheckedAdd');
stays(wrapped, [0x7fffffff, 1], -(2 ** 31));

const product = (a, b) => (a * b) | 0;
optimize(product, [3, 4]);
exits(product, [0x7fffffff, 0x7fffffff], 0, 'overflowed');
