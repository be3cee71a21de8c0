// What vm's two kinds of module share: a record of the engine's, which the program links itself.
'use strict';

const { customInspect } = require('internal/base/define');
const { codedError, invalidArgType, invalidThis } = require('internal/base/errors');
const { validateFunction, validateObject, validateString } = require('internal/base/validators');
const { runScript, validateRunOptions } = require('internal/vm/run');

/**
 * @typedef {object} State
 * @property {ModuleRecord} record
 * @property {string} identifier
 * @property {any} context
 * @property {Module[] | undefined} dependencies One for each request, once they are known.
 * @property {boolean} isLinking
 * @property {Promise<unknown> | undefined} resolution The linker's answers to its requests.
 * @property {{error: unknown} | undefined} failure Of linking, or of a run that was cut short.
 */

const INTERNAL = Symbol('internal');
/** How many modules without a name each context has. @type {WeakMap<object, number>} */
const unnamed = new WeakMap();

/** @param {string} wanted */
const wrongStatus = (wanted) => codedError(Error, 'ERR_VM_MODULE_STATUS', `Module status must ${wanted}`);
const notModule = () => codedError(Error, 'ERR_VM_MODULE_NOT_MODULE', 'Provided module is not an instance of Module');

/** @param {any} module @returns {State} */
function stateOf(module) {
  if (module?.$vmModule === undefined) throw invalidThis('Module');
  return module.$vmModule;
}

/** Checks the options that both kinds have. @param {{context?: any, identifier?: string}} options */
function placeOf(options) {
  validateObject(options, 'options');
  const { context, identifier } = options;
  if (context !== undefined && context?.$ofRealm === undefined) throw invalidArgType('options.context', 'vm.Context', context);
  if (identifier !== undefined) return (validateString(identifier, 'options.identifier'), { context, identifier });
  const count = unnamed.get(context ?? unnamed) ?? 0;
  unnamed.set(context ?? unnamed, count + 1);
  return { context, identifier: `vm:module(${count})` };
}

/** @param {State} importer @param {any} dependency */
function checkDependency(importer, dependency) {
  if (dependency?.$vmModule === undefined) throw notModule();
  if (stateOf(dependency).context === importer.context) return;
  throw codedError(Error, 'ERR_VM_MODULE_DIFFERENT_CONTEXT', 'Linked modules must use the same context');
}

/** @param {State} state @param {Module[]} dependencies */
function setDependencies(state, dependencies) {
  state.dependencies = dependencies;
  dependencies.forEach((dependency, index) => (state.record.requests[index].module = stateOf(dependency).record));
}

/** Asks the linker for its own requests, once. @param {Module} module @param {Function} linker */
function resolveRequests(module, linker) {
  const state = stateOf(module);
  state.isLinking = true;
  /** @param {ModuleRequest} request */
  const resolve = async ({ specifier, attributes }) => {
    const dependency = await linker(specifier, module, { attributes, assert: attributes });
    checkDependency(state, dependency);
    if (dependency.status !== 'errored') return dependency;
    const message = `request for '${specifier}' resolved to an errored module`;
    throw codedError(Error, 'ERR_VM_MODULE_LINK_FAILURE', message, { cause: dependency.error });
  };
  return (state.resolution ??= Promise.all(state.record.requests.map(resolve)).then((found) => setDependencies(state, found)));
}

/** Another `link` may be at work on a part of the same graph. @param {Module} module @param {Function} linker @param {Set<State>} visited */
async function resolveGraph(module, linker, visited) {
  const state = stateOf(module);
  if (visited.has(state) || state.record.status !== 'unlinked') return;
  visited.add(state);
  try {
    if (state.dependencies === undefined) await resolveRequests(module, linker);
    await Promise.all((state.dependencies ?? []).map((dependency) => resolveGraph(dependency, linker, visited)));
  } catch (error) {
    state.failure ??= { error };
    throw error;
  }
}

class Module {
  /** @param {symbol} key @param {{context: unknown, identifier: string}} place @param {ModuleRecord} record */
  constructor(key, place, record) {
    if (key !== INTERNAL) throw new TypeError('Module is not a constructor');
    require('internal/process/experimental').warnExperimental('VM Modules');
    this.$vmModule = { ...place, record, isLinking: false };
  }

  get identifier() {
    return stateOf(this).identifier;
  }

  get context() {
    return stateOf(this).context;
  }

  get namespace() {
    const { record } = stateOf(this);
    if (record.status === 'unlinked') throw wrongStatus('not be unlinked or linking');
    return $moduleNamespace(record);
  }

  get status() {
    const { record, failure, isLinking } = stateOf(this);
    if (failure !== undefined || record.hasError) return 'errored';
    if (record.status === 'unlinked' && isLinking) return 'linking';
    return record.status === 'evaluating-async' ? 'evaluated' : record.status;
  }

  get error() {
    if (this.status !== 'errored') throw wrongStatus('be errored');
    const { record, failure } = stateOf(this);
    return (failure ?? record).error;
  }

  /** @param {Function} linker */
  async link(linker) {
    const state = stateOf(this);
    validateFunction(linker, 'linker');
    if (this.status === 'linked') throw codedError(Error, 'ERR_VM_MODULE_ALREADY_LINKED', 'Module has already been linked');
    if (this.status !== 'unlinked') throw wrongStatus('be unlinked');
    /** @type {Set<State>} */
    const visited = new Set();
    try {
      await resolveGraph(this, linker, visited);
      $linkModule(state.record);
    } finally {
      for (const member of visited) member.isLinking = false;
    }
  }

  /** What can run at once has run when this returns. @param {import('../run').RunOptions} options @returns {Promise<void>} */
  evaluate(options = {}) {
    try {
      const state = stateOf(this);
      validateRunOptions(options);
      if (!['linked', 'evaluated', 'errored'].includes(this.status)) throw wrongStatus('be one of linked, evaluated, or errored');
      if (state.failure !== undefined) throw state.failure.error;
      try {
        return runScript(() => $evaluateModule(state.record), state.context, options);
      } catch (error) {
        throw (state.failure = { error }).error;
      }
    } catch (error) {
      return Promise.reject(error);
    }
  }

  /** @param {number | null} depth @param {object} options @param {Function} inspect */
  [customInspect](depth, options, inspect) {
    const { identifier, context } = stateOf(this);
    const { name } = this.constructor;
    if (depth !== null && depth < 0) return `[${name}]`;
    const Summary = { [name]: class {} }[name];
    return inspect(Object.assign(new Summary(), { status: this.status, identifier, context }), options);
  }
}

/** What `import()` needs, from what an `importModuleDynamically` has given. @param {any} result */
function recordForImport(result) {
  if ($classOf(result) === 'ModuleNamespace') return Object.assign($create(null), { namespace: result });
  if (result?.$vmModule === undefined) throw notModule();
  if (result.status === 'errored') throw result.error;
  return recordForImport(result.namespace);
}

module.exports = { INTERNAL, Module, checkDependency, placeOf, recordForImport, setDependencies, stateOf, wrongStatus };
