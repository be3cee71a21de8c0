// A view of Latin-1 or UTF-16 code units: a source, or a piece of one.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace jsnap::parser {

struct Text {
  const void* data = nullptr;
  uint32_t length = 0;
  bool isWide = false;

  static Text of(std::string_view latin1) { return {latin1.data(), static_cast<uint32_t>(latin1.size()), false}; }
  static Text of(std::u16string_view units) { return {units.data(), static_cast<uint32_t>(units.size()), true}; }

  const uint8_t* narrow() const { return static_cast<const uint8_t*>(data); }
  const char16_t* wide() const { return static_cast<const char16_t*>(data); }
  char16_t operator[](uint32_t index) const { return isWide ? wide()[index] : narrow()[index]; }

  Text slice(uint32_t start, uint32_t end) const {
    return {narrow() + (isWide ? 2 * size_t{start} : start), end - start, isWide};
  }

  bool equals(std::string_view ascii) const {
    if (length != ascii.size()) return false;
    for (uint32_t i = 0; i < length; i++) {
      if ((*this)[i] != ascii[i]) return false;
    }
    return true;
  }

  void appendTo(std::u16string& out) const {
    for (uint32_t i = 0; i < length; i++) out.push_back((*this)[i]);
  }
};

}  // namespace jsnap::parser
