// The cage: 4 GiB, aligned to 4 GiB, that hold everything a program can reach. Cells name each other
// by 32-bit offset, so a snapshot is mapped without relocation.
#pragma once

#include <cstddef>
#include <cstdint>

/// For a thread's variable that the program defines: it is then one load away, from jsnap's libraries too.
#ifdef __PIE__
#define JSNAP_HOT_THREAD_LOCAL [[gnu::tls_model("local-exec")]]
#else
#define JSNAP_HOT_THREAD_LOCAL [[gnu::tls_model("initial-exec")]]
#endif

namespace jsnap {

/// Each thread that runs JavaScript has a heap of its own. Set once by reserveCage, and declared const so that the
/// compiler loads it once per function.
JSNAP_HOT_THREAD_LOCAL extern constinit thread_local char* const cageBase asm("jsnap_cage_base");

namespace cage {
// The first 128 bytes stay zero: oddballs and null references can be read as cells that match nothing.
inline constexpr uint32_t kAllocators = 0x80;
inline constexpr uint32_t kVm = 0x400;
inline constexpr uint32_t kLookupCaches = 0x2000;
inline constexpr uint32_t kLookupCachesEnd = 0x23000;
inline constexpr uint32_t kInterpreterStack = kLookupCachesEnd;  // Grows upward.
inline constexpr uint32_t kInterpreterStackEnd = 0x3fb000;
inline constexpr uint32_t kWasmArea = kInterpreterStackEnd;  // Zeroed, and not in a snapshot.
inline constexpr uint32_t kCode = 0x400000;
inline constexpr uint32_t kCodeEnd = 0x10000000;
inline constexpr uint32_t kCells = 0x10000000;  // The snapshot's, then new ones.

inline constexpr unsigned kCardShift = 9;
inline constexpr int32_t kCardTable = -(1 << (32 - kCardShift));
}  // namespace cage

inline uint32_t offsetOf(const void* address) { return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(address)); }

template <class T>
[[gnu::returns_nonnull]] T* atOffset(uint32_t offset) {
  return reinterpret_cast<T*>(cageBase + offset);
}

/// The write barrier: the word at `slot` may now name a young cell.
inline void markCard(const void* slot) { (cageBase + cage::kCardTable)[offsetOf(slot) >> cage::kCardShift] = 1; }

inline void markCards(const void* start, size_t bytes) {
  const auto* first = static_cast<const char*>(start);
  for (size_t done = 0; done < bytes; done += size_t{1} << cage::kCardShift) markCard(first + done);
  if (bytes != 0) markCard(first + bytes - 1);
}

}  // namespace jsnap
