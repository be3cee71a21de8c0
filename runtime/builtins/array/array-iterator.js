// Iterators over arrays, typed arrays and other array-likes.

/**
 * @constructor
 * @param {any} object
 * @param {number} kind
 */
function ArrayIterator(object, kind) {
  this.$iteratedArray = object;
  this.$nextIndex = 0;
  this.$arrayIterationKind = kind;
  this.$isTyped = $hasTypedElements(object);
}

const prototype = $create($IteratorPrototype);
ArrayIterator.prototype = prototype;

$createArrayIterator = (object, kind) => new ArrayIterator(object, kind);

$defineMethods(prototype, {
  next() {
    const kind = this?.$arrayIterationKind;
    if (kind === undefined) throw $incompatibleReceiver('Array Iterator.prototype.next', this);
    const object = this.$iteratedArray;
    // One literal for both outcomes, which lets the optimizer remove it.
    let value;
    let done = true;
    if (object !== undefined) {
      const index = this.$nextIndex;
      if (index < (this.$isTyped ? $validTypedArrayLength(object) : $lengthOfArrayLike(object))) {
        this.$nextIndex = index + 1;
        // Each kind of array has a load of its own, for the sake of its feedback.
        if (kind === $KEYS) value = index;
        else if (this.$isTyped) value = object[index];
        else value = object[index];
        if (kind === $ENTRIES) value = [index, value];
        done = false;
      } else {
        this.$iteratedArray = undefined;
      }
    }
    return { value, done };
  },
});
$defineTag(prototype, 'Array Iterator');

$defineMethods($ArrayPrototype, {
  keys() {
    return new ArrayIterator($toObject(this), $KEYS);
  },
  entries() {
    return new ArrayIterator($toObject(this), $ENTRIES);
  },
  values() {
    return new ArrayIterator($toObject(this), $VALUES);
  },
});
$defineMethods($ArrayPrototype, { [Symbol.iterator]: $ArrayPrototype.values });

$protect('ArrayIteration', $ArrayPrototype, Symbol.iterator);
$protect('ArrayIteration', prototype, 'next');
$protect('ArrayIteration', prototype, 'return');
