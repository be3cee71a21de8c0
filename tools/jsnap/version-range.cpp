#include "tools/jsnap/version-range.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>

namespace jsnap {
namespace {

/// A version is one number, with this many bits for each of its three parts.
constexpr unsigned kPartBits = 16;
constexpr uint64_t kMajor = uint64_t{1} << 2 * kPartBits;
constexpr uint64_t kMinor = uint64_t{1} << kPartBits;

struct Interval {
  uint64_t start;
  uint64_t end;
};

std::string_view take(std::string_view& text, size_t count) {
  const std::string_view taken = text.substr(0, count);
  text.remove_prefix(taken.size());
  return taken;
}

std::string_view takeAll(std::string_view& text, const char* letters) {
  return take(text, text.find_first_not_of(letters));
}

/// All that "20", "20.1.x" or "*" stands for.
std::optional<Interval> takeVersion(std::string_view& text) {
  takeAll(text, " v=");
  const std::string_view word = take(text, text.find(' '));
  if (word.empty()) return std::nullopt;
  Interval versions{0, kMajor << kPartBits};
  const char* next = word.begin();
  for (uint64_t unit = kMajor; unit != 0 && next < word.end() && *next != '*' && (*next | 0x20) != 'x';
       unit >>= kPartBits) {
    uint16_t part = 0;
    const auto [end, error] = std::from_chars(next, word.end(), part);
    if (error != std::errc()) return std::nullopt;
    versions.start += part * unit;
    versions.end = versions.start + unit;
    next = std::min(end + 1, word.end());
  }
  return versions;
}

std::optional<Interval> takeComparison(std::string_view& text) {
  const std::string_view relation = takeAll(text, "<>=~^");
  const std::optional<Interval> named = takeVersion(text);
  if (!named) return std::nullopt;
  const auto [start, end] = *named;
  takeAll(text, " ");
  if (text.starts_with("- ")) {
    const std::optional<Interval> last = takeVersion(text = text.substr(1));
    return last ? std::optional(Interval{start, last->end}) : std::nullopt;
  }
  const auto upToNext = [&](uint64_t unit) { return Interval{start, std::max(end, start - start % unit + unit)}; };
  if (relation == "^") return upToNext(kMajor);
  if (relation.starts_with('~')) return upToNext(kMinor);
  if (relation.starts_with('>')) return Interval{relation == ">" ? end : start, UINT64_MAX};
  if (relation.starts_with('<')) return Interval{0, relation == "<" ? start : end};
  return named;
}

}  // namespace

bool excludesMajor(std::string_view range, unsigned major) {
  do {
    std::string_view comparisons = take(range, range.find("||"));
    Interval left{major * kMajor, (major + 1) * kMajor};
    for (takeAll(comparisons, " "); !comparisons.empty(); takeAll(comparisons, " ")) {
      const std::optional<Interval> allowed = takeComparison(comparisons);
      if (!allowed) return false;
      left = {std::max(left.start, allowed->start), std::min(left.end, allowed->end)};
    }
    if (left.start < left.end) return false;
  } while (!take(range, 2).empty());
  return true;
}

}  // namespace jsnap
