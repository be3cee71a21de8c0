// The options that a worker starts with.
'use strict';

const { codedError } = require('internal/base/errors');
const { isApplied } = require('internal/process/options');

/** @type {Record<string, string>} */
const LONG_NAMES = { __proto__: null, '-C': '--conditions', '-r': '--require', '--loader': '--experimental-loader' };
const TAKES_VALUE = /^--(conditions|disable-warning|env-file(-if-exists)?|experimental-loader|import|input-type|require|stack-trace-limit|unhandled-rejections)$/;
/** They are about the whole process. */
const NOT_FOR_WORKERS = /^--(title|max[-_]old[-_]space[-_]size|stack[-_]size|expose[-_]gc|zero-fill-buffers|v8-pool-size)$/;

/** @param {string} text */
const splitWords = (text) => Array.from(text.matchAll(/(?:[^\s"]|"(?:\\.|[^"\\])*")+/g), ([word]) => word.replace(/"((?:\\.|[^"\\])*)"/g, (_, inner) => inner.replace(/\\(.)/g, '$1')));

/** @param {string[]} words @param {string} origin For the error. @returns {[name: string, value: string | undefined][]} */
function readOptions(words, origin) {
  /** @type {[string, string | undefined][]} */
  const options = [];
  const invalid = [];
  for (let i = 0; i < words.length && words[i].startsWith('-') && words[i] !== '--'; i++) {
    const [written] = words[i].split('=');
    const name = LONG_NAMES[written] ?? written;
    const takesNext = TAKES_VALUE.test(name) && written === words[i];
    const value = takesNext ? words[++i] : written === words[i] ? undefined : words[i].slice(written.length + 1);
    const isKnown = isApplied(name) || ['--enable-source-maps', '--import', '--require'].includes(name);
    if (!isKnown || (takesNext && value === undefined) || (origin === 'execArgv flags' && NOT_FOR_WORKERS.test(name))) invalid.push(written);
    options.push([name, value]);
  }
  if (invalid.length === 0) return options;
  throw codedError(Error, 'ERR_WORKER_INVALID_EXEC_ARGV', `Initiated Worker with invalid ${origin}: ${invalid.join(', ')}`);
}

/**
 * As $system.commandLine gives them. What is not given is the parent's.
 * @param {string[] | undefined} words @param {Record<string, string> | undefined} env
 */
function commandLineFor(words, env) {
  const nodeOptions = env?.NODE_OPTIONS;
  const inherited = $system.commandLine();
  if (words === undefined && (nodeOptions === undefined || nodeOptions === process.env.NODE_OPTIONS)) return inherited;
  const options = [
    ...readOptions(splitWords(nodeOptions ?? process.env.NODE_OPTIONS ?? ''), 'NODE_OPTIONS env variable'),
    ...readOptions(words ?? [], 'execArgv flags'),
  ];
  const valuesOf = (/** @type {string} */ wanted) => options.filter(([name]) => name === wanted).map(([, value]) => value);
  const applied = options.filter(([name]) => isApplied(name)).map(([name, value]) => (value === undefined ? name : `${name}=${value}`));
  if ((env ?? process.env).NODE_PRESERVE_SYMLINKS === '1') applied.push('--preserve-symlinks');
  return [inherited[0], inherited[1], valuesOf('--require'), valuesOf('--import'), valuesOf('--enable-source-maps').length > 0, applied];
}

module.exports = { commandLineFor };
