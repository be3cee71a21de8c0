// Promise, and the job queue that all realms share.
//
// While a promise is pending its $promiseValue is the list of its reactions, newest first. Settling
// moves those same records to the queue.

const PENDING = 0;
const FULFILLED = 1;
const REJECTED = 2;

/**
 * @typedef {object} Job
 * @property {Job | undefined} next
 * @property {Callable | undefined} onFulfilled
 * @property {Callable | undefined} onRejected
 * @property {any} target What gets the handler's outcome.
 * @property {any} context
 * @property {number} state Which handler to call.
 * @property {any} argument
 * @property {any} [awaited] For hooks, a promise that stands for an `await`.
 */

/** @constructor */
function PromiseObject() {
  this.$promiseState = PENDING;
  this.$promiseValue = undefined;
  this.$promiseHandled = false;
}

$newPromise = (parent) => {
  /** @type {any} */
  const promise = new PromiseObject();
  $jobs.hooks?.init(promise, parent);
  return promise;
};

$isPromise = (value) => $isObject(value) && value.$promiseState !== undefined;

/**
 * @param {Callable | undefined} onFulfilled
 * @param {Callable | undefined} onRejected
 * @param {any} target
 * @returns {Job}
 */
const createJob = (onFulfilled, onRejected, target) => ({
  next: undefined,
  onFulfilled,
  onRejected,
  target,
  context: $jobs.context,
  state: PENDING,
  argument: undefined,
});

/**
 * @param {Job} job
 * @param {number} state
 * @param {any} argument
 */
function enqueue(job, state, argument) {
  job.state = state;
  job.argument = argument;
  if ($jobs.last === undefined) $jobs.first = job;
  else $jobs.last.next = job;
  $jobs.last = job;
}

$enqueueJob = (callback, argument) => enqueue(createJob(callback, undefined, undefined), FULFILLED, argument);

/**
 * @param {any} promise
 * @param {number} state
 * @param {any} value
 */
function settle(promise, state, value) {
  /** @type {Job | undefined} */
  let oldestFirst;
  for (let reaction = promise.$promiseValue; reaction !== undefined;) {
    const older = reaction.next;
    reaction.next = oldestFirst;
    oldestFirst = reaction;
    reaction = older;
  }
  promise.$promiseState = state;
  promise.$promiseValue = value;
  $jobs.hooks?.settled(promise);
  // They are linked to each other already.
  for (; oldestFirst !== undefined; oldestFirst = oldestFirst.next) enqueue(oldestFirst, state, value);
}

$rejectPromise = (promise, reason) => {
  settle(promise, REJECTED, reason);
  if (!promise.$promiseHandled) $jobs.trackRejection?.(promise, false);
};

$resolvePromise = (promise, resolution) => {
  if ($isObject(resolution)) resolveWithObject(promise, resolution);
  else settle(promise, FULFILLED, resolution);
};

/**
 * @param {any} promise
 * @param {any} resolution
 */
function resolveWithObject(promise, resolution) {
  let then;
  try {
    if (resolution === promise) throw $typeError('Chaining cycle detected for promise %', promise);
    then = resolution.then;
  } catch (error) {
    $rejectPromise(promise, error);
    return;
  }
  if ($isCallable(then)) $enqueueJob(followThenable, { promise, thenable: resolution, method: then });
  else settle(promise, FULFILLED, resolution);
}

/** @param {{ promise: any, thenable: any, method: Callable }} job */
function followThenable({ promise, thenable, method }) {
  if (method !== builtinThen || !$isPromise(thenable)) {
    runExecutor(promise, method, thenable);
    return;
  }
  // The steps of `then`, without the functions and the promise that nothing could see.
  try {
    const species = $speciesConstructor(thenable, $Promise);
    if (species === $Promise) {
      $performThen(thenable, undefined, undefined, promise);
    } else {
      runExecutor(promise, (resolve, reject) => $performThen(thenable, resolve, reject, $newCapability(species)));
    }
  } catch (error) {
    $rejectPromise(promise, error);
  }
}

/**
 * Calls the executor with a fresh pair of resolving functions.
 * @param {any} promise
 * @param {Callable} executor
 * @param {any} [receiver]
 */
function runExecutor(promise, executor, receiver) {
  const { resolve, reject } = capabilityFor(promise);
  try {
    $call(executor, receiver, resolve, reject);
  } catch (error) {
    reject(error);
  }
}

/**
 * @param {any} promiseToSettle async-stack.cpp finds it by this name.
 * @returns {PromiseCapability}
 */
function capabilityFor(promiseToSettle) {
  let resolved = false;
  return {
    promise: promiseToSettle,
    resolve: $anonymous((resolution) => {
      if (resolved) return;
      resolved = true;
      $resolvePromise(promiseToSettle, resolution);
    }),
    reject: $anonymous((reason) => {
      if (resolved) return;
      resolved = true;
      $rejectPromise(promiseToSettle, reason);
    }),
  };
}

$newCapability = (constructor) => {
  if (constructor === $Promise) return capabilityFor($newPromise());
  if (!$isConstructor(constructor)) throw $typeError('% is not a constructor', constructor);
  /** @type {any} */
  let resolve;
  /** @type {any} */
  let reject;
  const promise = new constructor((/** @type {any} */ givenResolve, /** @type {any} */ givenReject) => {
    if (resolve !== undefined || reject !== undefined) {
      throw $typeError('Promise executor has already been invoked with non-undefined arguments');
    }
    resolve = givenResolve;
    reject = givenReject;
  });
  if (!$isCallable(resolve) || !$isCallable(reject))
    throw $typeError('Promise resolve or reject function is not callable');
  return { promise, resolve, reject };
};

