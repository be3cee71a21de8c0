// Union, intersection and the other methods of Set.prototype that take any set-like object.

/** @typedef {{ set: any, size: number, has: Callable, keys: Callable }} SetRecord */

const { add, delete: remove, has } = $SetPrototype;
const sizeGetter = $SetPrototype.__lookupGetter__('size');

/** @param {any} set */
const sizeOf = (set) => $call(sizeGetter, set);

/**
 * Checks the receiver, then does GetSetRecord.
 * @param {any} receiver
 * @param {any} set
 * @param {string} name
 * @returns {SetRecord}
 */
function setRecord(receiver, set, name) {
  $requireSet(receiver, `Set.prototype.${name}`);
  if (!$isObject(set)) throw $typeError('Set.prototype.% argument must be an object', name);
  const rawSize = $toNumber(set.size);
  if ($sameValue(rawSize, NaN)) throw $typeError('The .size property is NaN');
  const size = $toIntegerOrInfinity(rawSize);
  if (size < 0) throw $rangeError("'%' is an invalid size", size);
  const has = set.has;
  if (!$isCallable(has)) throw $notCallableError('has');
  const keys = set.keys;
  if (!$isCallable(keys)) throw $notCallableError('keys');
  return { set, size, has, keys };
}

/**
 * Starts iterating over a set-like object. The function that it gives goes on while the predicate holds.
 * @param {SetRecord} other
 * @returns {(predicate: Callable) => boolean}
 */
function openKeys({ set, keys }) {
  const iterator = $call(keys, set);
  if (!$isObject(iterator)) throw $typeError('Result of the keys method is not an object');
  const next = iterator.next;
  return (predicate) => {
    for (;;) {
      const result = $requireIteratorResult($call(next, iterator));
      if (result.done) return true;
      if (predicate(result.value)) continue;
      $iteratorClose(iterator);
      return false;
    }
  };
}

/**
 * A predicate that never stops an iteration.
 * @param {Callable} visit
 */
const always = (visit) => (/** @type {any} */ value) => {
  visit(value);
  return true;
};

$defineMethods($SetPrototype, {
  /** @param {any} setLike */
  union(setLike) {
    const everyOtherKey = openKeys(setRecord(this, setLike, 'union'));
    const result = $copySet(this);
    everyOtherKey(always((key) => $call(add, result, key)));
    return result;
  },

  /** @param {any} setLike */
  intersection(setLike) {
    const other = setRecord(this, setLike, 'intersection');
    const result = new $Set();
    if (sizeOf(this) <= other.size) {
      $everyInSet(
        this,
        always((key) => $call(other.has, other.set, key) && $call(add, result, key)),
      );
    } else {
      openKeys(other)(always((key) => $call(has, this, key) && $call(add, result, key)));
    }
    return result;
  },

  /** @param {any} setLike */
  difference(setLike) {
    const other = setRecord(this, setLike, 'difference');
    const result = $copySet(this);
    if (sizeOf(this) <= other.size) {
      $everyInSet(
        result,
        always((key) => $call(other.has, other.set, key) && $call(remove, result, key)),
      );
    } else {
      openKeys(other)(always((key) => $call(remove, result, key)));
    }
    return result;
  },

  /** @param {any} setLike */
  symmetricDifference(setLike) {
    const everyOtherKey = openKeys(setRecord(this, setLike, 'symmetricDifference'));
    const result = $copySet(this);
    everyOtherKey(always((key) => $call($call(has, this, key) ? remove : add, result, key)));
    return result;
  },

  /** @param {any} setLike */
  isSubsetOf(setLike) {
    const other = setRecord(this, setLike, 'isSubsetOf');
    return sizeOf(this) <= other.size && $everyInSet(this, (key) => $call(other.has, other.set, key));
  },

  /** @param {any} setLike */
  isSupersetOf(setLike) {
    const other = setRecord(this, setLike, 'isSupersetOf');
    return sizeOf(this) >= other.size && openKeys(other)((key) => $call(has, this, key));
  },

  /** @param {any} setLike */
  isDisjointFrom(setLike) {
    const other = setRecord(this, setLike, 'isDisjointFrom');
    if (sizeOf(this) <= other.size) return $everyInSet(this, (key) => !$call(other.has, other.set, key));
    return openKeys(other)((key) => !$call(has, this, key));
  },
});
