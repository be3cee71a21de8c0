'use strict';
const assert = require('node:assert/strict');
const { Module, register } = require('node:module');
const { markAsUncloneable, receiveMessageOnPort } = require('node:worker_threads');

const hooks = `
  let greeting;
  export function initialize(data) {
    greeting = data.greeting;
    data.port.on('message', () => {});
  }
  export const resolve = (specifier, context, next) =>
    specifier.startsWith('virtual:') ? { url: specifier, shortCircuit: true } : next(specifier);
  export function load(url, context, next) {
    const module = (source) => ({ format: 'module', source, shortCircuit: true });
    if (url === 'virtual:inner') return module('export default "' + greeting + '"');
    if (url !== 'virtual:outer') return next(url);
    return module('export { default } from "virtual:inner"; export { sep } from "node:path"');
  }`;
const { port2: port } = new MessageChannel();
register(`data:text/javascript,${encodeURIComponent(hooks)}`, { data: { greeting: 'hi', port }, transferList: [port] });

const secret = {};
markAsUncloneable(secret);
assert.throws(() => structuredClone([secret]), { name: 'DataCloneError' });

const { port1, port2 } = new MessageChannel();
port1.postMessage(1);
assert.deepEqual([receiveMessageOnPort(port2), receiveMessageOnPort(port2)], [{ message: 1 }, undefined]);

const helper = require.resolve('../fixtures/complete.js');
Module._preloadModules([helper]);
assert.ok(helper in require.cache);

require('../fixtures/complete.js')(async () => {
  assert.deepEqual({ ...(await import('virtual:outer')) }, { default: 'hi', sep: '/' });
});
