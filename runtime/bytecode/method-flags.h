// The last argument of $defineMethod.
#pragma once

#include <cstdint>

namespace jsnap::method_flag {
inline constexpr int32_t kGetter = 1;
inline constexpr int32_t kSetter = 2;
inline constexpr int32_t kEnumerable = 4;
/// The key is computed, so the function has no name yet.
inline constexpr int32_t kNeedsName = 8;
}  // namespace jsnap::method_flag
