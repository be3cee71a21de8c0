// The lists of those who wait in Atomics.waitAsync. A list is kept by its buffer, oldest first.

/** @typedef {{ position: number, promise: any, timer: any }} Waiter */

/**
 * Ends the wait of up to `limit` waiters that `chosen` accepts, and says how many there were.
 * @param {any} buffer
 * @param {(waiter: Waiter) => boolean} chosen
 * @param {number} limit
 * @param {string} outcome
 */
const release = (buffer, chosen, limit, outcome) => {
  /** @type {Waiter[]} */
  const waiters = buffer.$waiters ?? [];
  /** @type {Waiter[]} */
  const staying = [];
  let released = 0;
  for (let i = 0; i < waiters.length; i++) {
    const waiter = waiters[i];
    if (released < limit && chosen(waiter)) {
      released++;
      if (waiter.timer !== undefined) $global.clearTimeout(waiter.timer);
      $resolvePromise(waiter.promise, outcome);
    } else {
      $append(staying, waiter);
    }
  }
  buffer.$waiters = staying;
  return released;
};

$addWaiter = (buffer, position, milliseconds) => {
  if (milliseconds <= 0) return { async: false, value: milliseconds < 0 ? 'not-equal' : 'timed-out' };
  /** @type {Waiter} */
  const waiter = { position, promise: $newPromise(), timer: undefined };
  if (milliseconds < 2 ** 31) {
    waiter.timer = $global.setTimeout(() => release(buffer, (other) => other === waiter, 1, 'timed-out'), milliseconds);
    waiter.timer.unref();
  }
  $append((buffer.$waiters ??= []), waiter);
  return { async: true, value: waiter.promise };
};

$wakeWaiters = (buffer, position, count) => release(buffer, (waiter) => waiter.position === position, count, 'ok');

$defineTag(Atomics, 'Atomics');
