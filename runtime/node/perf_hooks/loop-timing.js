// The milestones of the process, and how busy its event loop has been.
'use strict';

const { loopMetrics } = require('internal/loop/event-loop');
const { PerformanceEntry, createEntry, defineEntry } = require('internal/perf_hooks/entries');
const { process } = require('internal/process/object');

/** @typedef {{idle: number, active: number, utilization: number}} Utilization */

/** @type {number | undefined} */
let loopStart;
/** @type {number | undefined} */
let loopExit;

class PerformanceNodeTiming extends PerformanceEntry {
  get uvMetricsInfo() {
    return { loopCount: loopMetrics.turns, events: loopMetrics.events, eventsWaiting: loopMetrics.eventsWaiting };
  }
}
defineEntry(PerformanceNodeTiming, 'nodeStart v8Start bootstrapComplete environment loopStart loopExit idleTime');

const nodeTiming = createEntry(PerformanceNodeTiming, {
  name: 'node',
  entryType: 'node',
  startTime: 0,
  get duration() {
    return $system.now();
  },
  // These steps were taken when jsrun was built.
  nodeStart: 0,
  v8Start: 0,
  bootstrapComplete: 0,
  environment: 0,
  get loopStart() {
    if (loopMetrics.turns === 0) return -1;
    return (loopStart ??= Math.max($system.now() - ($system.timeSinceLoopStart() ?? Infinity), 0));
  },
  get loopExit() {
    return process._exiting ? (loopExit ??= $system.now()) : -1;
  },
  get idleTime() {
    return loopMetrics.idle;
  },
});

/** @param {Utilization} [later] @param {Utilization} [earlier] @returns {Utilization} */
function eventLoopUtilization(later, earlier) {
  const start = nodeTiming.loopStart;
  if (start < 0) return { idle: 0, active: 0, utilization: 0 };
  const current = { idle: loopMetrics.idle, active: $system.now() - start - loopMetrics.idle };
  const [to, from] = later && earlier ? [later, earlier] : [current, later];
  const idle = to.idle - (from?.idle ?? 0);
  const active = to.active - (from?.active ?? 0);
  return { idle, active, utilization: active / (idle + active) };
}

module.exports = { eventLoopUtilization, nodeTiming };
