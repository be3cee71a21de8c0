// Async ids, createHook and v8.promiseHooks.
const assert = require('assert');
const { AsyncLocalStorage, AsyncResource, createHook, executionAsyncId, executionAsyncResource, triggerAsyncId } =
  require('async_hooks');
const fs = require('fs');
const { promiseHooks } = require('v8');

const events = [];
const types = new Map();
const hook = createHook({
  init(id, type, trigger, resource) {
    types.set(id, type);
    resource.carried = executionAsyncResource().carried;
    events.push(`init ${type} from ${types.get(trigger)}`);
  },
  before: (id) => events.push(`before ${types.get(id)}`),
  after: (id) => events.push(`after ${types.get(id)}`),
  destroy: (id) => events.push(`destroy ${types.get(id)}`),
});

let isDone = false;
process.on('exit', () => assert(isDone));

setImmediate(() => {
  const outerId = executionAsyncId();
  assert(outerId > 1);
  executionAsyncResource().carried = 'along';
  hook.enable();
  const timer = setTimeout(() => {
    assert.strictEqual(triggerAsyncId(), outerId);
    assert.strictEqual(executionAsyncResource(), timer);
    fs.stat(__filename, async () => {
      await null;
      assert.strictEqual(types.get(executionAsyncId()), 'PROMISE');
      assert.strictEqual(executionAsyncResource().carried, 'along');
      setImmediate(finish);
    });
  }, 1);
});

function finish() {
  hook.disable();
  const life = events.filter((event) => /Timeout$|^init (Timeout|FSREQ)/.test(event));
  assert.deepStrictEqual(life, [
    'init Timeout from undefined',
    'before Timeout',
    'init FSREQCALLBACK from Timeout',
    'after Timeout',
    'destroy Timeout',
  ]);

  const resource = new AsyncResource('Mine', { triggerAsyncId: 7 });
  assert.deepStrictEqual(
    resource.runInAsyncScope(() => [executionAsyncId(), triggerAsyncId()]),
    [resource.asyncId(), 7],
  );

  const parents = new Map();
  const stop = promiseHooks.onInit((promise, parent) => parents.set(promise, parent));
  const first = Promise.resolve();
  const second = first.then();
  stop();
  second.then();
  assert.strictEqual(parents.size, 2);
  assert.strictEqual(parents.get(second), first);

  const [one, other] = [new AsyncLocalStorage(), new AsyncLocalStorage()];
  one.run(1, () => other.enterWith(2));
  assert.deepStrictEqual([one.getStore(), other.getStore()], [undefined, 2]);
  const scope = other.withScope(3);
  assert.strictEqual(other.getStore(), 3);
  scope.dispose();
  assert.strictEqual(other.getStore(), 2);
  isDone = true;
}
