// What the rest of the host asks about the thread that it runs in. A worker fills it in before its program starts.
'use strict';

const thisThread = {
  id: 0,
  environmentData: new Map(),
  /** The same in every thread. @type {number | undefined} */
  timeOrigin: undefined,
  /** A worker's uncaught error goes to its parent. @type {((error: unknown) => void) | undefined} */
  reportUncaught: undefined,
  /** @type {import('internal/worker_threads/endpoint').Endpoint | undefined} */
  toParent: undefined,
};

module.exports = { thisThread };
