// Hot code must see indexed properties of prototypes: first of the program's own, then of the built-in ones.
const assert = require('node:assert');

const read = (object, index) => object[index];
const write = (object, index) => (object[index] = 'written');
const push = (array) => Array.prototype.push.call(array, 'pushed');
const third = ([, , value]) => value;
function secondArgument() {
  return arguments[1];
}
function warmUp() {
  for (let i = 0; i < 1500; i++) {
    const array = [1];
    assert.ok(read(array, 2) === read('a', 2) && third(array) === secondArgument(0));
    write(array, 1);
    assert.ok(push(array) === 3);
  }
}

warmUp();
const log = [];
const parent = Object.defineProperty(Object.create(null), 1, {
  get: () => 'inherited',
  set(value) {
    log.push(value);
  },
});
warmUp();
const heir = Object.setPrototypeOf([0], parent);
write(heir, 1);
push(heir);
assert.deepStrictEqual([read(heir, 1), read(Object.create(parent), 1)], ['inherited', 'inherited']);
assert.deepStrictEqual(log, ['written', 'pushed']);

warmUp();
Object.setPrototypeOf(Array.prototype, { 2: 'grafted' });
const grafted = [read([], 2), third(new Array(3))];
Object.setPrototypeOf(Array.prototype, Object.prototype);
Object.prototype[1] = 'root';
const rooted = [read([], 1), read('a', 1), secondArgument(0)];
delete Object.prototype[1];
assert.deepStrictEqual([...grafted, ...rooted], ['grafted', 'grafted', 'root', 'root', 'root']);
