// The promise of Atomics.waitAsync.
'use strict';

const { Watcher } = require('internal/loop/event-loop');

/** @param {number} id @param {number} milliseconds @param {unknown} array @param {PromiseConstructor} OfRealm */
const awaitWaiter = (id, milliseconds, array, OfRealm) =>
  new OfRealm((resolve) => {
    const finish = () => {
      resolve($system.withdrawWaiter(id) ? 'timed-out' : 'ok');
      watcher.close();
      clearTimeout(timer);
    };
    // While the array lives, no other has its address.
    const watcher = Object.assign(new Watcher(id, finish), { array });
    watcher.setReferenced(false);
    const timer = milliseconds < 2 ** 31 ? setTimeout(finish, Math.ceil(milliseconds)).unref() : undefined;
  });

module.exports = { awaitWaiter };