$promiseResolve = (constructor, value) => {
  if ($isPromise(value) && value.constructor === constructor) return value;
  if (constructor !== $Promise) {
    const { promise, resolve } = $newCapability(constructor);
    resolve(value);
    return promise;
  }
  const promise = $newPromise();
  $resolvePromise(promise, value);
  return promise;
};

$performThen = (promise, onFulfilled, onRejected, target) => {
  const reaction = createJob(onFulfilled, onRejected, target);
  const state = promise.$promiseState;
  if (state === PENDING) {
    reaction.next = promise.$promiseValue;
    promise.$promiseValue = reaction;
  } else {
    if (state === REJECTED && !promise.$promiseHandled) $jobs.trackRejection?.(promise, true);
    enqueue(reaction, state, promise.$promiseValue);
  }
  promise.$promiseHandled = true;
  if ($jobs.hooks !== undefined && target === undefined) reaction.awaited = $newPromise(promise);
};

/** @param {Job} job */
function runJob({ onFulfilled, onRejected, target, state, argument }) {
  const handler = state === FULFILLED ? onFulfilled : onRejected;
  if (target === undefined) {
    handler?.(argument);
    return;
  }
  let failed = state === REJECTED;
  let outcome = argument;
  if (handler !== undefined) {
    try {
      outcome = handler(argument);
      failed = false;
    } catch (error) {
      outcome = error;
      failed = true;
    }
  }
  if (target.$promiseState === undefined) $call(failed ? target.reject : target.resolve, undefined, outcome);
  else if (failed) $rejectPromise(target, outcome);
  else $resolvePromise(target, outcome);
}

/** The promise that hooks know a job by. @param {Job} job */
function promiseOfJob({ awaited, target, onFulfilled, argument }) {
  if (onFulfilled === followThenable) return argument.promise;
  return awaited ?? ($isPromise(target) ? target : target?.promise);
}

$runJobs = () => {
  const outerContext = $jobs.context;
  try {
    do {
      for (let job = $jobs.first; job !== undefined; job = $jobs.first) {
        $jobs.first = job.next;
        if (job.next === undefined) $jobs.last = undefined;
        // A dead job in the old generation would otherwise keep all later ones alive.
        job.next = undefined;
        $jobs.context = job.context;
        $jobs.running = job;
        $jobs.hooks?.before(promiseOfJob(job));
        runJob(job);
        $jobs.hooks?.after(promiseOfJob(job));
      }
      $jobs.context = outerContext;
      $tendWeakReferences();
    } while ($jobs.first !== undefined);
  } finally {
    $jobs.running = undefined;
    $jobs.context = outerContext;
  }
};

/**
 * @param {any} constructor
 * @param {string} method
 */
const requireObjectReceiver = (constructor, method) => {
  if (!$isObject(constructor)) throw $typeError('% called on non-object', method);
};

$defineConstructor(
  class Promise extends null {
    /** @param {Callable} executor */
    constructor(executor) {
      if (!$isCallable(executor)) throw $typeError('Promise resolver % is not a function', executor);
      let promise;
      if (new.target === Promise) {
        promise = $newPromise();
      } else {
        promise = $createFromConstructor(new.target, '$PromisePrototype');
        $call(PromiseObject, promise);
        $jobs.hooks?.init(promise, undefined);
      }
      runExecutor(promise, executor);
      return promise;
    }

    /**
     * @param {any} onFulfilled
     * @param {any} onRejected
     */
    then(onFulfilled, onRejected) {
      if (!$isPromise(this)) throw $incompatibleReceiver('Promise.prototype.then', this);
      const species = $speciesConstructor(this, Promise);
      const target = species === Promise ? $newPromise(this) : $newCapability(species);
      $performThen(
        this,
        $isCallable(onFulfilled) ? onFulfilled : undefined,
        $isCallable(onRejected) ? onRejected : undefined,
        target,
      );
      return species === Promise ? target : target.promise;
    }

    /** @param {any} onRejected */
    catch(onRejected) {
      return this.then(undefined, onRejected);
    }

    /** @param {any} onFinally */
    finally(onFinally) {
      requireObjectReceiver(this, 'Promise.prototype.finally');
      const species = $speciesConstructor(this, Promise);
      if (!$isCallable(onFinally)) return this.then(onFinally, onFinally);
      return this.then(
        (/** @type {any} */ value) => $promiseResolve(species, onFinally()).then(() => value),
        (/** @type {any} */ reason) =>
          $promiseResolve(species, onFinally()).then(() => {
            throw reason;
          }),
      );
    }

    /** @param {any} value */
    static resolve(value) {
      requireObjectReceiver(this, 'PromiseResolve');
      return $promiseResolve(this, value);
    }

    /** @param {any} reason */
    static reject(reason) {
      requireObjectReceiver(this, 'PromiseReject');
      const { promise, reject } = $newCapability(this);
      reject(reason);
      return promise;
    }

    static withResolvers() {
      requireObjectReceiver(this, 'Promise.withResolvers');
      return $newCapability(this);
    }

    /**
     * @param {Callable} callback
     * @param {any[]} args
     */
    static try(callback, ...args) {
      requireObjectReceiver(this, 'Promise.try');
      const { promise, resolve, reject } = $newCapability(this);
      let value;
      try {
        value = $apply(callback, undefined, args);
      } catch (error) {
        reject(error);
        return promise;
      }
      resolve(value);
      return promise;
    }
  },
);

const builtinThen = $Promise.prototype.then;
PromiseObject.prototype = $Promise.prototype;
$defineTag($Promise.prototype, 'Promise');
$defineSpecies($Promise);
