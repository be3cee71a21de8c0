// Promise.all, allSettled, any and race.

/**
 * Passes each element, as a promise, to `subscribe`, with a function that keeps that element's first outcome.
 * `finish` gets the outcomes once all are there.
 * @param {any} constructor
 * @param {Iterable<any>} iterable
 * @param {(promise: any, capability: PromiseCapability, record: Callable) => void} subscribe
 * @param {(outcomes: any[], capability: PromiseCapability, whileIterating: boolean) => any} [finish]
 */
function combine(constructor, iterable, subscribe, finish) {
  if (!$isObject(constructor)) throw $typeError('Promise combinator called on non-object');
  // async-stack.cpp finds `combined` and `index` by name.
  const combined = $newCapability(constructor);
  /** @type {any[]} */
  const outcomes = [];
  let remaining = 1;
  try {
    const resolve = constructor.resolve;
    if (!$isCallable(resolve)) throw $typeError('Promise resolve or reject function is not callable');
    for (const element of iterable) {
      const index = outcomes.length;
      let recorded = false;
      $append(outcomes, undefined);
      const promise = $call(resolve, constructor, element);
      remaining++;
      subscribe(promise, combined, (outcome) => {
        if (recorded) return undefined;
        recorded = true;
        outcomes[index] = outcome;
        return --remaining === 0 ? finish?.(outcomes, combined, false) : undefined;
      });
    }
    if (--remaining === 0) finish?.(outcomes, combined, true);
  } catch (error) {
    $call(combined.reject, undefined, error);
  }
  return combined.promise;
}

/**
 * @param {any[]} outcomes
 * @param {PromiseCapability} capability
 */
const resolveWithAll = (outcomes, { resolve }) => resolve(outcomes);

/**
 * @param {any[]} errors
 * @param {PromiseCapability} capability
 * @param {boolean} whileIterating
 */
function rejectWithAll(errors, { reject }, whileIterating) {
  const error = new $AggregateError(NOTHING, 'All promises were rejected');
  error.errors = errors;
  if (whileIterating) throw error;
  return reject(error);
}

/** Iterating over an array could run a program's code. */
const NOTHING = { [Symbol.iterator]: () => ({ next: () => ({ done: true }) }) };

$defineMethods($Promise, {
  /** @param {Iterable<any>} iterable */
  all(iterable) {
    return combine(this, iterable, (promise, { reject }, record) => promise.then(record, reject), resolveWithAll);
  },

  /** @param {Iterable<any>} iterable */
  allSettled(iterable) {
    return combine(
      this,
      iterable,
      (promise, _, record) =>
        promise.then(
          (/** @type {any} */ value) => record({ status: 'fulfilled', value }),
          (/** @type {any} */ reason) => record({ status: 'rejected', reason }),
        ),
      resolveWithAll,
    );
  },

  /** @param {Iterable<any>} iterable */
  any(iterable) {
    return combine(this, iterable, (promise, { resolve }, record) => promise.then(resolve, record), rejectWithAll);
  },

  /** @param {Iterable<any>} iterable */
  race(iterable) {
    return combine(this, iterable, (promise, { resolve, reject }) => promise.then(resolve, reject));
  },
});
$promiseAll = $Promise.all;
