// Flags: --expose-gc
// Skip: snapshot
'use strict';
const assert = require('node:assert/strict');
const { AsyncLocalStorage } = require('node:async_hooks');
const { channel, hasSubscribers, subscribe, tracingChannel } = require('node:diagnostics_channel');

const log = [];
subscribe('plain', (message, name) => log.push(`${message} on ${name}`));
channel('stored').bindStore(new AsyncLocalStorage());
const held = channel('held');

const tracing = tracingChannel('work');
tracing.subscribe({ start: () => log.push('start'), end: ({ result }) => log.push(result) });
tracing.traceSync(() => 'done');
assert.deepEqual(log.splice(0), ['start', 'done']);

const COUNT = 100;
function abandon(name, wasUsed) {
  const made = channel(name);
  if (wasUsed) {
    made.subscribe(assert.fail);
    made.unsubscribe(assert.fail);
  }
  return new WeakRef(made);
}
const groups = [false, true].map((used) => Array.from({ length: COUNT }, (_, i) => abandon(`${used}${i}`, used)));

require('../fixtures/complete.js')(async () => {
  await new Promise(setImmediate);
  globalThis.gc();
  // This one takes the name of a dead channel, whose clean-up is still to come.
  const successor = channel('false1');
  await new Promise((resolve) => setTimeout(resolve, 5));
  for (const group of groups) assert.ok(group.filter((reference) => !reference.deref()).length > COUNT / 2);
  assert.equal(channel('false1'), successor);
  assert.equal(channel('held'), held);
  assert.ok(hasSubscribers('stored'));
  channel('plain').publish(1);
  assert.deepEqual(log, ['1 on plain']);
});
