// A chain of `resolve` or `load` hooks. The newest is called first, and each may call the one before it.
'use strict';

const { codedError, describeReceived, invalidArgType, invalidArgValue, invalidReturnValue } = require('internal/base/errors');
const { isAnyArrayBuffer } = require('util/types');

/** @typedef {import('../customization').Context} Context */
/** @typedef {import('../customization').Hooks} Hooks */
/** @typedef {'resolve' | 'load'} Step */

/** Formats that need no source from a synchronous hook. @type {unknown[]} */
const SOURCELESS = ['addon', 'builtin', 'commonjs'];
const NEXT_NAMES = { resolve: 'nextResolve', load: 'nextLoad' };

/** @param {string} expected @param {string} hook @param {string} name @param {unknown} value */
function badProperty(expected, hook, name, value) {
  const message = `Expected ${expected} to be returned for the "${name}" from the "${hook}" hook but got ${describeReceived(value)}.`;
  return codedError(TypeError, 'ERR_INVALID_RETURN_PROPERTY_VALUE', message);
}

/** @param {unknown} url */
const isUrl = (url) => typeof url === 'string' && (/^(file|node|data):/.test(url) || require('url').URL.canParse(url));

/** @param {Step} step @param {string} hook @param {Context} result @param {boolean} isSynchronous Such hooks may give any string as a URL, but must give a source. */
function checkResult(step, hook, { url, format, source, importAttributes }, isSynchronous) {
  if (typeof (format ?? '') !== 'string') throw badProperty('a string', hook, 'format', format);
  if (step === 'resolve') {
    if (isSynchronous ? typeof url !== 'string' : !isUrl(url)) throw badProperty('a URL string', hook, 'url', url);
    if (typeof (importAttributes ?? {}) !== 'object') throw badProperty('an object', hook, 'importAttributes', importAttributes);
  } else if (typeof source !== 'string' && !ArrayBuffer.isView(source) && !isAnyArrayBuffer(source)) {
    const mayLackIt = (source ?? undefined) === undefined && (!isSynchronous || SOURCELESS.includes(format));
    if (!mayLackIt) throw badProperty('a string, an ArrayBuffer, or a TypedArray', hook, 'source', source);
  }
}

/**
 * All hooks share one context, to which each call adds.
 * @param {Step} step
 * @param {Hooks[]} all
 * @param {string} subject
 * @param {Context} context
 * @param {(subject: string, context: Context) => Context} last
 * @returns {Context}
 */
function runChain(step, all, subject, context, last) {
  const hooks = all.filter((each) => each[step]);
  let isEnded = false;
  /** @param {number} index @returns {(subject: string, changes?: Context) => Context} */
  const from = (index) => (given, changes) => {
    Object.assign(context, changes);
    isEnded ||= index < 0;
    if (index < 0) return last(given, context);
    const result = $call(hooks[index][step], undefined, given, context, from(index - 1));
    isEnded ||= Boolean(result?.shortCircuit);
    if (!isEnded) throw badProperty('true', step, 'shortCircuit', result?.shortCircuit);
    checkResult(step, step, result, !(step === 'load' && `${given}`.startsWith('node:')));
    return result;
  };
  return from(hooks.length - 1)(subject);
}

/** @param {Step} step @param {string} caller @param {unknown} subject @param {unknown} context */
function checkCall(step, caller, subject, context) {
  const name = `${caller} ${step === 'load' ? 'url' : 'specifier'}`;
  if (typeof subject !== 'string') throw invalidArgType(name, 'string', subject);
  if (step === 'load' && !isUrl(subject)) throw invalidArgValue(name, subject, 'should be a URL string');
  if (context && (typeof context !== 'object' || Array.isArray(context))) throw invalidArgType(`${caller} context`, 'object', context);
}

/**
 * The same for hooks that may wait, whose errors name their modules.
 * @param {Step} step
 * @param {Hooks[]} all
 * @param {string} subject
 * @param {Context} context
 * @param {(subject: string, context: Context) => Context} last
 * @returns {Promise<Context>}
 */
async function runAsyncChain(step, all, subject, context, last) {
  const hooks = all.filter((each) => each[step]);
  /** @param {number} index */
  const nameOf = (index) => `${hooks[index]?.url ?? 'node:internal'} '${step}' hook's ${NEXT_NAMES[step]}()`;
  let isEnded = false;
  let deepest = hooks.length - 1;
  /** @param {number} index @returns {(subject: string, changes?: Context) => Promise<Context>} */
  const from = (index) => {
    /** @param {string} given @param {Context} [changes] */
    const next = async (given, changes) => {
      checkCall(step, nameOf(index + 1), given, changes);
      Object.assign(context, changes);
      isEnded ||= index < 0;
      if (index < 0) return last(given, context);
      deepest = Math.min(deepest, index);
      const result = await $call(hooks[index][step], undefined, given, context, from(index - 1));
      if (typeof result !== 'object' || result === null) throw invalidReturnValue('an object', nameOf(index), result);
      isEnded ||= result.shortCircuit === true;
      return result;
    };
    return Object.defineProperty(next, 'name', { value: NEXT_NAMES[step] });
  };
  const result = await from(hooks.length - 1)(subject);
  if (!isEnded) {
    const message = `"${hooks[deepest].url} '${step}'" did not call the next hook in its chain and did not explicitly signal a short circuit. If this is intentional, include \`shortCircuit: true\` in the hook's return.`;
    throw codedError(Error, 'ERR_LOADER_CHAIN_INCOMPLETE', message);
  }
  checkResult(step, nameOf(hooks.length - 1), result, false);
  return result;
}

module.exports = { badProperty, runAsyncChain, runChain };
