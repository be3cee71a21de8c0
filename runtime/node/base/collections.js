// Filled Maps and Sets. Their constructors would use an `add`, a `set` or an iterator that the program has replaced.
'use strict';

/* eslint-disable no-restricted-syntax -- this is what the other modules use instead */

/** @template T @param {Iterable<T>} items @returns {Set<T>} */
function setOf(items) {
  if ($iteratesOriginally()) return new Set(items);
  const set = new Set();
  for (const item of items) set.add(item);
  return set;
}

/** @template K, V @param {Iterable<readonly [K, V]> | undefined} entries @returns {Map<K, V>} */
function mapOf(entries) {
  if ($iteratesOriginally()) return new Map(entries);
  const map = new Map();
  for (const entry of entries ?? []) map.set(entry[0], entry[1]);
  return map;
}

module.exports = { mapOf, setOf };
