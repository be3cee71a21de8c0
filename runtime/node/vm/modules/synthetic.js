'use strict';

const { invalidArgType, invalidArgValue } = require('internal/base/errors');
const { validateFunction, validateString } = require('internal/base/validators');
const { INTERNAL, Module, placeOf, stateOf } = require('internal/vm/modules/module');

class SyntheticModule extends Module {
  /** @param {string[]} exportNames @param {Function} evaluateCallback @param {Record<string, any>} options */
  constructor(exportNames, evaluateCallback, options = {}) {
    if (!Array.isArray(exportNames) || exportNames.some((name) => typeof name !== 'string')) {
      throw invalidArgType('exportNames', 'Array of unique strings', exportNames);
    }
    const seen = new Set();
    for (const name of exportNames) {
      if (seen.has(name)) throw invalidArgValue(`exportNames.${name}`, name, 'is duplicated');
      seen.add(name);
    }
    validateFunction(evaluateCallback, 'evaluateCallback');
    const record = $createSyntheticModule(exportNames, () => $call(evaluateCallback, this));
    super(INTERNAL, placeOf(options), record);
    $linkModule(record);
  }

  /** It needs nothing, and so is linked from the start. */
  async link() {
    stateOf(this);
  }

  /** @param {string} name @param {unknown} value */
  setExport(name, value) {
    const { record } = stateOf(this);
    validateString(name, 'name');
    $setSyntheticExport(record, name, value);
  }
}

module.exports = { SyntheticModule };
