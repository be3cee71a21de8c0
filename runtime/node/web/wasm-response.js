// What WebAssembly.compileStreaming asks of a Response.

const { codedError, invalidArgType } = require('internal/base/errors');

/** @param {string} problem */
const unusable = (problem) => codedError(TypeError, 'ERR_WEBASSEMBLY_RESPONSE', `WebAssembly response ${problem}`);

/**
 * @param {unknown} source
 * @returns {Promise<ArrayBuffer>}
 */
function bytesOf(source) {
  if (!(source instanceof $global.Response)) throw invalidArgType('source', ['Response', 'Promise resolving to Response'], source);
  const response = /** @type {any} */ (source);
  const type = response.headers.get('Content-Type');
  if (type !== 'application/wasm') throw unusable(`has unsupported MIME type '${type}'`);
  if (!response.ok) throw unusable(`has status code ${response.status}`);
  if (response.bodyUsed) throw unusable('body has already been used');
  return response.arrayBuffer();
}

module.exports = { bytesOf };
