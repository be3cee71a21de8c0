// Sorting: a natural merge sort whose short runs are extended by binary insertion.
//
// Programs pass inconsistent comparators, such as `(a, b) => a > b`, and rely on what Node then does.
// So an array that fits one run sees the same comparisons, in the same order, as under V8.

/** @typedef {(left: any, right: any) => any} Comparator */

const MAX_INSERTED_RUN = 64;
const MIN_SEARCHED_FOR_RUNS = 8;

/**
 * The end of the ordered run that starts at `start`. A strictly descending one is reversed.
 * @param {any[]} values
 * @param {number} start
 * @param {Comparator} compare
 */
function orderRun(values, start, compare) {
  const length = values.length;
  if (start + 1 === length) return length;
  const descending = +compare(values[start + 1], values[start]) < 0;
  let end = start + 2;
  while (end < length && +compare(values[end], values[end - 1]) < 0 === descending) end++;
  for (let low = start, high = end - 1; descending && low < high; low++, high--) {
    const value = values[low];
    values[low] = values[high];
    values[high] = value;
  }
  return end;
}

/**
 * @param {any[]} values
 * @param {number} start
 * @param {number} sortedEnd
 * @param {number} end
 * @param {Comparator} compare
 */
function insertIntoRun(values, start, sortedEnd, end, compare) {
  for (let next = sortedEnd; next < end; next++) {
    const value = values[next];
    let low = start;
    let high = next;
    while (low < high) {
      const middle = low + ((high - low) >> 1);
      if (+compare(value, values[middle]) < 0) high = middle;
      else low = middle + 1;
    }
    for (let i = next; i > low; i--) values[i] = values[i - 1];
    values[low] = value;
  }
}

/**
 * @param {any[]} target
 * @param {any[]} source
 * @param {number} start
 * @param {number} middle
 * @param {number} end
 * @param {Comparator} compare
 */
function mergeRuns(target, source, start, middle, end, compare) {
  let left = start;
  let right = middle;
  let next = start;
  if (middle < end && +compare(source[middle], source[middle - 1]) < 0) {
    while (left < middle && right < end) {
      target[next++] = +compare(source[right], source[left]) < 0 ? source[right++] : source[left++];
    }
  }
  while (left < middle) target[next++] = source[left++];
  while (right < end) target[next++] = source[right++];
}

$mergeSort = (values, compare) => {
  const length = values.length;
  if (length < MIN_SEARCHED_FOR_RUNS) {
    insertIntoRun(values, 0, 1, length, compare);
    return values;
  }
  // Runs of equal length, and a power of two of them, merge best.
  let minimumRun = length;
  while (minimumRun >= MAX_INSERTED_RUN) minimumRun = (minimumRun + 1) >> 1;

  /** @type {number[]} */
  const runEnds = [];
  for (let start = 0, end = 0; start < length; start = end) {
    end = orderRun(values, start, compare);
    const wanted = start + minimumRun < length ? start + minimumRun : length;
    if (end < wanted) insertIntoRun(values, start, end, (end = wanted), compare);
    if (start === 0 && end === length) return values;
    $append(runEnds, end);
  }

  /** @type {any[]} */
  let spare = [];
  for (let i = 0; i < length; i++) $defineField(spare, i, undefined);
  for (let runCount = runEnds.length; runCount > 1; runCount = (runCount + 1) >> 1) {
    for (let run = 0, start = 0; run < runCount; run += 2) {
      const end = runEnds[run + 1 < runCount ? run + 1 : run];
      mergeRuns(spare, values, start, runEnds[run], end, compare);
      start = runEnds[run >> 1] = end;
    }
    const merged = spare;
    spare = values;
    values = merged;
  }
  return values;
};

/** @param {any} compare */
const checkComparator = (compare) => {
  if (compare !== undefined && !$isCallable(compare)) {
    throw $typeError('The comparison function must be either a function or undefined: %', compare);
  }
};

/**
 * SortIndexedProperties.
 * @param {any} object
 * @param {number} length
 * @param {Comparator | undefined} compare
 * @param {boolean} skipHoles
 */
function sortedElements(object, length, compare, skipHoles) {
  /** @type {any[]} */
  const values = [];
  let undefinedCount = 0;
  for (let i = 0; i < length; i++) {
    if (skipHoles && !(i in object)) {
      i = $skipHoles(object, i);
      continue;
    }
    const value = object[i];
    if (value === undefined) undefinedCount++;
    else $append(values, value);
  }
  const sorted = compare === undefined ? $sortAsStrings(values) : $mergeSort(values, compare);
  for (; undefinedCount > 0; undefinedCount--) $append(sorted, undefined);
  return sorted;
}

$defineMethods($ArrayPrototype, {
  /** @param {Comparator | undefined} compare */
  sort(compare) {
    checkComparator(compare);
    const object = $toObject(this);
    const length = $lengthOfArrayLike(object);
    const sorted = sortedElements(object, length, compare, true);
    let i = 0;
    for (; i < sorted.length; i++) object[i] = sorted[i];
    for (; i < length; i = $skipHoles(object, i) + 1) delete object[i];
    return object;
  },

  /** @param {Comparator | undefined} compare */
  toSorted(compare) {
    checkComparator(compare);
    const object = $toObject(this);
    const length = $lengthOfArrayLike(object);
    return sortedElements(object, $checkElementCount(length), compare, false);
  },
});
