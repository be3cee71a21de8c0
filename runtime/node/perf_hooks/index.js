// node:perf_hooks.
'use strict';

const { defineInterface, pick } = require('internal/base/define');
const { illegalConstructor } = require('internal/base/errors');
const { missingFunctions } = require('internal/base/unsupported');
const { PerformanceEntry, PerformanceMark, PerformanceMeasure, PerformanceResourceTiming } = require('internal/perf_hooks/entries');
const { eventLoopUtilization, nodeTiming } = require('internal/perf_hooks/loop-timing');
const { resourceTiming } = require('internal/perf_hooks/resource-timing');
const timeline = require('internal/perf_hooks/timeline');
const { timerify } = require('internal/perf_hooks/timerify');
const { userTiming } = require('internal/perf_hooks/user-timing');
const { EventTarget, defineHandlerAttribute } = require('internal/web/event-target');
const { thisThread } = require('internal/worker_threads/this-thread');

class Performance extends EventTarget {
  constructor() {
    super();
    throw illegalConstructor();
  }

  now() {
    return $system.now();
  }

  get timeOrigin() {
    return (thisThread.timeOrigin ??= Date.now() - $system.now());
  }

  get nodeTiming() {
    return nodeTiming;
  }

  toJSON() {
    return { nodeTiming, timeOrigin: this.timeOrigin, eventLoopUtilization: eventLoopUtilization() };
  }
}
Object.assign(
  Performance.prototype,
  userTiming,
  resourceTiming,
  timeline.queries(() => Object.values(timeline.kept).flat()),
  { eventLoopUtilization, timerify },
);
defineHandlerAttribute(Performance.prototype, 'resourcetimingbufferfull');
defineInterface(Performance, pick('nodeTiming', 'timeOrigin'));

module.exports = {
  Performance,
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserver: timeline.PerformanceObserver,
  PerformanceObserverEntryList: timeline.PerformanceObserverEntryList,
  PerformanceResourceTiming,
  /** @param {object} [options] */
  monitorEventLoopDelay: (options) => require('internal/perf_hooks/histogram/loop-delay').monitorEventLoopDelay(options),
  eventLoopUtilization,
  timerify,
  /** @param {object} [options] */
  createHistogram: function (options) {
    return require('internal/perf_hooks/histogram/recordable').createHistogram(options);
  },
  /** @param {any} options */
  createSlidingWindowHistogram: function (options) {
    return require('internal/perf_hooks/histogram/sliding-window').createSlidingWindowHistogram(options);
  },
  ...missingFunctions('perf_hooks', 'importHistogram'),
  performance: /** @type {Performance} */ (Reflect.construct(EventTarget, [], Performance)),
  constants: {
    NODE_PERFORMANCE_GC_MAJOR: 4,
    NODE_PERFORMANCE_GC_MINOR: 1,
    NODE_PERFORMANCE_GC_MINOR_MARK_SWEEP: 2,
    NODE_PERFORMANCE_GC_INCREMENTAL: 8,
    NODE_PERFORMANCE_GC_WEAKCB: 16,
    NODE_PERFORMANCE_GC_FLAGS_NO: 0,
    NODE_PERFORMANCE_GC_FLAGS_CONSTRUCT_RETAINED: 2,
    NODE_PERFORMANCE_GC_FLAGS_FORCED: 4,
    NODE_PERFORMANCE_GC_FLAGS_SYNCHRONOUS_PHANTOM_PROCESSING: 8,
    NODE_PERFORMANCE_GC_FLAGS_ALL_AVAILABLE_GARBAGE: 16,
    NODE_PERFORMANCE_GC_FLAGS_ALL_EXTERNAL_MEMORY: 32,
    NODE_PERFORMANCE_GC_FLAGS_SCHEDULE_IDLE: 64,
  },
};
module.exports.$timeline = timeline;
