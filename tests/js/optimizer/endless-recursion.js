// Skip: stress-gc
// Recursion without end is a RangeError through every kind of call, also once the function has machine code.
'use strict';
const assert = require('node:assert');

const forms = {
  plain: (a) => forms.plain(a) + 1,
  spread: (...a) => forms.spread(...a),
  apply: (...a) => forms.apply.apply(null, a),
  call: (a) => forms.call.call(null, a),
  reflect: (...a) => Reflect.apply(forms.reflect, null, a),
  bound: (a) => bound(a),
  construct: function Made(...a) {
    return new Made(...a);
  },
  getter: () => holder.deep,
  setter: () => (holder.deep = 1),
  proxy: () => proxy.anything,
  conversion: () => +holder,
  instance: () => 0 instanceof holder,
  callback: () => [1].map(forms.callback),
  iterator: () => [...holder],
  template: () => forms.template`${1}`,
};
const bound = forms.bound.bind(null);
const holder = { valueOf: forms.conversion, [Symbol.hasInstance]: forms.instance, [Symbol.iterator]: forms.iterator };
Object.defineProperty(holder, 'deep', { get: forms.getter, set: forms.setter });
const proxy = new Proxy({}, { get: forms.proxy });

for (const [name, form] of Object.entries(forms)) {
  for (let round = 0; round < 4; round++) assert.throws(() => form(1, 2, 3), RangeError, name);
}
