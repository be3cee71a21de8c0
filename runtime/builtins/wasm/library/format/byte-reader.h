// Reads the numbers, names and types of the binary format. Every failure throws a ModuleError.
#pragma once

#include "runtime/builtins/wasm/library/format/module.h"

namespace jsnap::wasm {

class ByteReader {
 public:
  explicit ByteReader(const Module& module) : module_(module) { seek({0, static_cast<uint32_t>(module.bytes.size())}); }

  /// Reading stops at the end of the range.
  void seek(Range range) {
    cursor_ = module_.bytes.data() + range.start;
    end_ = cursor_ + range.size;
  }
  uint32_t position() const { return cursor_ - module_.bytes.data(); }
  uint32_t remaining() const { return end_ - cursor_; }
  Range rest() const { return {position(), remaining()}; }

  [[noreturn, gnu::cold]] void fail(std::string_view message) const;
  [[noreturn, gnu::cold]] void failIndex(const char* what, uint32_t index) const;
  void require(bool condition, const char* message) const {
    if (!condition) [[unlikely]]
      fail(message);
  }

  uint8_t peek() const {
    require(cursor_ != end_, "unexpected end");
    return *cursor_;
  }
  uint8_t byte() {
    const uint8_t value = peek();
    cursor_++;
    return value;
  }
  Range skip(uint32_t size) {
    require(size <= remaining(), "unexpected end: a length is out of bounds");
    cursor_ += size;
    return {position() - size, size};
  }
  template <class T>
  T fixed() {
    T value;
    std::memcpy(&value, &module_.bytes[skip(sizeof value).start], sizeof value);
    return value;
  }
  uint32_t u32() { return peek() < 0x80 ? *cursor_++ : unsignedNumber(32); }
  int64_t signedNumber(unsigned bits) {
    return peek() < 0x80 ? static_cast<int8_t>(*cursor_++ << 1) >> 1 : longSignedNumber(bits);
  }
  uint64_t unsignedNumber(unsigned bits);
  uint32_t index(size_t count, const char* what) {
    const uint32_t value = u32();
    if (value >= count) [[unlikely]]
      failIndex(what, value);
    return value;
  }
  /// The length of a vector whose items take a byte or more each.
  uint32_t count(size_t limit, const char* what);
  Range name();

  /// `self` is the index that a type's own definition has.
  uint32_t heapType(uint32_t self = ModuleFacts::kAbsent);
  ValueType valueType(uint32_t self = ModuleFacts::kAbsent);
  ValueType referenceType();
  [[noreturn]] void refuseGc() const { fail("garbage collection (WasmGC) is not supported"); }

 protected:
  const Module& module_;

 private:
  int64_t longSignedNumber(unsigned bits);

  const uint8_t* cursor_;
  const uint8_t* end_;
};

}  // namespace jsnap::wasm
