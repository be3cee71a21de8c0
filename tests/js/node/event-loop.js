const assert = require('node:assert');
const { AsyncLocalStorage } = require('node:async_hooks');
const fs = require('node:fs');
const timers = require('node:timers/promises');

const order = (schedule) =>
  new Promise((resolve) => {
    const log = [];
    schedule(
      (name) => () => log.push(name),
      () => resolve(log.join()),
    );
  });

require('../fixtures/complete.js')(async () => {
  const afterInput = await order((note, finish) =>
    fs.stat('.', () => {
      setImmediate(() => {
        process.nextTick(note('tick in immediate'));
        note('first immediate')();
      });
      setImmediate(note('second immediate'));
      clearImmediate(setImmediate(note('cleared')));
      queueMicrotask(() => process.nextTick(note('tick in job')));
      Promise.resolve().then(note('job'));
      process.nextTick(note('tick'));
      setTimeout(finish, 2);
    }),
  );
  assert.strictEqual(afterInput, 'tick,job,tick in job,first immediate,tick in immediate,second immediate');

  const byDelay = await order((note, finish) => {
    for (const [name, delay] of Object.entries({ c: 60, a: 2, d: 60, b: 30 })) setTimeout(note(name), delay);
    clearTimeout(+setTimeout(note('cleared'), 1));
    setTimeout(finish, 61);
  });
  assert.strictEqual(byDelay, 'a,b,c,d');

  let ticks = 0;
  for await (const value of timers.setInterval(1, 'tick')) if (value === 'tick' && ++ticks === 3) break;
  const controller = new AbortController();
  const waiting = timers.setTimeout(1e6, undefined, { signal: controller.signal });
  controller.abort();
  await assert.rejects(waiting, { name: 'AbortError' });
  setInterval(assert.fail, 1e6).unref();

  const storage = new AsyncLocalStorage();
  const seenBy = (start) =>
    storage.run(start, () => new Promise((resolve) => start(() => resolve(storage.getStore()))));
  for (const start of [setTimeout, setImmediate, process.nextTick, queueMicrotask, (done) => fs.stat('.', done)]) {
    assert.strictEqual(await seenBy(start), start);
    assert.strictEqual(storage.getStore(), undefined);
  }
});
