'use strict';

const { codedError, describeReceived, invalidArgType } = require('internal/base/errors');
const { defineLazy } = require('internal/base/lazy');
const { missingFunctions } = require('internal/base/unsupported');
const { validateArray, validateBoolean, validateObject, validateOneOf, validateString } = require('internal/base/validators');
const { USE_MAIN_CONTEXT_DEFAULT_LOADER, cachedDataOf, describeCompiled, originOf } = require('internal/vm/origin');
const { runScript, validateRunOptions } = require('internal/vm/run');

/** @typedef {Record<string, any>} Options */
/** `$ofRealm` is a function of the context's realm. @typedef {{$ofRealm?: Function, $ownsJobs?: boolean}} Context */

const constants = Object.freeze({
  __proto__: null,
  USE_MAIN_CONTEXT_DEFAULT_LOADER,
  DONT_CONTEXTIFY: Symbol('vm_context_no_contextify'),
});
const SCRIPT_NAME = 'evalmachine.<anonymous>';

/** @param {Context} object */
function isContext(object) {
  if (typeof object !== 'object' || object === null) throw invalidArgType('object', 'Object', object);
  return object.$ofRealm !== undefined;
}

/** @param {Options} options @param {(name: string) => string} keyOf The options' names differ in runInNewContext. */
function contextSettings(options, keyOf) {
  validateObject(options, 'options');
  for (const key of ['name', 'origin'].map(keyOf)) if (options[key] !== undefined) validateString(options[key], `options.${key}`);
  const key = keyOf('codeGeneration');
  if (options[key] !== undefined) validateObject(options[key], `options.${key}`);
  const { strings = true, wasm = true } = options[key] ?? {};
  validateBoolean(strings, `options.${key}.strings`);
  validateBoolean(wasm, `options.${key}.wasm`);
  validateOneOf(options.microtaskMode, 'options.microtaskMode', ['afterEvaluate', undefined]);
  return { strings, wasm, ownsJobs: options.microtaskMode !== undefined };
}

/** @param {any} sandbox @param {Options} options @param {(name: string) => string} keyOf @returns {Context} */
function contextFor(sandbox, options, keyOf) {
  const isBare = sandbox === constants.DONT_CONTEXTIFY;
  if (!isBare && isContext(sandbox)) return sandbox;
  return require('internal/vm/context').contextify(isBare ? undefined : sandbox, contextSettings(options, keyOf));
}

/** @param {unknown} sandbox @param {Options} options */
function createContext(sandbox = {}, options = {}) {
  return contextFor(sandbox, options, (name) => name);
}

/** @param {unknown} sandbox @param {Options} options */
const newContext = (sandbox = {}, options = {}) => contextFor(sandbox, options, (name) => `context${name[0].toUpperCase()}${name.slice(1)}`);

