// The methods of Array.prototype that call back for each element. Every caller shares their inline
// caches and may inline them, so each is one plain loop.

/**
 * @param {any} receiver
 * @param {string} method
 */
const receiverObject = (receiver, method) => {
  if ($isObject(receiver)) return receiver;
  $requireCoercible(receiver, `Array.prototype.${method}`);
  return $toObject(receiver);
};

/** Only so often is it worth asking whether a run of holes goes on. */
const LEAP_MASK = 0xff;
$skipHoles = (object, index) => ((index & LEAP_MASK) === 0 ? $lastAbsent(object, index, 1) : index);
/** @type {typeof $skipHoles} */
const skipHolesDown = (object, index) => ((index & LEAP_MASK) === 0 ? $lastAbsent(object, index, -1) : index);

const emptyReduceError = () => $typeError('Reduce of empty array with no initial value');

/**
 * FlattenIntoArray. Gives the index after the last one written.
 * @param {any} target
 * @param {number} next
 * @param {any} source
 * @param {number} length
 * @param {number} depth
 * @returns {number}
 */
function flattenInto(target, next, source, length, depth) {
  for (let i = 0; i < length; i++) {
    if (!(i in source)) {
      i = $skipHoles(source, i);
      continue;
    }
    const element = source[i];
    if (depth > 0 && $isArray(element))
      next = flattenInto(target, next, element, $lengthOfArrayLike(element), depth - 1);
    else $defineField(target, next++, element);
  }
  return next;
}

