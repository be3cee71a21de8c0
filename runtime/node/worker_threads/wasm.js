// Cloning WebAssembly's modules and shared memories. Code belongs to one heap, so a module goes as its bytes.
'use strict';

const { Memory, Module } = $global.WebAssembly;
const { natives } = $wasmBase;

/**
 * @param {any} value A module or a memory.
 * @param {(value: unknown) => Error} refusal
 * @returns {[string, string, unknown]}
 */
function describe(value, refusal) {
  if (value.$wasmModule) return ['internal/worker_threads/wasm', 'reviveModule', natives().bytesOf(value.$wasmModule)];
  const buffer = natives().bufferOf(value.$wasmMemory);
  if ($classOf(buffer) !== 'SharedArrayBuffer') throw refusal(value);
  return ['internal/worker_threads/wasm', 'reviveMemory', buffer];
}

/** @param {Uint8Array} bytes */
const reviveModule = (bytes) => new Module(bytes);
/** @param {SharedArrayBuffer} buffer */
const reviveMemory = (buffer) => natives().shareMemory($create(Memory.prototype), buffer);

module.exports = { describe, reviveMemory, reviveModule };
