// Checking the arguments of `new Worker`.
'use strict';

const { codedError, invalidArgType, invalidArgValue } = require('internal/base/errors');
const { validateArray, validateString } = require('internal/base/validators');
const { shareEnvironment } = require('internal/process/environment');
const { isAbsolute, resolve } = require('path');

const SHARE_ENV = Symbol.for('nodejs.worker_threads.SHARE_ENV');

/** @typedef {{kind: 'file' | 'workerCode' | 'workerModule' | 'workerUrl', text: string}} Entry */

/** @param {any} filename @param {boolean} isCode @returns {Entry} */
function entryOf(filename, isCode) {
  if (isCode) {
    if (typeof filename === 'string') return { kind: 'workerCode', text: filename };
    throw invalidArgValue('options.eval', true, "must be false when 'filename' is not a string");
  }
  if (filename?.href && filename.protocol) {
    if (filename.protocol === 'data:') return { kind: 'workerUrl', text: filename.href };
    return { kind: 'file', text: require('url').fileURLToPath(filename) };
  }
  if (typeof filename !== 'string') throw invalidArgType('filename', ['string', 'URL'], filename);
  if (isAbsolute(filename) || /^\.\.?[\\/]/.test(filename)) return { kind: 'file', text: resolve(filename) };
  const scheme = /^(file:\/\/|data:)/.exec(filename)?.[0];
  const hint = scheme === undefined ? '' : ` Wrap ${scheme} URLs with \`new URL\`.`;
  const rule = "The worker script or module filename must be an absolute path or a relative path starting with './' or '../'.";
  throw codedError(TypeError, 'ERR_WORKER_PATH', `${rule}${hint} Received "${filename}"`);
}

/** @param {any} env @returns {Record<string, string>} */
function environmentOf(env) {
  const source = env === undefined || env === null || env === SHARE_ENV ? process.env : env;
  if (typeof source !== 'object') throw invalidArgType('options.env', ['object', 'undefined', 'null', 'worker_threads.SHARE_ENV'], env);
  return Object.fromEntries(Object.entries(source).map(([name, value]) => [name, `${value}`]));
}

/** @param {any} given */
function limitsOf(given) {
  const limits = { maxYoungGenerationSizeMb: -1, maxOldGenerationSizeMb: -1, codeRangeSizeMb: -1, stackSizeMb: 4 };
  for (const name of /** @type {(keyof typeof limits)[]} */ (Object.keys(limits))) {
    if (typeof given?.[name] === 'number') limits[name] = given[name];
  }
  return limits;
}

/** @param {unknown} filename @param {Record<string, any>} options */
function readOptions(filename, options) {
  const { argv = [], execArgv, name = 'WorkerThread' } = options;
  if (execArgv) validateArray(execArgv, 'options.execArgv');
  validateArray(argv, 'options.argv');
  /** Node's own modules may name one of theirs, whose `start` is called. @type {Entry} */
  const entry = options.$entryModule ? { kind: 'workerModule', text: options.$entryModule } : entryOf(filename, Boolean(options.eval));
  const env = environmentOf(options.env);
  validateString(name, 'options.name');
  const words = execArgv ? execArgv.map(String) : undefined;
  return {
    entry,
    env,
    sharedEnvironment: options.env === SHARE_ENV ? shareEnvironment() : undefined,
    name: name.trim(),
    argv: argv.map(String),
    execArgv: words ?? [...$system.engineOptions()],
    commandLine: require('internal/worker_threads/command-line').commandLineFor(words, options.env && env),
    timeOrigin: require('perf_hooks').performance.timeOrigin,
    resourceLimits: limitsOf(options.resourceLimits),
  };
}

module.exports = { SHARE_ENV, readOptions };
