// The facts of the main thread, which is the only one.
'use strict';

const { defineLazy } = require('internal/lazy');
const { missingFunctions } = require('internal/unsupported');

const environmentData = new Map();

module.exports = {
  isMainThread: true,
  isInternalThread: false,
  parentPort: null,
  resourceLimits: {},
  threadId: 0,
  threadName: '',
  workerData: null,
  SHARE_ENV: Symbol.for('nodejs.worker_threads.SHARE_ENV'),
  /** @param {unknown} key */
  getEnvironmentData: (key) => environmentData.get(key),
  /** @param {unknown} key @param {unknown} value @returns {void} */
  setEnvironmentData: (key, value) =>
    void (value === undefined ? environmentData.delete(key) : environmentData.set(key, value)),
  ...missingFunctions(
    'worker_threads',
    `BroadcastChannel Worker isMarkedAsUntransferable markAsUncloneable markAsUntransferable moveMessagePortToContext
     postMessageToThread receiveMessageOnPort`,
  ),
};
for (const name of ['MessageChannel', 'MessagePort']) defineLazy(module.exports, name, () => $global[name]);
