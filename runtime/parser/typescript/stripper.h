// Follows TypeScript's grammar just closely enough to tell types from values. It builds no tree, only a list of edits.
// Private to this folder; its methods are in the files named below.
#pragma once

#include <cstring>
#include <unordered_set>
#include <vector>

#include "runtime/parser/lexer.h"
#include "runtime/parser/typescript/strip.h"

namespace jsnap::parser {

class Stripper {
 public:
  Stripper(std::u16string& text, uintptr_t stackLimit);
  std::optional<StripError> run();

 private:
  /// Fills a range with a character, or refuses it. Erasing a range drops the edits in it, so `declare enum` is fine.
  struct Edit {
    uint32_t start;
    uint32_t end;
    char16_t fill;
    const char* refusal;
  };

  /// The readings that are tried, and given up if they fail.
  enum class Guess : uint8_t { TypeArguments, ArrowHead, ReturnType, ArrowInBranch, Parameter, Constraint };

  struct Context {
    bool allowsIn = true;
    /// Between `?` and `:`, where `(a) : b => c` is an arrow only if another colon follows.
    bool endsAtColon = false;
    bool allowsArrow = true;
  };

  /// What a list in parentheses can be.
  enum class Cover : uint8_t { Expression, Either, Parameters };
  /// Only a statement that is `Typed` leaves the namespace around it without code.
  enum class Statement : uint8_t { Kept, Erased, Typed };

  // strip.cpp: tokens, edits and guesses.
  bool at(Token type) const { return token_.type == type; }
  static bool isWord(const Lexeme& token, std::string_view word) {
    return token.type == Token::Identifier && !token.hasEscape && token.name->text.equals(word);
  }
  bool at(std::string_view word) const { return isWord(token_, word); }
  bool atName() const { return isIdentifierName(token_.type); }
  bool atDecorator() const { return at(Token::BitNot) && text_[token_.start] == '@'; }
  bool atOpeningAngle() const { return at(Token::Less) || at(Token::ShiftLeft); }
  bool atClosingAngle() const { return !at(Token::End) && text_[token_.start] == '>'; }
  void next() { lexer_.next(); }
  /// Takes one character of a token such as `>>=`.
  void nextCharacter() { lexer_.seek(token_.start + 1); }
  bool eat(auto what) { return at(what) && (next(), true); }
  void expect(auto what) { at(what) ? next() : failUnexpected(); }
  void expectName() { atName() ? next() : failUnexpected(); }
  void expectSemicolon();
  bool nextOnLineIs(Token type);
  bool hasLineBreak(uint32_t start, uint32_t end) const;
  [[noreturn]] void failUnexpected();
  void checkStack();
  /// These two reach from `start` to the end of the last token taken.
  void erase(uint32_t start);
  void refuse(uint32_t start, const char* message) { edits_.push_back({start, token_.previousEnd, 0, message}); }
  void put(uint32_t position, char16_t character) { edits_.push_back({position, position + 1, character, nullptr}); }
  void eraseToken();
  void eraseItem(const Lexeme& first, bool wouldContinue);
  static uint64_t keyOf(Guess guess, uint32_t position) { return uint64_t{position} << 8 | static_cast<int>(guess); }
  template <class Reading>
  bool attempt(Guess guess, Reading read);

  /// Reads elements, with commas between them, up to and including `closer`.
  void parseList(Token closer, auto parseElement) {
    while (!at(closer)) {
      parseElement();
      if (!at(closer)) expect(Token::Comma);
    }
    next();
  }
  /// At a backtick.
  void parseTemplate(auto parseHole) {
    while (!lexer_.rescanAsTemplateSpan().isLast) {
      next();
      parseHole();
      if (!at(Token::RightBrace)) failUnexpected();
    }
    next();
  }

  // types.cpp
  void parseType(bool allowsConditional = true);
  bool atFunctionType();
  void parseTypeOperand(bool allowsConditional);
  void parsePrimaryType();
  void parseTypeReference();
  void parseTupleElement();
  void parseTypeMembers();
  void parseTypeMember();
  bool atIndexSignature();
  void parseReturnType();
  void parseTypeArguments();
  void eraseTypeParameters();
  void eraseAnnotation();
  void eraseReturnType();

