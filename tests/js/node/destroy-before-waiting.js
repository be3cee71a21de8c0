// A resource's end is reported before the event loop waits, or a listener that would end the wait never runs.
// Modes: default
'use strict';
const assert = require('node:assert');
const { AsyncResource, createHook } = require('node:async_hooks');

const resource = new AsyncResource('WAITED_FOR');
const guard = setTimeout(() => assert.fail('the loop waited first'), 30_000);
createHook({ destroy: (id) => id === resource.asyncId() && clearTimeout(guard) }).enable();
setImmediate(() => resource.emitDestroy());
