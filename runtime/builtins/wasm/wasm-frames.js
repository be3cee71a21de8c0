// The call sites of WebAssembly's frames. As in V8, a module is one line, and a position is an offset in its bytes.

/** @typedef {{ index: number, position: number, start: number, url: string, moduleName: string, name: string }} WasmFrame */

/** @type {Record<string, (frame: WasmFrame) => unknown>} */
const ANSWERS = {
  getColumnNumber: ({ position }) => position + 1,
  getEnclosingColumnNumber: ({ start }) => start + 1,
  getEnclosingLineNumber: () => 1,
  getEvalOrigin: () => undefined,
  getFileName: ({ url }) => url,
  getFunction: ({ index }) => index,
  getFunctionName: ({ name }) => name || null,
  getLineNumber: () => 1,
  getMethodName: () => null,
  getPosition: ({ position }) => position,
  getPromiseIndex: () => null,
  getScriptNameOrSourceURL: ({ url }) => url,
  getThis: () => undefined,
  getTypeName: () => null,
  isAsync: () => false,
  isConstructor: () => false,
  isEval: () => false,
  isPromiseAll: () => false,
  isToplevel: () => false,
  /** @param {WasmFrame} frame */
  toString({ index, position, url, moduleName, name }) {
    const location = `${url}:wasm-function[${index}]:0x${position.toString(16)}`;
    const label = moduleName && name ? `${moduleName}.${name}` : moduleName || name;
    return label ? `${label} (${location})` : location;
  },
};

/** @type {object | undefined} */
let prototype;

$createWasmCallSite = (callSitePrototype, module, index, position) => {
  if (prototype === undefined) {
    prototype = $create(callSitePrototype);
    for (const name in ANSWERS) {
      $defineMethods(prototype, {
        [name]() {
          return ANSWERS[name](this.$wasmFrame);
        },
      });
    }
  }
  const site = $create(prototype);
  const { 0: url, 1: moduleName, 2: name, 3: start } = $wasmBase.natives().describeFunction(module, index);
  site.$wasmFrame = { index, position, start, url, moduleName, name };
  return site;
};
