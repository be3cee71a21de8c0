// Importing a .wasm file. It becomes the text of an ES module that imports what it does and exports what it does, so
// linking, cycles and errors are those of any module.
'use strict';

const { defaultOnly } = require('internal/module/synthetic');
const { warnExperimental } = require('internal/process/experimental');

const { Global, Instance, LinkError, Module } = $global.WebAssembly;
const { stringify } = JSON;
/** No module can name this: an import's module may not start so. */
const OWN_REQUEST = 'wasm-js:instance';

/** @typedef {{ module: string, name: string, kind: string }} Entry */

/** @param {string} what @param {string} name @param {string} url */
function refuseReserved(what, name, url) {
  if (name.startsWith('wasm-js:') || (what !== 'import' && name.startsWith('wasm:'))) {
    throw new LinkError(`Invalid Wasm ${what} "${name}" in ${url}`);
  }
}

/** A global is exported as its value, if JavaScript has one for it. @param {any} exported */
function unwrapped(exported) {
  try {
    return exported instanceof Global ? exported.value : exported;
  } catch {
    return undefined;
  }
}

/** @param {Uint8Array} bytes @param {string} url @returns {any} A module record. */
function wasmRecord(bytes, url) {
  const module = new Module(bytes);
  /** @type {Entry[][]} */
  const [imports, exports] = [Module.imports(module), Module.exports(module)];
  for (const { module: from, name } of imports) {
    refuseReserved('import', from, url);
    refuseReserved('import name', name, url);
  }
  for (const { name } of exports) refuseReserved('export name', name, url);
  warnExperimental('Importing WebAssembly module instances');

  const text = [
    `import instantiate from ${stringify(OWN_REQUEST)};`,
    ...imports.map(({ module: from, name }, i) => `import { ${stringify(name)} as i${i} } from ${stringify(from)};`),
    `const values = instantiate([${imports.map((_, i) => `i${i}`)}]);`,
    ...exports.map(({ name }, i) => `const e${i} = values[${i}]; export { e${i} as ${stringify(name)} };`),
  ];
  /** @type {any} */
  const record = $compileModule(text.join('\n'), { name: url, host: url });
  /** @param {unknown[]} values */
  const instantiate = (values) => {
    // Another instance gives its globals themselves, so that they are shared.
    const instances = $create(null);
    for (const request of record.requests) instances[request.specifier] = request.module.$instanceExports;
    const importObject = $create(null);
    imports.forEach(({ module: from, name }, i) => ((importObject[from] ??= $create(null))[name] = instances[from]?.[name] ?? values[i]));
    record.$instanceExports = new Instance(module, importObject).exports;
    return exports.map(({ name }) => unwrapped(record.$instanceExports[name]));
  };
  record.requests[0].module = defaultOnly(() => instantiate);
  return record;
}

/** The specifiers that a file imports; none if it is no valid module. @param {Uint8Array} bytes @returns {string[]} */
const importedBy = (bytes) =>
  $global.WebAssembly.validate(bytes) ? Module.imports(new Module(bytes)).map((/** @type {Entry} */ { module }) => module) : [];

module.exports = { importedBy, wasmRecord };
