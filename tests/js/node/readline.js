'use strict';
const assert = require('node:assert/strict');
const readline = require('node:readline');
const { PassThrough, Readable } = require('node:stream');

require('../fixtures/complete.js')(async () => {
  const euro = Buffer.from('€');
  const chunks = ['a\r', '\nb\n\n', euro.subarray(0, 1), euro.subarray(1), '\rlast'].map((chunk) => Buffer.from(chunk));
  const lines = readline.createInterface({ input: Readable.from(chunks), crlfDelay: Infinity });
  assert.deepEqual(await Array.fromAsync(lines), ['a', 'b', '', '€', 'last']);

  const [input, output] = [new PassThrough(), new PassThrough({ encoding: 'utf8' })];
  const asker = readline.promises.createInterface({ input, output });
  const answer = asker.question('name? ');
  input.write('Ada\n');
  assert.deepEqual([await answer, output.read()], ['Ada', 'name? ']);
  asker.close();

  readline.cursorTo(output, 1, 2);
  readline.moveCursor(output, -1, 2);
  readline.clearLine(output, 0);
  assert.equal(await new Promise((resolve) => output.once('data', resolve)), '\x1b[3;2H');

  const keyboard = new PassThrough();
  const completer = (line) => [['foobar', 'foobaz'], line];
  const editor = readline.createInterface({ input: keyboard, output, terminal: true, completer });
  const entered = [];
  editor.on('line', (line) => entered.push(line));
  for (const keys of ['one two', '\x1b[D', '\x17', '\r', '\x1b[A', '\x01>', '\r\n', 'f', '\t', '\x7f\r', '\x04']) {
    keyboard.write(keys);
    await new Promise(setImmediate);
  }
  assert.deepEqual(entered, ['one o', '>one o', 'foob']);
  assert.equal(editor.closed, true);
});
