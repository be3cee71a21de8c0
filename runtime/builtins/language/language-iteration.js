// What generated code calls to iterate: for-of, spread and array patterns. It indexes plain arrays by itself.

const { asyncIterator, iterator: iteratorSymbol } = Symbol;

/**
 * @param {any} value
 * @param {string | undefined} text The expression that gave the value.
 */
function notIterable(value, text) {
  if (text === undefined) {
    const shown = $isObject(value) ? typeof value : value === undefined ? value : `${typeof value} ${$describe(value)}`;
    return $typeError('% is not iterable (cannot read property Symbol(Symbol.iterator))', shown);
  }
  if (text[text.length - 1] !== ')') return $typeError('% is not iterable', text);
  let callee = '';
  for (let i = 0; i < text.length - '(...)'.length; i++) callee += text[i];
  return $typeError('% is not a function or its return value is not iterable', callee);
}

$getIterator = (value, text) => $getIteratorFrom(value, value?.[iteratorSymbol], text);

$getIteratorFrom = (value, method, text) => {
  if (!$isCallable(method)) throw notIterable(value, text);
  const iterator = $call(method, value);
  if (!$isObject(iterator)) throw $typeError('Result of the Symbol.iterator method is not an object');
  return iterator;
};

$getAsyncIterator = (value, text) => {
  const method = value?.[asyncIterator];
  const isAbsent = method === undefined || method === null;
  const chosen = isAbsent ? value?.[iteratorSymbol] : method;
  if (!$isCallable(chosen)) throw $typeError('% is not async iterable', text ?? value);
  const iterator = $call(chosen, value);
  if (!$isObject(iterator)) {
    throw $typeError('Result of the Symbol.% method is not an object', isAbsent ? 'iterator' : 'asyncIterator');
  }
  return isAbsent ? new AsyncFromSyncIterator(iterator) : iterator;
};

/** No program ever sees one. */
class AsyncFromSyncIterator {
  /** @param {any} iterator */
  constructor(iterator) {
    this.$iterator = iterator;
    this.$next = iterator.next;
  }

  /** @param {any[]} args */
  next(...args) {
    return this.step(() => $apply(this.$next, this.$iterator, args), true);
  }

  /** @param {any[]} args */
  return(...args) {
    let isMissing = false;
    return this.step(
      () => {
        const method = $getMethod(this.$iterator, 'return');
        isMissing = method === undefined;
        return isMissing ? { value: args[0], done: true } : $apply(method, this.$iterator, args);
      },
      false,
      () => isMissing,
    );
  }

  /** @param {any[]} args */
  throw(...args) {
    return this.step(() => {
      const method = $getMethod(this.$iterator, 'throw');
      if (method !== undefined) return $apply(method, this.$iterator, args);
      $iteratorClose(this.$iterator);
      throw $typeError("The iterator does not provide a 'throw' method");
    }, true);
  }

  /**
   * AsyncFromSyncIteratorContinuation.
   * @param {() => any} getResult
   * @param {boolean} closesOnRejection
   * @param {() => boolean} [isFinal] Whether the result is to be given as it is.
   */
  step(getResult, closesOnRejection, isFinal) {
    const promise = $newPromise();
    let closes = false;
    /** @param {any} error */
    const fail = (error) => {
      if (closes) $iteratorCloseQuietly(this.$iterator);
      $rejectPromise(promise, error);
    };
    try {
      const result = $requireIteratorResult(getResult());
      if (isFinal?.()) {
        $resolvePromise(promise, result);
        return promise;
      }
      const done = !!result.done;
      const { value } = result;
      closes = closesOnRejection && !done;
      $performThen($promiseResolve($Promise, value), (value) => $resolvePromise(promise, { value, done }), fail);
    } catch (error) {
      fail(error);
    }
    return promise;
  }
}

$appendSpread = (array, iterable, text) => {
  if ($appendPlainIterable(array, iterable)) return;
  $appendIterated(array, $getIterator(iterable, text));
};

$appendIterated = (array, iterator) => {
  const { next } = iterator;
  if ($drainCollectionIterator(array, iterator, next)) return;
  for (;;) {
    const result = $requireIteratorResult($call(next, iterator));
    if (result.done) return;
    $defineField(array, array.length, result.value);
  }
};

$openIterator = (value, text) => {
  const iterator = $getIterator(value, text);
  return { iterator, next: iterator.next, done: false };
};

/**
 * An iterator that fails is done, and is not closed.
 * @param {IteratorRecord} record
 * @param {boolean} readsValue
 */
function step(record, readsValue) {
  if (record.done) return undefined;
  record.done = true;
  const result = $requireIteratorResult($call(record.next, record.iterator));
  if (result.done) return undefined;
  const value = readsValue ? result.value : undefined;
  record.done = false;
  return value;
}

$nextIterated = (record) => step(record, true);
$skipIterated = (record) => step(record, false);

$restOfIterated = (record, array, start) => {
  /** @type {any[]} */
  const rest = [];
  if (record === undefined) {
    for (let i = start; i < array.length; i++) $defineField(rest, rest.length, array[i]);
  } else {
    for (let value = step(record, true); !record.done; value = step(record, true))
      $defineField(rest, rest.length, value);
  }
  return rest;
};

$closeIterated = (record) => {
  if (!record.done) $iteratorClose(record.iterator);
};

$abandonIterated = (record) => {
  if (!record.done) $iteratorCloseQuietly(record.iterator);
};

$takeValues = (iterable, wanted, text) => {
  const record = $openIterator(iterable, text);
  for (let i = 0; i < wanted.length; i++) wanted[i] = step(record, wanted[i]);
  $closeIterated(record);
  return wanted;
};
