// Times a benchmark at several sizes, on any engine that runs Node programs.
'use strict';

const WARM_UP_MS = 100;
const MEASURE_MS = 200;
const MIN_SAMPLES = 3;

/**
 * Calls `run` until `duration` has passed, and gives the milliseconds of each call.
 * @param {() => unknown} run
 * @param {number} duration
 * @param {number} minimum The least number of calls.
 */
async function sample(run, duration, minimum) {
  const times = [];
  const start = performance.now();
  while (performance.now() - start < duration || times.length < minimum) {
    const before = performance.now();
    await run();
    times.push(performance.now() - before);
  }
  return times;
}

let queue = Promise.resolve();

/**
 * Prints one line of JSON for each size, with the median time of a warm call. If the first call gives a primitive, it
 * is printed too, so that engines can be checked against each other.
 * @param {string} name
 * @param {(size: number) => unknown} work May be async.
 * @param {number[]} sizes
 */
function measure(name, work, sizes) {
  for (const size of sizes) {
    queue = queue.then(async () => {
      const run = () => work(size);
      const value = await run();
      await sample(run, WARM_UP_MS, 1);
      const times = (await sample(run, MEASURE_MS, MIN_SAMPLES)).sort((a, b) => a - b);
      const answer = Object(value) === value ? undefined : String(value).slice(0, 100);
      console.log(JSON.stringify({ name, size, ms: times[times.length >> 1], answer }));
    });
  }
}

module.exports = { measure };
