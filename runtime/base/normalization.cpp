// libstdc++ 12 calls a function in stable_sort that it has itself deprecated.
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
#include "runtime/base/normalization.h"

#include <vector>

#include "runtime/base/text-tables.h"
#include "runtime/base/unicode.h"

namespace jsnap {
namespace {

// A Hangul syllable is a leading consonant, a vowel and perhaps a trailing consonant.
constexpr char32_t kFirstSyllable = 0xAC00;
constexpr char32_t kFirstLeading = 0x1100;
constexpr char32_t kFirstVowel = 0x1161;
constexpr char32_t kNoTrailing = 0x11A7;
constexpr char32_t kLeadings = 19;
constexpr char32_t kVowels = 21;
constexpr char32_t kTrailings = 28;

bool isSyllable(char32_t c) { return c - kFirstSyllable < kLeadings * kVowels * kTrailings; }

struct Character {
  char32_t code : 24;
  char32_t combiningClass : 8;
};

void decompose(char32_t c, bool isCompatible, std::vector<Character>& out) {
  if (isSyllable(c)) {
    const char32_t index = c - kFirstSyllable;
    out.push_back({kFirstLeading + index / kTrailings / kVowels, 0});
    out.push_back({kFirstVowel + index / kTrailings % kVowels, 0});
    if (index % kTrailings != 0) out.push_back({kNoTrailing + index % kTrailings, 0});
    return;
  }
  if (c < 0x80) return out.push_back({c, 0});
  const auto table = unicode::decompositions();
  const auto found = std::ranges::lower_bound(table, c, {}, &unicode::Decomposition::from);
  if (found == table.end() || found->from != c || !(found->isCanonical || isCompatible))
    return out.push_back({c, unicode::valueIn(unicode::combiningClasses(), c)});
  for (const char32_t part : unicode::decompositionParts().subspan(found->firstPart, found->partCount))
    decompose(part, isCompatible, out);
}

void sortMarks(std::vector<Character>& characters) {
  const auto classOf = [](Character character) -> unsigned { return character.combiningClass; };
  for (auto start = characters.begin(); start != characters.end();) {
    const auto end = std::ranges::find(start + 1, characters.end(), 0U, classOf);
    if (!std::ranges::is_sorted(start, end, {}, classOf)) std::ranges::stable_sort(start, end, {}, classOf);
    start = end;
  }
}

/// Zero if the two make none.
char32_t compositeOf(char32_t first, char32_t second) {
  if (first - kFirstLeading < kLeadings && second - kFirstVowel < kVowels)
    return kFirstSyllable + ((first - kFirstLeading) * kVowels + second - kFirstVowel) * kTrailings;
  if (isSyllable(first) && (first - kFirstSyllable) % kTrailings == 0 && second - kNoTrailing - 1 < kTrailings - 1)
    return first + second - kNoTrailing;
  const auto table = unicode::compositions();
  const auto pairOf = [](const unicode::Composition& row) { return std::pair(row.first, row.second); };
  const auto found = std::ranges::lower_bound(table, std::pair(first, second), {}, pairOf);
  return found != table.end() && pairOf(*found) == std::pair(first, second) ? found->composed : 0;
}

void compose(std::vector<Character>& characters) {
  Character* starter = nullptr;
  Character* end = characters.data();
  for (const Character next : characters) {
    const bool reachesStarter =
        starter != nullptr && (starter == end - 1 || end[-1].combiningClass < next.combiningClass);
    if (const char32_t composite = reachesStarter ? compositeOf(starter->code, next.code) : 0) {
      starter->code = composite;
      continue;
    }
    if (next.combiningClass == 0) starter = end;
    *end++ = next;
  }
  characters.resize(end - characters.data());
}

/// Remembers the last stable range, since text keeps to one script.
class StabilityTest {
 public:
  explicit StabilityTest(NormalForm form)
      : unstable_(form.isCompatible ? (form.composes ? unicode::unstableInNFKC() : unicode::unstableInNFKD())
                                    : (form.composes ? unicode::unstableInNFC() : unicode::unstableInNFD())) {}

  bool isStable(char32_t c) {
    if (c < unstable_[0].first || (c >= stable_.first && c <= stable_.last)) return true;
    const auto next = std::ranges::lower_bound(unstable_, c, {}, &unicode::Range::last);
    if (next != unstable_.end() && next->first <= c) return false;
    stable_ = {next[-1].last + 1, next != unstable_.end() ? next->first - 1 : kMaxCodePoint};
    return true;
  }

 private:
  std::span<const unicode::Range> unstable_;
  unicode::Range stable_{};
};

}  // namespace

std::optional<std::u16string> normalizeText(std::u16string_view text, NormalForm form, size_t limit) {
  StabilityTest test(form);
  std::u16string result;
  std::vector<Character> segment;
  size_t copied = 0;
  for (size_t at = 0, start = 0; at < text.size() && result.size() <= limit;) {
    if (const char32_t c = codePointAt(text, at); test.isStable(c)) {
      start = at;
      at += codeUnitCount(c);
      continue;
    }
    // The segment is the last stable character and the unstable ones after it.
    result.append(text.substr(copied, start - copied));
    segment.clear();
    for (at = start; at < text.size() && segment.size() <= limit;) {
      const char32_t c = codePointAt(text, at);
      if (at != start && test.isStable(c)) break;
      decompose(c, form.isCompatible, segment);
      at += codeUnitCount(c);
    }
    const bool isCutShort = segment.size() > limit;
    sortMarks(segment);
    if (form.composes && !isCutShort) compose(segment);
    for (const Character character : segment) appendCodePoint(result, character.code);
    copied = start = at;
  }
  if (copied == 0) return std::nullopt;
  return std::move(result.append(text.substr(copied)));
}

}  // namespace jsnap
