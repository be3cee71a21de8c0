// The family of typed arrays, and their methods that call back.

const { iterator } = Symbol;

$listIfIterable = (source) => {
  const copy = $copyPlainArray(source);
  if (copy !== undefined) return copy;
  const iterate = $getMethod(source, iterator);
  if (iterate === undefined) return $toObject(source);
  /** @type {any} */
  const iterable = { [iterator]: () => $call(iterate, source) };
  return [...iterable];
};

/**
 * @param {any} array
 * @param {any} callback
 */
const lengthForCallback = (array, callback) => {
  const length = $validTypedArrayLength(array);
  $requireCallable(callback);
  return length;
};

/**
 * The first element, from either end, for which the callback's answer is `wanted`.
 * @param {any} array
 * @param {any} callback
 * @param {any} thisArg
 * @param {boolean} backward
 * @param {boolean} wanted
 * @returns {{ index: number, value: any }}
 */
const findElement = (array, callback, thisArg, backward, wanted) => {
  const length = lengthForCallback(array, callback);
  for (let step = 0; step < length; step++) {
    const index = backward ? length - 1 - step : step;
    const value = array[index];
    if (!$call(callback, thisArg, value, index, array) !== wanted) return { index, value };
  }
  return { index: -1, value: undefined };
};

/**
 * @param {any} array
 * @param {any} callback
 * @param {boolean} seeded
 * @param {any} total
 * @param {boolean} backward
 */
const fold = (array, callback, seeded, total, backward) => {
  const length = lengthForCallback(array, callback);
  if (!seeded) {
    if (length === 0) throw $typeError('Reduce of empty array with no initial value');
    total = array[backward ? length - 1 : 0];
  }
  for (let step = seeded ? 0 : 1; step < length; step++) {
    const index = backward ? length - 1 - step : step;
    total = callback(total, array[index], index, array);
  }
  return total;
};

/** @param {any} compare */
const requireComparator = (compare) => {
  if (compare !== undefined && !$isCallable(compare)) {
    throw $typeError('The comparison function must be either a function or undefined');
  }
};

/**
 * @param {any} array
 * @param {any[]} values
 */
const storeAll = (array, values) => {
  for (let i = 0; i < values.length; i++) array[i] = values[i];
  return array;
};

/**
 * @param {any} array
 * @param {any} compare
 */
const sortInPlace = (array, compare) => {
  if (compare === undefined) return $sortNumerically(array);
  const length = $validTypedArrayLength(array);
  /** @type {any[]} */
  const values = [];
  for (let i = 0; i < length; i++) $defineField(values, i, array[i]);
  return storeAll(array, $mergeSort(values, compare));
};

/**
 * @param {any} array
 * @param {number} kind
 */
const iterate = (array, kind) => {
  $validTypedArrayLength(array);
  return $createArrayIterator(array, kind);
};

/** @param {any} constructor */
const requireConstructor = (constructor) => {
  if (!$isConstructor(constructor)) throw $typeError('% is not a constructor', constructor);
};

$defineMethods($TypedArray, {
  /** @param {any[]} items */
  of(...items) {
    requireConstructor(this);
    return storeAll($typedArrayCreate(this, items.length), items);
  },
  /** @type {(source: any, map?: any, thisArg?: any) => any} */
  from(source, map = undefined, thisArg = undefined) {
    requireConstructor(this);
    if (map !== undefined) $requireCallable(map);
    const items = $listIfIterable(source);
    const length = $lengthOfArrayLike(items);
    const array = $typedArrayCreate(this, length);
    for (let i = 0; i < length; i++) array[i] = map === undefined ? items[i] : $call(map, thisArg, items[i], i);
    return array;
  },
});

/** @typedef {(this: any, callback: any, extra?: any) => any} CallbackMethod */