  // expressions.cpp
  void parseExpression(bool allowsIn = true);
  void parseAssignment(Context context);
  void parseAssignment() { parseAssignment(Context()); }
  void parseOperators(bool allowsIn);
  void eraseAssertion(int loosestPrecedence);
  bool atConditional();
  static bool startsExpression(const Lexeme& token);
  /// Those that give a bool tell whether they read an arrow function, which nothing can continue.
  bool parseUnary(Context context);
  bool parsePrimary(Context context);
  bool parseAsync(Context context);
  void parseSuffixes();
  bool eraseTypeArgumentsOfValue();
  void parseElement();
  void parseObjectMember();
  void parsePropertyKey();
  static bool startsPropertyKey(const Lexeme& token);

  // functions.cpp
  bool parseParenthesized(Context context, bool isCall);
  Cover parseCover();
  bool parseGenericArrow(Context context, bool staysOnLine);
  void parseArrowReturnType();
  void parseArrowBody(Context context);
  /// These two tell whether there is a body.
  bool parseFunction();
  bool parseSignatureAndBody();
  void parseParameters();
  void parseBindingTarget();
  void parseMethodPrefix();

  // classes.cpp
  void parseDecorators();
  void parseClass();
  void parseClassMember();
  bool atModifier();
  void parseFieldRest(const Lexeme& key);

  // statements.cpp
  void parseBlock();
  void parseListedStatement();
  void parseBodyStatement();
  Statement parseStatement();
  void parseCondition();
  void parseFor();
  void parseSwitch();
  void parseTry();
  bool atVariables();
  void parseVariables(bool allowsIn);

  // declarations.cpp
  std::optional<Statement> parseDeclaration(uint32_t start);
  std::optional<Statement> parseWordDeclaration(uint32_t start);
  void parseEnum();
  Statement parseNamespace(uint32_t start);
  Statement parseImport(uint32_t start);
  Statement parseExport();
  void parseSpecifiers();
  void parseModuleRequest();

  std::u16string& text_;
  /// The lexer has no token for `@`, so it reads this copy, which has `~` in its place.
  const std::u16string scanned_;
  const uintptr_t stackLimit_;
  NameTable names_;
  Failure failure_;
  Lexer lexer_;
  Lexeme& token_ = lexer_.token;

  std::vector<Edit> edits_;
  /// No guess fails twice, or nested ones would take exponential time.
  std::unordered_set<uint64_t> failedGuesses_;
  /// Where the lists of type arguments that are being read start. They fail together, as in `[a < b, c < d, ...]`.
  std::vector<uint32_t> openAngles_;
  /// Where `module Name` stands, which is refused even in a declaration.
  std::optional<uint32_t> moduleKeyword_;
  /// Where the operand of the latest `return`, `throw` or `yield` starts. It must stay on the keyword's line.
  uint32_t boundOperand_ = UINT32_MAX;
};

/// Keeps what `read` took if it gives true. If it gives false or fails, nothing has happened.
template <class Reading>
bool Stripper::attempt(Guess guess, Reading read) {
  const Lexeme first = token_;
  if (failedGuesses_.contains(keyOf(guess, first.start))) return false;
  const size_t editCount = edits_.size();
  const size_t angleCount = openAngles_.size();
  std::jmp_buf outer;
  std::memcpy(outer, failure_.exit, sizeof outer);
  if (setjmp(failure_.exit) == 0) {  // NOLINT(cert-err52-cpp)
    if (read()) return std::memcpy(failure_.exit, outer, sizeof outer), true;
  }
  std::memcpy(failure_.exit, outer, sizeof outer);
  failure_.error.message.clear();
  if (failure_.error.isStackOverflow) failure_.raiseStackOverflow(first.start);
  for (; openAngles_.size() > angleCount; openAngles_.pop_back()) {
    failedGuesses_.insert(keyOf(Guess::TypeArguments, openAngles_.back()));
  }
  failedGuesses_.insert(keyOf(guess, first.start));
  edits_.resize(editCount);
  token_ = first;
  return false;
}

}  // namespace jsnap::parser
