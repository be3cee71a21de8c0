// Entries for fetched resources, in a buffer of limited size.
'use strict';

const { missingArgs } = require('internal/base/errors');
const { PerformanceResourceTiming, createEntry } = require('internal/perf_hooks/entries');
const { announce, kept } = require('internal/perf_hooks/timeline');
const { globals: timers } = require('internal/timers/timers');

/** What the standard counts for a response's headers. */
const HEADER_BYTES = 300;

let capacity = 250;
/** Those that wait for the program to make room. @type {import('./entries').Entry[]} */
const overflow = [];

function askForRoom() {
  const admit = () => kept.resource.push(...overflow.splice(0, capacity - kept.resource.length));
  while (overflow.length > 0) {
    const waiting = overflow.length;
    const { Event } = require('internal/web/event');
    if (kept.resource.length >= capacity) require('perf_hooks').performance.dispatchEvent(new Event('resourcetimingbufferfull'));
    admit();
    if (overflow.length >= waiting) overflow.length = 0;
  }
}

/** @param {Record<string, any>} timing Fetch's timing info. */
function timesOf(timing) {
  const connection = timing.finalConnectionTimingInfo;
  const interim = timing.firstInterimNetworkResponseStartTime ?? 0;
  return {
    nextHopProtocol: connection?.ALPNNegotiatedProtocol,
    workerStart: timing.finalServiceWorkerStartTime,
    redirectStart: timing.redirectStartTime,
    redirectEnd: timing.redirectEndTime,
    fetchStart: timing.postRedirectStartTime,
    domainLookupStart: connection?.domainLookupStartTime,
    domainLookupEnd: connection?.domainLookupEndTime,
    connectStart: connection?.connectionStartTime,
    connectEnd: connection?.connectionEndTime,
    secureConnectionStart: connection?.secureConnectionStartTime,
    requestStart: timing.finalNetworkRequestStartTime,
    finalResponseHeadersStart: timing.finalNetworkResponseStartTime,
    firstInterimResponseStart: interim,
    responseStart: interim || timing.finalNetworkResponseStartTime,
    responseEnd: timing.endTime,
  };
}

const resourceTiming = {
  /**
   * @param {Record<string, any>} timing
   * @param {string} url
   * @param {string} initiatorType
   * @param {unknown} _global
   * @param {string} cacheMode
   * @param {{contentType?: string, contentEncoding?: string} | undefined} body
   * @param {number} responseStatus
   */
  markResourceTiming(timing, url, initiatorType, _global, cacheMode, body, responseStatus, deliveryType = '') {
    const { startTime, endTime, encodedBodySize, decodedBodySize } = timing;
    const entry = createEntry(PerformanceResourceTiming, {
      name: url,
      entryType: 'resource',
      startTime,
      duration: endTime - startTime,
      initiatorType,
      ...timesOf(timing),
      transferSize: cacheMode === 'local' ? 0 : HEADER_BYTES + (cacheMode === 'validated' ? 0 : encodedBodySize),
      encodedBodySize,
      decodedBodySize,
      deliveryType,
      responseStatus,
      renderBlockingStatus: timing.renderBlocking ? 'blocking' : 'non-blocking',
      contentType: body?.contentType ?? '',
      contentEncoding: body?.contentEncoding ?? '',
    });
    if (overflow.length === 0 && kept.resource.length < capacity) kept.resource.push(entry);
    else if (overflow.push(entry) === 1) timers.setImmediate(askForRoom);
    return announce(entry);
  },

  /** @param {unknown} [name] */
  clearResourceTimings(name = undefined) {
    kept.resource = name === undefined ? [] : kept.resource.filter((entry) => entry.name !== `${name}`);
  },

  /** @param {number} size */
  setResourceTimingBufferSize(size) {
    if (arguments.length === 0) throw missingArgs('maxSize');
    capacity = size >>> 0;
  },
};

module.exports = { resourceTiming };
