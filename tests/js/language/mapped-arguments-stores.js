// Every way of changing an element of `arguments` reaches a parameter that the function itself never assigns.
const assert = require('node:assert');

function changed(change, a, b) {
  change(arguments);
  return [a, b, arguments[1], arguments[2], arguments.length].join();
}

const { fill, pop, push, reverse, shift, sort, splice, copyWithin } = Array.prototype;
const cases = [
  [(list) => (list[1] = 7), '7,2,7,2,3'],
  [(list) => list[2]++, '1,3,1,3,3'],
  [(list) => Reflect.set(list, '1', 7), '7,2,7,2,3'],
  [(list) => Object.assign(list, { 2: 7 }), '1,7,1,7,3'],
  [(list) => Object.defineProperty(list, 1, { value: 7 }), '7,2,7,2,3'],
  [(list) => delete list[1] && (list[1] = 7), '1,2,7,2,3'],
  [(list) => (Object.seal(list)[1] = 7), '7,2,7,2,3'],
  [(list) => (Object.freeze(list)[1] = 7), '1,2,1,2,3'],
  [(list) => (Object.preventExtensions(list)[1] = 7), '7,2,7,2,3'],
  [(list) => fill.call(list, 7), '7,7,7,7,3'],
  [(list) => push.call(list, 7) && (list[1] = 8), '8,2,8,2,4'],
  [(list) => pop.call(list), '1,2,1,,2'],
  [(list) => shift.call(list), '2,2,2,,2'],
  [(list) => splice.call(list, 1, 1, 7), '7,2,7,2,3'],
  [(list) => copyWithin.call(list, 1, 2), '2,2,2,2,3'],
  [(list) => reverse.call(Object.assign(list, [0])), '1,0,1,0,3'],
  [(list) => sort.call(Object.assign(list, [9])), '2,9,2,9,3'],
];
for (let round = 0; round < 100; round++) {
  for (const [change, expected] of cases) assert.strictEqual(changed(change, 1, 2), expected, `${change}`);
}
