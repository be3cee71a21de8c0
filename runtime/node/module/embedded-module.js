// The `module` object of an embedded file. Its paths are worked out when read, since reading one stops the checkpoint.
'use strict';

const { settleProperties } = require('internal/base/lazy');
const { nodeModulesFolders } = require('internal/module/packages');

/** @typedef {any} Instance */

// Read as a member, it is the guarded one of originals.js.
const defineProperty = Object.defineProperty;

/**
 * @param {string} name
 * @param {(module: Instance) => unknown} make
 */
const lazyProperty = (name, make) => ({
  /** @this {Instance} */
  get() {
    const value = make(this);
    Reflect.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
    return value;
  },
  /** @this {Instance} @param {unknown} value */
  set(value) {
    $defineField(this, name, value);
    this.$hasOwnPaths ||= name === 'paths';
  },
  enumerable: true,
  configurable: true,
});

/** The module that an object is or inherits from has it. @param {Instance} module @returns {string} */
const pathOf = (module) => module.$file?.path ?? pathOf(Object.getPrototypeOf(module));

const LAZY_ID = lazyProperty('id', pathOf);
const LAZY_FILENAME = lazyProperty('filename', pathOf);
const LAZY_PATH = lazyProperty('path', (module) => $system.dirname(pathOf(module)));
const LAZY_PATHS = lazyProperty('paths', (module) => {
  module.$hasOwnPaths = true;
  return nodeModulesFolders($system.dirname(pathOf(module)));
});

/** @param {object} prototype @param {object} file @param {Instance} parent */
function embeddedModule(prototype, file, parent) {
  const module = $create(prototype);
  defineProperty(module, 'id', LAZY_ID);
  defineProperty(module, 'path', LAZY_PATH);
  module.exports = {};
  defineProperty(module, 'filename', LAZY_FILENAME);
  module.loaded = false;
  module.children = [];
  defineProperty(module, 'paths', LAZY_PATHS);
  module.$parent = parent;
  module.$file = file;
  module.$plainValue = settleProperties;
  return module;
}

module.exports = { embeddedModule };
