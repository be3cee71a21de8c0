// Modes: default
// `script` gives the program a terminal.
const assert = require('node:assert');
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const { scratch } = require('./fixtures/scratch.js');

const cwd = scratch({
  'app.js': `const { stdin, stdout } = process;
    console.log(stdout.isTTY, stdout.columns, stdout.getColorDepth(), stdout instanceof require('tty').WriteStream);
    stdout.cursorTo(0);
    stdin.setRawMode(true).once('data', (key) => {
      stdout.write('got ' + key[0] + '\\n');
      process.kill(process.pid);
    });
    stdout.write('ready\\n');`,
});

require('../fixtures/complete.js')(async () => {
  const env = { PATH: process.env.PATH, TERM: 'xterm-256color', ENGINE: process.execPath };
  const line = 'stty cols 91; "$ENGINE" app.js; stty -a';
  const terminal = spawn('script', ['-qc', line, '/dev/null'], { cwd, env });
  let screen = '';
  terminal.stdout.on('data', (text) => (screen += text).endsWith('ready\r\n') && terminal.stdin.write('\x03'));
  await once(terminal, 'close');
  const yellow = (text) => `\x1b[33m${text}\x1b[39m`;
  assert.ok(screen.startsWith(`${[true, 91, 8, true].map(yellow).join(' ')}\r\n\x1b[1Gready\r\ngot 3\r\n`), screen);
  assert.match(screen, /\sicanon /);
});
