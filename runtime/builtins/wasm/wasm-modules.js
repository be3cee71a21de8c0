// Modules and instances.

const { namespace, natives, defineInterface, defineError, branded } = $wasmBase;

$forbidsWasm = false;

/**
 * @param {any} module
 * @param {string} caller
 */
const recordOf = (module, caller) => {
  if (module?.$wasmModule === undefined) throw $typeError('WebAssembly.%: Argument 0 must be a WebAssembly.Module', caller);
  return module.$wasmModule;
};

/**
 * @param {any} source
 * @param {string} caller
 * @param {any} newTarget
 */
const createModule = (source, caller, newTarget = Module) => {
  if ($forbidsWasm) throw new (/** @type {any} */ (namespace).CompileError)(`WebAssembly.${caller}: Wasm code generation disallowed by embedder`);
  const record = natives().compile(source, `WebAssembly.${caller}`);
  const module = $createFromConstructor(newTarget, '$WasmModulePrototype');
  module.$wasmModule = record;
  return module;
};

/**
 * @param {any} importObject
 * @param {string} caller
 */
const checkImportObject = (importObject, caller) => {
  if (importObject !== undefined && !$isObject(importObject)) {
    throw $typeError('WebAssembly.%: Argument 1 must be an object', caller);
  }
};

/**
 * @param {WasmRecord} record
 * @param {any} importObject
 * @param {string} caller
 */
const readImports = (record, importObject, caller) => {
  checkImportObject(importObject, caller);
  const imports = natives().importsOf(record);
  if (imports.length !== 0 && importObject === undefined) {
    throw $typeError('WebAssembly.%: Imports argument must be present and must be an object', caller);
  }
  /** @type {unknown[]} */
  const values = [];
  for (let i = 0; i < imports.length; i++) {
    const { module, name } = imports[i];
    const source = importObject[module];
    if (!$isObject(source)) throw $typeError('WebAssembly.%: Import #% "%": module is not an object or function', caller, i, module);
    $append(values, source[name]);
  }
  return values;
};

/**
 * @param {WasmRecord} record
 * @param {unknown[]} imports
 * @param {any} newTarget
 */
const createInstance = (record, imports, newTarget = Instance) => {
  const instance = $createFromConstructor(newTarget, '$WasmInstancePrototype');
  instance.$wasmExports = natives().instantiate(record, imports);
  return instance;
};

class Module extends null {
  /** @param {any} source */
  constructor(source) {
    return createModule(source, 'Module()', new.target);
  }
  /** @param {any} module */
  static imports(module) {
    return natives().importsOf(recordOf(module, 'Module.imports()'));
  }
  /** @param {any} module */
  static exports(module) {
    return natives().exportsOf(recordOf(module, 'Module.exports()'));
  }
  /**
   * @param {any} module
   * @param {any} name
   */
  static customSections(module, name) {
    const record = recordOf(module, 'Module.customSections()');
    if (name === undefined) throw $typeError('WebAssembly.Module.customSections(): Argument 1 is required');
    return natives().customSectionsOf(record, $toString(name));
  }
}

class Instance extends null {
  /**
   * @param {any} module
   * @param {any} [importObject]
   */
  constructor(module, importObject = undefined) {
    const record = recordOf(module, 'Instance()');
    return createInstance(record, readImports(record, importObject, 'Instance()'), new.target);
  }
  /** @returns {object} */
  get exports() {
    return branded(/** @type {any} */ (this)?.$wasmExports, 'Instance.exports()', 'Instance');
  }
}

/**
 * The first step runs at once, and the second with its result after the caller has returned.
 * @template T
 * @param {() => T} start
 * @param {(started: T) => unknown} finish
 */
const inTwoSteps = async (start, finish) => {
  const started = start();
  await undefined;
  return finish(started);
};

/**
 * @param {any} module
 * @param {any} importObject
 * @param {string} caller
 */
const withInstance = (module, importObject, caller) => ({
  module,
  instance: createInstance(module.$wasmModule, readImports(module.$wasmModule, importObject, caller)),
});

/**
 * The host knows what a Response is.
 * @param {any} response
 * @param {string} caller
 */
const compileResponse = async (response, caller) => createModule(await $shared.bytesOfWasmResponse(await response), caller);

const functions = {
  /** @param {any} source */
  compile: (source) => inTwoSteps(() => createModule(source, 'compile()'), (module) => module),
  /** @param {any} source */
  validate: (source) => natives().validate(source),
  /**
   * @param {any} source
   * @param {any} [importObject]
   */
  instantiate(source, importObject = undefined) {
    const caller = 'instantiate()';
    const record = source?.$wasmModule;
    if (record !== undefined) {
      return inTwoSteps(() => readImports(record, importObject, caller), (imports) => createInstance(record, imports));
    }
    const compile = () => {
      checkImportObject(importObject, caller);
      return createModule(source, caller);
    };
    return inTwoSteps(compile, (module) => withInstance(module, importObject, caller));
  },
  /** @param {any} response */
  compileStreaming: (response) => compileResponse(response, 'compileStreaming()'),
  /**
   * @param {any} response
   * @param {any} [importObject]
   */
  instantiateStreaming(response, importObject = undefined) {
    const caller = 'instantiateStreaming()';
    return (async () => withInstance(await compileResponse(response, caller), importObject, caller))();
  },
};

Object.assign(namespace, functions);
defineInterface(Module);
defineInterface(Instance);
['CompileError', 'LinkError', 'RuntimeError'].forEach((name) => defineError(name));
