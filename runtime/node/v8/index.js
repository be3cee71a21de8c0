'use strict';

const { startupSnapshot } = require('internal/v8/startup-snapshot');
const { missingFunctions } = require('internal/base/unsupported');
const { validateString } = require('internal/base/validators');

/** Code caches are valid only for one build and one set of flags. */
let flags = '';

module.exports = {
  startupSnapshot,
  ...require('internal/v8/heap-statistics'),
  /** @param {unknown} value */
  serialize: (value) => require('internal/v8/serialization/classes').serialize(value),
  /** @param {ArrayBufferView} bytes */
  deserialize: (bytes) => require('internal/v8/serialization/classes').deserialize(bytes),
  cachedDataVersionTag: () => require('zlib').crc32(`jsnap ${process.versions.jsnap} ${flags}`),
  /** Only `--expose-gc` means something here, for later contexts. @param {string} text */
  setFlagsFromString(text) {
    validateString(text, 'flags');
    flags += text;
    for (const { 1: negation } of text.matchAll(/--(no[-_]?)?expose[-_]gc\b/g))
      require('internal/process/options').options.exposesCollector = negation === undefined;
  },
  /** @param {string} content */
  isStringOneByteRepresentation(content) {
    validateString(content, 'content');
    return !$system.isWideString(content);
  },
  // As in Node without NODE_V8_COVERAGE. A run that has it is handed over to Node.
  takeCoverage() {},
  stopCoverage() {},
  ...missingFunctions(
    'v8',
    `GCProfiler getHeapCodeStatistics
    getHeapSnapshot queryObjects setHeapProfileNearHeapLimit
    setHeapSnapshotNearHeapLimit startCpuProfile startHeapProfile writeHeapSnapshot`,
  ),
};
require('internal/base/lazy').defineLazy(
  module.exports,
  'promiseHooks',
  () => require('internal/async_hooks/promise-hooks').promiseHooks,
);
for (const name of /** @type {const} */ (['Serializer', 'Deserializer', 'DefaultSerializer', 'DefaultDeserializer'])) {
  require('internal/base/lazy').defineLazy(module.exports, name, () => require('internal/v8/serialization/classes')[name]);
}
