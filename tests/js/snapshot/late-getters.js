// Getters that exist only after the checkpoint are called from the snapshot's code, and may still change.
const assert = require('node:assert');

const offset = process.pid * 0;
class Base {
  get value() {
    return this.number + offset;
  }
}
class Left extends Base {
  number = 1;
}
class Right extends Base {
  other = 0;
  number = 2;
}
const withOwn = (number) => Object.defineProperty({}, 'value', { get: () => number, configurable: true });
const table = withOwn(5);
for (let i = 0; i < 200; i++) table[`key${i}`] = i;

const readInherited = (object) => object.value;
const readOwn = (object) => object.value;
const readTable = (object) => object.value;
const [left, right, three, four] = [new Left(), new Right(), withOwn(3), withOwn(4)];
const readAll = () => [readInherited(left), readInherited(right), readOwn(three), readOwn(four), readTable(table)];
for (let i = 0; i < 500; i++) assert.strictEqual(readAll().join(), '1,2,3,4,5');

Object.defineProperty(Left.prototype, 'value', { value: 'data' });
Object.defineProperty(three, 'value', { get: undefined });
Object.defineProperty(table, 'value', { value: 'plain' });
assert.deepStrictEqual(readAll(), ['data', 2, undefined, 4, 'plain']);
Object.defineProperty(four, 'value', { get: () => assert.fail('thrown by the getter') });
assert.throws(readAll, /thrown by the getter/);
