'use strict';
const assert = require('node:assert');

const calls = (error, count) =>
  error.stack
    .split('\n')
    .slice(1, 1 + count)
    .map((line) => line.replace(/^ {4}at (.*?) ?\(?\/.*$/, '$1'));

class Widget {
  constructor() {
    this.error = new Error('made');
  }
  static make() {
    return new Widget();
  }
  remake() {
    return Widget.make();
  }
}
const holder = {
  alias: function named() {
    return new Widget().remake();
  },
};
const { error } = holder.alias();
assert.deepStrictEqual(error.stack.split('\n').slice(0, 2), ['Error: made', `    at new Widget (${__filename}:12:18)`]);
assert.deepStrictEqual(calls(error, 4), ['new Widget', 'Widget.make', 'Widget.remake', 'Object.named [as alias]']);

class Failure extends Error {
  name = 'Failure';
}
const fail = () => new Failure('no');
assert.match(fail().stack, /^Failure: no\n {4}at fail /);

function inner(target) {
  Error.captureStackTrace(target, inner);
  return target;
}
const outer = (target) => inner(target);
for (const target of [{}, new Error()]) {
  assert.deepStrictEqual(calls(outer(target), 1), ['outer']);
  assert.deepStrictEqual(Object.keys(target), []);
  target.stack = 'replaced';
  assert.strictEqual(target.stack, 'replaced');
}

const format = Error.prepareStackTrace;
Error.prepareStackTrace = (_, sites) => sites;
const [site] = fail().stack;
Error.prepareStackTrace = format;
assert.deepStrictEqual([site.getFunctionName(), site.getFileName(), site.getLineNumber()], ['fail', __filename, 33]);
assert.strictEqual(site.getFunction(), undefined);

assert.strictEqual([0].map(fail)[0].stack.split('\n')[2], '    at Array.map (<anonymous>)');
const plain = {};
Error.captureStackTrace(plain);
assert.deepStrictEqual(calls(plain, 1), ['Object.<anonymous>']);

Error.stackTraceLimit = 0;
assert.strictEqual(new RangeError('bare').stack, 'RangeError: bare');
Error.stackTraceLimit = undefined;
assert.strictEqual(new Error().stack, undefined);
