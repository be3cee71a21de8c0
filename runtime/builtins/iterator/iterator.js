// Iterator.from, the methods that consume an iterator, and the rest of both iterator prototypes.

const { hasOwn } = Object;
const { iterator: iteratorSymbol } = Symbol;
const hasInstance = $FunctionPrototype[Symbol.hasInstance];

$getIteratorFlattenable = (value, method, allowsStrings) => {
  if (!$isObject(value) && !(allowsStrings && typeof value === 'string')) {
    throw $typeError('% called on non-object', method);
  }
  const open = $getMethod(value, iteratorSymbol);
  const iterator = open === undefined ? value : $call(open, value);
  if (!$isObject(iterator)) throw $typeError('Result of the Symbol.iterator method is not an object');
  return iterator;
};

$checkIteratorMethod = (iterator, callback, name) => {
  if (!$isObject(iterator)) throw $typeError('Iterator.prototype.% called on non-object', name);
  if ($isCallable(callback)) return;
  $iteratorCloseQuietly(iterator);
  throw $notCallableError(callback);
};

/**
 * Lets for-of drive an iterator that need not be iterable.
 * @param {any} iterator
 * @returns {any}
 */
const valuesOf = (iterator) => ({ [iteratorSymbol]: () => iterator });

/**
 * SetterThatIgnoresPrototypeProperties.
 * @param {any} receiver
 * @param {string | symbol} key
 * @param {any} value
 */
function setOnHeir(receiver, key, value) {
  if (!$isObject(receiver)) throw $typeError('Iterator.prototype setter called on non-object');
  if (receiver === $IteratorPrototype) {
    throw $typeError("Cannot assign to read only property '%' of object '%'", key, receiver);
  }
  if (hasOwn(receiver, key)) receiver[key] = value;
  else $defineField(receiver, key, value);
}

const { toStringTag } = Symbol;

$defineMethods($IteratorPrototype, {
  get ['constructor']() {
    return $Iterator;
  },
  set ['constructor'](value) {
    setOnHeir(this, 'constructor', value);
  },

  /**
   * @param {Callable} reducer
   * @param {any} [accumulator]
   */
  reduce(reducer, accumulator = undefined) {
    $checkIteratorMethod(this, reducer, 'reduce');
    let started = $argumentCount() > 1;
    let index = 0;
    for (const value of valuesOf(this)) {
      accumulator = started ? reducer(accumulator, value, index) : value;
      started = true;
      index++;
    }
    if (!started) throw $typeError('Reduce of a done iterator with no initial value');
    return accumulator;
  },

  toArray() {
    if (!$isObject(this)) throw $typeError('Iterator.prototype.toArray called on non-object');
    return [...valuesOf(this)];
  },

  /** @param {Callable} callback */
  forEach(callback) {
    $checkIteratorMethod(this, callback, 'forEach');
    let index = 0;
    for (const value of valuesOf(this)) callback(value, index++);
  },

  /** @param {Callable} predicate */
  some(predicate) {
    $checkIteratorMethod(this, predicate, 'some');
    let index = 0;
    for (const value of valuesOf(this)) {
      if (predicate(value, index++)) return true;
    }
    return false;
  },

  /** @param {Callable} predicate */
  every(predicate) {
    $checkIteratorMethod(this, predicate, 'every');
    let index = 0;
    for (const value of valuesOf(this)) {
      if (!predicate(value, index++)) return false;
    }
    return true;
  },

  /** @param {Callable} predicate */
  find(predicate) {
    $checkIteratorMethod(this, predicate, 'find');
    let index = 0;
    for (const value of valuesOf(this)) {
      if (predicate(value, index++)) return value;
    }
    return undefined;
  },

  [iteratorSymbol]() {
    return this;
  },

  get [toStringTag]() {
    return 'Iterator';
  },
  /** @param {any} value */
  set [toStringTag](value) {
    setOnHeir(this, toStringTag, value);
  },

  [Symbol.dispose]() {
    const close = $getMethod(this, 'return');
    if (close !== undefined) $call(close, this);
  },
});

/** @param {any} iterator */
async function disposeAsyncIterator(iterator) {
  const close = $getMethod(iterator, 'return');
  if (close !== undefined) await $call(close, iterator);
}

$defineMethods($AsyncIteratorPrototype, {
  [Symbol.asyncIterator]() {
    return this;
  },
  [Symbol.asyncDispose]() {
    return disposeAsyncIterator(this);
  },
});

const wrapperPrototype = $create($IteratorPrototype);

/**
 * @param {any} wrapper
 * @param {string} method
 */
const wrappedIterator = (wrapper, method) => {
  if (wrapper?.$wrapped === undefined)
    throw $incompatibleReceiver(`%WrapForValidIteratorPrototype%.${method}`, wrapper);
  return wrapper.$wrapped;
};

$defineMethods(wrapperPrototype, {
  next() {
    const iterator = wrappedIterator(this, 'next');
    return $call(this.$wrappedNext, iterator);
  },
  return() {
    const iterator = wrappedIterator(this, 'return');
    const close = $getMethod(iterator, 'return');
    return close === undefined ? { value: undefined, done: true } : $call(close, iterator);
  },
});

$defineMethods($Iterator, {
  /** @param {any} source */
  from(source) {
    const iterator = $getIteratorFlattenable(source, 'Iterator.from', true);
    const next = iterator.next;
    if ($call(hasInstance, $Iterator, iterator)) return iterator;
    const wrapper = $create(wrapperPrototype);
    wrapper.$wrapped = iterator;
    wrapper.$wrappedNext = next;
    return wrapper;
  },
});
