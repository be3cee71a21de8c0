// The bytes of a memory. They never move, and the threads that share them need nothing else in common.
#pragma once

#include <mutex>

#include "runtime/builtins/binary/backing-store.h"
#include "runtime/builtins/wasm/records.h"

namespace jsnap::wasm {

class MemoryStore final : public BackingStore {
 public:
  /// A longer memory could have no buffer.
  static constexpr uint32_t kMaxPages = ArrayBuffer::kMaxByteLength >> kPageShift;

  /// Null if there is no address space or no memory.
  static std::shared_ptr<MemoryStore> create(Limits limits);
  ~MemoryStore() override;

  size_t length() const { return lengthField().load(); }
  /// Gives the old number of pages, or -1.
  int32_t grow(uint32_t pages);
  /// For the `resize` or `grow` of its resizable buffer.
  bool resize(size_t oldLength, size_t newLength) override;

  const Limits limits;

 private:
  MemoryStore(uint8_t* reservation, uint8_t* start, Limits limits);
  std::atomic<uint64_t>& lengthField() const {
    return *reinterpret_cast<std::atomic<uint64_t>*>(data + kMemoryLengthOffset);
  }

  uint8_t* const reservation_;
  std::mutex growing_;
};

}  // namespace jsnap::wasm
