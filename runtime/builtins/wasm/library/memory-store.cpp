#include "runtime/builtins/wasm/library/memory-store.h"

#include <sys/mman.h>

namespace jsnap::wasm {
namespace {

constexpr size_t kSystemPage = 4096;
constexpr size_t kHugePage = 2 << 20;
/// What an address, an offset and an access can reach, and room to align that for huge pages.
constexpr size_t kReservedBytes = (size_t{8} << 30) + 2 * kHugePage;

bool commit(uint8_t* start, size_t size) { return size == 0 || mprotect(start, size, PROT_READ | PROT_WRITE) == 0; }

}  // namespace

MemoryStore::MemoryStore(uint8_t* reservation, uint8_t* start, Limits limits)
    : BackingStore(start, size_t{std::min(limits.maximum, kMaxPages)} << kPageShift),
      limits(limits),
      reservation_(reservation) {}

MemoryStore::~MemoryStore() { munmap(reservation_, kReservedBytes); }

std::shared_ptr<MemoryStore> MemoryStore::create(Limits limits) {
  void* mapping = mmap(nullptr, kReservedBytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapping == MAP_FAILED) return nullptr;
  auto* reservation = static_cast<uint8_t*>(mapping);
  uint8_t* start = reservation + kHugePage - reinterpret_cast<uintptr_t>(reservation) % kHugePage;
  const std::shared_ptr<MemoryStore> store(new MemoryStore(reservation, start, limits));
  madvise(reservation, kReservedBytes, MADV_HUGEPAGE);
  return commit(start - kSystemPage, kSystemPage) && store->grow(limits.initial) == 0 ? store : nullptr;
}

int32_t MemoryStore::grow(uint32_t pages) {
  const std::scoped_lock lock(growing_);
  const size_t old = length();
  const size_t added = size_t{pages} << kPageShift;
  if (old + added > capacity || !commit(data + old, added)) return -1;
  lengthField() = sharedLength = old + added;
  return static_cast<int32_t>(old >> kPageShift);
}

bool MemoryStore::resize(size_t /*oldLength*/, size_t newLength) {
  const size_t old = length();
  return newLength >= old && newLength % (1 << kPageShift) == 0 && grow((newLength - old) >> kPageShift) >= 0;
}

}  // namespace jsnap::wasm
