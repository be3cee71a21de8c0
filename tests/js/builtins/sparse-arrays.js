// Methods leap over the holes of a sparse array, and still see whatever appears in them on the way.
'use strict';
const assert = require('node:assert/strict');

const LAST = 2 ** 32 - 2;
const longest = Object.assign([], { 5: 'first', [LAST]: 'last' });
assert.deepEqual(Object.entries([].concat(longest)), Object.entries(longest));
assert.ok(longest.includes('last') && longest.includes(undefined) && !longest.includes('none'));

const [MIDDLE, END] = [3000, 6000];
const sparse = () => Object.assign([], { [END]: 'z', 1000: 'a' });
assert.equal(sparse().join(''), 'az');
assert.equal(sparse().join('-').length, END + 2);
assert.deepEqual([sparse().indexOf('z'), sparse().indexOf('a', 1001), sparse().indexOf(undefined)], [END, -1, -1]);
assert.deepEqual(Object.entries(sparse().slice(1, END)), [['999', 'a']]);
assert.deepEqual(Object.keys(sparse().splice(1001)), [`${END - 1001}`]);

// From 2 ** 32 - 1 on, indices are names.
const beyond = { length: 2 ** 32 + 9, [2 ** 32 + 1]: 'named' };
assert.equal(Array.prototype.indexOf.call(beyond, 'named', LAST - 1000), 2 ** 32 + 1);

const converted = sparse();
converted[1000] = { toString: () => ((converted[MIDDLE] = 'm'), 'a') };
assert.equal(converted.join(''), 'amz');

const withGetter = Object.defineProperty(sparse(), 1000, { get: () => void (withGetter[MIDDLE] = 'm') });
assert.equal(withGetter.indexOf('m'), MIDDLE);

const heir = Object.setPrototypeOf(sparse(), Object.assign([], { [MIDDLE]: 'm' }));
assert.equal(heir.join(''), 'amz');

const watched = sparse();
const defineProperty = (...args) => ((watched[MIDDLE] = 'm'), Reflect.defineProperty(...args));
watched.constructor = {
  [Symbol.species]: function Watcher() {
    return new Proxy([], { defineProperty });
  },
};
assert.deepEqual(Object.values(watched.slice()), ['a', 'm', 'z']);

const huge = () => Object.assign([], { 5: 'b', [2 ** 31]: 'c', [LAST - 1]: 'a' });
const after = (change) => {
  const array = huge();
  change(array);
  return Object.entries(array).join(' ');
};
assert.equal(after((array) => array.shift()), `4,b ${2 ** 31 - 1},c ${LAST - 2},a`);
assert.equal(after((array) => array.unshift('u')), `0,u 6,b ${2 ** 31 + 1},c ${LAST},a`);
assert.equal(after((array) => array.splice(6, 2 ** 31)), `5,b ${LAST - 1 - 2 ** 31},a`);
assert.equal(after((array) => array.reverse()), `0,a ${LAST - 1 - 2 ** 31},c ${LAST - 6},b`);
assert.equal(after((array) => array.copyWithin(0, 2 ** 31)), `0,c ${LAST - 1 - 2 ** 31},a ${2 ** 31},c ${LAST - 1},a`);
assert.equal(after((array) => array.sort()), '0,a 1,b 2,c');
assert.equal(huge().lastIndexOf('b'), 5);
assert.deepEqual([huge().filter(Boolean), huge().flat(), huge().flatMap((x) => x)], Array(3).fill(['b', 'c', 'a']));
assert.deepEqual([huge().reduce((a, b) => a + b), huge().reduceRight((a, b) => a + b)], ['bca', 'acb']);
assert.deepEqual([huge().every(Boolean), huge().some((x) => x === 'a')], [true, true]);
assert.deepEqual(Object.values(huge().map((x, i) => i)), [5, 2 ** 31, LAST - 1]);
assert.throws(() => Array(LAST).reduce(() => 0), TypeError);

const visited = [];
huge().forEach((value, index, array) => {
  visited.push(value);
  if (value === 'b') array[2 ** 20] = 'added';
  if (value === 'c') delete array[LAST - 1];
});
assert.deepEqual(visited, ['b', 'added', 'c']);
