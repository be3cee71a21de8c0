// The stripper's entry point, and what all its parts share.
#include <algorithm>

#include "runtime/base/unicode.h"
#include "runtime/parser/typescript/stripper.h"

namespace jsnap::parser {
namespace {

std::u16string withoutAtSigns(std::u16string text) {
  std::ranges::replace(text, u'@', u'~');
  return text;
}

StripError unsupported(uint32_t position, const char* message) {
  StripError error;
  error.isUnsupported = true;
  error.describe(position, message, {});
  return error;
}

}  // namespace

std::optional<StripError> stripTypes(std::u16string& text, uintptr_t stackLimit) {
  return Stripper(text, stackLimit).run();
}

Stripper::Stripper(std::u16string& text, uintptr_t stackLimit)
    : text_(text),
      scanned_(withoutAtSigns(text)),
      stackLimit_(stackLimit),
      lexer_(Text::of(scanned_), names_, failure_) {}

std::optional<StripError> Stripper::run() {
  if (setjmp(failure_.exit)) return StripError{failure_.error};  // NOLINT(cert-err52-cpp)
  lexer_.forbidHtmlComments();
  lexer_.seek(0);
  while (!at(Token::End)) parseListedStatement();

  if (moduleKeyword_)
    return unsupported(*moduleKeyword_, "`module` keyword is not supported. Use `namespace` instead.");
  const auto refused = std::ranges::find_if(edits_, &Edit::refusal);
  if (refused != edits_.end()) return unsupported(refused->start, refused->refusal);
  for (const Edit& edit : edits_) {
    for (uint32_t i = edit.start; i < edit.end; i++) {
      if (text_[i] != '\t' && !isLineTerminator(text_[i])) text_[i] = edit.fill;
    }
  }
  return std::nullopt;
}

void Stripper::expectSemicolon() {
  if (eat(Token::Semicolon) || token_.newlineBefore || at(Token::RightBrace) || at(Token::End)) return;
  failure_.raise(token_.start, "Expected a semicolon");
}

bool Stripper::nextOnLineIs(Token type) {
  const Lexeme following = lexer_.peek();
  return following.type == type && !following.newlineBefore;
}

bool Stripper::hasLineBreak(uint32_t start, uint32_t end) const {
  return std::any_of(&text_[start], &text_[end], isLineTerminator);
}

void Stripper::failUnexpected() {
  if (at(Token::End)) failure_.raise(token_.start, "Unexpected eof");
  failure_.raise(token_.start, "Unexpected token `%`", Text::of(text_).slice(token_.start, token_.end));
}

void Stripper::checkStack() {
  if (reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) < stackLimit_) failure_.raiseStackOverflow(token_.start);
}

void Stripper::erase(uint32_t start) {
  while (!edits_.empty() && edits_.back().start >= start) edits_.pop_back();
  edits_.push_back({start, token_.previousEnd, ' ', nullptr});
}

void Stripper::eraseToken() {
  const uint32_t start = token_.start;
  next();
  erase(start);
}

/// Erases a statement or a class member. If what follows `wouldContinue` what went before, a semicolon parts them.
void Stripper::eraseItem(const Lexeme& first, bool wouldContinue) {
  erase(first.start);
  if (!wouldContinue || first.previousEnd == 0) return;
  if (!token_.newlineBefore && text_[token_.previousEnd - 1] == ';') return put(token_.previousEnd - 1, ';');
  // A semicolon that is there may belong to something erased.
  put(text_[first.previousEnd - 1] == ';' ? first.previousEnd - 1 : first.start, ';');
}

}  // namespace jsnap::parser
