// The clocks of `process`, and what it has used of the machine.
'use strict';

const { invalidArgValue, outOfRange } = require('internal/base/errors');
const { validateArray, validateNumber, validateObject } = require('internal/base/validators');

const RESOURCES = `userCPUTime systemCPUTime maxRSS sharedMemorySize unsharedDataSize unsharedStackSize minorPageFault
  majorPageFault swappedOut fsRead fsWrite ipcSent ipcReceived signalsCount voluntaryContextSwitches
  involuntaryContextSwitches`.split(/\s+/);

/** @param {number[]} [since] */
function hrtime(since) {
  const time = $system.hrtime();
  if (since === undefined) return time;
  validateArray(since, 'time');
  if (since.length !== 2) throw outOfRange('time', '2', since.length);
  const borrow = time[1] < since[1] ? 1 : 0;
  return [time[0] - since[0] - borrow, time[1] - since[1] + borrow * 1e9];
}

hrtime.bigint = () => {
  const time = $system.hrtime();
  return BigInt(time[0]) * 1_000_000_000n + BigInt(time[1]);
};

function memoryUsage() {
  const { 0: heapUsed, 1: heapTotal, 3: external, 4: arrayBuffers } = $system.heapUsage();
  return { rss: $system.residentBytes(), heapTotal, heapUsed, external, arrayBuffers };
}

memoryUsage.rss = () => $system.residentBytes();

/** @typedef {{user: number, system: number}} CpuUsage */

/** @param {CpuUsage | undefined} since @param {boolean} ofThread @returns {CpuUsage} */
function usageSince(since, ofThread) {
  if (since) {
    validateObject(since, 'prevValue');
    for (const key of /** @type {const} */ (['user', 'system'])) {
      validateNumber(since[key], `prevValue.${key}`);
      if (since[key] >= 0 && since[key] <= Number.MAX_SAFE_INTEGER) continue;
      throw invalidArgValue(`prevValue.${key}`, since[key], 'is invalid', RangeError);
    }
  }
  const used = $system.resourceUsage(ofThread);
  return { user: used[0] - (since?.user ?? 0), system: used[1] - (since?.system ?? 0) };
}

module.exports = {
  hrtime,
  memoryUsage,
  uptime: () => $system.now() / 1000,
  cpuUsage: (/** @type {CpuUsage=} */ since) => usageSince(since, false),
  threadCpuUsage: (/** @type {CpuUsage=} */ since) => usageSince(since, true),
  resourceUsage() {
    const used = $system.resourceUsage(false);
    return Object.fromEntries(RESOURCES.map((name, index) => [name, used[index]]));
  },
  availableMemory: () => $system.memory()[3],
  constrainedMemory: () => $system.memory()[2],
};
