'use strict';
const assert = require('node:assert/strict');
const EventEmitter = require('node:events');

const log = [];
const note =
  (text) =>
  (...args) =>
    void log.push([text, ...args].join(' '));
const logged = () => log.splice(0).join(', ');

// A mix-in whose constructor never ran, as express makes.
const emitter = Object.assign(() => {}, EventEmitter.prototype);
const second = note('second');
emitter
  .on('a', () => emitter.off('a', second))
  .on('a', second)
  .prependOnceListener('a', note('first'));
assert.equal(emitter.emit('a', 1, 2), true);
emitter.emit('a', 3);
assert.equal(logged(), 'first 1 2, second 1 2');
assert.deepEqual(emitter.once('b', second).listeners('b'), [second]);
assert.deepEqual(emitter.removeAllListeners('a').eventNames(), ['b']);
assert.equal(emitter.emit('toString'), false);
assert.throws(() => emitter.emit('error', new RangeError('x')), RangeError);
assert.throws(() => emitter.emit('error', { a: 1 }), {
  code: 'ERR_UNHANDLED_ERROR',
  message: 'Unhandled error. ({ a: 1 })',
});

const target = new EventTarget();
const controller = new AbortController();
target.addEventListener('x', { handleEvent: (event) => log.push(event.detail) }, { signal: controller.signal });
target.addEventListener('x', (event) => event.preventDefault(), { once: true });
const dispatch = () => target.dispatchEvent(new CustomEvent('x', { cancelable: true, detail: 'heard' }));
assert.equal(dispatch(), false);
const either = AbortSignal.any([controller.signal]);
either.onabort = () => log.push(either.reason.name);
controller.abort();
assert.equal(dispatch(), true);
assert.equal(logged(), 'heard, AbortError');
assert.ok(either.reason instanceof Error);
assert.equal(either.reason.code, DOMException.ABORT_ERR);

require('../fixtures/complete.js')(async () => {
  const source = new EventEmitter({ captureRejections: true });
  const items = EventEmitter.on(source, 'item', { close: ['end'] });
  source.emit('item', 1, 2);
  source.emit('end');
  assert.deepEqual(await Array.fromAsync(items), [[1, 2]]);

  source.on('work', () => Promise.reject(new Error('late'))).emit('work');
  await assert.rejects(EventEmitter.once(source, 'never'), /late/);
  await assert.rejects(EventEmitter.once(source, 'never', { signal: either }), { code: 'ABORT_ERR' });
  assert.deepEqual(source.eventNames(), ['work']);
});
