// The built-ins that share the enum cache with for…in.
'use strict';

const { measure } = require('../harness.js');

const record = { id: 1, name: 'record', width: 3, height: 4, visible: true, parent: 0 };

/** @type {Record<string, (i: number) => number>} */
const cases = {
  'Object.keys': () => Object.keys(record).length,
  'Object.entries': () => Object.entries(record).length,
  'Object.assign': (i) => Object.assign({ order: i }, record).height,
  'JSON.stringify': () => JSON.stringify(record).length,
};

for (const [name, work] of Object.entries(cases)) {
  measure(name, (size) => {
    let sum = 0;
    for (let i = 0; i < size; i++) sum += work(i);
    return sum;
  }, [1_000, 50_000]);
}
