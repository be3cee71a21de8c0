// Spreading into calls, arrays and objects.
'use strict';

const { measure } = require('../harness.js');

/** @param {...number} values */
function lastOf(...values) {
  return values[values.length - 1];
}

measure('spread: calls', (size) => {
  // With one constant list, an optimizer can fold the whole loop away.
  const lists = Array.from({ length: 4 }, (_, i) => [i, 2, 3, 4, 5].slice(0, 2 + i));
  let sum = 0;
  for (let i = 0; i < size; i++) sum += lastOf(i, ...lists[i & 3]) + Math.max(...lists[i & 3]);
  return sum;
}, [10_000, 300_000]);

measure('spread: arrays', (size) => {
  let window = [0, 0, 0, 0, 0, 0, 0, 0];
  for (let i = 0; i < size; i++) window = [...window.slice(1), i];
  return window[0];
}, [10_000, 200_000]);

measure('spread: objects', (size) => {
  let state = { count: 0, name: 'state', open: true, items: 3 };
  for (let i = 0; i < size; i++) state = { ...state, count: state.count + 1 };
  return state.count;
}, [10_000, 300_000]);
