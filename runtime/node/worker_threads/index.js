// The facts are the main thread's; start.js replaces them in a worker.
'use strict';

const { defineLazy } = require('internal/base/lazy');
const { missingFunctions } = require('internal/base/unsupported');
const { thisThread } = require('internal/worker_threads/this-thread');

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
  getEnvironmentData: (key) => thisThread.environmentData.get(key),
  /** @param {unknown} key @param {unknown} value @returns {void} */
  setEnvironmentData: (key, value) =>
    void (value === undefined ? thisThread.environmentData.delete(key) : thisThread.environmentData.set(key, value)),
  /** @param {any} value */
  markAsUncloneable(value) {
    if ($isObject(value)) value.$uncloneable = true;
  },
  /** @param {any} value */
  markAsUntransferable(value) {
    if ($isObject(value)) value.$untransferable = true;
  },
  /** @param {any} value */
  isMarkedAsUntransferable: (value) => $isObject(value) && value.$untransferable === true,
  ...missingFunctions('worker_threads', 'moveMessagePortToContext postMessageToThread'),
};
for (const name of ['BroadcastChannel', 'MessageChannel', 'MessagePort', 'receiveMessageOnPort']) {
  defineLazy(module.exports, name, () => /** @type {any} */ (require('internal/worker_threads/message-port'))[name]);
}
defineLazy(module.exports, 'Worker', () => require('internal/worker_threads/worker').Worker);
