// The generated tables lie in the program's last segment, which an executable of `jsc-aot build --exe` holds packed.
#pragma once

#include <span>
#include <string_view>

namespace jsnap {

/// Set in such an executable.
constinit inline void (*unpackLargeTable)(std::string_view bytes) = nullptr;

template <class Row, size_t kCount>
std::span<const Row> loadLargeTable(const Row (&rows)[kCount]) {
  if (unpackLargeTable != nullptr) unpackLargeTable({reinterpret_cast<const char*>(rows), sizeof rows});
  // The compiler must not read the rows any earlier.
  const Row* first = rows;
  asm volatile("" : "+r"(first) : : "memory");
  return {first, kCount};
}

}  // namespace jsnap

/// Defines a function that gives the rows.
#define LARGE_TABLE(Row, name, ...)                                            \
  std::span<const Row> name() {                                                \
    [[gnu::section(".lrodata.tables")]] static const Row rows[] = __VA_ARGS__; \
    static const std::span<const Row> loaded = ::jsnap::loadLargeTable(rows);  \
    return loaded;                                                             \
  }
