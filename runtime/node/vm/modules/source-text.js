'use strict';

const { codedError } = require('internal/base/errors');
const { validateArray, validateFunction, validateString } = require('internal/base/validators');
const { INTERNAL, Module, checkDependency, placeOf, setDependencies, stateOf, wrongStatus } = require('internal/vm/modules/module');
const { cachedDataOf, describeCompiled, originOf } = require('internal/vm/origin');

/** @param {string} message */
const linkFailure = (message) => codedError(Error, 'ERR_VM_MODULE_LINK_FAILURE', message);

/** @param {Module} root */
function checkResolved(root) {
  if (stateOf(root).dependencies === undefined) throw linkFailure('module is not linked');
  const found = new Set().add(root);
  for (const module of found) {
    const { record, dependencies, identifier } = stateOf(module);
    if (dependencies === undefined && record.requests.length > 0) {
      throw linkFailure(`request for '${record.requests[0].specifier}' can not be resolved on module '${identifier}' that is not linked`);
    }
    if (record.status === 'unlinked') for (const dependency of dependencies ?? []) found.add(dependency);
  }
}

class SourceTextModule extends Module {
  #code;
  #requests;
  #specifiers;

  /** @param {string} code @param {Record<string, any>} options */
  constructor(code, options = {}) {
    validateString(code, 'sourceText');
    const place = placeOf(options);
    const { initializeImportMeta, lineOffset, columnOffset, importModuleDynamically, cachedData } = options;
    if (initializeImportMeta !== undefined) validateFunction(initializeImportMeta, 'options.initializeImportMeta');
    const origin = originOf({ lineOffset, columnOffset, importModuleDynamically, cachedData }, place.identifier, () => this);
    const verdict = { cachedDataRejected: false };
    describeCompiled(verdict, code, { cachedData });
    if (verdict.cachedDataRejected) throw codedError(Error, 'ERR_VM_MODULE_CACHED_DATA_REJECTED', 'cachedData buffer was rejected');
    const record = $compileModule(code, origin, place.context?.$ofRealm);
    super(INTERNAL, place, record);
    /** @type {any} */ (record).$initializeMeta = (/** @type {object} */ meta) => initializeImportMeta?.(meta, this);
    this.#code = code;
    const describe = (/** @type {ModuleRequest} */ { specifier, attributes }) =>
      Object.freeze(Object.assign($create(null), { specifier, attributes: Object.freeze(attributes), phase: 'evaluation' }));
    this.#requests = Object.freeze(record.requests.map(describe));
    this.#specifiers = Object.freeze(record.requests.map(({ specifier }) => specifier));
  }

  get moduleRequests() {
    return (stateOf(this), this.#requests);
  }

  get dependencySpecifiers() {
    return (stateOf(this), this.#specifiers);
  }

  /** @param {Module[]} modules */
  linkRequests(modules) {
    const state = stateOf(this);
    if (this.status !== 'unlinked') throw wrongStatus('be unlinked');
    validateArray(modules, 'modules');
    for (const module of modules) checkDependency(state, module);
    if (modules.length !== this.#requests.length) {
      throw codedError(TypeError, 'ERR_MODULE_LINK_MISMATCH', `Expected ${this.#requests.length} modules, got ${modules.length}`);
    }
    setDependencies(state, [...modules]);
  }

  instantiate() {
    const { record } = stateOf(this);
    if (this.status !== 'unlinked') throw wrongStatus('be unlinked');
    checkResolved(this);
    $linkModule(record);
  }

  hasAsyncGraph() {
    const { record } = stateOf(this);
    if (record.status === 'unlinked') throw wrongStatus('be instantiated');
    return $isGraphAsync(record);
  }

  hasTopLevelAwait() {
    return stateOf(this).record.hasTopLevelAwait;
  }

  createCachedData() {
    if (['unlinked', 'linking', 'linked'].includes(this.status)) return cachedDataOf(this.#code);
    throw codedError(Error, 'ERR_VM_MODULE_CANNOT_CREATE_CACHED_DATA', 'Cached data cannot be created for a module which has been evaluated');
  }
}

module.exports = { SourceTextModule };
