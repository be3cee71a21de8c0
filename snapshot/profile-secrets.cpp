#include "snapshot/profile-secrets.h"

#include <unordered_set>

#include "runtime/bytecode/precompiled.h"
#include "snapshot/heap-walk.h"

namespace jsnap {
namespace {

using Text = std::u16string_view;

/// Such words say nothing, and arise where a program joins the pieces of a regexp.
constexpr size_t kLongestTrivialWord = 2;
constexpr size_t kLongestTrivialNumber = 3;

bool isDigit(char16_t unit) { return unit >= u'0' && unit <= u'9'; }
bool isWordUnit(char16_t unit) {
  return isDigit(unit) || ((unit | 0x20) >= u'a' && (unit | 0x20) <= u'z') || unit > 0x7f;
}

/// `visit(word, start)`, for each run of letters and digits.
template <class Char, class Visit>
void forEachWord(std::span<const Char> text, Visit visit) {
  for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    for (end = start; end < text.size() && isWordUnit(text[end]);) end++;
    if (end - start > kLongestTrivialWord) visit(text.subspan(start, end - start), start);
  }
}

/// Words are told apart by two hashes, since a chance match would let a secret through.
template <class Char>
uint64_t hashOf(std::span<const Char> word) {
  return uint64_t{hashChars(word.data(), word.size())} << 32 | hashChars(word.data() + 1, word.size() - 1);
}

Text withoutNumber(Text word) { return word.substr(0, word.find_last_not_of(u"0123456789") + 1); }

class Vocabulary {
 public:
  /// After a backslash the first letter may be an escape's.
  template <class Char>
  void add(std::span<const Char> text) {
    forEachWord(text, [&](std::span<const Char> word, size_t start) {
      words_.insert(hashOf(word));
      if (start > 0 && text[start - 1] == '\\') words_.insert(hashOf(word.subspan(1)));
    });
  }

  bool covers(Text text) const { return covers(text, {}); }

  /// Generators of code number their variables: `data12` is no secret where the text declares it.
  bool coversCode(Text text) const {
    std::unordered_set<Text> variables;
    forEachWord(std::span(text), [&](std::span<const char16_t> units, size_t start) {
      const Text word(units.data(), units.size());
      const Text before = text.substr(0, text.find_last_not_of(u"_$", start - 1) + 1);
      const auto declares = [&](Text keyword) { return before.ends_with(keyword); };
      if (std::ranges::any_of(std::initializer_list<Text>{u"const ", u"let ", u"var ", u"function "}, declares) &&
          knows(withoutNumber(word)) && word.size() - withoutNumber(word).size() <= kLongestTrivialNumber + 1) {
        variables.insert(word);
      }
    });
    return covers(text, variables);
  }

 private:
  bool knows(Text word) const {
    return word.size() <= (withoutNumber(word).empty() ? kLongestTrivialNumber : kLongestTrivialWord) ||
           words_.contains(hashOf(std::span(word)));
  }

  bool covers(Text text, const std::unordered_set<Text>& furtherWords) const {
    bool isCovered = true;
    forEachWord(std::span(text), [&](std::span<const char16_t> units, size_t start) {
      const Text word(units.data(), units.size());
      isCovered &= knows(word) || furtherWords.contains(word) ||
                   (start > 0 && text[start - 1] == u'\\' && knows(word.substr(1)));
    });
    return isCovered;
  }

  std::unordered_set<uint64_t> words_;
};

}  // namespace

void dropUnknownWords(Profile& profile, std::span<const std::string> files) {
  Vocabulary vocabulary;
  const auto add = [&](String* string) { string->visitChars([&](auto text) { vocabulary.add(text); }); };
  for (const std::string& file : files) {
    if (file.size() <= String::kMaxLength) add(String::fromUtf8(file));
  }
  // These have their escapes undone, and hold the built-ins' names too.
  generateAllBytecode();
  for (const uint32_t cell : findReachableCells().cells) {
    if (atOffset<Cell>(cell)->is(CellKind::FlatString)) add(atOffset<String>(cell));
  }
  std::erase_if(profile.atoms, [&](const auto& atom) { return !vocabulary.covers(viewOf(*atom)); });
  std::erase_if(profile.regexps, [&](const auto& use) { return !vocabulary.covers(viewOf(*use->source)); });
  std::erase_if(profile.texts, [&](const auto& compiled) {
    const std::optional<std::u16string> text = textOfRecipe(compiled->recipe);
    return !text || !vocabulary.coversCode(*text);
  });
}

}  // namespace jsnap
