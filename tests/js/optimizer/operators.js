// Every operator, on edge values and constants, in every specialisation, against the interpreter.
// Flags: --allow-natives-syntax --verify
// Modes: default
'use strict';

const assert = require('node:assert');

const INTEGERS = [0, 1, -1, 2, 3, -7, 31, 32, 255, 65536, 2 ** 30, 0x7fffffff, -(2 ** 31)];
const DOUBLES = [-0, 0.5, -0.5, -1.5, 2.5, NaN, Infinity, -Infinity, 2 ** 31, 2 ** 32 + 1, 2 ** 53, -(2 ** 63), 1e300];
const OTHERS = [undefined, null, true, false, '', '1', 'a', 1n, [2]];
const BINARY = '+ - * / % ** & | ^ << >> >>> < <= > >= == ==='.split(' ');
const EXPRESSIONS = [
  ...BINARY.flatMap((operator) => [`a ${operator} b`, `(a >>> 0) ${operator} (b & 63)`]),
  ...['*', '/', '%'].flatMap((operator) => [1, 3, 8, 0x7fffffff].map((constant) => `a ${operator} ${constant}`)),
  ...['-a', '~a', '!a', '+a', '++a', 'a--', '!(a < b)', '(a - b + 1) | 0', '(a * b) | 0', '(a / b) | 0'],
  ...['abs', 'ceil', 'clz32', 'floor', 'fround', 'round', 'sqrt', 'trunc'].map((name) => `Math.${name}(a)`),
  ...['imul', 'max', 'min', 'pow'].map((name) => `Math.${name}(a, b)`),
  ...['"a€"[a]', '"a€".charCodeAt(a)', '"a€".charAt(a)', '"a😀".codePointAt(a)', 'String.fromCharCode(a)'],
];
// Training that saw results of every kind keeps the code from exiting, so that it gives most answers itself.
const TRAINING = [
  [[[0, 1]], INTEGERS],
  [[[6, 3], [0x7fffffff, 7], [-(2 ** 31), 7]], INTEGERS],
  [[[0.5, 1.5], [NaN, 1]], [...INTEGERS, ...DOUBLES]],
  [[[0.5, null], [true, 1]], [0, -1, 0.5, ...OTHERS]],
];

function outcomeOf(subject, a, b) {
  try {
    return subject(a, b);
  } catch (error) {
    return error.name;
  }
}

for (const expression of EXPRESSIONS) {
  const create = () => new Function('a', 'b', `return ${expression}`);
  const reference = create();
  %NeverOptimizeFunction(reference);
  for (const [training, values] of TRAINING) {
    const subject = create();
    for (const [a, b] of training) subject(a, b);
    for (const a of values) {
      for (const b of /\bb\b/.test(expression) ? values : [0]) {
        %OptimizeFunctionOnNextCall(subject);
        const actual = outcomeOf(subject, a, b);
        if (!Object.is(actual, outcomeOf(reference, a, b))) assert.fail(`${expression} of ${a} and ${b} gave ${actual}`);
      }
    }
  }
}
