// The shortest edit script between two lists, by Myers' algorithm.
'use strict';

const { validateString } = require('internal/base/validators');

/** Past this many edits the search, whose memory is their square, stops looking for more in common. */
const MAX_EDITS = 4000;

/** @typedef {[change: number, item: string]} Edit 1 is only in the first list, -1 only in the second. */

/**
 * For each number of edits, how far along `first` each diagonal gets.
 * @param {ArrayLike<string>} first @param {ArrayLike<string>} second @param {(a: string, b: string) => boolean} same
 */
function searchFrontiers(first, second, same) {
  /** @type {Int32Array[]} */
  const frontiers = [];
  for (let edits = 0; edits <= MAX_EDITS; edits++) {
    const previous = frontiers[edits - 1];
    const frontier = new Int32Array(edits + 1);
    frontiers.push(frontier);
    for (let removals = 0; removals <= edits; removals++) {
      let x = 0;
      if (edits > 0) x = cameByInsertion(previous, removals) ? previous[removals] : previous[removals - 1] + 1;
      let y = x - (2 * removals - edits);
      while (x < first.length && y < second.length && same(first[x], second[y])) [x, y] = [x + 1, y + 1];
      frontier[removals] = x;
      if (x >= first.length && y >= second.length) return frontiers;
    }
  }
  return undefined;
}

/** @param {Int32Array} previous @param {number} removals */
const cameByInsertion = (previous, removals) =>
  removals === 0 || (removals < previous.length && previous[removals - 1] < previous[removals]);

/**
 * @param {ArrayLike<string>} first @param {ArrayLike<string>} second @param {(a: string, b: string) => boolean} same
 * @returns {Edit[]}
 */
function editScript(first, second, same = (a, b) => a === b) {
  const frontiers = searchFrontiers(first, second, same);
  /** @type {Edit[]} */
  const script = [];
  let x = first.length;
  let y = second.length;
  if (frontiers === undefined) {
    while (y > 0) script.push([-1, second[--y]]);
    while (x > 0) script.push([1, first[--x]]);
    return script.reverse();
  }
  for (let edits = frontiers.length - 1; edits >= 0; edits--) {
    const removals = (x - y + edits) / 2;
    const previous = frontiers[edits - 1];
    const inserted = edits > 0 && cameByInsertion(previous, removals);
    const runStart = edits === 0 ? 0 : inserted ? previous[removals] : previous[removals - 1] + 1;
    for (; x > runStart; x--, y--)
      script.push([0, first[x - 1].length >= second[y - 1].length ? first[x - 1] : second[y - 1]]);
    if (edits > 0) script.push(inserted ? [-1, second[--y]] : [1, first[--x]]);
  }
  return script.reverse();
}

/** util.diff. @param {string | string[]} actual @param {string | string[]} expected */
function diff(actual, expected) {
  if (actual === expected) return [];
  for (const [name, value] of Object.entries({ actual, expected })) {
    if (Array.isArray(value)) value.forEach((line, index) => validateString(line, `${name}[${index}]`));
    else validateString(value, name);
  }
  return editScript(actual, expected);
}

module.exports = { diff, editScript };
