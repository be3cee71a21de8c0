// Accessors on a prototype, and those that bundlers put on module exports.
'use strict';

const { measure } = require('../harness.js');

class Temperature {
  kelvin = 0;
  get celsius() {
    return this.kelvin - 273;
  }
  set celsius(degrees) {
    this.kelvin = degrees + 273;
  }
}

/** @type {Record<string, number>} */
const exported = {};
for (let i = 0; i < 20; i++) Object.defineProperty(exported, `value${i}`, { enumerable: true, get: () => i });

measure('getters: class', (size) => {
  const temperature = new Temperature();
  for (let i = 0; i < size; i++) temperature.celsius = (temperature.celsius + i) & 127;
  return temperature.kelvin;
}, [10_000, 2_000_000]);

measure('getters: module exports', (size) => {
  let sum = 0;
  for (let i = 0; i < size; i++) sum = (sum + exported.value3 + exported.value17) & 0xffff;
  return sum;
}, [10_000, 2_000_000]);