$defineMethods($TypedArray.prototype, {
  entries() {
    return iterate(this, $ENTRIES);
  },
  keys() {
    return iterate(this, $KEYS);
  },
  values() {
    return iterate(this, $VALUES);
  },
  /** @param {any} position */
  at(position) {
    const length = $validTypedArrayLength(this);
    const relative = $toIntegerOrInfinity(position);
    const index = relative < 0 ? length + relative : relative;
    return index >= 0 && index < length ? this[index] : undefined;
  },
  /** @type {CallbackMethod} */
  every(callback, thisArg = undefined) {
    return findElement(this, callback, thisArg, false, false).index < 0;
  },
  /** @type {CallbackMethod} */
  some(callback, thisArg = undefined) {
    return findElement(this, callback, thisArg, false, true).index >= 0;
  },
  /** @type {CallbackMethod} */
  find(callback, thisArg = undefined) {
    return findElement(this, callback, thisArg, false, true).value;
  },
  /** @type {CallbackMethod} */
  findIndex(callback, thisArg = undefined) {
    return findElement(this, callback, thisArg, false, true).index;
  },
  /** @type {CallbackMethod} */
  findLast(callback, thisArg = undefined) {
    return findElement(this, callback, thisArg, true, true).value;
  },
  /** @type {CallbackMethod} */
  findLastIndex(callback, thisArg = undefined) {
    return findElement(this, callback, thisArg, true, true).index;
  },
  /** @type {CallbackMethod} */
  forEach(callback, thisArg = undefined) {
    const length = lengthForCallback(this, callback);
    for (let i = 0; i < length; i++) $call(callback, thisArg, this[i], i, this);
  },
  /** @type {CallbackMethod} */
  filter(callback, thisArg = undefined) {
    const length = lengthForCallback(this, callback);
    /** @type {any[]} */
    const kept = [];
    for (let i = 0; i < length; i++) {
      const value = this[i];
      if ($call(callback, thisArg, value, i, this)) $append(kept, value);
    }
    return storeAll($typedArraySpeciesCreate(this, kept.length), kept);
  },
  /** @type {CallbackMethod} */
  map(callback, thisArg = undefined) {
    const length = lengthForCallback(this, callback);
    const result = $typedArraySpeciesCreate(this, length);
    for (let i = 0; i < length; i++) result[i] = $call(callback, thisArg, this[i], i, this);
    return result;
  },
  /** @type {CallbackMethod} */
  reduce(callback, initial = undefined) {
    return fold(this, callback, $argumentCount() > 1, initial, false);
  },
  /** @type {CallbackMethod} */
  reduceRight(callback, initial = undefined) {
    return fold(this, callback, $argumentCount() > 1, initial, true);
  },
  /** @type {CallbackMethod} */
  sort(compare) {
    requireComparator(compare);
    return sortInPlace(this, compare);
  },
  /** @type {CallbackMethod} */
  toSorted(compare) {
    requireComparator(compare);
    return sortInPlace($typedArrayClone(this), compare);
  },
  /** @type {(this: any, locales?: any, options?: any) => string} */
  toLocaleString(locales = undefined, options = undefined) {
    const length = $validTypedArrayLength(this);
    let text = '';
    for (let i = 0; i < length; i++) {
      if (i > 0) text += ',';
      const value = this[i];
      if (value !== undefined) text += $toString(value.toLocaleString(locales, options));
    }
    return text;
  },
  toString: $ArrayPrototype.toString,
});
$defineMethods($TypedArray.prototype, { [iterator]: $TypedArray.prototype.values });
$defineSpecies($TypedArray);

/**
 * @param {number} size
 * @param {any[]} constructors
 */
const defineFamily = (size, constructors) => {
  for (let i = 0; i < constructors.length; i++) {
    const constructor = constructors[i];
    $inherit(constructor, $TypedArray);
    $defineConstants(constructor, { BYTES_PER_ELEMENT: size });
    $defineConstants(constructor.prototype, { BYTES_PER_ELEMENT: size });
    $protect('TypedArrayMethods', constructor.prototype, 'length');
    $protect('TypedArrayMethods', constructor.prototype, 'constructor');
    $protect('TypedArrayMethods', constructor, Symbol.species);
  }
};
defineFamily(1, [Int8Array, Uint8Array, Uint8ClampedArray]);
defineFamily(2, [Int16Array, Uint16Array, $global.Float16Array]);
defineFamily(4, [Int32Array, Uint32Array, Float32Array]);
defineFamily(8, [Float64Array, BigInt64Array, BigUint64Array]);

$defineProperty($TypedArray, 'name', 'TypedArray', $CONFIGURABLE);
$defineSpecies(ArrayBuffer);
$defineSpecies(SharedArrayBuffer);
$defineTag(ArrayBuffer.prototype, 'ArrayBuffer');
$defineTag(SharedArrayBuffer.prototype, 'SharedArrayBuffer');
$defineTag(Atomics, 'Atomics');
