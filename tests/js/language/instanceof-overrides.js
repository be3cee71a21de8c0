// Symbol.hasInstance is honoured wherever it lies on the chain, also when it appears after the test has become hot.
const assert = require('node:assert');

const test = (value, Class) => value instanceof Class;
const override = (holder) => Object.defineProperty(holder, Symbol.hasInstance, { value: (value) => value === 1 });
const makeClass = (Base = Object) => class extends Base {};
function heat(Class) {
  for (let i = 0; i < 3000; i++) assert.ok(test(new Class(), Class) && !test(1, Class));
}

const Base = makeClass();
const Heir = class extends Base {};
heat(Heir);
override(Base);
assert.deepStrictEqual([test(1, Heir), test(new Heir(), Heir), test(1, Base.bind(null))], [true, false, true]);
heat(makeClass());

function Distant() {}
heat(Distant);
Object.setPrototypeOf(Distant, Object.create(Base));
assert.ok(test(1, Distant));

function UnderObject() {}
Object.setPrototypeOf(UnderObject, Object.create(null));
heat(UnderObject);
override(Object.getPrototypeOf(UnderObject));
assert.ok(test(1, UnderObject));
