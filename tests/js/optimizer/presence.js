// `in` is decided by the object's shape, and an addition by what its prototypes hold.
// Flags: --allow-natives-syntax
// Modes: default
'use strict';

const assert = require('node:assert');
const { optimize, stays } = require('./fixtures/harness.js');

const parent = { depth: undefined };
const stranger = {};
const objects = [{ depth: 1 }, { __proto__: parent }, { __proto__: stranger, other: 1 }];
const hasDepth = (object) => 'depth' in object;
optimize(hasDepth, ...objects.map((object) => [object])).has('WordEqual');
for (const [i, expected] of [true, true, false].entries()) stays(hasDepth, [objects[i]], expected);
stays(hasDepth, [new Proxy({}, { has: () => true })], true);
assert.throws(() => hasDepth(null), TypeError);
delete parent.depth;
stranger.depth = 0;
assert.deepStrictEqual(objects.map(hasDepth), [true, false, true]);

const isNew = (value) => 'x' in { x: value } && !('y' in { x: value });
optimize(isNew, [1]).lacks('CallPure', 'Allocate');
stays(isNew, [2], true);

class Guarded {
  set width(value) {
    this.seen = value;
  }
}
class Open {}
function widen(object) {
  object.width = 1;
  return Object.keys(object);
}
%PrepareFunctionForOptimization(widen);
const create = (prototype) => Object.create(prototype);
const graph = optimize((prototype) => widen(create(prototype)), [Open.prototype], [Object.prototype]);
graph.has('Int32Multiply');
for (let turn = 0; turn < 3; turn++) widen(create(Open.prototype));
%OptimizeFunctionOnNextCall(widen);
assert.deepStrictEqual(widen(create(Open.prototype)), ['width']);
assert.deepStrictEqual(widen(create(Guarded.prototype)), ['seen']);
Object.defineProperty(Open.prototype, 'width', { set() {} });
assert.deepStrictEqual(widen(create(Open.prototype)), []);
