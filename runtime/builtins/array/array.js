// Array.from, Array.of, and the methods of Array.prototype that copy. The others are in the files
// array-*.js here and array-*.cpp above.

const { iterator: iteratorSymbol, asyncIterator: asyncIteratorSymbol } = Symbol;
const { toString: objectToString } = $ObjectPrototype;

/**
 * @param {any} constructor
 * @param {number} length
 */
const createOfLength = (constructor, length) =>
  $isConstructor(constructor) ? new constructor(length) : new $Array(length);

/**
 * @param {any} constructor
 * @param {Iterable<any>} items
 * @param {Callable | undefined} mapper
 * @param {any} thisArg
 */
function fromIterable(constructor, items, mapper, thisArg) {
  const array = constructor !== $Array && $isConstructor(constructor) ? new constructor() : [];
  let index = 0;
  for (const value of items) {
    $defineField(array, index, mapper === undefined ? value : $call(mapper, thisArg, value, index));
    index++;
  }
  array.length = index;
  return array;
}

/**
 * @param {any} constructor
 * @param {any} items
 * @param {Callable | undefined} mapper
 * @param {any} thisArg
 */
async function fromAsync(constructor, items, mapper, thisArg) {
  if (mapper !== undefined) $requireCallable(mapper);
  const asyncMethod = $getMethod(items, asyncIteratorSymbol);
  const method = asyncMethod ?? $getMethod(items, iteratorSymbol);
  let index = 0;
  let array;
  if (method === undefined) {
    const source = $toObject(items);
    const length = $lengthOfArrayLike(source);
    for (array = createOfLength(constructor, $checkElementCount(length)); index < length; index++) {
      const value = await source[index];
      $defineField(array, index, mapper === undefined ? value : await $call(mapper, thisArg, value, index));
    }
  } else {
    array = $isConstructor(constructor) ? new constructor() : [];
    /** @type {any} */
    const iterable = {
      __proto__: null,
      [asyncMethod === undefined ? iteratorSymbol : asyncIteratorSymbol]: () => $call(method, items),
    };
    for await (const value of iterable) {
      $defineField(array, index, mapper === undefined ? value : await $call(mapper, thisArg, value, index));
      index++;
    }
  }
  array.length = index;
  return array;
}

$defineMethods(Array, {
  /**
   * @param {any} items
   * @param {Callable} [mapper]
   * @param {any} [thisArg]
   */
  from(items, mapper = undefined, thisArg = undefined) {
    if (mapper !== undefined) {
      $requireCallable(mapper);
    } else if (this === $Array) {
      const copy = $copyPlainArray(items);
      if (copy !== undefined) return copy;
    }
    if (items === undefined || items === null) $getIterator(items);
    const method = $getMethod(items, iteratorSymbol);
    $checkIteratedCount(items);
    if (method !== undefined && this === $Array && mapper === undefined) {
      /** @type {any[]} */
      const values = [];
      $appendIterated(values, $getIteratorFrom(items, method));
      return values;
    }
    if (method !== undefined) return fromIterable(this, $iterateWith(items, method), mapper, thisArg);

    const source = $toObject(items);
    const length = $lengthOfArrayLike(source);
    const array = createOfLength(this, $checkElementCount(length));
    for (let i = 0; i < length; i++) {
      const value = source[i];
      $defineField(array, i, mapper === undefined ? value : $call(mapper, thisArg, value, i));
    }
    array.length = length;
    return array;
  },

  /**
   * @param {any} items
   * @param {Callable} [mapper]
   * @param {any} [thisArg]
   */
  fromAsync(items, mapper = undefined, thisArg = undefined) {
    return fromAsync(this, items, mapper, thisArg);
  },

  /** @param {any[]} items */
  of(...items) {
    if (this === $Array) return items;
    const array = createOfLength(this, items.length);
    for (let i = 0; i < items.length; i++) $defineField(array, i, items[i]);
    array.length = items.length;
    return array;
  },
});

$defineSpecies(Array);

$defineMethods($ArrayPrototype, {
  /** @param {number} index */
  at(index) {
    const object = $toObject(this);
    const length = $lengthOfArrayLike(object);
    let position = $toIntegerOrInfinity(index);
    if (position < 0) position += length;
    return position >= 0 && position < length ? object[position] : undefined;
  },

  toReversed() {
    const object = $toObject(this);
    const length = $lengthOfArrayLike(object);
    const result = new $Array($checkElementCount(length));
    for (let i = 0; i < length; i++) $defineField(result, i, object[length - 1 - i]);
    return result;
  },

  /**
   * @param {number} start
   * @param {number} skipCount
   * @param {any[]} items
   */
  toSpliced(start, skipCount, ...items) {
    const object = $toObject(this);
    const length = $lengthOfArrayLike(object);
    const first = $relativeIndex(start, length);
    let skipped = $argumentCount() === 0 ? 0 : $argumentCount() === 1 ? length : $toLength(skipCount);
    if (skipped > length - first) skipped = length - first;
    const newLength = length - skipped + items.length;
    if (newLength > $MAX_LENGTH) throw $typeError('Invalid array length');
    const result = new $Array($checkElementCount(newLength));
    let to = 0;
    for (let i = 0; i < first; i++) $defineField(result, to++, object[i]);
    for (let i = 0; i < items.length; i++) $defineField(result, to++, items[i]);
    for (let i = first + skipped; i < length; i++) $defineField(result, to++, object[i]);
    return result;
  },

  /**
   * @param {number} index
   * @param {any} value
   */
  with(index, value) {
    const object = $toObject(this);
    const length = $lengthOfArrayLike(object);
    const relative = $toIntegerOrInfinity(index);
    const position = relative < 0 ? relative + length : relative;
    if (position < 0 || position >= length) throw $rangeError('Invalid index : %', relative);
    const result = new $Array($checkElementCount(length));
    for (let i = 0; i < length; i++) $defineField(result, i, i === position ? value : object[i]);
    return result;
  },

  toString() {
    const object = $toObject(this);
    const join = object.join;
    return $call($isCallable(join) ? join : objectToString, object);
  },
});

// prettier-ignore
const newerThanWith = [
  'at', 'copyWithin', 'entries', 'fill', 'find', 'findIndex', 'findLast', 'findLastIndex', 'flat', 'flatMap',
  'includes', 'keys', 'toReversed', 'toSorted', 'toSpliced', 'values',
];
const unscopables = $create(null);
for (let i = 0; i < newerThanWith.length; i++) unscopables[newerThanWith[i]] = true;
$defineProperty($ArrayPrototype, Symbol.unscopables, unscopables, $CONFIGURABLE);

$protect('ArraySpecies', $ArrayPrototype, 'constructor');
$protect('ArraySpecies', $ArrayPrototype, Symbol.isConcatSpreadable);
$protect('ArraySpecies', Array, Symbol.species);
