// Tells AddressSanitizer which bytes of the engine's own allocators are in use. In other builds this is nothing.
#pragma once

#include <cstddef>

#if __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#endif

namespace jsnap {

#if __has_feature(address_sanitizer)
inline constexpr bool kAddressSanitizer = true;
inline void poison(const void* start, size_t bytes) { __asan_poison_memory_region(start, bytes); }
inline void unpoison(const void* start, size_t bytes) { __asan_unpoison_memory_region(start, bytes); }
#else
inline constexpr bool kAddressSanitizer = false;
inline void poison(const void* /*start*/, size_t /*bytes*/) {}
inline void unpoison(const void* /*start*/, size_t /*bytes*/) {}
#endif

}  // namespace jsnap
