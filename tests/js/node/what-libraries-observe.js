// Modes: default, stress-opt, snapshot
// Details of Node's modules that popular packages rest on.
'use strict';
const assert = require('node:assert/strict');
const { spawn, spawnSync } = require('node:child_process');
const events = require('node:events');
const http = require('node:http');
const https = require('node:https');
const vm = require('node:vm');
const { HTTPParser } = require('_http_common');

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

// Only the forms that keep output look at `maxBuffer`.
assert.ok(spawn('true', [], { maxBuffer: [1, 2] }).pid > 0);
assert.throws(() => spawnSync('true', [], { maxBuffer: [1, 2] }), { code: 'ERR_INVALID_ARG_TYPE' });

// A test runner maps the stacks of its contexts from outside.
const original = Error.prepareStackTrace;
Error.prepareStackTrace = () => 'outer';
const stacks = ['', 'Error.prepareStackTrace = () => "own";'].map((start) => vm.runInNewContext(`${start} new Error().stack`));
Error.prepareStackTrace = original;
assert.deepEqual(stacks, ['outer', 'own']);

// An interceptor frees its parser as Node's own modules do.
const parser = new HTTPParser();
parser.initialize(HTTPParser.REQUEST, {});
assert.equal(parser.execute(Buffer.from('GET / HTTP/1.1\r\n\r\n')), 18);
for (const step of ['unconsume', 'remove', 'free']) parser[step]();

// A child that gives back its listener's hold on the channel ends by itself.
const listener = 'process.on("message", () => {}); process.channel.refCounted(); for (const _ of [1, 2]) process.channel.unrefCounted()';
const child = spawn(process.execPath, ['-e', listener], { stdio: ['ignore', 'inherit', 'inherit', 'ipc'], timeout: 60000 });
child.on('exit', (status) => assert.equal(status, 0));
