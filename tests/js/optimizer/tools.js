// The natives of --allow-natives-syntax, and what the compiler shows of itself.
// Modes: default
'use strict';

const assert = require('node:assert');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'jsnap-tools-'));
process.on('exit', () => fs.rmSync(folder, { recursive: true }));

function run(source, ...flags) {
  const jsrun = path.join(process.env.JSNAP_BIN, 'jsrun');
  const result = spawnSync(jsrun, ['--allow-natives-syntax', ...flags, '-e', source], { cwd: folder, encoding: 'utf8' });
  assert.strictEqual(result.status, 0, result.stderr);
  return result;
}

const STATUSES = `const f = (x) => x + 1, seen = [], note = () => seen.push(%GetOptimizationStatus(f));
  note(); %PrepareFunctionForOptimization(f); f(1); note();
  %OptimizeFunctionOnNextCall(f); f(1); note();
  %DeoptimizeFunction(f); note();
  %NeverOptimizeFunction(f); %OptimizeFunctionOnNextCall(f); f(1); note();
  console.log(seen.join(), %GetOptimizationStatus(Math.abs), %GetOptimizationStatus(1))`;
assert.strictEqual(run(STATUSES).stdout, '131073,65,41,65,65 1 0\n');
assert.strictEqual(run(STATUSES, '--no-opt').stdout, '131075,67,67,67,67 3 2\n');
assert.match(run('try { %DeoptimizeFunction(1) } catch (e) { console.log(e.message) }').stdout, /takes a function/);

const SAME_MAPS = `console.log(%HaveSameMap({ a: 1 }, { a: 'x' }), %HaveSameMap({ a: 1, b: 2 }, { b: 2, a: 1 }),
  %HaveSameMap(Object.create({}), Object.create({})))`;
assert.strictEqual(run(SAME_MAPS).stdout, 'true false false\n');

const [before, after] = run('const o = { left: 1, right: 2 }; %DebugPrint(o); for (const k in o); %DebugPrint(o)')
  .stdout.split('DebugPrint:').slice(1);
assert.match(before, /map: 0x[^]*\[1\] right: 2 \(in-object, WEC\)[^]*enum cache: empty/);
assert.match(after, /enum cache: 0x\w+, enum length 2\n +left: slot 0\n +right: slot 1/);

const ALONG_TRANSITIONS = `const make = (keys) => { const o = {}; for (const key of keys) o[key] = 0; return o };
  for (const o of ['uv', 'uvw', 'u', 'uvx'].map(make)) { for (const k in o); %DebugPrint(o) }`;
const caches = [...run(ALONG_TRANSITIONS).stdout.matchAll(/enum cache: (\w+), enum length (\d+)/g)];
assert.deepStrictEqual(caches.map(([, , length]) => length), ['2', '3', '1', '3']);
assert.deepStrictEqual(caches.map(([, address]) => address === caches[0][1]), [true, true, true, false]);

const INLINING = `const inner = (x) => x * 3; // "€"
const outer = (x) => inner(x) + "€\\n".length;
outer(1); %OptimizeFunctionOnNextCall(outer); outer(0.5)`;
assert.match(run(INLINING, '--print-code').stderr, /CheckedMultiply.* inner@\d+ 1:\d+.*\n.*imul/);
assert.match(run(INLINING, '--trace-opt').stderr, /outer at 2:\d+: compiled, \d+ bytes, 1 calls inlined/);
assert.match(run(INLINING, '--trace-deopt').stderr, /outer: in inner at 1:\d+ \(Multiply\): a value is not a 32-bit/);
assert.match(run(INLINING, '--print-flow-graph=all').stderr, /outer after build[^]*outer after schedule/);

run(INLINING, '--trace-turbo');
const turbo = JSON.parse(fs.readFileSync(path.join(folder, 'turbo-outer-0.json'), 'utf8'));
for (const { sourceText, startPosition, endPosition } of [turbo.function, ...Object.values(turbo.sources)]) {
  assert.strictEqual(sourceText, INLINING.slice(startPosition, endPosition));
}
assert.deepStrictEqual(turbo.phases.map(({ name }) => name).slice(0, 2), ['build', 'reduce']);
for (const { type, data } of turbo.phases) {
  assert.strictEqual(type, 'graph');
  const ids = new Set(data.nodes.map(({ id }) => id));
  assert.ok(data.edges.every(({ source, target }) => ids.has(source) && ids.has(target)));
  for (const node of data.nodes) assert.match(node.opinfo, /^\d+ v \d+ eff \d+ ctrl in, \d v \d eff \d ctrl out$/);
  const { inliningId, scriptOffset } = data.nodes.find(({ opcode }) => opcode === 'CheckedMultiply').sourcePosition;
  const source = turbo.sources[turbo.inlinings[inliningId].sourceId];
  assert.strictEqual(source.functionName, 'inner');
  assert.ok(scriptOffset >= source.startPosition && scriptOffset < source.endPosition);
}

const stressed = run('function f(x) { return x + 1 } for (let i = 0; i < 20; i++) f(i)', '--stress=opt', '--filter=f', '--print-flow-graph');
const [, eager, trained] = stressed.stderr.split('--- f after');
assert.match(eager, /CallHelper\[arithmetic\]/);
assert.match(trained, /CheckedAdd/);
