// Map checks, load elimination, constants and their invalidation.
// Flags: --allow-natives-syntax
// Modes: default
'use strict';

const assert = require('node:assert');
const { exits, isOptimized, optimize, stays } = require('./fixtures/harness.js');

const norm = (point) => point.x * point.x + point.y * point.y;
const normGraph = optimize(norm, [{ x: 1, y: 2 }]).lacks('CallPure', 'CallHelper');
assert.strictEqual(normGraph.exits('another shape'), 1);
assert.strictEqual(normGraph.count('Load'), 3, 'the map, x and y');
stays(norm, [{ x: 3, y: 4 }], 25);
exits(norm, [{ y: 4, x: 3 }], 25, 'another shape');

const forwarded = (box, value) => ((box.value = value), box.value);
assert.strictEqual(optimize(forwarded, [{ value: 0 }, 1]).count('Load'), 1, 'only the map');
stays(forwarded, [{ value: 0 }, 'stored'], 'stored');

const aliased = (one, other) => ((one.value = 1), (other.value = 2), one.value);
optimize(aliased, [{ value: 0 }, { value: 0 }]);
const shared = { value: 0 };
stays(aliased, [shared, shared], 2);

const polymorphic = (object) => object.size;
optimize(polymorphic, [{ size: 1 }], [{ a: 0, size: 2 }]).has('Branch').lacks('CallPure', 'CallHelper');
stays(polymorphic, [{ a: 0, size: 7 }], 7);

const megamorphic = (object) => object.size;
const shapes = ['{}', '{"a":0}', '{"a":0,"b":0}', '{"a":0,"b":0,"c":0}', '{"a":0,"b":0,"c":0,"d":0}'];
optimize(megamorphic, ...shapes.map((text) => [Object.assign(JSON.parse(text), { size: 1 })])).has('CallPure').lacks('CallHelper');
stays(megamorphic, [{ unseen: 0, size: 9 }], 9);
exits(megamorphic, [new Set([1])], 1, 'runs a getter');

class Temperature {
  kelvin = 0;
  get celsius() {
    return this.kelvin - 273;
  }
  set celsius(degrees) {
    this.kelvin = degrees + 273;
  }
}
const warm = (temperature) => ++temperature.celsius;
optimize(warm, [new Temperature()]).lacks('Call', 'CallHelper');
stays(warm, [new Temperature()], -272);
Object.defineProperty(Temperature.prototype, 'celsius', { value: 5, writable: true });
assert.ok(!isOptimized(warm));
assert.strictEqual(warm(new Temperature()), 6);

let scale = 3;
const scaled = () => scale * 2;
optimize(scaled, []).lacks('Load', 'CheckedMultiply');
stays(scaled, [], 6);
scale = 4;
assert.ok(!isOptimized(scaled));
optimize(scaled, []).has('Load');
scale = 5;
stays(scaled, [], 10);

class Animal {}
class Dog extends Animal {}
const isAnimal = (value) => value instanceof Animal;
optimize(isAnimal, [new Dog()]).lacks('CallHelper');
stays(isAnimal, [new Dog()], true);
stays(isAnimal, [1.5], false);

// A method of an object with too many fields for a map is inlined too, until the object gets its own.
class Machine {
  constructor() {
    for (let i = 0; i < 200; i++) this[`register${i}`] = i;
  }
  read() { return this.register7; }
}
const readFrom = (machine) => machine.read();
const machine = new Machine();
optimize(readFrom, [machine]).has('CallPure[hasEntry]').lacks('Call[direct]');
stays(readFrom, [machine], 7);
machine.read = () => 'own';
assert.strictEqual(readFrom(machine), 'own');

const lengthOf = (sequence) => sequence.length;
optimize(lengthOf, ['ab'], [[1]]).has('Phi');
stays(lengthOf, ['abc'], 3);

// An instance with hundreds of fields keeps its map.
const Emulator = new Function(Array.from({ length: 400 }, (_, i) => `this.field${i} = ${i};`).join(''));
Emulator.prototype.last = function () { return this.field399; };
const readEmulator = (emulator) => emulator.last() + emulator.field200;
optimize(readEmulator, [new Emulator()]).lacks('Call', 'CallPure', 'Branch');
stays(readEmulator, [new Emulator()], 599);
