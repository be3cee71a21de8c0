// Comparing strings for people. Tools sort ASCII names as they start, so that case needs no ICU.
#include "runtime/builtins/intl/collation.h"

#include <algorithm>
#include <array>
#include <optional>

#include "runtime/base/unicode.h"
#include "runtime/interpreter/native.h"

namespace jsnap {
namespace {

/// The root collation's order, with zero for the controls that it ignores.
constexpr auto kAsciiWeights = [] {
  constexpr std::string_view kOrder =
      "\t\n\v\f\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz";
  std::array<uint8_t, 128> weights{};
  for (uint8_t weight = 1; const char c : kOrder) {
    if (isAsciiLetter(c)) weights[c ^ 0x20] = weight;
    weights[c] = weight++;
  }
  return weights;
}();

/// Whether the locale orders ASCII as the root does: one of these languages, with at most a region.
bool hasRootAsciiOrder(std::string_view tag) {
  if (tag.size() != 2 && (tag.size() != 5 || tag[2] != '-')) return false;
  constexpr std::string_view kLanguages = "en de es fr id it ja ko nl pl pt ru sv uk zh";
  return kLanguages.find(tag.substr(0, 2)) != kLanguages.npos;
}

template <class Char>
bool isPlainAscii(std::span<const Char> text) {
  return std::all_of(text.begin(), text.end(),
                     [](Char c) { return c < kAsciiWeights.size() && kAsciiWeights[c] != 0; });
}

/// Takes the number that the text starts with, and gives its digits without leading zeros.
template <class Char>
std::span<const Char> takeNumber(std::span<const Char>& text) {
  const auto end = std::find_if_not(text.begin(), text.end(), isAsciiDigit);
  const std::span<const Char> digits(std::find_if(text.begin(), end, [](Char c) { return c != '0'; }), end);
  text = {end, text.end()};
  return digits;
}

template <class Left, class Right>
std::optional<int> compareAscii(std::span<const Left> left, std::span<const Right> right, unsigned flags) {
  if (!isPlainAscii(left) || !isPlainAscii(right)) return std::nullopt;
  int byCase = 0;
  while (!left.empty() && !right.empty()) {
    if ((flags & kNumeric) != 0 && isAsciiDigit(left[0]) && isAsciiDigit(right[0])) {
      const auto first = takeNumber(left);
      const auto second = takeNumber(right);
      if (first.size() != second.size()) return first.size() < second.size() ? -1 : 1;
      const auto differing = std::mismatch(first.begin(), first.end(), second.begin());
      if (differing.first != first.end()) return *differing.first < *differing.second ? -1 : 1;
      continue;
    }
    if (left[0] != right[0]) {
      if (kAsciiWeights[left[0]] != kAsciiWeights[right[0]])
        return kAsciiWeights[left[0]] < kAsciiWeights[right[0]] ? -1 : 1;
      if (byCase == 0) byCase = (left[0] > right[0]) != ((flags & kUpperFirst) != 0) ? -1 : 1;
    }
    left = left.subspan(1);
    right = right.subspan(1);
  }
  if (left.size() != right.size()) return left.empty() ? -1 : 1;
  return (flags & kIgnoresCase) != 0 ? 0 : byCase;
}

}  // namespace

// (tag or undefined, flags, left, right). Undefined where it takes ICU.
NATIVE(collateAscii, "$collateAscii", 4, kPure) {
  const std::string_view tag = tagOrDefault(args[0]);
  const unsigned flags = static_cast<unsigned>(args[1].asNumber());
  if (hasRootAsciiOrder(tag) && (flags & kIgnoresPunctuation) == 0) {
    const auto order = args[2].asString()->visitChars([&](auto left) {
      return args[3].asString()->visitChars([&](auto right) { return compareAscii(left, right, flags); });
    });
    if (order) return Value::int32(*order);
  }
  return Value::undefined();
}

}  // namespace jsnap
