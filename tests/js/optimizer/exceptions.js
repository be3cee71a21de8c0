// Handlers that have run are compiled.
// Flags: --allow-natives-syntax
// Modes: default
'use strict';

const assert = require('node:assert');
const { exits, optimize, stays } = require('./fixtures/harness.js');

function guarded(text) {
  let steps = 'parse';
  try {
    steps += JSON.parse(text);
  } catch (error) {
    steps += error.name;
  } finally {
    steps += '.';
  }
  return steps;
}
optimize(guarded, ['1'], ['{']).has('Threw');
stays(guarded, ['2'], 'parse2.');
stays(guarded, ['{'], 'parseSyntaxError.');

// A throw in an inlined function is a jump, and what it throws need not be made.
function positive(value) {
  if (value < 0) throw { value };
  return value;
}
function total(values) {
  let sum = 0;
  for (let i = 0; i < values.length; i++) {
    try {
      sum += positive(values[i]);
    } catch (refused) {
      sum -= refused.value * 100;
    }
  }
  return sum;
}
optimize(total, [[1, -2, 3]]).lacks('CallHelper[raise]', 'Call', 'Allocate');
stays(total, [[-1, 5, -2]], 305);

function cleansUp(log, value) {
  try {
    return positive(value);
  } finally {
    log.push(value);
  }
}
function attempt(value) {
  const log = [];
  try {
    log.push(cleansUp(log, value));
  } catch (refused) {
    log.push(refused);
  }
  return log;
}
optimize(attempt, [1], [-1]).lacks('CallHelper[raise]');
stays(attempt, [2], [2, 2]);
stays(attempt, [-2], [-2, { value: -2 }]);

// The handler sees what the callee did before it threw, and the result's variable as it was.
function spoil(box) {
  box.value++;
  if (box.value > 1) throw new RangeError('spoilt');
  return 'fresh';
}
%NeverOptimizeFunction(spoil);
function taste(start) {
  const box = { value: start };
  let verdict = 'untasted';
  try {
    verdict = spoil(box);
  } catch {
    return [verdict, box.value];
  }
  return [verdict];
}
optimize(taste, [0], [1]).has('Threw');
stays(taste, [0], ['fresh']);
stays(taste, [5], ['untasted', 6]);

function neverCaught(text) {
  try {
    return JSON.parse(text);
  } catch {
    return 'bad';
  }
}
optimize(neverCaught, ['1']).lacks('Threw');
exits(neverCaught, ['{'], 'bad', 'a handler that had not run');
optimize(neverCaught).has('Threw');
stays(neverCaught, ['{'], 'bad');

function* patient() {
  for (let faults = 0; ; ) {
    try {
      yield faults;
    } catch (weight) {
      faults += weight;
    }
  }
}
const running = patient();
running.next();
running.throw(1);
optimize(patient).lacks('CallHelper[raise]');
assert.deepStrictEqual(running.throw(4), { value: 5, done: false });
