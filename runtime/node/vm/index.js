'use strict';

const { codedError, describeReceived, notImplemented } = require('internal/base/errors');
const { missingFunctions } = require('internal/base/unsupported');
const { validateArray, validateInt32, validateObject, validateString } = require('internal/base/validators');
const { runWithin } = require('internal/vm/timeout');

/** @typedef {Record<string, any>} Options */

const constants = Object.freeze({
  __proto__: null,
  USE_MAIN_CONTEXT_DEFAULT_LOADER: Symbol('vm_dynamic_import_main_context_default'),
  DONT_CONTEXTIFY: Symbol('vm_context_no_contextify'),
});

/** @param {any} object */
function isContext(object) {
  if (!$isObject(object)) validateObject(object, 'object');
  return object.$ofRealm !== undefined;
}

/** @param {any} sandbox */
function createContext(sandbox = {}) {
  const { contextify } = require('internal/vm/context');
  if (sandbox === constants.DONT_CONTEXTIFY) return contextify();
  return isContext(sandbox) ? sandbox : contextify(sandbox);
}

/** A function of the context's realm. @param {any} context */
function realmOf(context) {
  if (isContext(context)) return context.$ofRealm;
  const message = `The "contextifiedObject" argument must be an vm.Context. Received ${describeReceived(context)}`;
  throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

/**
 * What resolves the `import()` calls of compiled text.
 * @param {any} loader
 * @param {string} filename
 * @param {() => unknown} referrer
 */
function hostFor(loader, filename, referrer) {
  if (loader === constants.USE_MAIN_CONTEXT_DEFAULT_LOADER) return filename;
  return async (/** @type {string} */ specifier, /** @type {object} */ attributes) => {
    if (loader === undefined) {
      throw codedError(
        TypeError,
        'ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING',
        'A dynamic import callback was not specified.',
      );
    }
    const namespace = await loader(specifier, referrer(), attributes);
    if ($classOf(namespace) === 'ModuleNamespace') return Object.assign($create(null), { namespace });
    throw codedError(Error, 'ERR_VM_MODULE_NOT_MODULE', 'Provided module is not an instance of Module');
  };
}

/** @param {Options | string} given @param {string} defaultName @param {() => unknown} referrer */
function originOf(given, defaultName, referrer) {
  const options = typeof given === 'string' ? { filename: given } : given;
  validateObject(options, 'options');
  const {
    filename = defaultName,
    lineOffset = 0,
    columnOffset = 0,
    importModuleDynamically,
  } = /** @type {Options} */ (options);
  validateString(filename, 'options.filename');
  validateInt32(lineOffset, 'options.lineOffset');
  validateInt32(columnOffset, 'options.columnOffset');
  return { name: filename, lineOffset, columnOffset, host: hostFor(importModuleDynamically, filename, referrer) };
}

const SCRIPT_NAME = 'evalmachine.<anonymous>';

/** @param {Options | undefined} options */
const isTimed = (options) => options?.timeout !== undefined || $shared.deadline !== undefined;

class Script {
  #code;
  #origin;
  /** Compiled code belongs to one realm. @type {WeakMap<Function, {plain?: () => any, timed?: () => any}>} */
  #compiled = new WeakMap();

  /** @param {string} code @param {any} options */
  constructor(code, options = {}) {
    this.#code = `${code}`;
    this.#origin = originOf(options, SCRIPT_NAME, () => this);
    this.#compiledFor(Script, false);
    if (options.cachedData !== undefined) this.cachedDataRejected = true;
  }

  /** @param {Function} ofRealm @param {boolean} timed */
  #compiledFor(ofRealm, timed) {
    const forms = this.#compiled.get(ofRealm) ?? {};
    this.#compiled.set(ofRealm, forms);
    return (forms[timed ? 'timed' : 'plain'] ??= $compileScript(this.#code, { ...this.#origin, timed }, ofRealm));
  }

  /** @param {Function} ofRealm @param {Options | undefined} options */
  #run(ofRealm, options) {
    return runWithin(this.#compiledFor(ofRealm, isTimed(options)), options?.timeout);
  }

  /** @param {Options} [options] */
  runInThisContext(options) {
    return this.#run(Script, options);
  }

  /** @param {object} context @param {Options} [options] */
  runInContext(context, options) {
    return this.#run(realmOf(context), options);
  }

  /** @param {object} [sandbox] @param {Options} [options] */
  runInNewContext(sandbox, options) {
    return this.runInContext(createContext(sandbox), options);
  }

  /** Empty: there is nothing to cache, and cached data is always rejected. */
  createCachedData() {
    return require('buffer').Buffer.alloc(0);
  }
}

/** @param {string} code @param {Function | undefined} ofRealm @param {any} options */
function run(code, ofRealm, options = {}) {
  const origin = { ...originOf(options, SCRIPT_NAME, () => undefined), timed: isTimed(options) };
  return runWithin($compileScript(`${code}`, origin, ofRealm), options.timeout);
}

/** @param {string} code @param {string[]} parameters @param {Options} options @returns {Function} */
function compileFunction(code, parameters = [], options = {}) {
  validateString(code, 'code');
  validateArray(parameters, 'params');
  if (options.contextExtensions?.length > 0) throw notImplemented('The contextExtensions of vm.compileFunction');
  const ofRealm = options.parsingContext === undefined ? undefined : realmOf(options.parsingContext);
  /** @type {Function} */
  const compiled = $compileFunction(
    code,
    parameters,
    originOf(options, '', () => compiled),
    ofRealm,
  );
  return compiled;
}

module.exports = {
  Script,
  createContext,
  /** @param {string} code @param {Options} [options] */
  createScript: (code, options) => new Script(code, options),
  /** @param {string} code @param {object} context @param {Options} [options] */
  runInContext: (code, context, options) => run(code, realmOf(context), options),
  /** @param {string} code @param {object} [sandbox] @param {Options} [options] */
  runInNewContext: (code, sandbox, options) => run(code, realmOf(createContext(sandbox)), options),
  /** @param {string} code @param {Options} [options] */
  runInThisContext: (code, options) => run(code, undefined, options),
  isContext,
  compileFunction,
  ...missingFunctions('vm', 'measureMemory'),
  constants,
};