$defineMethods($ArrayPrototype, {
  /**
   * @param {Callable} callback
   * @param {any} [thisArg]
   */
  forEach(callback, thisArg = undefined) {
    const object = receiverObject(this, 'forEach');
    const length = $lengthOfArrayLike(object);
    if (!$isCallable(callback)) throw $notCallableError(callback);
    for (let i = 0; i < length; i++) {
      if (i in object) $call(callback, thisArg, object[i], i, object);
      else i = $skipHoles(object, i);
    }
  },

  /**
   * @param {Callable} callback
   * @param {any} [thisArg]
   */
  map(callback, thisArg = undefined) {
    const object = receiverObject(this, 'map');
    const length = $lengthOfArrayLike(object);
    if (!$isCallable(callback)) throw $notCallableError(callback);
    const result = $arraySpeciesCreate(object, length);
    for (let i = 0; i < length; i++) {
      if (i in object) $defineField(result, i, $call(callback, thisArg, object[i], i, object));
      else i = $skipHoles(object, i);
    }
    return result;
  },

  /**
   * @param {Callable} predicate
   * @param {any} [thisArg]
   */
  filter(predicate, thisArg = undefined) {
    const object = receiverObject(this, 'filter');
    const length = $lengthOfArrayLike(object);
    if (!$isCallable(predicate)) throw $notCallableError(predicate);
    const result = $arraySpeciesCreate(object, 0);
    for (let i = 0, next = 0; i < length; i++) {
      if (!(i in object)) {
        i = $skipHoles(object, i);
        continue;
      }
      const value = object[i];
      if ($call(predicate, thisArg, value, i, object)) $defineField(result, next++, value);
    }
    return result;
  },

  /**
   * @param {Callable} predicate
   * @param {any} [thisArg]
   */
  every(predicate, thisArg = undefined) {
    const object = receiverObject(this, 'every');
    const length = $lengthOfArrayLike(object);
    if (!$isCallable(predicate)) throw $notCallableError(predicate);
    for (let i = 0; i < length; i++) {
      if (!(i in object)) i = $skipHoles(object, i);
      else if (!$call(predicate, thisArg, object[i], i, object)) return false;
    }
    return true;
  },

  /**
   * @param {Callable} predicate
   * @param {any} [thisArg]
   */
  some(predicate, thisArg = undefined) {
    const object = receiverObject(this, 'some');
    const length = $lengthOfArrayLike(object);
    if (!$isCallable(predicate)) throw $notCallableError(predicate);
    for (let i = 0; i < length; i++) {
      if (!(i in object)) i = $skipHoles(object, i);
      else if ($call(predicate, thisArg, object[i], i, object)) return true;
    }
    return false;
  },

  /**
   * @param {Callable} predicate
   * @param {any} [thisArg]
   */
  find(predicate, thisArg = undefined) {
    const object = receiverObject(this, 'find');
    const length = $lengthOfArrayLike(object);
    if (!$isCallable(predicate)) throw $notCallableError(predicate);
    for (let i = 0; i < length; i++) {
      const value = object[i];
      if ($call(predicate, thisArg, value, i, object)) return value;
    }
    return undefined;
  },

  /**
   * @param {Callable} predicate
   * @param {any} [thisArg]
   */
  findIndex(predicate, thisArg = undefined) {
    const object = receiverObject(this, 'findIndex');
    const length = $lengthOfArrayLike(object);
    if (!$isCallable(predicate)) throw $notCallableError(predicate);
    for (let i = 0; i < length; i++) {
      if ($call(predicate, thisArg, object[i], i, object)) return i;
    }
    return -1;
  },

  /**
   * @param {Callable} predicate
   * @param {any} [thisArg]
   */
  findLast(predicate, thisArg = undefined) {
    const object = receiverObject(this, 'findLast');
    const length = $lengthOfArrayLike(object);
    if (!$isCallable(predicate)) throw $notCallableError(predicate);
    for (let i = length - 1; i >= 0; i--) {
      const value = object[i];
      if ($call(predicate, thisArg, value, i, object)) return value;
    }
    return undefined;
  },

  /**
   * @param {Callable} predicate
   * @param {any} [thisArg]
   */
  findLastIndex(predicate, thisArg = undefined) {
    const object = receiverObject(this, 'findLastIndex');
    const length = $lengthOfArrayLike(object);
    if (!$isCallable(predicate)) throw $notCallableError(predicate);
    for (let i = length - 1; i >= 0; i--) {
      if ($call(predicate, thisArg, object[i], i, object)) return i;
    }
    return -1;
  },

  /**
   * @param {Callable} reducer
   * @param {any} [accumulator]
   */
  reduce(reducer, accumulator = undefined) {
    const object = receiverObject(this, 'reduce');
    const length = $lengthOfArrayLike(object);
    if (!$isCallable(reducer)) throw $notCallableError(reducer);
    let i = 0;
    if ($argumentCount() < 2) {
      while (i < length && !(i in object)) i = $skipHoles(object, i) + 1;
      if (i >= length) throw emptyReduceError();
      accumulator = object[i++];
    }
    for (; i < length; i++) {
      if (i in object) accumulator = reducer(accumulator, object[i], i, object);
      else i = $skipHoles(object, i);
    }
    return accumulator;
  },

  /**
   * @param {Callable} reducer
   * @param {any} [accumulator]
   */
  reduceRight(reducer, accumulator = undefined) {
    const object = receiverObject(this, 'reduceRight');
    let i = $lengthOfArrayLike(object) - 1;
    if (!$isCallable(reducer)) throw $notCallableError(reducer);
    if ($argumentCount() < 2) {
      while (i >= 0 && !(i in object)) i = skipHolesDown(object, i) - 1;
      if (i < 0) throw emptyReduceError();
      accumulator = object[i--];
    }
    for (; i >= 0; i--) {
      if (i in object) accumulator = reducer(accumulator, object[i], i, object);
      else i = skipHolesDown(object, i);
    }
    return accumulator;
  },

  flat(depth = 1) {
    const object = receiverObject(this, 'flat');
    const length = $lengthOfArrayLike(object);
    const levels = $toIntegerOrInfinity(depth);
    const result = $arraySpeciesCreate(object, 0);
    flattenInto(result, 0, object, length, levels);
    return result;
  },

  /**
   * @param {Callable} mapper
   * @param {any} [thisArg]
   */
  flatMap(mapper, thisArg = undefined) {
    const object = receiverObject(this, 'flatMap');
    const length = $lengthOfArrayLike(object);
    if (!$isCallable(mapper)) throw $notCallableError(mapper);
    const result = $arraySpeciesCreate(object, 0);
    for (let i = 0, next = 0; i < length; i++) {
      if (!(i in object)) {
        i = $skipHoles(object, i);
        continue;
      }
      const element = $call(mapper, thisArg, object[i], i, object);
      if ($isArray(element)) next = flattenInto(result, next, element, $lengthOfArrayLike(element), 0);
      else $defineField(result, next++, element);
    }
    return result;
  },
});
