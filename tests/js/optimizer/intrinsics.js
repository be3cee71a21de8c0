// Built-ins with a fast path in the graph give what the natives give, on that path and off it.
// Flags: --allow-natives-syntax
// Modes: default
'use strict';

const assert = require('node:assert');
const { optimize, stays } = require('./fixtures/harness.js');

const sign = (value) => Math.sign(value);
optimize(sign, [3], [-3]).lacks('Call');
for (const [value, expected] of [[9, 1], [0, 0], [-(2 ** 31), -1]]) stays(sign, [value], expected);

// Code that is made again accepts a double for an index, but must not for a sign.
const signOf = (value, other) => Math.sign(value) * (other + 1);
optimize(signOf, [4, 0]);
signOf(4, 0.5);
optimize(signOf, [4, 0]);
assert.strictEqual(signOf(-0, 0), -0);

const same = (left, right) => Object.is(left, right);
optimize(same, [1, NaN], [{}, 'a']);
const fromBuffer = new Float64Array(new BigInt64Array([-1n]).buffer)[0];
for (const [left, right, expected] of [[NaN, fromBuffer, true], [0, -0, false], [1, NaN, false], [NaN, 1, false], [2, 0.5 * 4, true], ['ab', 'a' + 'b'.trim(), true], [null, 0, false]])
  stays(same, [left, right], expected);

const ends = (text) => [text.slice(-2), text.slice(0, -1), text.at(-1)];
optimize(ends, ['abcdef']).has('CallPure[substringOf]');
stays(ends, ['xyz'], ['yz', 'xy', 'z']);
stays(ends, ['x'], ['x', '', 'x']);
stays(ends, [''], ['', '', undefined]);

const character = (point) => String.fromCodePoint(point);
optimize(character, [65]).has('StringOfUnit');
stays(character, [0x1f600], '😀');
assert.throws(() => character(-1), RangeError);

const keyword = (word) => [['if', 'else'].includes(word), ['if', 'else'].indexOf(word)];
optimize(keyword, ['if'], ['do']).lacks('Call', 'CallPure[indexOfValue]');
stays(keyword, [['el', 'se'].join('')], [true, 1]);
stays(keyword, [7], [false, -1]);

const search = (list, value) => [list.includes(value), list.indexOf(value)];
optimize(search, [[1, 2], 2]).has('CallPure[indexOfValue]');
stays(search, [[0.5, -0], 0], [true, 1]);
stays(search, [[NaN], NaN], [true, -1]);
stays(search, [new Array(1), undefined], [true, -1]);

const lookUp = (map, set, key) => [map.get(key), map.has(key), set.has(key)];
const keys = [1, 'one', {}, undefined, 0.5, 0];
const tables = [new Map(keys.map((key, index) => [key, index])), new Set(keys)];
optimize(lookUp, [...tables, 1]).has('CallPure[getFromMap]', 'CallPure[isInSet]');
for (const [index, key] of [1, ['o', 'ne'].join(''), keys[2], undefined, 0.5, -0].entries())
  stays(lookUp, [...tables, key], [index, true, true]);
stays(lookUp, [...tables, 'two'], [undefined, false, false]);
stays(lookUp, [new Map(), new Set(), 1], [undefined, false, false]);

function add(first, second) {
  return this.base + first + second;
}
const bound = (object, value) => add.bind(object)(value, 1) + Reflect.apply(add, object, [value, 2]);
optimize(bound, [{ base: 1 }, 2]).lacks('Allocate', 'AllocateReserved');
stays(bound, [{ base: 10 }, 1], 25);
const partial = (value) => add.bind({ base: 1 }, value);
optimize(partial, [1]);
assert.deepStrictEqual([partial(2)(3), partial(2).name, partial(2).length], [6, 'bound add', 1]);
Object.defineProperty(add, 'name', { value: 'plus' });
assert.strictEqual(partial(2).name, 'bound plus');

class Base {
  get size() {
    return 1;
  }
}
class Derived extends Base {
  get size() {
    return super.size + 1;
  }
}
const size = (object) => object.size;
optimize(size, [new Derived()]).lacks('Call', 'CallHelper');
Object.setPrototypeOf(Derived.prototype, { size: 5 });
assert.strictEqual(size(new Derived()), 6);

const prototypeOf = (value) => Object.getPrototypeOf(value);
optimize(prototypeOf, [{}]);
stays(prototypeOf, [Object.create(null)], null);
stays(prototypeOf, [new Proxy({}, { getPrototypeOf: () => Math })], Math);
stays(prototypeOf, ['text'], String.prototype);

function shorten(list, length) {
  list.length = length;
  return list;
}
optimize(shorten, [[1, 2], 1]).has('Store');
stays(shorten, [[1, 2, 3], 0], []);
assert.deepStrictEqual(Object.keys(shorten(shorten([1, 2], 1), 2)), ['0']);
assert.throws(() => shorten(Object.freeze([1]), 0), TypeError);
assert.throws(() => shorten([1], -1), RangeError);

const extent = (view) => [ArrayBuffer.isView(view), view.byteOffset, view.byteLength, view.buffer.byteLength];
const buffer = new ArrayBuffer(32);
optimize(extent, [new Uint8Array(buffer, 1, 2)], [new Float64Array(buffer, 8, 2)]).has('Int32ShiftLeft');
stays(extent, [new Float64Array(buffer, 16, 1)], [true, 16, 8, 32]);
stays(extent, [new Uint8Array(buffer, 32)], [true, 32, 0, 32]);
const detached = new Uint8Array(buffer, 4, 4);
buffer.transfer();
assert.deepStrictEqual(extent(detached), [true, 0, 0, 0]);
