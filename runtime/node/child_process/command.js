// From the arguments of child_process's functions to a Command.
'use strict';

const { invalidArgType, invalidArgValue, outOfRange } = require('internal/base/errors');
const validators = require('internal/base/validators');
const { toPath } = require('internal/fs/arguments');
const { signalName, signalNumber } = require('internal/process/signals');

const { validateBoolean, validateInt32, validateNumber, validateObject, validateString } = validators;

/** @typedef {Record<string, any>} Options As the program gave them. */
/**
 * @typedef {Options & {file: string, args: string[], envPairs: string[]}} Command
 *   The options, with the child's whole argv and environment. Coverage tools change one on its way, by these names.
 */

/** @param {string} text @param {string} name */
function refuseZero(text, name) {
  if (text.includes('\0')) throw invalidArgValue(name, text, 'must be a string without null bytes');
  return text;
}

/** @param {unknown} value */
const isGiven = (value) => value !== undefined && value !== null;

/** Only its own properties count, whatever Object.prototype has. @param {unknown} options @returns {Options} */
function ownOptions(options = {}) {
  validateObject(options, 'options');
  return Object.assign($create(null), options);
}

/** Those that say when to end the child. @param {Options} options */
function validateLimits({ timeout, maxBuffer, killSignal }) {
  if (isGiven(timeout)) validateNumber(timeout, 'timeout');
  if (isGiven(timeout) && !(Number.isInteger(timeout) && timeout >= 0)) throw outOfRange('timeout', 'an unsigned integer', timeout);
  if (isGiven(maxBuffer)) validateNumber(maxBuffer, 'options.maxBuffer', 0);
  if (!isGiven(killSignal)) return;
  if (typeof killSignal !== 'string' && typeof killSignal !== 'number') {
    throw invalidArgType('options.killSignal', ['string', 'number'], killSignal);
  }
  signalNumber(typeof killSignal === 'number' ? (signalName(killSignal) ?? `${killSignal}`) : killSignal);
}

/** @param {Options} options */
function validateOptions(options) {
  for (const name of ['detached', 'windowsHide', 'windowsVerbatimArguments']) {
    validateBoolean(options[name] ?? false, `options.${name}`);
  }
  for (const name of ['uid', 'gid']) validateInt32(options[name] ?? 0, `options.${name}`);
  const { shell, argv0 } = options;
  if (typeof shell === 'string') refuseZero(shell, 'options.shell');
  else if (isGiven(shell) && typeof shell !== 'boolean') throw invalidArgType('options.shell', ['boolean', 'string'], shell);
  validateString(argv0 ?? '', 'options.argv0');
  refuseZero(argv0 ?? '', 'options.argv0');
  // `spawn` keeps no output, and wrappers pass it a `maxBuffer` of their own kind.
  validateLimits({ timeout: options.timeout, killSignal: options.killSignal });
}

/** Inherited names count too. @param {Record<string, unknown>} variables */
function environmentPairs(variables) {
  const pairs = [];
  for (const name in variables) {
    const value = variables[name];
    if (value === undefined) continue;
    const pair = `${name}=${value}`;
    if (pair.includes('\0')) for (const part of [name, `${value}`]) refuseZero(part, `options.env['${name}']`);
    pairs.push(pair);
  }
  return pairs;
}

let hasWarnedOfShell = false;

function warnOfShell() {
  if (hasWarnedOfShell) return;
  hasWarnedOfShell = true;
  const message =
    'Passing args to a child process with shell option true can lead to security vulnerabilities, ' +
    'as the arguments are not escaped, only concatenated.';
  process.emitWarning(message, 'DeprecationWarning', 'DEP0190');
}

/**
 * Either of the last two may be left out.
 * @param {string} file @param {unknown} [args] @param {unknown} [options] @returns {Command}
 */
function toCommand(file, args, options) {
  validateString(file, 'file');
  if (file === '') throw invalidArgValue('file', file, 'cannot be empty');
  let program = refuseZero(file, 'file');
  if (args !== undefined && typeof args !== 'object') throw invalidArgType('args', 'Object', args);
  const hasList = Array.isArray(args) || !isGiven(args);
  let words = Array.isArray(args) ? Array.from(args, (word, i) => refuseZero(`${word}`, `args[${i}]`)) : [];
  const given = ownOptions(hasList ? options : args);
  const cwd = isGiven(given.cwd) ? toPath(given.cwd, 'options.cwd') : undefined;
  validateOptions(given);
  if (given.shell) {
    if (words.length > 0) warnOfShell();
    words = ['-c', [program, ...words].join(' ')];
    program = typeof given.shell === 'string' ? given.shell : '/bin/sh';
  }
  const envPairs = environmentPairs(given.env || process.env);
  return Object.assign(given, { cwd, envPairs, file: program, args: [given.argv0 ?? program, ...words] });
}

module.exports = { isGiven, ownOptions, refuseZero, toCommand, validateLimits };
