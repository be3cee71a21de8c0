'use strict';

const { startupSnapshot } = require('internal/v8/startup-snapshot');
const { missingFunctions } = require('internal/base/unsupported');
const { validateString } = require('internal/base/validators');

function getHeapStatistics() {
  const [used, reserved, limit] = $system.heapUsage();
  return {
    total_heap_size: reserved,
    total_physical_size: reserved,
    total_available_size: limit - used,
    used_heap_size: used,
    heap_size_limit: limit,
    malloced_memory: 0,
    external_memory: 0,
  };
}

module.exports = {
  startupSnapshot,
  getHeapStatistics,
  /** @param {unknown} value */
  serialize: (value) => require('internal/v8/serialization/write').serialize(value),
  /** @param {ArrayBufferView} bytes */
  deserialize: (bytes) => require('internal/v8/serialization/read').deserialize(bytes),
  getHeapSpaceStatistics: () => /** @type {object[]} */ ([]),
  cachedDataVersionTag: () => 0,
  /** V8's flags tune V8, and mean nothing here. @param {string} flags */
  setFlagsFromString: (flags) => validateString(flags, 'flags'),
  ...missingFunctions(
    'v8',
    `DefaultDeserializer DefaultSerializer Deserializer GCProfiler Serializer getHeapCodeStatistics
    getCppHeapStatistics getHeapSnapshot isStringOneByteRepresentation queryObjects setHeapProfileNearHeapLimit
    setHeapSnapshotNearHeapLimit startCpuProfile startHeapProfile stopCoverage takeCoverage writeHeapSnapshot`,
  ),
};
require('internal/base/lazy').defineLazy(
  module.exports,
  'promiseHooks',
  () => require('internal/async_hooks/promise-hooks').promiseHooks,
);
