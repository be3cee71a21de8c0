// Where compiled text says that it comes from, and its cached data.
'use strict';

const { codedError, invalidArgType } = require('internal/base/errors');
const { validateBoolean, validateInt32, validateObject, validateString } = require('internal/base/validators');
const { options: commandLine } = require('internal/process/options');

const USE_MAIN_CONTEXT_DEFAULT_LOADER = Symbol('vm_dynamic_import_main_context_default');

/**
 * What resolves the `import()` calls of compiled text.
 * @param {any} loader
 * @param {string} filename
 * @param {() => unknown} referrer
 */
function hostFor(loader, filename, referrer) {
  if (loader === USE_MAIN_CONTEXT_DEFAULT_LOADER) return filename;
  return async (/** @type {string} */ specifier, /** @type {object} */ attributes) => {
    if (loader === undefined) {
      throw codedError(
        TypeError,
        'ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING',
        'A dynamic import callback was not specified.',
      );
    }
    if (!commandLine.vmModules) {
      const message = 'A dynamic import callback was invoked without --experimental-vm-modules';
      throw codedError(TypeError, 'ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING_FLAG', message);
    }
    const result = await loader(specifier, referrer(), attributes, 'evaluation');
    return require('internal/vm/modules/module').recordForImport(result);
  };
}

/** @param {Record<string, any>} options @param {string} defaultName @param {() => unknown} referrer */
function originOf(options, defaultName, referrer) {
  validateObject(options, 'options');
  const { filename = defaultName, lineOffset = 0, columnOffset = 0, importModuleDynamically: loader } = options;
  const { cachedData, produceCachedData = false } = options;
  validateString(filename, 'options.filename');
  validateInt32(lineOffset, 'options.lineOffset');
  validateInt32(columnOffset, 'options.columnOffset');
  if (cachedData !== undefined && !ArrayBuffer.isView(cachedData)) {
    throw invalidArgType('options.cachedData', ['Buffer', 'TypedArray', 'DataView'], cachedData);
  }
  validateBoolean(produceCachedData, 'options.produceCachedData');
  if (loader !== undefined && loader !== USE_MAIN_CONTEXT_DEFAULT_LOADER && typeof loader !== 'function') {
    throw invalidArgType('options.importModuleDynamically', 'function', loader);
  }
  return { name: filename, lineOffset, columnOffset, host: hostFor(loader, filename, referrer) };
}

/** Code is kept in snapshots and not here, so this only tells one text from another, by its length as V8 does. @param {string} code */
const cachedDataOf = (code) => require('buffer').Buffer.from(`jsnap ${code.length}`.padEnd(32));

/** Sets the properties that tell of cached data. @param {any} compiled @param {string} code @param {Record<string, any>} options */
function describeCompiled(compiled, code, { cachedData, produceCachedData }) {
  if (cachedData !== undefined) {
    const given = new Uint8Array(cachedData.buffer, cachedData.byteOffset, cachedData.byteLength);
    compiled.cachedDataRejected = !cachedDataOf(code).equals(given);
  } else if (produceCachedData) {
    Object.assign(compiled, { cachedData: cachedDataOf(code), cachedDataProduced: true });
  }
}

module.exports = { USE_MAIN_CONTEXT_DEFAULT_LOADER, cachedDataOf, describeCompiled, originOf };
