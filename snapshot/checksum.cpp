// The static xxHash library uses only SSE2, at half the speed.
#include "snapshot/checksum.h"

#include <sys/platform/x86.h>
#include <xxhash.h>

namespace jsnap {

uint64_t checksumWithAvx2(const void* bytes, size_t size);

uint64_t checksum(const void* bytes, size_t size) {
  return CPU_FEATURE_ACTIVE(AVX2) ? checksumWithAvx2(bytes, size) : XXH3_64bits(bytes, size);
}

}  // namespace jsnap
