// Whether there is no arguments object, a plain one or a mapped one depends on how it is used.
const assert = require('node:assert');

const run = (body) => new Function('a', 'b', body)(1, 2, 3);

assert.deepStrictEqual(run('return [arguments.length, arguments[2], arguments[3], arguments["length"]]'), [
  3,
  3,
  undefined,
  3,
]);
assert.strictEqual(run('a = 5; return arguments[0]'), 5);
assert.strictEqual(run('"use strict"; a = 5; return arguments[0]'), 1);
assert.strictEqual(run('(() => { b = 6 })(); return arguments[1]'), 6);
assert.strictEqual(run('arguments[0] = 5; return a'), 5);
assert.strictEqual(run('[].shift.call(arguments); return a'), 2);
assert.strictEqual(run('delete arguments[0]; arguments[0] = 5; return a'), 1);
assert.strictEqual(run('Object.freeze(arguments); a = 5; return arguments[0]'), 1);
assert.strictEqual(run('with ({ arguments: [9] }) return arguments[0]'), 9);
assert.strictEqual(run('eval("a = 4"); return eval("arguments")[0]'), 4);
assert.deepStrictEqual(new Function('a', 'a', 'a = 9; return [...arguments]')(1, 2), [1, 9]);
assert.deepStrictEqual(new Function('a = 0', 'a = 9; return [...arguments]')(1), [1]);

// An assigned parameter shows through every way of reading the object.
const assigning = new Function('read', 'return function (first, second) { first = "new"; return read(arguments); }');
for (const [read, expected] of [
  [(list) => [list[0], list[1], list[2]], ['new', 2, 3]],
  [(list) => [].slice.call(list), ['new', 2, 3]],
  [(list) => [].slice.call(list, 2), [3]],
  [(list) => Array.of.apply(null, list), ['new', 2, 3]],
  [(list) => Object.values(list), ['new', 2, 3]],
  [(list) => [0 in list, Object.hasOwn(list, 1), [].indexOf.call(list, 2)], [true, true, 1]],
  [(list) => [delete list[1], ...Object.freeze(list)], [true, 'new', undefined, 3]],
  [(list) => [(Object.preventExtensions(list)[1] = 5), ...list], [5, 'new', 5, 3]],
  [(list) => Object.create(list)[0], 'new'],
  [(list) => JSON.stringify(list), '{"0":"new","1":2,"2":3}'],
]) {
  assert.deepStrictEqual(assigning(read)(1, 2, 3), expected, String(read));
}
