// What a call or a property access has seen may be collected, and the site works on afterwards.
// Flags: --expose-gc
// Modes: no-opt, default
'use strict';

const assert = require('node:assert');
const EventEmitter = require('node:events');
const { setTimeout: sleep } = require('node:timers/promises');

const call = (callee) => callee();
const inherited = (object) => object.held;
const mixed = (object) => object.held;
const make = (Class) => new Class();

/** Each shows `held` to a site, and gives what came back. */
const cases = {
  closure: (held) => call(() => held),
  prototype: (held) => inherited(Object.create({ held })),
  polymorphic: (held) => [{ held: 1 }, Object.create({ held })].map(mixed)[1],
  method: (held) => make(class { get() { return held; } }).get(),
  getter: (held) => make(class { get held() { return held; } }).held,
  listener(held) {
    let heard;
    new EventEmitter().on('event', () => { heard = held; }).emit('event');
    return heard;
  },
  tick: (held) => new Promise((resolve) => process.nextTick(() => resolve(held))),
  timer: (held) => new Promise((resolve) => setTimeout(() => resolve(held))),
};

async function show(name) {
  const held = { name };
  assert.strictEqual(await cases[name](held), held);
  return new WeakRef(held);
}

async function main() {
  for (let round = 0; round < 2; round++) {
    const references = [];
    for (const name in cases) references.push(await show(name));
    // A stale word on the stack may keep a cell through one collection.
    for (let tries = 0; tries < 3; tries++) {
      await sleep(1);
      globalThis.gc();
    }
    assert.deepStrictEqual(references.map((reference) => reference.deref()).filter(Boolean), []);
  }
}

main();
