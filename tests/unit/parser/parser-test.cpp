#include <gtest/gtest.h>

#include <map>
#include <random>
#include <string>

#include "runtime/parser/lexer.h"
#include "runtime/parser/parse.h"

namespace jsnap::parser {
namespace {

/// Each variable of the function's own scope, with C if it is captured and A if it is assigned.
std::map<std::string, std::string> variablesOf(const Function* function) {
  std::map<std::string, std::string> found;
  for (const Variable* variable = function->scope->firstVariable; variable; variable = variable->next) {
    const Text name = variable->name->text;
    found[{name.narrow(), name.narrow() + name.length}] =
        std::string(variable->isCaptured ? "C" : "") + (variable->isAssigned ? "A" : "");
  }
  return found;
}

Function* firstExpression(const Parse& parse) { return parse.function->body[0]->as<Unary>()->operand->as<Function>(); }

constexpr std::string_view kFunction =
    "function (plain, read, written, hidden) {"
    "  let local = 1; local++;"
    "  return [() => () => read, function () { written = this; }, (hidden) => hidden, () => this];"
    "}";
const std::map<std::string, std::string> kExpected = {{"plain", ""},  {"read", "C"},  {"written", "CA"},
                                                      {"hidden", ""}, {"local", "A"}, {"this", "C"}};

TEST(Parser, KeepsTheTreeOfAFunctionInParentheses) {
  const std::string source = "(" + std::string(kFunction) + ")";
  Parse parse{.source = Text::of(source)};
  ASSERT_TRUE(parseSource(parse, {}));
  EXPECT_EQ(variablesOf(firstExpression(parse)), kExpected);
}

TEST(Parser, ParsesARecordedFunctionWithoutReadingItsInnerFunctions) {
  std::string source = "void " + std::string(kFunction);
  Parse first{.source = Text::of(source)};
  ASSERT_TRUE(parseSource(first, {}));
  const Function* dropped = first.function->body[0]->as<Unary>()->operand->as<Unary>()->operand->as<Function>();
  ASSERT_EQ(dropped->scope, nullptr);

  const std::string_view inner = "written = this;";
  source.replace(source.find(inner), inner.size(), inner.size(), '@');
  Parse second{.source = Text::of(source)};
  ASSERT_TRUE(parseRecordedFunction(second, {}, first.records.data(), dropped->record));
  EXPECT_EQ(variablesOf(second.function), kExpected);
}

TEST(Parser, ReportsAnErrorInAFunctionThatNeverRuns) {
  const std::string_view source = "function f() { return () => { let a, a; }; }";
  Parse parse{.source = Text::of(source)};
  ASSERT_FALSE(parseSource(parse, {}));
  EXPECT_EQ(parse.error.position, source.rfind('a'));
  EXPECT_EQ(parse.error.message, u"Identifier 'a' has already been declared");
}

// The lexer reads blocks of units, so every length and every distance from the end matters.
TEST(Lexer, FindsTheSameTokensAtAnyLengthAndWidth) {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; round++) {
    const std::string word(1 + random() % 80, 'w');
    const std::string filler(random() % 40, ' ');
    const bool breaksLine = random() % 2 == 0;
    const std::string narrow = word + "/*" + filler + (breaksLine ? "\n*" : "*") + filler + "*/'" + filler + "\\''//" +
                               filler + "\n" + filler + word + filler.substr(0, random() % 20);
    const std::u16string wide(narrow.begin(), narrow.end());
    NameTable names;
    for (const Text text : {Text::of(narrow), Text::of(wide)}) {
      Failure failure;
      Lexer lexer(text, names, failure);
      lexer.seek(0);
      ASSERT_EQ(lexer.token.name, names.intern(word));
      lexer.next();
      ASSERT_EQ(lexer.token.type, Token::String);
      ASSERT_EQ(lexer.token.end - lexer.token.start, filler.size() + 4);
      ASSERT_EQ(lexer.token.newlineBefore, breaksLine);
      lexer.next();
      ASSERT_EQ(lexer.token.name, names.intern(word));
      lexer.next();
      ASSERT_EQ(lexer.token.type, Token::End);
    }
  }
}

}  // namespace
}  // namespace jsnap::parser
