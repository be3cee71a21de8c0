'use strict';
const assert = require('node:assert/strict');

const count = (kind) => process.getActiveResourcesInfo().filter((name) => name === kind).length;
const timer = setTimeout(assert.fail, 1000);
setImmediate(() => {});
assert.deepEqual([count('Timeout'), count('Immediate')], [1, 1]);
timer.unref();
assert.equal(count('Timeout'), 0);
