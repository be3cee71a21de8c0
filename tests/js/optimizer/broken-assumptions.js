// Code that was trained on tame input gives what the interpreter gives on input that breaks its assumptions.
// Flags: --allow-natives-syntax
// Modes: default
'use strict';

const assert = require('node:assert');
const { inspect } = require('node:util');
const { optimize } = require('./fixtures/harness.js');

// Each gives a function, its tame arguments and its wild ones. Every run compiles the text anew, to share no feedback.
const cases = {
  'a load after checks on both sides of a branch stays behind them': () => [
    (object, count, side) => {
      let sum = 0;
      for (let i = 0; ; i++) {
        if (i & side) sum += object.a;
        else sum -= object.a;
        sum += object.b.length;
        if (i >= count) return sum;
      }
    },
    [[{ a: 1, b: 'x' }, 3, 1]],
    [[1.5, 3, 1], ['text', 3, 1], [{ b: [], a: 1 }, 3, 1]],
  ],
  'apply reads a hole as undefined': () => [
    (other, index) => {
      // eslint-disable-next-line no-sparse-arrays
      const list = [1, , 3];
      other[index] = 0;
      return ((a, b) => [a, b]).apply([list[0], list[1], list[2]], list);
    },
    [[[1], 0]],
    [[[1], 0]],
  ],
  'a string has its length as a key of for-in': () => [
    (object, suffix) => {
      const text = `a${suffix}`;
      for (const key in object) return text[key];
    },
    [[{ length: 1 }, 'b']],
    [[{ length: 1 }, 'bc']],
  ],
  'instanceof follows a bound function': () => {
    class Base {}
    return [(value, target) => value instanceof target, [[{}, Base]], [[new Base(), Base.bind()], [new Base(), new Proxy(Base, {})]]];
  },
  'instanceof is trained on a bound function': () => {
    class Base {}
    const bound = Base.bind();
    return [(value) => value instanceof bound, [[new Base()]], [[new Base()], [{}]]];
  },
  'a mapped argument changes its parameter': () => [
    new Function('a', 'const all = arguments; const before = a; all[0] = 5; a++; return [before, a, all[0]];'),
    [[1]],
    [[2], []],
  ],
  'typed arrays of every kind': () => [
    (array, value) => ((array[0] = value), array[0]),
    [[new Float64Array(1), 1]],
    [[new Float64Array(1), { valueOf: () => 2 }], [new Float16Array(1), 0.1], [new BigInt64Array(1), 1n], [new Float64Array(0), 1]],
  ],
  'a NaN from a buffer is no pointer': () => [
    (floats) => [floats[0], -floats[0], floats[0] + 1, Math.abs(floats[0])],
    [[new Float64Array([0.5])]],
    [[new Float64Array(new Int32Array([-1, -1]).buffer)]],
  ],
  'a buffer is detached in the loop': () => [
    (detaches) => {
      const bytes = new Uint8Array(4).fill(1);
      const seen = [];
      for (let i = 0; i < 4; i++) {
        seen.push(bytes[i], bytes.length);
        if (i === detaches) bytes.buffer.transfer();
      }
      return seen;
    },
    [[9]],
    [[1]],
  ],
  'a store fills no hole of a closed array': () => [
    (make) => {
      const array = make();
      array[1] = 5;
      array.push(6);
      return array;
    },
    [[() => [1, 2]], [() => [1]]],
    [
      [() => Object.preventExtensions(Object.assign(new Array(3), { 0: 1 }))],
      [() => Object.defineProperty([1], 'length', { writable: false })],
      [() => Object.seal([1, 2])],
      [() => Object.assign(new String('ab'), { push() {} })],
      [() => Object.setPrototypeOf([1], new Proxy([], { set: () => true }))],
    ],
  ],
  'a popped element does not come back': () => [
    () => {
      const array = [1, 2, 3];
      array.pop();
      array.length = 3;
      return array;
    },
    [[]],
    [[]],
  ],
  'an index changes the length, and the length the elements': () => [
    (array, other) => {
      const before = [array.length, array[0]];
      other[other.length] = 1;
      const grown = array.length;
      other.length = 0;
      return [before, grown, array[0], array.length];
    },
    [[[1], [1]]],
    [((array) => [array, array])([7])],
  ],
  'a store to a prototype shows in its heir': () => [
    (heir, holder) => [heir.x, (holder.x = heir.x + 1), heir.x],
    [[{ __proto__: { x: 1 } }, { x: 1 }]],
    [((holder) => [{ __proto__: holder }, holder])({ x: 1 })],
  ],
  'lastIndex follows a match': () => [
    (pattern) => [(pattern.lastIndex = 0), pattern.test('ab'), pattern.lastIndex],
    [[/a/g]],
    [[/b/g]],
  ],
  'a constructor gets another prototype': () => {
    function Thing() {}
    return [(prototype) => ((Thing.prototype = prototype), [new Thing().kind, new Thing() instanceof Thing]), [[{ kind: 1 }]], [[{ kind: 2 }], [5]]];
  },
  'a constructor returns an object after an exit': () => {
    function Thing(x) {
      this.x = x + 1;
      return x;
    }
    return [(x) => new Thing(x), [[1]], [[0.5], [[1]]]];
  },
  'a class is called': () => {
    class Thing {}
    return [(calls) => (calls ? Thing() : typeof new Thing()), [[false]], [[true]]];
  },
  'an effect is not repeated by the exit after it': () => [
    (x) => {
      const log = [];
      const box = { count: 0 };
      box.count++;
      log.push(box.count);
      return [x + 1, log, box];
    },
    [[1]],
    [['a']],
  ],
  'minus zero survives a loop': () => [
    (x, count) => {
      for (let i = 0; i < count; i++) x = -x;
      return x;
    },
    [[1, 2]],
    [[0, 1], [-0, 0], [-(2 ** 31), 1], ['1', 0]],
  ],
  'a counter reaches the end of its range': () => [
    (first, last) => {
      let i = first;
      while (i <= last && i - first < 3) i++;
      return i;
    },
    [[0, 2]],
    [[0x7ffffffe, 0x7fffffff]],
  ],
  'each turn has its own variable': () => [
    (count) => {
      const readers = [];
      for (let i = 0; i < count; i++) readers.push(() => i);
      return readers.map((read) => read());
    },
    [[2]],
    [[3]],
  ],
  'a variable is read before it is initialised': () => [
    (early) => {
      const read = () => late;
      if (early) read();
      const late = 1;
      return read();
    },
    [[false]],
    [[true]],
  ],
  'private names are checked': () => {
    class Secret {
      #value = 1;
      static read = (object) => [#value in object, object.#value];
    }
    return [Secret.read, [[new Secret()]], [[{}], [{ __proto__: new Secret() }]]];
  },
};

function outcomeOf(subject, list) {
  try {
    return inspect(subject(...list), { depth: 5 });
  } catch (error) {
    return error.name;
  }
}

for (const [title, make] of Object.entries(cases)) {
  const instantiate = () => new Function(`'use strict'; return ${make}`)()();
  for (let i = 0; i < instantiate()[2].length; i++) {
    const [subject, tame, wild] = instantiate();
    optimize(subject, ...tame);
    const actual = outcomeOf(subject, wild[i]);
    const [reference, , sameWild] = instantiate();
    assert.strictEqual(actual, outcomeOf(reference, sameWild[i]), `${title}, input ${i}`);
  }
}
