// Generator objects, async generator objects and `await`.
//
// A coroutine's frame is an array that holds its registers after four free places. The generated code reads the first
// two when it resumes, and a generator's sets the third when it completes: see bytecode/generator-coroutines.cpp.

const SENT_VALUE = 0;
const RESUME_MODE = 1;
const STATE = 2;
// A frame that awaits keeps its two callbacks where a plain generator has its state.
const ON_FULFILLED = 2;
const ON_REJECTED = 3;

const NEXT = 0;
const THROW = 1;
const RETURN = 2;

const NOT_STARTED = 0;
const SUSPENDED = 1;
const RUNNING = 2;
const COMPLETED = 3;

const METHOD_NAMES = ['next', 'throw', 'return'];

/**
 * @param {any} constructor
 * @param {string} name
 * @param {any} [instancePrototype]
 */
function defineFunctionKind(constructor, name, instancePrototype) {
  const { prototype } = constructor;
  Object.setPrototypeOf(constructor, Function);
  $defineProperty(constructor, 'name', name, $CONFIGURABLE);
  $defineProperty(prototype, 'constructor', constructor, $CONFIGURABLE);
  $defineTag(prototype, name);
  if (instancePrototype === undefined) return;
  $defineProperty(prototype, 'prototype', instancePrototype, $CONFIGURABLE);
  $defineProperty(instancePrototype, 'constructor', prototype, $CONFIGURABLE);
}
defineFunctionKind($GeneratorFunction, 'GeneratorFunction', $GeneratorPrototype);
defineFunctionKind($AsyncGeneratorFunction, 'AsyncGeneratorFunction', $AsyncGeneratorPrototype);
defineFunctionKind($AsyncFunction, 'AsyncFunction');

/**
 * @param {any} callee
 * @param {any} fallback
 */
function createInstance(callee, fallback) {
  const { prototype } = callee;
  return $create($isObject(prototype) ? prototype : fallback);
}

/**
 * @param {any[]} frame
 * @param {number} mode
 * @param {any} value
 */
function resume(frame, mode, value) {
  frame[SENT_VALUE] = value;
  frame[RESUME_MODE] = mode;
  return $resume(frame);
}

/** @param {any[]} awaitingFrame async-stack.cpp finds it by this name. */
function addAwaitCallbacks(awaitingFrame) {
  awaitingFrame[ON_FULFILLED] = (/** @type {any} */ value) => resume(awaitingFrame, NEXT, value);
  awaitingFrame[ON_REJECTED] = (/** @type {any} */ error) => resume(awaitingFrame, THROW, error);
}

$await = (frame, value) => {
  const promise = $promiseResolve($Promise, value);
  if (frame[ON_FULFILLED] === undefined) addAwaitCallbacks(frame);
  $performThen(promise, frame[ON_FULFILLED], frame[ON_REJECTED]);
};

$delegatedMethod = (iterator, mode) => $getMethod(iterator, METHOD_NAMES[mode]);

$createGenerator = (callee, frame) => {
  const generator = createInstance(callee, $GeneratorPrototype);
  frame[STATE] = NOT_STARTED;
  generator.$generatorFrame = frame;
  return generator;
};

/**
 * @param {any} generator
 * @param {number} mode
 * @param {any} value
 */
function resumeGenerator(generator, mode, value) {
  const frame = $isObject(generator) ? generator.$generatorFrame : undefined;
  if (frame === undefined) throw $incompatibleReceiver(`[Generator].prototype.${METHOD_NAMES[mode]}`, generator);
  const state = frame[STATE];
  if (state !== SUSPENDED && (state !== NOT_STARTED || mode !== NEXT)) {
    if (state === RUNNING) throw $typeError('Generator is already running');
    frame[STATE] = COMPLETED;
    if (mode === THROW) throw value;
    return { value: mode === RETURN ? value : undefined, done: true };
  }
  frame[STATE] = RUNNING;
  frame[SENT_VALUE] = value;
  frame[RESUME_MODE] = mode;
  try {
    const result = $resume(frame);
    if (frame[STATE] === RUNNING) frame[STATE] = SUSPENDED;
    return result;
  } catch (error) {
    frame[STATE] = COMPLETED;
    throw error;
  }
}

