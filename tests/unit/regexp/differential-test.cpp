// Random patterns and subjects: the interpreter and machine code must find what the specification's algorithm finds.
#include <gtest/gtest.h>

#include <random>

#include "compiler/regexp/compile-regexp.h"
#include "runtime/regexp/generator.h"
#include "runtime/regexp/parser.h"
#include "tests/unit/regexp/engine-search.h"

namespace jsnap::regexp {
namespace {

using Text = std::u16string;

class RandomText {
 public:
  explicit RandomText(unsigned seed) : random_(seed) {}

  unsigned below(size_t limit) { return random_() % limit; }
  Text pick(std::initializer_list<const char16_t*> choices) { return choices.begin()[below(choices.size())]; }

  Text flags() {
    Text letters = pick({u"", u"", u"i"});
    letters += pick({u"", u"", u"m", u"s", u"y"});
    return letters + pick({u"", u"", u"u", u"v"});
  }

  Text disjunction(unsigned depth) {
    Text text = alternative(depth);
    const bool isLong = below(12) == 0;
    for (unsigned more = isLong ? 9 : below(5) / 2; more > 0; more--) {
      text += u'|';
      if (isLong) text += pick({u"a", u"b", u"c", u"A", u"1", u" ", u"-", u"é", u"\\n", u"s", u""});
      text += alternative(isLong ? depth / 2 : depth);
    }
    return text;
  }

  Text subject(bool wide) {
    Text text;
    const unsigned variety = below(3);
    for (unsigned count = below(below(4) == 0 ? 60 : 10); count > 0; count--) {
      if (variety == 0 || below(2) == 0) {
        text += pick({u"a", u"a", u"b"});
      } else if (wide && below(3) == 0) {
        text += pick({u"😀", u"😁", u"\xD83D", u"\xDE00", u"ſ", u"\u2028", u"Ā", u"ā"});
      } else {
        text += pick({u"c", u"A", u"B", u"1", u" ", u"\n", u"-", u"é", u"É", u"s", u"cccccccccccccccccc"});
      }
    }
    return text;
  }

 private:
  Text alternative(unsigned depth) {
    Text text;
    for (unsigned count = below(10) == 0 ? 0 : 1 + below(3); count > 0; count--) {
      if (below(8) == 0) {
        text += pick({u"^", u"$", u"\\b", u"\\B"});
      } else if (depth > 0 && below(8) == 0) {
        text += pick({u"(?=", u"(?!", u"(?<=", u"(?<!"});
        text += disjunction(depth - 1) + u")";
      } else {
        text += atom(depth);
        if (below(5) < 2) text += quantifier();
      }
    }
    return text;
  }

  Text quantifier() {
    const Text count = pick({u"*", u"*", u"+", u"+", u"?", u"?", u"{0}", u"{1}", u"{2}", u"{2,}", u"{1,3}", u"{0,2}"});
    return below(3) == 0 ? count + u"?" : count;
  }

  Text atom(unsigned depth) {
    if (depth > 0 && below(3) == 0) {
      const Text opening = pick({u"(", u"(", u"(", u"(?:", u"(?:", u"(?i:", u"(?-i:"});
      return opening + disjunction(depth - 1) + u")";
    }
    if (below(25) == 0) return pick({u"\\1", u"\\2"});
    if (below(2) == 0) return pick({u"a", u"b", u"a", u"b", u"c", u"ab", u"abab", u"A", u" "});
    return pick({u".",   u".",       u"[ab]",    u"[^a]",   u"[^]",   u"[]",     u"\\w",         u"\\W",
                 u"\\s", u"\\S",     u"\\d",     u"[^\\n]", u"\\n",   u"é",      u"s",           u"ā",
                 u"😀",  u"\\uD83D", u"\\uDE00", u"[😀a]",  u"[^😀]", u"\\p{L}", u"[\\q{ab|a|}]"});
  }

  std::mt19937 random_;
};

std::string show(const Text& text) { return testing::PrintToString(text); }

TEST(RegExpDifferential, BothTiersFollowTheSpecification) {
  constexpr int kPatterns = 2500;
  int matches = 0;
  // Zero, unless --gtest_shuffle asks for other cases.
  RandomText random(testing::GTEST_FLAG(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 0);
  for (int i = 0; i < kPatterns; i++) {
    const Text pattern = random.disjunction(random.below(4));
    const Text letters = random.flags();
    const Flags flags = parseFlags(letters).value_or(0);
    Tree tree;
    const char* error = parse(pattern, flags, &tree);
    ASSERT_EQ(error, checkRegExpSyntax(pattern, letters)) << show(pattern);
    if (error) continue;
    const std::vector<uint8_t> bytes = generateProgram(pattern, flags);
    const auto& program = *reinterpret_cast<const Program*>(bytes.data());
    for (const bool wide : {false, true}) {
      const MappedMatcher code(compileRegExp(bytes, wide));
      for (int j = 0; j < 10; j++) {
        const Text subject = random.subject(wide);
        const uint32_t start = random.below(2) == 0 ? 0 : random.below(subject.size() + 1);
        const auto expected = referenceSearch(tree, flags, subject, static_cast<int32_t>(start));
        if (!expected) continue;
        matches += expected->empty() ? 0 : 1;
        for (const Matcher matcher : {interpreterFor(wide), code.matcher()}) {
          ASSERT_EQ(engineSearch(program, matcher, subject, wide, start), *expected)
              << show(pattern) << show(letters) << " on " << show(subject) << " from " << start
              << (wide ? ", wide" : "") << (matcher == code.matcher() ? ", machine code" : ", interpreted");
        }
      }
    }
  }
  EXPECT_GT(matches, kPatterns);
}

}  // namespace
}  // namespace jsnap::regexp
