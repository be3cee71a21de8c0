const assert = require('node:assert');
const domain = require('node:domain');
const { EventEmitter, once } = require('node:events');

require('../fixtures/complete.js')(async () => {
  const [first, second] = [domain.create(), domain.create()];
  const errors = Promise.all([once(first, 'error'), once(second, 'error')]);
  first.run(() => setTimeout(() => assert.fail('from a timer')));
  const emitter = new EventEmitter();
  second.add(emitter);
  emitter.emit('error', new Error('from a member'));
  assert.deepStrictEqual(
    (await errors).map(([error]) => [error.message, error.domainThrown]),
    [
      ['from a timer', true],
      ['from a member', false],
    ],
  );
});
