// A vm context: a realm whose global variables are the properties of an object from outside, the sandbox.
'use strict';

const { defineLazy } = require('internal/base/lazy');

/** Each context has a console, which in Node prints nowhere. */
function silentConsole() {
  const names = Object.keys(require('console')).filter((name) => /^[a-z]/.test(name));
  return Object.fromEntries(names.map((name) => [name, () => {}]));
}

/**
 * Gives what stands for the context. With no sandbox that is its own, ordinary global object.
 * @param {any} sandbox
 * @param {{strings: boolean, wasm: boolean, ownsJobs: boolean}} settings
 */
function contextify(sandbox, { strings, wasm, ownsJobs }) {
  const builtins = $system.createRealm(strings, wasm, sandbox);
  defineLazy(builtins, 'console', silentConsole, false);
  require('internal/process/options').exposeCollector(builtins);
  const context = sandbox ?? builtins;
  context.$ofRealm = builtins.Object;
  context.$ownsJobs = ownsJobs;
  return context;
}

$shared.outerError = Error;

module.exports = { contextify };
