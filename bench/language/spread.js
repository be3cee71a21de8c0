// Spreading into calls, arrays and objects.
'use strict';

const { measure } = require('../harness.js');

/** @param {...number} values */
function lastOf(...values) {
  return values[values.length - 1];
}

measure('spread: calls', (size) => {
  const values = [1, 2, 3, 4];
  let sum = 0;
  for (let i = 0; i < size; i++) sum += lastOf(i, ...values) + Math.max(...values);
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
