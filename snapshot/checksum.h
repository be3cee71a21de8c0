// The checksum of a snapshot's parts.
#pragma once

#include <cstddef>
#include <cstdint>

namespace jsnap {

/// 64-bit XXH3.
uint64_t checksum(const void* bytes, size_t size);

}  // namespace jsnap
