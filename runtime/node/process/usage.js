// The clocks of `process`, and what it has used of the machine.
'use strict';

const { outOfRange } = require('internal/base/errors');
const { validateArray } = require('internal/base/validators');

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

/** Buffers live in the heap, and count as part of it. */
function memoryUsage() {
  const { 0: heapUsed, 1: heapTotal, 3: external, 4: arrayBuffers } = $system.heapUsage();
  return { rss: $system.residentBytes(), heapTotal, heapUsed, external, arrayBuffers };
}

memoryUsage.rss = () => $system.residentBytes();

module.exports = {
  hrtime,
  memoryUsage,
  uptime: () => $system.now() / 1000,
  /** @param {{user: number, system: number}} [since] */
  cpuUsage(since) {
    const used = $system.resourceUsage();
    return { user: used[0] - (since?.user ?? 0), system: used[1] - (since?.system ?? 0) };
  },
  resourceUsage() {
    const used = $system.resourceUsage();
    return Object.fromEntries(RESOURCES.map((name, index) => [name, used[index]]));
  },
  availableMemory: () => $system.memory()[3],
  constrainedMemory: () => $system.memory()[2],
};
