// Modes: default
// Whatever happens to the file, a run gives the right output or one clear line.
const assert = require('node:assert');
const { createProject, assertRefused } = require('./fixtures/project.js');

const project = createProject({
  'app.js': `const twice = (x) => 2 * x; function untrained() { return String(twice); }
    console.log(twice(1) + twice(2), process.argv[2] ? untrained() : '');`,
});
const expected = '6 (x) => 2 * x\n';

function isRefused(bytes) {
  project.write('bad.jsnap', bytes);
  const outcome = project.jsrun(['bad.jsnap', 'untrained']);
  if (outcome.status === 0) assert.strictEqual(outcome.stdout, expected);
  else assertRefused(outcome, /^jsrun: bad\.jsnap is (damaged|not a snapshot)/);
  return outcome.status !== 0;
}

for (const compression of ['auto', 'all', 'none']) {
  project.build(['--train', '', '--compress', compression]);
  const good = project.read('app.jsnap');
  assert.ok(!isRefused(good));
  const flipped = (place) => Buffer.from(good).fill(good[place] ^ 0x10, place, place + 1);
  for (const place of [24, 32, 40, 44, 47, 48, 55, 56, 64, 200]) assert.ok(isRefused(flipped(place)), `byte ${place}`);
  const places = Array.from({ length: 30 }, (_, index) => Math.floor((good.length * (index + 0.5)) / 30));
  assert.ok(places.filter((place) => isRefused(flipped(place))).length > 0);
  for (const length of [0, 1, 31, 32, 63, 64, 4096, good.length >> 1, good.length - 1]) {
    assert.ok(isRefused(good.subarray(0, length)), `length ${length}`);
  }
}

assertRefused(project.jsrun(['missing.jsnap']), /cannot read missing\.jsnap: No such file/);
assert.ok(isRefused('console.log(1);'.repeat(10)));
