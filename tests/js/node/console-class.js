'use strict';
const assert = require('node:assert/strict');
const { PassThrough } = require('node:stream');

function printed(action) {
  const stdout = new PassThrough({ encoding: 'utf8' });
  action(new console.Console({ stdout, colorMode: false }));
  return stdout.read();
}

assert.equal(
  printed(({ log }) => log('a', 1, -0, 2.5, '%s', [])),
  'a 1 -0 2.5 %s []\n',
);
assert.equal(
  printed(({ log }) => log()),
  '\n',
);
assert.equal(
  printed((own) => {
    own.group('title');
    own.warn('%d\nb', 1);
    own.groupEnd();
    own.count();
    own.count();
    own.assert(false, 'no %s', 'way');
  }),
  'title\n  1\n  b\ndefault: 1\ndefault: 2\nAssertion failed: no way\n',
);
assert.deepEqual(printed(({ table }) => table([{ a: '日本' }, { b: 1 }, 5])).split('\n'), [
  '┌─────────┬────────┬───┬────────┐',
  '│ (index) │ a      │ b │ Values │',
  '├─────────┼────────┼───┼────────┤',
  "│ 0       │ '日本' │   │        │",
  '│ 1       │        │ 1 │        │',
  '│ 2       │        │   │ 5      │',
  '└─────────┴────────┴───┴────────┘',
  '',
]);

class Shouting extends console.Console {
  log(text) {
    super.log(text.toUpperCase());
  }
}
const sink = new PassThrough({ encoding: 'utf8' });
const { log } = new Shouting(sink);
log('a');
assert.equal(sink.read(), 'A\n');
assert.ok(console instanceof console.Console);
assert.throws(() => new console.Console({}), { code: 'ERR_CONSOLE_WRITABLE_STREAM' });
