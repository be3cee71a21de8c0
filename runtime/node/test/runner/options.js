// The options of `run()`, checked.
'use strict';

const { invalidArgType, invalidArgValue, notImplemented } = require('internal/base/errors');
const validators = require('internal/base/validators');
const { newSeed, toRegExp } = require('internal/test/settings');
const { toConcurrency } = require('internal/test/tree/options');
const { validateLimits } = require('internal/test/tree/runnable');
const { isRegExp } = require('util/types');

const { validateArray, validateBoolean, validateFunction, validateInteger, validateObject, validateString } = validators;

/**
 * @typedef {object} Run
 * @property {import('../settings').Settings} settings
 * @property {import('./files').Choice} choice
 * @property {number} concurrency
 * @property {'process' | 'none'} isolation
 * @property {string[]} execArgv
 * @property {string[]} argv
 * @property {Record<string, string | undefined>} [env]
 * @property {boolean} [watch]
 * @property {AbortSignal} [signal]
 * @property {Function} [setup]
 * @property {boolean} [ownsProcess] Whether tests that run here may go on until the event loop is empty.
 * @property {string} [globalSetupPath]
 */

/** @param {string[]} list @param {string} name */
function validateStrings(list, name) {
  validateArray(list, name);
  list.forEach((item, index) => validateString(item, `${name}[${index}]`));
}

/** @type {Record<string, (value: any, name: string) => void>} */
const CHECKS = {
  files: validateArray,
  globPatterns: validateArray,
  argv: validateStrings,
  execArgv: validateStrings,
  cwd: validateString,
  env: validateObject,
  forceExit: validateBoolean,
  globalSetupPath: validateString,
  isolation: (value, name) => validators.validateOneOf(value, name, ['process', 'none']),
  only: validateBoolean,
  randomize: validateBoolean,
  randomSeed: (value, name) => validators.validateUint32(value, name),
  rerunFailuresFilePath: validateString,
  setup: validateFunction,
  watch: validateBoolean,
  coverage: validateBoolean,
  shard(value, name) {
    validateObject(value, name);
    validateInteger(value.total, `${name}.total`, 1);
    validateInteger(value.index, `${name}.index`, 1, value.total);
  },
};

/** @param {any} given @param {string} name */
const toPatterns = (given, name) =>
  [given ?? []].flat().map((pattern, index) => {
    if (typeof pattern === 'string' || isRegExp(pattern)) return toRegExp(pattern, `${name}[${index}]`);
    throw invalidArgType(`${name}[${index}]`, ['string', 'RegExp'], pattern);
  });

/** @param {Record<string, any>} options */
function checkCombinations(options) {
  const { watch, env, files, globPatterns } = options;
  if (watch && options.shard) throw invalidArgValue('options.shard', watch, 'shards not supported with watch mode');
  for (const name of watch ? ['forceExit', 'randomize', 'randomSeed'] : []) {
    if (options[name]) throw invalidArgValue(`options.${name}`, watch, 'is not supported with watch mode');
  }
  if (env && options.isolation === 'none') throw invalidArgValue('options.env', env, "is not supported with isolation='none'");
  if (files?.length > 0 && globPatterns?.length > 0) {
    throw invalidArgValue('options.globPatterns', globPatterns, "is not supported when specifying 'options.files'");
  }
  if (options.coverage) throw notImplemented('Code coverage');
}

/** @param {Record<string, any>} options @returns {Run} */
function readRunOptions(options) {
  validateObject(options, 'options');
  for (const [key, check] of Object.entries(CHECKS)) {
    if ((options[key] ?? undefined) !== undefined) check(options[key], `options.${key}`);
  }
  validateLimits(options);
  checkCombinations(options);
  const { files, globPatterns, shard, isolation = 'process', execArgv = [], argv = [] } = options;
  const { env, watch, signal, setup, globalSetupPath } = options;
  const settings = {
    only: options.only ?? false,
    isIsolated: false,
    namePatterns: toPatterns(options.testNamePatterns, 'options.testNamePatterns'),
    skipPatterns: toPatterns(options.testSkipPatterns, 'options.testSkipPatterns'),
    tagFilters: [options.testTagFilters ?? []].flat(),
    timeout: options.timeout ?? Infinity,
    forceExit: options.forceExit ?? false,
    randomSeed: options.randomSeed ?? (options.randomize ? newSeed() : undefined),
    rerunPath: options.rerunFailuresFilePath,
    cwd: options.cwd ?? process.cwd(),
  };
  const concurrency = toConcurrency(options.concurrency, Math.max(require('os').availableParallelism() - 1, 1)) ?? 1;
  const choice = { files, globPatterns, shard };
  return { settings, choice, concurrency, isolation, execArgv, argv, env, watch, signal, setup, globalSetupPath };
}

module.exports = { readRunOptions };
