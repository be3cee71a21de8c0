// The parts of Map and Set that iterate or call back. ordered-table.h describes the entries array.

const SUCCESSOR = 0;
const FIRST_LIVE = 1;
const FIRST_ENTRY = 2;
const DELETED = $deletedKey();
const MAP_WIDTH = 2;
const SET_WIDTH = 1;

const { get: mapGet, has: mapHas, set: mapSet } = $MapPrototype;

/**
 * @param {any} collection
 * @param {number} width
 * @param {string} method
 */
const entriesOf = (collection, width, method) => {
  const entries = $collectionEntries(collection, width);
  if (entries === undefined) throw $incompatibleReceiver(method, collection);
  return entries;
};

/**
 * Where a position in a replaced entries array is in its successor.
 * @param {any[]} entries
 * @param {number} position
 * @param {number} width
 */
function positionInSuccessor(entries, position, width) {
  let moved = FIRST_ENTRY;
  for (let i = FIRST_ENTRY; i < position && i < entries.length; i += width) {
    if (entries[i] !== DELETED) moved += width;
  }
  return moved;
}

/**
 * Gives the position in `iterator.$entries` of its next live entry, and moves past it; zero at the end.
 * @param {any} iterator
 * @param {number} width
 */
function advance(iterator, width) {
  let entries = iterator.$entries;
  if (entries === undefined) return 0;
  let position = iterator.$position;
  while (entries[SUCCESSOR] !== undefined) {
    position = positionInSuccessor(entries, position, width);
    entries = iterator.$entries = entries[SUCCESSOR];
  }
  for (; position < entries.length; position += width) {
    if (entries[position] === DELETED) continue;
    iterator.$position = position + width;
    return position;
  }
  iterator.$entries = undefined;
  return 0;
}

/**
 * @constructor
 * @param {any[]} entries
 * @param {number} kind
 */
function MapIterator(entries, kind) {
  this.$entries = entries;
  this.$position = entries[FIRST_LIVE];
  this.$mapIterationKind = kind;
}
MapIterator.prototype = $create($IteratorPrototype);

/**
 * @constructor
 * @param {any[]} entries
 * @param {number} kind
 */
function SetIterator(entries, kind) {
  this.$entries = entries;
  this.$position = entries[FIRST_LIVE];
  this.$setIterationKind = kind;
}
SetIterator.prototype = $create($IteratorPrototype);

/**
 * @param {any[]} entries
 * @param {number} position
 * @param {number} kind $KEYS and $VALUES are also offsets in an entry.
 */
const mapItem = (entries, position, kind) =>
  kind === $ENTRIES ? [entries[position], entries[position + 1]] : entries[position + kind];

$defineMethods(MapIterator.prototype, {
  next() {
    const kind = this?.$mapIterationKind;
    if (kind === undefined) throw $incompatibleReceiver('Map Iterator.prototype.next', this);
    const position = advance(this, MAP_WIDTH);
    return { value: position === 0 ? undefined : mapItem(this.$entries, position, kind), done: position === 0 };
  },
});
$defineTag(MapIterator.prototype, 'Map Iterator');

$defineMethods(SetIterator.prototype, {
  next() {
    const kind = this?.$setIterationKind;
    if (kind === undefined) throw $incompatibleReceiver('Set Iterator.prototype.next', this);
    const position = advance(this, SET_WIDTH);
    let value;
    if (position !== 0) {
      value = this.$entries[position];
      if (kind === $ENTRIES) value = [value, value];
    }
    return { value, done: position === 0 };
  },
});
$defineTag(SetIterator.prototype, 'Set Iterator');

const mapNext = MapIterator.prototype.next;
const setNext = SetIterator.prototype.next;

$drainCollectionIterator = (array, iterator, next) => {
  if (next === setNext && iterator.$setIterationKind === $VALUES) {
    for (let at; (at = advance(iterator, SET_WIDTH)) !== 0;) $append(array, iterator.$entries[at]);
    return true;
  }
  if (next !== mapNext || iterator.$mapIterationKind === undefined) return false;
  for (let at; (at = advance(iterator, MAP_WIDTH)) !== 0;) {
    $append(array, mapItem(iterator.$entries, at, iterator.$mapIterationKind));
  }
  return true;
};

