// The standard streams, and a child's, as pipes.
// Modes: default
const assert = require('assert');
const { fork, spawn, spawnSync } = require('child_process');
const { once } = require('events');
const { Socket } = require('net');
const { scratch } = require('./fixtures/scratch.js');

const cwd = scratch({
  'answer.js': 'process.send("last word")',
  'late.js': 'process.send("up"); setTimeout(() => process.once("message", (text) => process.send(text)), 20)',
});
const env = { ...process.env, ENGINE: process.execPath };
const shell = (line) => spawnSync('bash', ['-c', line], { env, encoding: 'utf8', timeout: 20_000 }).stdout;

assert.strictEqual(shell('"$ENGINE" -e "setInterval(console.log, 1, 1)" 2>&- | head -1; echo ${PIPESTATUS[0]}'), '1\n1\n');
assert.strictEqual(shell(`"$ENGINE" -e "process.stdout.end('a'); setTimeout(console.log, 1, 'b')" | cat`), 'a');
assert.strictEqual(
  shell('"$ENGINE" -p "process.stdout._handle.fd + [process.stdin, process.stdout].map((s) => s instanceof net.Socket)"'),
  '1true,true\n',
);
// The next reader of a shared input finds it blocking again.
assert.strictEqual(shell('(sleep 0.2; echo late) | ("$ENGINE" -e "process.stdin.pause()"; cat)'), 'late\n');
assert.strictEqual(shell(`"$ENGINE" -p "child_process.spawnSync('ls', ['/proc/self/fd/9']).status" 9</dev/null`), '2\n');

require('../fixtures/complete.js')(async () => {
  const cat = spawn('cat');
  assert(cat.stdout instanceof Socket);
  const counter = spawn('wc', ['-c'], { stdio: [cat.stdout, 'pipe', 'inherit'] });
  cat.stdin.end(Buffer.alloc(1 << 20));
  assert.strictEqual(Number(await once(counter.stdout, 'data')), 1 << 20);

  const events = [];
  const answering = fork('answer.js', { cwd }).on('message', (text) => events.push(text));
  await once(answering, 'exit');
  assert.deepStrictEqual(events, ['last word']);

  const late = fork('late.js', { cwd });
  late.send('kept for a listener');
  late.on('message', (text) => events.push(text));
  await once(late, 'close');
  assert.deepStrictEqual(events.slice(1), ['up', 'kept for a listener']);
});
