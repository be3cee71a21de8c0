// Which tests run, by `only`, names and tags. The others leave no trace.
'use strict';

/** @typedef {import('./test').Test} Test */

/** @param {import('../settings').Settings} settings */
const honorsOnly = (settings) => settings.only || !settings.isIsolated;

/** Tells the suites around a test that has `only`. @param {Test} test */
function noteOnly(test) {
  for (let suite = test.parent; suite?.isSuite; suite = suite.parent) {
    suite.runsOnly = true;
    if (suite.only === false) return;
  }
}

/** @param {Test} test */
function passesOnly(test) {
  if (!honorsOnly(test.root.settings) || test.only) return true;
  if (test.only === false && test.root.runsOnly) return false;
  return !test.parent?.runsOnly || (test.isSuite && test.runsOnly);
}

/** @param {Test} test @param {RegExp[]} patterns */
function isNamedBy(test, patterns) {
  const path = test.path().join(' ').trim();
  return patterns.some((pattern) => test.name.search(pattern) >= 0 || path.search(pattern) >= 0);
}

/** @param {Test} test */
function isAskedFor(test) {
  const { namePatterns, tagFilters } = test.root.settings;
  if (!tagFilters.every((tag) => test.tags.includes(tag.toLowerCase()))) return false;
  return namePatterns.length === 0 || test.lineage().some((ancestor) => isNamedBy(ancestor, namePatterns));
}

/** A suite must have been built. @param {Test} test @returns {boolean} */
function isSelected(test) {
  if (test.error !== null && test.isSuite) return true;
  if (!passesOnly(test) || isNamedBy(test, test.root.settings.skipPatterns)) return false;
  return isAskedFor(test) || test.waiting.some(isSelected);
}

module.exports = { honorsOnly, isSelected, noteOnly };
