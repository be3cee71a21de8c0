// Snapshot code and quick code are compiled again once they prove hot.
// Modes: default
'use strict';

const assert = require('node:assert');
const { createProject, statisticsOf } = require('../snapshot/fixtures/project.js');

// The class is born after the checkpoint, and training turns the loop too seldom for anything to be inlined in it.
const project = createProject({
  'app.js': `const turns = Number(process.argv[2]);
    class Counter {
      total = 0;
      add(value) {
        ${Array.from({ length: 12 }, (_, i) => `this.total = (this.total + (value ^ ${i})) & 0xffff;`).join('\n')}
      }
    }
    function count(counter, limit) {
      for (let i = 0; i < limit; i++) counter.add(i);
      return counter.total;
    }
    let last = 0;
    for (let round = 0; round < 30; round++) last ^= count(new Counter(), round === 29 ? turns : 8);
    console.log(last);`,
});
project.build(['--train', '1']);

function expected(turns) {
  const totalAfter = (limit) => {
    let total = 0;
    for (let value = 0; value < limit; value++) for (let i = 0; i < 12; i++) total = (total + (value ^ i)) & 0xffff;
    return total;
  };
  return `${totalAfter(8) ^ totalAfter(turns)}\n`;
}

function run(turns, ...args) {
  const result = project.jsrun([...args, `${turns}`]);
  assert.strictEqual(result.stdout, expected(turns), result.stderr);
  return result;
}

const LONG = 20_000_003;
assert.strictEqual(statisticsOf(run(100_003, '--stats', 'app.jsnap')).jit_functions, 0);

const { stderr } = run(LONG, '--trace-opt', '--trace-deopt', 'app.jsnap');
assert.match(stderr, /\[deopt\] count: .* makes way for better\n[^]*\[opt\] (a loop of )?count at .*: compiled, .* [12] calls inlined/);

// Nothing could take the code's place.
const withoutJit = statisticsOf(run(LONG, '--stats', '--no-jit', 'app.jsnap'));
assert.ok(withoutJit.interpreted_bytecodes < 100_000, `${withoutJit.interpreted_bytecodes} bytecodes were interpreted`);

// Under stress, first code is always quick.
assert.match(
  run(1_003, '--stress=opt', '--trace-opt', '--filter=count', 'app.js').stderr,
  /compiled quickly, .* 0 calls inlined\n[^]*compiled, .* [12] calls inlined/,
);
