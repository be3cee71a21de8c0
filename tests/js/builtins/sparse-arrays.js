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