$defineMethods($GeneratorPrototype, {
  /** @param {any} value */
  next(value) {
    return resumeGenerator(this, NEXT, value);
  },
  /** @param {any} value */
  return(value) {
    return resumeGenerator(this, RETURN, value);
  },
  /** @param {any} error */
  throw(error) {
    return resumeGenerator(this, THROW, error);
  },
});
$defineTag($GeneratorPrototype, 'Generator');

/**
 * @typedef {{ mode: number, value: any, promise: any, next: AsyncRequest | undefined }} AsyncRequest
 * @typedef {{ frame: any[], state: number, first: any, last: any }} AsyncState
 */

$createAsyncGenerator = (callee, frame) => {
  const generator = createInstance(callee, $AsyncGeneratorPrototype);
  generator.$asyncGenerator = { frame, state: NOT_STARTED, first: undefined, last: undefined };
  return generator;
};

/**
 * AsyncGeneratorCompleteStep.
 * @param {AsyncState} queue
 * @param {boolean} isError
 * @param {any} value
 * @param {boolean} done
 */
function answerRequest(queue, isError, value, done) {
  const request = queue.first;
  queue.first = request.next;
  if (isError) $rejectPromise(request.promise, value);
  else $resolvePromise(request.promise, { value, done });
}

/**
 * AsyncGeneratorDrainQueue: answers the requests to a generator whose body is over. It counts as running meanwhile.
 * @param {AsyncState} queue
 */
function drainRequests(queue) {
  queue.state = RUNNING;
  while (queue.first !== undefined) {
    const { mode, value } = queue.first;
    if (mode !== RETURN) {
      answerRequest(queue, mode === THROW, mode === THROW ? value : undefined, true);
      continue;
    }
    try {
      $performThen(
        $promiseResolve($Promise, value),
        (result) => finish(queue, false, result),
        (error) => finish(queue, true, error),
      );
      return;
    } catch (error) {
      answerRequest(queue, true, error, true);
    }
  }
  queue.state = COMPLETED;
}

/**
 * @param {AsyncState} queue
 * @param {boolean} isError
 * @param {any} value
 */
function finish(queue, isError, value) {
  answerRequest(queue, isError, value, true);
  drainRequests(queue);
}

$finishAsyncGenerator = (generator, value, isError) => finish(generator.$asyncGenerator, isError, value);

$yieldAsync = (generator, value) => {
  const queue = generator.$asyncGenerator;
  answerRequest(queue, false, value, false);
  if (queue.first === undefined) {
    queue.state = SUSPENDED;
    return false;
  }
  queue.frame[SENT_VALUE] = queue.first.value;
  queue.frame[RESUME_MODE] = queue.first.mode;
  return true;
};

/**
 * @param {any} generator
 * @param {number} mode
 * @param {any} value
 */
function addRequest(generator, mode, value) {
  const promise = $newPromise();
  const queue = $isObject(generator) ? generator.$asyncGenerator : undefined;
  if (queue === undefined) {
    $rejectPromise(promise, $incompatibleReceiver(`[AsyncGenerator].prototype.${METHOD_NAMES[mode]}`, generator));
    return promise;
  }
  /** @type {AsyncRequest} */
  const request = { mode, value, promise, next: undefined };
  if (queue.first === undefined) queue.first = request;
  else queue.last.next = request;
  queue.last = request;
  if (queue.state === SUSPENDED || (queue.state === NOT_STARTED && mode === NEXT)) {
    queue.state = RUNNING;
    resume(queue.frame, mode, value);
  } else if (queue.state !== RUNNING) {
    drainRequests(queue);
  }
  return promise;
}

$defineMethods($AsyncGeneratorPrototype, {
  /** @param {any} value */
  next(value) {
    return addRequest(this, NEXT, value);
  },
  /** @param {any} value */
  return(value) {
    return addRequest(this, RETURN, value);
  },
  /** @param {any} error */
  throw(error) {
    return addRequest(this, THROW, error);
  },
});
$defineTag($AsyncGeneratorPrototype, 'AsyncGenerator');
