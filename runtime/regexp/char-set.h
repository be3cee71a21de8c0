// Sets of code points, and the ones that patterns can name.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "runtime/base/unicode-tables.h"
#include "runtime/regexp/flags.h"

namespace jsnap::regexp {

using unicode::Range;

class CharSet {
 public:
  CharSet() = default;
  explicit CharSet(std::span<const Range> ranges) { add(ranges); }

  void add(char32_t first, char32_t last);
  void add(std::span<const Range> ranges);
  void invert();
  void intersect(const CharSet& other);
  void subtract(CharSet other);
  /// Adds every character that equals a member when case is ignored.
  void closeOverCase(Flags flags);

  /// Ascending, and neither overlapping nor touching.
  std::span<const Range> ranges() const;
  bool intersects(char32_t first, char32_t last) const;

 private:
  // Sorting waits for the first reader, so that a class of many members is not built in quadratic time.
  mutable std::vector<Range> ranges_;
  mutable bool sorted_ = true;
};

/// The set of \d, \D, \s, \S, \w or \W.
CharSet classEscapeSet(char32_t letter, Flags flags);
CharSet dotSet(Flags flags);

/// The property that `\p{text}` names, or null.
const unicode::PropertyRow* findProperty(std::u16string_view text);

/// The least of the characters that equal `c` when case is ignored.
char32_t canonicalize(char32_t c, Flags flags);

/// With both the i flag and a Unicode flag these count as word characters, because they fold to `s` and `k`.
inline constexpr char32_t kLongS = 0x17F;
inline constexpr char32_t kKelvinSign = 0x212A;
constexpr bool hasFoldedWordCharacters(Flags flags) { return (flags & kIgnoreCase) && (flags & kEitherUnicode); }

}  // namespace jsnap::regexp
