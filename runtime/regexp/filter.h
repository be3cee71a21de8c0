// What may come next in the subject, in a form that is cheap to combine and to test.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace jsnap::regexp {

/// A symbol is a Latin-1 character, or one of these.
inline constexpr unsigned kWideSymbol = 256;  // Any code unit above Latin-1.
inline constexpr unsigned kEndSymbol = 257;   // The end of the subject.
inline constexpr unsigned kSymbolCount = 258;

/// A set of symbols.
class Filter {
 public:
  static constexpr Filter all() { return ~Filter(); }

  constexpr void add(unsigned symbol) { words_[symbol / 64] |= uint64_t{1} << (symbol % 64); }
  constexpr void remove(unsigned symbol) { words_[symbol / 64] &= ~(uint64_t{1} << (symbol % 64)); }
  /// Adds first...last, both included.
  constexpr void add(unsigned first, unsigned last) {
    for (unsigned word = first / 64; word <= last / 64; word++) {
      const uint64_t from = word == first / 64 ? ~uint64_t{0} << (first % 64) : ~uint64_t{0};
      words_[word] |= word == last / 64 ? from & (~uint64_t{0} >> (63 - last % 64)) : from;
    }
  }

  constexpr bool has(unsigned symbol) const { return words_[symbol / 64] >> (symbol % 64) & 1; }
  constexpr bool isEmpty() const { return *this == Filter(); }
  constexpr bool covers(const Filter& other) const { return (other & ~*this).isEmpty(); }

  template <typename Visit>
  constexpr void forEach(Visit visit) const {
    for (unsigned word = 0; word < words_.size(); word++) {
      for (uint64_t bits = words_[word]; bits; bits &= bits - 1) visit(word * 64 + std::countr_zero(bits));
    }
  }

  constexpr Filter operator|(Filter other) const {
    for (unsigned i = 0; i < words_.size(); i++) other.words_[i] |= words_[i];
    return other;
  }
  constexpr Filter operator&(Filter other) const {
    for (unsigned i = 0; i < words_.size(); i++) other.words_[i] &= words_[i];
    return other;
  }
  constexpr Filter operator~() const {
    Filter result;
    for (unsigned i = 0; i < words_.size(); i++) result.words_[i] = ~words_[i];
    result.words_.back() &= (uint64_t{1} << (kSymbolCount % 64)) - 1;
    return result;
  }
  constexpr bool operator==(const Filter&) const = default;

 private:
  std::array<uint64_t, kSymbolCount / 64 + 1> words_ = {};
};

}  // namespace jsnap::regexp
