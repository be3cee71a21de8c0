const assert = require('node:assert');

const samples = {
  Arguments: [
    (function () {
      return arguments;
    })(),
  ],
  Array: [[], new Proxy([], {})],
  Boolean: [true, Object(false)],
  Date: [new Date(0)],
  Error: [new RangeError()],
  Function: [class {}, new Proxy(Math.abs, {})],
  Null: [null],
  Number: [1, Object(0.5)],
  Object: [{}, Object.create(null), new Proxy(new Date(0), {}), { [Symbol.toStringTag]: 1 }],
  RegExp: [/x/],
  String: ['', Object('')],
  Undefined: [undefined],
  BigInt: [1n],
  Map: [new Map(), Object.create(new Proxy({}, { get: () => 'Map' }))],
};
for (const [tag, values] of Object.entries(samples)) {
  for (const value of values) assert.strictEqual(Object.prototype.toString.call(value), `[object ${tag}]`);
}
