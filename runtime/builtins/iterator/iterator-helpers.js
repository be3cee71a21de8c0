// The lazy iterator helpers. Each is a function that gives the next value or DONE, and one that closes its sources.

const DONE = {};
const { iterator: iteratorSymbol } = Symbol;

const helperPrototype = $create($IteratorPrototype);

/**
 * @constructor
 * @param {() => any} step
 * @param {() => void} close
 */
function IteratorHelper(step, close) {
  this.$helperStep = step;
  this.$helperClose = close;
  this.$helperRunning = false;
  this.$helperStarted = false;
  this.$helperDone = false;
}
IteratorHelper.prototype = helperPrototype;

/**
 * @param {any} helper
 * @param {string} method
 */
function checkResumable(helper, method) {
  if (helper?.$helperStep === undefined) throw $incompatibleReceiver(`Iterator Helper.prototype.${method}`, helper);
  if (helper.$helperRunning) throw $typeError('Generator is already running');
}

$defineMethods(helperPrototype, {
  next() {
    checkResumable(this, 'next');
    let value = DONE;
    if (!this.$helperDone) {
      this.$helperRunning = this.$helperStarted = true;
      try {
        value = $call(this.$helperStep, undefined);
      } finally {
        this.$helperRunning = false;
        this.$helperDone = value === DONE;
      }
    }
    return { value: value === DONE ? undefined : value, done: value === DONE };
  },

  /** @returns {IteratorResult<any>} */
  return() {
    checkResumable(this, 'return');
    if (!this.$helperDone) {
      this.$helperDone = true;
      this.$helperRunning = this.$helperStarted;
      try {
        $call(this.$helperClose, undefined);
      } finally {
        this.$helperRunning = false;
      }
    }
    return { value: undefined, done: true };
  },
});
$defineTag(helperPrototype, 'Iterator Helper');

/**
 * @param {any} iterator
 * @param {Callable} next
 */
function stepValue(iterator, next) {
  const result = $requireIteratorResult($call(next, iterator));
  return result.done ? DONE : result.value;
}

/**
 * Calls a function, and closes the iterator if that throws.
 * @param {any} iterator
 * @param {Callable} callback
 * @param {any} [first]
 * @param {any} [second]
 */
function callOrClose(iterator, callback, first, second) {
  try {
    return callback(first, second);
  } catch (error) {
    $iteratorCloseQuietly(iterator);
    throw error;
  }
}

/** @param {any} value */
function toLimit(value) {
  const number = $toNumber(value);
  const limit = $toIntegerOrInfinity(number);
  if ($sameValue(number, NaN) || limit < 0) throw $rangeError('% must be positive', value);
  return limit;
}

/**
 * @param {any} iterator
 * @param {any} limit
 * @param {string} method
 * @returns {number}
 */
function checkLimit(iterator, limit, method) {
  $checkIteratorMethod(iterator, toLimit, method);
  return callOrClose(iterator, toLimit, limit);
}

/**
 * @param {any} source
 * @param {() => any} step
 */
const helperOver = (source, step) => new IteratorHelper(step, () => $iteratorClose(source));

$defineMethods($IteratorPrototype, {
  /** @param {Callable} mapper */
  map(mapper) {
    $checkIteratorMethod(this, mapper, 'map');
    const next = this.next;
    let index = 0;
    return helperOver(this, () => {
      const value = stepValue(this, next);
      return value === DONE ? DONE : callOrClose(this, mapper, value, index++);
    });
  },

  /** @param {Callable} predicate */
  filter(predicate) {
    $checkIteratorMethod(this, predicate, 'filter');
    const next = this.next;
    let index = 0;
    return helperOver(this, () => {
      for (;;) {
        const value = stepValue(this, next);
        if (value === DONE || callOrClose(this, predicate, value, index++)) return value;
      }
    });
  },

  /** @param {number} limit */
  take(limit) {
    let remaining = checkLimit(this, limit, 'take');
    const next = this.next;
    return helperOver(this, () => {
      if (remaining-- > 0) return stepValue(this, next);
      $iteratorClose(this);
      return DONE;
    });
  },

  /** @param {number} limit */
  drop(limit) {
    let remaining = checkLimit(this, limit, 'drop');
    const next = this.next;
    return helperOver(this, () => {
      for (; remaining > 0; remaining--) {
        if ($requireIteratorResult($call(next, this)).done) return DONE;
      }
      return stepValue(this, next);
    });
  },

  /** @param {Callable} mapper */
  flatMap(mapper) {
    $checkIteratorMethod(this, mapper, 'flatMap');
    const next = this.next;
    let index = 0;
    /** @type {any} */
    let inner;
    /** @type {Callable} */
    let innerNext;
    /** @param {any} value */
    const openInner = (value) => {
      inner = $getIteratorFlattenable(mapper(value, index++), 'Iterator.prototype.flatMap', false);
      innerNext = inner.next;
    };
    const step = () => {
      for (;;) {
        const innerValue = inner === undefined ? DONE : callOrClose(this, stepValue, inner, innerNext);
        if (innerValue !== DONE) return innerValue;
        const value = stepValue(this, next);
        if (value === DONE) return DONE;
        callOrClose(this, openInner, value);
      }
    };
    return new IteratorHelper(step, () => {
      if (inner !== undefined) callOrClose(this, $iteratorClose, inner);
      $iteratorClose(this);
    });
  },
});

$defineMethods($Iterator, {
  /** @param {any[]} iterables */
  concat(...iterables) {
    /** @type {Callable[]} */
    const openers = [];
    for (let i = 0; i < iterables.length; i++) {
      if (!$isObject(iterables[i])) throw $typeError('Iterator.concat called on non-object');
      const open = $getMethod(iterables[i], iteratorSymbol);
      if (open === undefined) throw $typeError('% is not iterable', iterables[i]);
      $append(openers, open);
    }
    let opened = 0;
    /** @type {any} */
    let current;
    /** @type {Callable} */
    let next;
    const step = () => {
      for (; ; opened++) {
        const value = current === undefined ? DONE : stepValue(current, next);
        if (value !== DONE || opened === iterables.length) return value;
        current = $call(openers[opened], iterables[opened]);
        if (!$isObject(current)) throw $typeError('Result of the Symbol.iterator method is not an object');
        next = current.next;
      }
    };
    return new IteratorHelper(step, () => {
      if (current !== undefined) $iteratorClose(current);
    });
  },
});
