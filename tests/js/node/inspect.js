'use strict';
const assert = require('node:assert/strict');
const { format, inspect } = require('node:util');

const shows = (value, text, options) => assert.equal(inspect(value, options), text);

shows(
  [-0, 1n, "it's", 'a\n\x01\ud800', Symbol('s'), null, undefined],
  `[ -0, 1n, "it's", 'a\\n\\x01\\ud800', Symbol(s), null, undefined ]`,
);
shows(
  {
    'a-b': 1,
    [Symbol('k')]: 2,
    get c() {
      return 1;
    },
  },
  "{ 'a-b': 1, c: [Getter], Symbol(k): 2 }",
);
shows({ a: { b: { c: { d: 1 }, e: [1], f: {} } } }, '{ a: { b: { c: [Object], e: [Array], f: {} } } }');
shows(Object.assign(new Array(5), { 1: 'x', extra: true }), "[ <1 empty item>, 'x', <3 empty items>, extra: true ]");
shows(new Array(2 ** 32 - 1), '[ <4294967295 empty items> ]');
shows(Object.create(null), '[Object: null prototype] {}');
shows(new (class Cache extends Map {})([[1, new Set([2])]]), 'Cache(1) [Map] { 1 => Set(1) { 2 } }');
shows(new Map([[1, 2]]).entries(), '[Map Entries] { [ 1, 2 ] }');
shows(
  [class A extends Map {}, async function* g() {}, Map],
  '[ [class A extends Map], [AsyncGeneratorFunction: g], [Function: Map] ]',
  { breakLength: 100 },
);
shows(
  [new Date(0), /a/g, Object('s'), new WeakSet()],
  "[ 1970-01-01T00:00:00.000Z, /a/g, [String: 's'], WeakSet { <items unknown> } ]",
  { breakLength: 100 },
);
shows([Promise.resolve(1), new Promise(() => {})], '[ Promise { 1 }, Promise { <pending> } ]');
for (const [tag, text] of [
  ['Point', 'Point {}'],
  ['Po', 'Point [Po] {}'],
  ['geometry.Point', 'geometry.Point {}'],
]) {
  class Point {}
  Point.prototype[Symbol.toStringTag] = tag;
  shows(new Point(), text);
}
shows((function* g() {})(), 'Object [Generator] {}');
shows(new Proxy({ a: 1 }, { ownKeys: assert.fail }), 'Proxy({ a: 1 })');
shows(new ArrayBuffer(2), 'ArrayBuffer { [Uint8Contents]: <00 00>, [byteLength]: 2 }');
shows(Object.assign(Buffer.from('ab'), { x: 1 }), '<Buffer 61 62, x: 1>');
shows({ x: { [inspect.custom]: (depth) => `depth\n${depth}` } }, '{\n  x: depth\n  1\n}');
shows([1234567.8912, 1000n], '[ 1_234_567.891_2, 1_000n ]', { numericSeparator: true });
shows({ b: 'x', a: [1] }, "{ a: [ \x1b[33m1\x1b[39m ], b: \x1b[32m'x'\x1b[39m }", { colors: true, sorted: true });

const cycle = { name: 'a' };
cycle.self = [cycle];
shows(cycle, "<ref *1> { name: 'a', self: [ [Circular *1] ] }");

shows(
  Array.from({ length: 12 }, (_, i) => i ** 3),
  '[\n    0,   1,    8,   27,\n   64, 125,  216,  343,\n  512, 729, 1000, 1331\n]',
);
assert.ok(inspect(new Array(102).fill(0)).endsWith('0,\n  ... 2 more items\n]'));
shows(
  { text: `${'a'.repeat(40)}\n${'b'.repeat(40)}` },
  `{\n  text: '${'a'.repeat(40)}\\n' +\n    '${'b'.repeat(40)}'\n}`,
);

class ParseError extends Error {}
const error = Object.assign(new ParseError('bad', { cause: 1 }), { stack: 'Error: bad\n    at f (a.js:1:1)', line: 3 });
shows(error, 'ParseError: bad\n    at f (a.js:1:1) {\n  line: 3,\n  [cause]: 1\n}');
shows(Object.assign(new Error('x'), { stack: '' }), '[Error: x]', { colors: true });

assert.equal(
  format('%s|%d|%i|%f|%j|%c%%|%x', -0, '0x10', 4.7, '1.5a', { a: 1 }, 'css', 'rest', {}),
  '-0|16|4|1.5|{"a":1}|%|%x rest {}',
);
assert.equal(format('%s %s %s', { toString: () => 'own' }, { a: { b: 1 } }), 'own { a: [Object] } %s');
assert.equal(format('%o %j', [1], cycle), '[ 1, [length]: 1 ] [Circular]');
assert.equal(format('%%'), '%%');
assert.match(inspect(new globalThis.SuppressedError(1, 2)), /\[error\]: 1,\n {2}\[suppressed\]: 2\n/);
