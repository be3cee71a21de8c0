// What is done after a thread's `exit` listeners: when the program has run out of work, or a worker ends in any way.
'use strict';

/** @type {(() => void)[]} */
const steps = [];

/** @param {() => void} step */
const atTeardown = (step) => steps.push(step);

function tearDown() {
  for (let step = steps.pop(); step !== undefined; step = steps.pop()) step();
}

module.exports = { atTeardown, tearDown };
