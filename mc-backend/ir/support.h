// Small tools that every pass of the backend uses.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <span>
#include <vector>

namespace jsnap::lir {

inline constexpr uint32_t kNone = UINT32_MAX;

/// Ends the process when a client or a pass has broken a rule.
inline void require(bool condition, const char* rule) {
  if (condition) [[likely]]
    return;
  std::fprintf(stderr, "mc-backend: %s\n", rule);
  std::abort();
}

constexpr bool fitsInt8(int64_t value) { return value == static_cast<int8_t>(value); }
constexpr bool fitsInt32(int64_t value) { return value == static_cast<int32_t>(value); }
constexpr bool fitsUint32(int64_t value) { return value == static_cast<uint32_t>(value); }
constexpr uint32_t alignUp(uint32_t value, uint32_t alignment) { return (value + alignment - 1) & -alignment; }

template <typename Container>
uint32_t size32(const Container& container) {
  return static_cast<uint32_t>(container.size());
}

/// A part of a vector that may still grow.
struct Slice {
  uint32_t first = 0;
  uint32_t count = 0;

  template <typename T>
  std::span<const T> of(const std::vector<T>& pool) const {
    return {pool.data() + first, count};
  }
};

/// Values grouped by a dense key, in two flat arrays. A group keeps the order of its entries.
class Buckets {
 public:
  struct Entry {
    uint32_t key;
    uint32_t value;
  };

  Buckets() = default;
  Buckets(uint32_t keyCount, std::span<const Entry> entries) : starts_(keyCount + 2), values_(entries.size()) {
    for (Entry entry : entries) starts_[entry.key + 2]++;
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (Entry entry : entries) values_[starts_[entry.key + 1]++] = entry.value;
  }

  std::span<const uint32_t> operator[](uint32_t key) const {
    return {values_.data() + starts_[key], values_.data() + starts_[key + 1]};
  }

 private:
  std::vector<uint32_t> starts_;
  std::vector<uint32_t> values_;
};

}  // namespace jsnap::lir
