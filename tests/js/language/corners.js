// Places where a fast path or the surrounding function's sloppiness could show.
const assert = require('node:assert');

// A class's keys are strict code in any function.
assert.throws(new Function('class A { [undeclaredName = 1]() {} }'), ReferenceError);
assert.strictEqual(typeof undeclaredName, 'undefined');

// An inner class without fields does not run those of the class around it.
class Outer {
  field = 1;
  static Inner = class extends Object {
    // eslint-disable-next-line constructor-super
    constructor() {
      (() => super())();
    }
  };
}
assert.deepStrictEqual(Object.keys(new Outer.Inner()), []);

// A sloppy eval declares in the function, from where the name can be deleted again.
assert.deepStrictEqual(
  new Function('const read = () => typeof v; eval("var v = 1"); return [read(), delete v, read()]')(),
  ['number', true, 'undefined'],
);

const tag = (strings) => strings;
const site = () => tag`a${1}\u`;
assert.strictEqual(site(), site());
assert.deepStrictEqual(
  [[...site()], [...site().raw]],
  [
    ['a', undefined],
    ['a', '\\u'],
  ],
);

const thinned = new Set([1, 2, 3, 4]);
thinned.delete(1);
thinned.delete(3);
assert.deepStrictEqual([0, ...thinned, ...new Set(), ...new Array(1)], [0, 2, 4, undefined]);
thinned[Symbol.iterator] = () => ['own'].values();
assert.deepStrictEqual([...thinned], ['own']);

// An array pattern stops at the array's end, whatever the prototype holds.
Array.prototype[1] = 'inherited';
const [first, second] = ['own'];
Array.prototype.length = 0;
assert.deepStrictEqual([first, second], ['own', undefined]);
