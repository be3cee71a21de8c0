// The column at which a stack trace places a call. In each case, ^ marks it.
const assert = require('node:assert');

function fail() {
  throw new Error();
}
const failing = new Proxy({}, { get: () => fail });
const iterable = { [Symbol.iterator]: () => ({ next: fail }) };

for (const marked of [
  'failing.^plain ()',
  'failing.^get ()',
  'failing.^await ()',
  'failing.^super ()',
  'failing.catch ^()',
  'failing?.delete ^()',
  'failing.null ^()',
  '(failing.plain) ^()',
  'failing[0] ^()',
  '[...function* () { ^yield*  iterable }()]',
  '[...function* () { yield*  [iterable].^at(0) }()]',
]) {
  const run = new Function('failing', 'iterable', marked.replace('^', ''));
  const isAtMark = ({ stack }) => Number(/<anonymous>:3:(\d+)/.exec(stack)[1]) === marked.indexOf('^') + 1;
  assert.throws(() => run(failing, iterable), isAtMark, marked);
}
