#include "runtime/regexp/char-set.h"

#include <algorithm>
#include <string>

#include "runtime/base/unicode.h"

namespace jsnap::regexp {
namespace {

using unicode::CaseLink;

constexpr Range kDigits[] = {{'0', '9'}};
constexpr Range kWordCharacters[] = {{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}};
constexpr Range kLineTerminators[] = {{'\n', '\n'}, {'\r', '\r'}, {0x2028, 0x2029}};
constexpr Range kSpaces[] = {{'\t', '\r'},     {' ', ' '},       {0xA0, 0xA0},     {0x1680, 0x1680}, {0x2000, 0x200A},
                             {0x2028, 0x2029}, {0x202F, 0x202F}, {0x205F, 0x205F}, {0x3000, 0x3000}, {0xFEFF, 0xFEFF}};

std::span<const CaseLink> caseLinks(Flags flags) {
  return flags & kEitherUnicode ? unicode::foldingLinks() : unicode::upperCasingLinks();
}

auto firstLinkFrom(std::span<const CaseLink> links, char32_t c) {
  return std::partition_point(links.begin(), links.end(), [c](CaseLink link) { return link.from < c; });
}

const unicode::PropertyRow* findRow(std::string_view prefix, std::string_view value) {
  const std::string name = std::string(prefix).append(value);
  const auto rows = unicode::propertyRows();
  const auto found = std::partition_point(rows.begin(), rows.end(), [&](const auto& row) { return row.name < name; });
  return found != rows.end() && found->name == name ? &*found : nullptr;
}

}  // namespace

void CharSet::add(char32_t first, char32_t last) {
  if (!ranges_.empty() && first <= ranges_.back().last + 1) sorted_ = false;
  ranges_.push_back({first, last});
}

void CharSet::add(std::span<const Range> ranges) {
  if (ranges_.empty()) ranges_.reserve(ranges.size() + 1);
  for (const Range range : ranges) add(range.first, range.last);
}

std::span<const Range> CharSet::ranges() const {
  if (sorted_) return ranges_;
  std::sort(ranges_.begin(), ranges_.end(), [](Range a, Range b) { return a.first < b.first; });
  size_t last = 0;
  for (const Range range : ranges_) {
    if (range.first > ranges_[last].last + 1) {
      ranges_[++last] = range;
    } else {
      ranges_[last].last = std::max(ranges_[last].last, range.last);
    }
  }
  ranges_.resize(last + 1);
  sorted_ = true;
  return ranges_;
}

bool CharSet::intersects(char32_t first, char32_t last) const {
  const auto all = ranges();
  const auto found = std::partition_point(all.begin(), all.end(), [=](Range range) { return range.last < first; });
  return found != all.end() && found->first <= last;
}

void CharSet::invert() {
  std::vector<Range> gaps;
  gaps.reserve(ranges().size() + 1);
  char32_t next = 0;
  for (const Range range : ranges()) {
    if (range.first > next) gaps.push_back({next, range.first - 1});
    next = range.last + 1;
  }
  if (next <= kMaxCodePoint) gaps.push_back({next, kMaxCodePoint});
  ranges_ = std::move(gaps);
}

void CharSet::intersect(const CharSet& other) {
  CharSet outside = other;
  outside.invert();
  subtract(std::move(outside));
}

void CharSet::subtract(CharSet other) {
  invert();
  other.add(ranges_);
  other.invert();
  *this = std::move(other);
}

void CharSet::closeOverCase(Flags flags) {
  const auto links = caseLinks(flags);
  const size_t count = ranges().size();
  for (size_t i = 0; i < count; i++) {
    const Range range = ranges_[i];
    if (range.last < 0x80 && !(flags & kEitherUnicode)) {
      for (const Range letters : {Range{'A', 'Z'}, Range{'a', 'z'}}) {
        const Range common{std::max(range.first, letters.first), std::min(range.last, letters.last)};
        if (common.first <= common.last) add(common.first ^ 0x20, common.last ^ 0x20);
      }
      continue;
    }
    for (auto link = firstLinkFrom(links, range.first); link != links.end() && link->from <= range.last; ++link) {
      // A character inside the range continues the round when its own turn comes.
      for (char32_t c = link->next; c < range.first || c > range.last; c = firstLinkFrom(links, c)->next) add(c, c);
    }
  }
}

CharSet classEscapeSet(char32_t letter, Flags flags) {
  const char32_t lower = letter | 0x20;
  CharSet set;
  if (lower == 'd') set.add(kDigits);
  if (lower == 's') set.add(kSpaces);
  if (lower == 'w') set.add(kWordCharacters);
  if (lower == 'w' && hasFoldedWordCharacters(flags)) {
    set.add(kLongS, kLongS);
    set.add(kKelvinSign, kKelvinSign);
  }
  if (letter != lower) set.invert();
  return set;
}

CharSet dotSet(Flags flags) {
  CharSet set;
  if (!(flags & kDotAll)) set.add(kLineTerminators);
  set.invert();
  return set;
}

const unicode::PropertyRow* findProperty(std::u16string_view text) {
  if (std::any_of(text.begin(), text.end(), [](char16_t c) { return c >= 0x80; })) return nullptr;
  const std::string ascii(text.begin(), text.end());
  const size_t equals = ascii.find('=');
  if (equals == std::string::npos) {
    const auto* category = findRow("gc=", ascii);
    return category ? category : findRow("", ascii);
  }
  const auto name = std::string_view(ascii).substr(0, equals);
  const auto value = std::string_view(ascii).substr(equals + 1);
  if (name == "gc" || name == "General_Category") return findRow("gc=", value);
  if (name == "sc" || name == "Script") return findRow("sc=", value);
  if (name == "scx" || name == "Script_Extensions") return findRow("scx=", value);
  return nullptr;
}

char32_t canonicalize(char32_t c, Flags flags) {
  if (c < 0x80) return isAsciiLetter(c) ? c & ~0x20 : c;
  const auto links = caseLinks(flags);
  const auto link = firstLinkFrom(links, c);
  if (link == links.end() || link->from != c) return c;
  char32_t least = c;
  for (char32_t other = link->next; other != c; other = firstLinkFrom(links, other)->next)
    least = std::min(least, other);
  return least;
}

}  // namespace jsnap::regexp