/** @param {Context} context */
function checkedContext(context) {
  if (isContext(context)) return context;
  const message = `The "contextifiedObject" argument must be an vm.Context. Received ${describeReceived(context)}`;
  throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

/** @param {Options | string} options @returns {Options} */
const withFilename = (options) => (typeof options === 'string' ? { filename: options } : options);

/** As in Node, the stack of a syntax error opens with its place. @template T @param {() => T} compile */
function compiling(compile) {
  try {
    return compile();
  } catch (error) {
    require('internal/vm/locate').locateSyntaxError(error);
    throw error;
  }
}

/**
 * So does that of an error that the script's own code made, unless `displayErrors` is false.
 * @param {() => unknown} script @param {string} code @param {SourceOrigin} origin @param {Context | undefined} context
 * @param {Options} options
 */
function runLocating(script, code, origin, context, options) {
  try {
    return runScript(script, context, options);
  } catch (error) {
    if (options.displayErrors !== false) require('internal/vm/locate').locateIn(error, code, origin);
    throw error;
  }
}

class Script {
  #code;
  #origin;
  /** Compiled code belongs to one realm. @type {WeakMap<Function, () => unknown>} */
  #compiled = new WeakMap();

  /** @param {string} code @param {Options | string} given */
  constructor(code, given = {}) {
    const options = withFilename(given);
    this.#code = `${code}`;
    this.#origin = originOf(options, SCRIPT_NAME, () => this);
    this.#compiledFor(Script);
    describeCompiled(this, this.#code, options);
    defineLazy(this, 'sourceMapURL', () => /(?:^|\n)[^'"`\n]*\/\/[#@] sourceMappingURL=(\S+)\s*$/.exec(this.#code)?.[1]);
  }

  /** @param {Function} ofRealm */
  #compiledFor(ofRealm) {
    if (!this.#compiled.has(ofRealm)) this.#compiled.set(ofRealm, compiling(() => $compileScript(this.#code, this.#origin, ofRealm)));
    return /** @type {() => unknown} */ (this.#compiled.get(ofRealm));
  }

  /** @param {Context | undefined} context @param {Options} options */
  #run(context, options = {}) {
    validateRunOptions(options);
    return runLocating(this.#compiledFor(context?.$ofRealm ?? Script), this.#code, this.#origin, context, options);
  }

  /** @param {Options} [options] */
  runInThisContext(options) {
    return this.#run(undefined, options);
  }

  /** @param {Context} context @param {Options} [options] */
  runInContext(context, options) {
    return this.#run(checkedContext(context), options);
  }

  /** @param {object} [sandbox] @param {Options} [options] */
  runInNewContext(sandbox, options) {
    return this.runInContext(newContext(sandbox, options), options);
  }

  createCachedData() {
    return cachedDataOf(this.#code);
  }
}

/** @param {string} code @param {Context | undefined} context @param {Options | string} given */
function run(code, context, given = {}) {
  const options = withFilename(given);
  const origin = originOf(options, SCRIPT_NAME, () => undefined);
  validateRunOptions(options);
  const text = `${code}`;
  return runLocating(compiling(() => $compileScript(text, origin, context?.$ofRealm)), text, origin, context, options);
}

/** The function closes over a `with` for each. @param {Function} plain @param {object[]} extensions @param {SourceOrigin} origin @param {Function} [ofRealm] */
function extended(plain, extensions, origin, ofRealm) {
  const opening = `${extensions.map((_, index) => `with (this[${index}]) `).join('')}return `;
  const maker = $compileFunction(`${opening}${plain}`, [], { ...origin, lineOffset: (origin.lineOffset ?? 0) - 1 }, ofRealm);
  return $call(maker, extensions);
}

/** @param {string} code @param {string[]} parameters @param {Options} options @returns {Function} */
function compileFunction(code, parameters = [], options = {}) {
  validateString(code, 'code');
  validateArray(parameters, 'params');
  parameters.forEach((name, index) => validateString(name, `params[${index}]`));
  const origin = originOf(options, '', () => compiled);
  const { parsingContext, contextExtensions = [] } = options;
  if (parsingContext !== undefined && parsingContext?.$ofRealm === undefined) throw invalidArgType('options.parsingContext', 'Context', parsingContext);
  validateArray(contextExtensions, 'options.contextExtensions');
  contextExtensions.forEach((/** @type {object} */ item, /** @type {number} */ index) => validateObject(item, `options.contextExtensions[${index}]`));
  const ofRealm = parsingContext?.$ofRealm;
  const plain = compiling(() => $compileFunction(code, parameters, origin, ofRealm));
  /** @type {Function} */
  const compiled = contextExtensions.length === 0 ? plain : extended(plain, contextExtensions, origin, ofRealm);
  describeCompiled(compiled, code, options);
  return compiled;
}

module.exports = {
  Script,
  createContext,
  /** @param {string} code @param {Options} [options] */
  createScript: function (code, options) {
    return new Script(code, options);
  },
  /** @param {string} code @param {Context} context @param {Options} [options] */
  runInContext: (code, context, options) => run(code, checkedContext(context), options),
  /** @param {string} code @param {object} [sandbox] @param {Options} options */
  runInNewContext: function (code, sandbox, options = {}) {
    return run(code, newContext(sandbox, withFilename(options)), options);
  },
  /** @param {string} code @param {Options} [options] */
  runInThisContext: (code, options) => run(code, undefined, options),
  isContext,
  compileFunction,
  ...missingFunctions('vm', 'measureMemory'),
  constants,
};
