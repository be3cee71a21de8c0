// What a run of tests is asked to do, by the command line or by `run()`.
'use strict';

const { invalidArgValue } = require('internal/base/errors');
const { options } = require('internal/process/options');
const { isRegExp } = require('util/types');

/**
 * @typedef {object} Settings
 * @property {boolean} only
 * @property {boolean} isIsolated Whether this process is one of those that a runner has started, one for each file.
 * @property {RegExp[]} namePatterns
 * @property {RegExp[]} skipPatterns
 * @property {string[]} tagFilters
 * @property {number} timeout
 * @property {boolean} forceExit
 * @property {number} [randomSeed]
 * @property {string} [rerunPath]
 * @property {string} cwd
 */

/** Each value that a `--test-…` option was given. @param {string} name @returns {string[]} */
const valuesOf = (name) =>
  options.test.filter((word) => word.split('=')[0] === name).map((word) => word.slice(name.length + 1));

/** @param {string} name */
const isGiven = (name) => valuesOf(name).length > 0;

/** @param {string} name */
const numberOf = (name) => (isGiven(name) ? Number(valuesOf(name).at(-1)) : undefined);

/** From a regexp, its source, or its literal. @param {string | RegExp} pattern @param {string} name */
function toRegExp(pattern, name) {
  if (isRegExp(pattern)) return /** @type {RegExp} */ (pattern);
  const literal = /^\/(.*)\/([a-z]*)$/s.exec(`${pattern}`);
  try {
    return literal ? new RegExp(literal[1], literal[2]) : new RegExp(pattern);
  } catch (error) {
    throw invalidArgValue(name, pattern, `is an invalid regular expression. ${/** @type {Error} */ (error).message}`);
  }
}

const newSeed = () => Math.floor(Math.random() * 2 ** 32);

/** @returns {Settings} */
function commandLineSettings() {
  /** @param {string} name */
  const patterns = (name) => valuesOf(name).map((pattern) => toRegExp(pattern, name));
  return {
    only: isGiven('--test-only'),
    isIsolated: process.env.NODE_TEST_CONTEXT !== undefined,
    namePatterns: patterns('--test-name-pattern'),
    skipPatterns: patterns('--test-skip-pattern'),
    tagFilters: valuesOf('--experimental-test-tag-filter'),
    timeout: numberOf('--test-timeout') || Infinity,
    forceExit: isGiven('--test-force-exit'),
    randomSeed: numberOf('--test-random-seed') ?? (isGiven('--test-randomize') ? newSeed() : undefined),
    rerunPath: valuesOf('--test-rerun-failures').at(-1),
    cwd: process.cwd(),
  };
}

/** The inverse, for a child. @param {Settings} settings */
function toCommandLine(settings) {
  return [
    ...settings.namePatterns.map((pattern) => `--test-name-pattern=${pattern}`),
    ...settings.skipPatterns.map((pattern) => `--test-skip-pattern=${pattern}`),
    ...settings.tagFilters.map((tag) => `--experimental-test-tag-filter=${tag}`),
    ...(settings.only ? ['--test-only'] : []),
    ...(settings.forceExit ? ['--test-force-exit'] : []),
    ...(settings.timeout === Infinity ? [] : [`--test-timeout=${settings.timeout}`]),
    ...(settings.randomSeed === undefined ? [] : [`--test-random-seed=${settings.randomSeed}`]),
    ...(settings.rerunPath === undefined ? [] : [`--test-rerun-failures=${settings.rerunPath}`]),
  ];
}

module.exports = { commandLineSettings, isGiven, newSeed, numberOf, toCommandLine, toRegExp, valuesOf };
