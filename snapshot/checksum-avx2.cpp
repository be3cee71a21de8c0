// Compiled for AVX2, so it must share no inline function with other files.
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace jsnap {

uint64_t checksumWithAvx2(const void* bytes, size_t size) { return XXH3_64bits(bytes, size); }

}  // namespace jsnap
