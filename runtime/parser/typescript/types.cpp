// Types. The `parse` methods only pass over them; the `erase` ones are where values meet them.
#include "runtime/parser/typescript/stripper.h"

namespace jsnap::parser {

void Stripper::parseType(bool allowsConditional) {
  // A long chain of conditional types is a loop.
  for (;;) {
    checkStack();
    if (atFunctionType()) {
      eat("abstract");
      eat(Token::New);
      eraseTypeParameters();
      parseParameters();
      expect(Token::Arrow);
      return parseReturnType();
    }
    eat(Token::BitOr);
    eat(Token::BitAnd);
    do {
      atFunctionType() ? parseType() : parseTypeOperand(allowsConditional);
    } while (eat(Token::BitOr) ? (eat(Token::BitAnd), true) : eat(Token::BitAnd));
    if (!allowsConditional || token_.newlineBefore || !eat(Token::Extends)) return;
    parseType(false);
    expect(Token::Question);
    parseType();
    expect(Token::Colon);
  }
}

bool Stripper::atFunctionType() {
  if (at(Token::Less) || at(Token::New)) return true;
  if (at("abstract")) return lexer_.peek().type == Token::New;
  if (!at(Token::LeftParen)) return false;
  const Lexeme open = token_;
  const size_t editCount = edits_.size();
  const bool isFunction = attempt(Guess::Parameter, [&] {
    next();
    if (at(Token::RightParen) || at(Token::Ellipsis)) return true;
    if (!at(Token::Identifier) && !at(Token::This) && !at(Token::LeftBrace) && !at(Token::LeftBracket)) return false;
    parseBindingTarget();
    return at(Token::Colon) || at(Token::Comma) || at(Token::Question) || at(Token::Assign) ||
           (eat(Token::RightParen) && at(Token::Arrow));
  });
  token_ = open;
  edits_.resize(editCount);
  return isFunction;
}

void Stripper::parseTypeOperand(bool allowsConditional) {
  while ((at("keyof") || at("unique") || at("readonly")) && startsExpression(lexer_.peek())) next();
  if (at("infer") && lexer_.peek().type == Token::Identifier) {
    next();
    next();
    if (!at(Token::Extends)) return;
    attempt(Guess::Constraint, [&] {
      next();
      parseType(false);
      return !allowsConditional || !at(Token::Question);
    });
    return;
  }
  parsePrimaryType();
  while (!token_.newlineBefore && eat(Token::LeftBracket)) {
    if (!at(Token::RightBracket)) parseType();
    expect(Token::RightBracket);
  }
}

void Stripper::parsePrimaryType() {
  switch (token_.type) {
    case Token::Minus: next(); return at(Token::BigInt) ? next() : expect(Token::Number);
    case Token::Number:
    case Token::BigInt:
    case Token::String:
    case Token::True:
    case Token::False:
    case Token::Null:
    case Token::Void:
    case Token::This: return next();
    case Token::Backtick: return parseTemplate([&] { parseType(); });
    case Token::LeftBrace: return parseTypeMembers();
    case Token::LeftBracket: next(); return parseList(Token::RightBracket, [&] { parseTupleElement(); });
    case Token::LeftParen:
      next();
      parseType();
      return expect(Token::RightParen);
    case Token::Typeof: next(); return parseTypeReference();
    case Token::Const:
    case Token::Import:
    case Token::Identifier: return parseTypeReference();
    default: failUnexpected();
  }
}

void Stripper::parseTypeReference() {
  static constexpr std::string_view kPrimitives[] = {"any",    "bigint", "boolean", "never",     "number",
                                                     "object", "string", "symbol",  "undefined", "unknown"};
  // In `a as number < b`, the `<` compares.
  bool takesArguments = !at(Token::Const);
  for (const std::string_view primitive : kPrimitives) takesArguments &= !at(primitive);
  if (eat(Token::Import)) {
    expect(Token::LeftParen);
    parseList(Token::RightParen, [&] { parseAssignment(); });
  } else {
    expectName();
  }
  for (; eat(Token::Dot); takesArguments = true) at(Token::PrivateName) ? next() : expectName();
  if (takesArguments && atOpeningAngle() && !token_.newlineBefore) parseTypeArguments();
}

void Stripper::parseTupleElement() {
  eat(Token::Ellipsis);
  if (atName()) {
    const Lexeme first = token_;
    next();
    eat(Token::Question);
    if (!eat(Token::Colon)) token_ = first;
    eat(Token::Ellipsis);
  }
  parseType();
  eat(Token::Question);
}

/// The braces of an interface, an object type or a mapped type.
void Stripper::parseTypeMembers() {
  expect(Token::LeftBrace);
  while (!eat(Token::RightBrace)) {
    parseTypeMember();
    if (!eat(Token::Comma)) expectSemicolon();
  }
}

void Stripper::parseTypeMember() {
  const auto eatSign = [&] { return eat(Token::Plus) || eat(Token::Minus); };
  eatSign();
  if ((at("readonly") || at("get") || at("set")) && startsPropertyKey(lexer_.peek())) next();
  if (atIndexSignature()) {
    next();
    next();
    next();
    parseType();
    if (eat("as")) parseType();
    eat(Token::Comma);
    expect(Token::RightBracket);
    eatSign();
  } else if (!at(Token::LeftParen) && !at(Token::Less)) {
    parsePropertyKey();
  }
  eat(Token::Question);
  if (at(Token::LeftParen) || at(Token::Less)) {
    eraseTypeParameters();
    parseParameters();
  }
  eraseReturnType();
}

/// At `[name:`, or at the `[name in` of a mapped type.
bool Stripper::atIndexSignature() {
  if (!at(Token::LeftBracket)) return false;
  const Lexeme open = token_;
  next();
  const bool result = eat(Token::Identifier) && (at(Token::Colon) || at(Token::In));
  token_ = open;
  return result;
}

void Stripper::parseReturnType() {
  const bool asserts =
      at("asserts") && (nextOnLineIs(Token::Identifier) || nextOnLineIs(Token::This)) && eat("asserts");
  if (at(Token::Identifier) || at(Token::This)) {
    const Lexeme following = lexer_.peek();
    if (isWord(following, "is") && !following.newlineBefore) {
      next();
      next();
    } else if (asserts) {
      return next();
    }
  }
  parseType();
}

void Stripper::parseTypeArguments() {
  openAngles_.push_back(token_.start);
  nextCharacter();
  do {
    parseType();
  } while (eat(Token::Comma) && !atClosingAngle());
  if (!atClosingAngle()) failUnexpected();
  openAngles_.pop_back();
  nextCharacter();
}

void Stripper::eraseTypeParameters() {
  const uint32_t start = token_.start;
  if (!eat(Token::Less)) return;
  do {
    while (at(Token::Const) || at(Token::In) || (at("out") && lexer_.peek().type == Token::Identifier)) next();
    expect(Token::Identifier);
    if (eat(Token::Extends)) parseType();
    if (eat(Token::Assign)) parseType();
  } while (eat(Token::Comma) && !atClosingAngle());
  atClosingAngle() ? nextCharacter() : failUnexpected();
  erase(start);
}

void Stripper::eraseAnnotation() {
  const uint32_t start = token_.start;
  if (!eat(Token::Colon)) return;
  parseType();
  erase(start);
}

void Stripper::eraseReturnType() {
  const uint32_t start = token_.start;
  if (!eat(Token::Colon)) return;
  parseReturnType();
  erase(start);
}

}  // namespace jsnap::parser
