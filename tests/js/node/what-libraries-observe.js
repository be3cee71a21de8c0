// Modes: default, stress-opt, snapshot
// Details of Node's modules that popular packages rest on.
'use strict';
const assert = require('node:assert/strict');
const events = require('node:events');
const http = require('node:http');
const https = require('node:https');

// An agent for both protocols learns from the stack which module is asking.
const asked = [];
class EitherAgent extends http.Agent {
  get protocol() {
    return new Error().stack.includes('node:https:') ? 'https:' : 'http:';
  }

  set protocol(_) {}

  addRequest(request) {
    asked.push(request.protocol);
  }
}
for (const client of [https, http]) {
  for (const method of ['get', 'request']) client[method]({ protocol: client.globalAgent.protocol, agent: new EitherAgent() });
}
assert.deepEqual(asked, ['https:', 'https:', 'http:', 'http:']);

// A wrapper of an emitter may give `once` another meaning than `on`.
const calls = [];
const emitter = new events.EventEmitter();
const wrapper = {};
for (const method of ['on', 'once', 'removeListener']) {
  wrapper[method] = (type, listener) => calls.push(`${method} ${type}`) && emitter[method](type, listener);
}
events.once(wrapper, 'exit');
emitter.emit('exit');
assert.deepEqual(calls, ['once exit', 'once error', 'removeListener error']);
// It need not have `removeListener`.
events.once({ on: wrapper.on, once: wrapper.once }, 'exit');
emitter.emit('exit');
assert.deepEqual(calls.slice(3), ['once exit', 'once error']);
