// The statistics of node:v8, as far as this engine has what they count. It has one space for cells and one for code.
'use strict';

/** The most that any call has seen. */
let peakMalloced = 0;

function getHeapStatistics() {
  const { 0: used, 1: reserved, 2: limit, 3: external } = $system.heapUsage();
  const malloced = $system.mallocedBytes();
  const code = $system.machineCodeBytes();
  peakMalloced = Math.max(peakMalloced, malloced);
  return {
    total_heap_size: reserved + code,
    total_heap_size_executable: code,
    total_physical_size: reserved + code,
    total_available_size: limit - used,
    used_heap_size: used,
    heap_size_limit: limit,
    malloced_memory: malloced,
    peak_malloced_memory: peakMalloced,
    does_zap_garbage: 0,
    number_of_native_contexts: $shared.realms.filter($readWeakCell).length,
    number_of_detached_contexts: 0,
    // V8's global handles do not exist here.
    total_global_handles_size: 0,
    used_global_handles_size: 0,
    external_memory: external,
    total_allocated_bytes: $system.allocatedBytes(),
  };
}

/** Exporters of metrics look these up by V8's names. The others are empty here. */
const SPACES = `read_only new old code shared trusted shared_trusted new_large_object large_object code_large_object
  shared_large_object shared_trusted_large_object trusted_large_object`.split(/\s+/);

function getHeapSpaceStatistics() {
  const { 0: cells, 1: reserved } = $system.heapUsage();
  const code = $system.machineCodeBytes();
  return SPACES.map((name) => {
    const [size, used] = name === 'old' ? [reserved, cells] : name === 'code' ? [code, code] : [0, 0];
    return {
      space_name: `${name}_space`,
      space_size: size,
      space_used_size: used,
      space_available_size: size - used,
      physical_space_size: size,
    };
  });
}

/** Of V8's collector for C++ objects, of which there are none. */
function getCppHeapStatistics(detail = 'detailed') {
  require('internal/base/validators').validateOneOf(detail, 'type', ['brief', 'detailed']);
  const sizes = { committed_size_bytes: 0, resident_size_bytes: 0, used_size_bytes: 0 };
  return Object.assign($create(null), sizes, { space_statistics: [], type_names: [], detail_level: detail });
}

module.exports = { getCppHeapStatistics, getHeapSpaceStatistics, getHeapStatistics };