$defineMethods($MapPrototype, {
  entries() {
    return new MapIterator(entriesOf(this, MAP_WIDTH, 'Map.prototype.entries'), $ENTRIES);
  },

  /**
   * @param {Callable} callback
   * @param {any} [thisArg]
   */
  forEach(callback, thisArg = undefined) {
    const cursor = new MapIterator(entriesOf(this, MAP_WIDTH, 'Map.prototype.forEach'), $ENTRIES);
    if (!$isCallable(callback)) throw $notCallableError(callback);
    for (let at; (at = advance(cursor, MAP_WIDTH)) !== 0;) {
      $call(callback, thisArg, cursor.$entries[at + 1], cursor.$entries[at], this);
    }
  },

  keys() {
    return new MapIterator(entriesOf(this, MAP_WIDTH, 'Map.prototype.keys'), $KEYS);
  },

  values() {
    return new MapIterator(entriesOf(this, MAP_WIDTH, 'Map.prototype.values'), $VALUES);
  },

  /**
   * @param {any} key
   * @param {any} value
   */
  getOrInsert(key, value) {
    entriesOf(this, MAP_WIDTH, 'Map.prototype.getOrInsert');
    if ($call(mapHas, this, key)) return $call(mapGet, this, key);
    $call(mapSet, this, key, value);
    return value;
  },

  /**
   * @param {any} key
   * @param {Callable} compute
   */
  getOrInsertComputed(key, compute) {
    entriesOf(this, MAP_WIDTH, 'Map.prototype.getOrInsertComputed');
    $requireCallable(compute);
    if ($call(mapHas, this, key)) return $call(mapGet, this, key);
    const value = compute(key === 0 ? 0 : key);
    $call(mapSet, this, key, value);
    return value;
  },
});
$defineTag($MapPrototype, 'Map');
$defineMethods($MapPrototype, { [Symbol.iterator]: $MapPrototype.entries });

$defineMethods(Map, {
  /**
   * @param {Iterable<any>} items
   * @param {Callable} keyOf
   */
  groupBy(items, keyOf) {
    const groups = new $Map();
    $groupBy('Map.groupBy', items, keyOf, (key) => {
      let group = $call(mapGet, groups, key);
      if (group === undefined) $call(mapSet, groups, key, (group = []));
      return group;
    });
    return groups;
  },
});
$defineSpecies(Map);

$defineMethods($SetPrototype, {
  entries() {
    return new SetIterator(entriesOf(this, SET_WIDTH, 'Set.prototype.entries'), $ENTRIES);
  },

  /**
   * @param {Callable} callback
   * @param {any} [thisArg]
   */
  forEach(callback, thisArg = undefined) {
    const cursor = new SetIterator(entriesOf(this, SET_WIDTH, 'Set.prototype.forEach'), $VALUES);
    if (!$isCallable(callback)) throw $notCallableError(callback);
    for (let at; (at = advance(cursor, SET_WIDTH)) !== 0;) {
      const value = cursor.$entries[at];
      $call(callback, thisArg, value, value, this);
    }
  },

  values() {
    return new SetIterator(entriesOf(this, SET_WIDTH, 'Set.prototype.values'), $VALUES);
  },
});
$defineMethods($SetPrototype, { keys: $SetPrototype.values });
$defineTag($SetPrototype, 'Set');
$defineMethods($SetPrototype, { [Symbol.iterator]: $SetPrototype.values });
$defineSpecies(Set);

$protect('CollectionIteration', $MapPrototype, Symbol.iterator);
$protect('CollectionIteration', $MapPrototype, 'set');
$protect('CollectionIteration', MapIterator.prototype, 'next');
$protect('CollectionIteration', $SetPrototype, Symbol.iterator);
$protect('CollectionIteration', $SetPrototype, 'add');
$protect('CollectionIteration', SetIterator.prototype, 'next');

$defineTag(WeakMap.prototype, 'WeakMap');
$defineTag(WeakSet.prototype, 'WeakSet');

$everyInSet = (set, predicate) => {
  const cursor = new SetIterator($collectionEntries(set, SET_WIDTH), $VALUES);
  for (let at; (at = advance(cursor, SET_WIDTH)) !== 0;) {
    if (!predicate(cursor.$entries[at])) return false;
  }
  return true;
};

$requireSet = (value, method) => void entriesOf(value, SET_WIDTH, method);

/**
 * @param {any} collection
 * @param {string} name
 */
const adderOf = (collection, name) => {
  const adder = collection[name];
  if ($isCallable(adder)) return adder;
  throw $typeError("'%' returned for property '%' of object '%' is not a function", adder, name, collection);
};

$addEntriesFromIterable = (map, iterable) => {
  const set = adderOf(map, 'set');
  $forEachEntry(iterable, (key, value) => $call(set, map, key, value));
};

$addValuesFromIterable = (set, iterable) => {
  const add = adderOf(set, 'add');
  for (const value of iterable) $call(add, set, value);
};

$collectionIteratorKind = (value) => {
  if (value?.$mapIterationKind !== undefined) return 'Map';
  return value?.$setIterationKind !== undefined ? 'Set' : undefined;
};

$previewEntries = (value) => {
  const kind = value.$mapIterationKind ?? value.$setIterationKind;
  if (kind === undefined) return $previewWeakEntries(value);
  const width = value.$mapIterationKind === undefined ? SET_WIDTH : MAP_WIDTH;
  const cursor = { $entries: value.$entries, $position: value.$position };
  /** @type {any[]} */
  const preview = [];
  for (let at; (at = advance(cursor, width)) !== 0;) {
    if (kind !== $VALUES) $append(preview, cursor.$entries[at]);
    if (kind !== $KEYS) $append(preview, cursor.$entries[at + width - 1]);
  }
  return [preview, kind === $ENTRIES];
};
