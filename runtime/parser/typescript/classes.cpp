// Classes, their members and decorators.
#include <algorithm>

#include "runtime/parser/typescript/stripper.h"

namespace jsnap::parser {
namespace {

/// Whether a member that starts so could be read as more of the field before it.
bool continuesField(Token token) {
  return token == Token::LeftBracket || token == Token::Star || token == Token::In || token == Token::Instanceof;
}

}  // namespace

void Stripper::parseDecorators() {
  while (atDecorator()) {
    next();
    parsePrimary({.allowsArrow = false});
    for (;;) {
      if (eat(Token::Dot)) {
        next();
      } else if (eat(Token::LeftParen)) {
        parseList(Token::RightParen, [&] { parseElement(); });
      } else if (at(Token::Not)) {
        eraseToken();
      } else if (!atOpeningAngle() || !eraseTypeArgumentsOfValue()) {
        break;
      }
    }
  }
}

void Stripper::parseClass() {
  expect(Token::Class);
  if (!at("implements")) eat(Token::Identifier);
  eraseTypeParameters();
  if (eat(Token::Extends)) {
    parseUnary({.allowsArrow = false});
    if (const uint32_t start = token_.start; atOpeningAngle()) {
      parseTypeArguments();
      erase(start);
    }
  }
  if (const uint32_t start = token_.start; eat("implements")) {
    do {
      parseTypeReference();
    } while (eat(Token::Comma));
    erase(start);
  }
  expect(Token::LeftBrace);
  while (!eat(Token::RightBrace)) {
    if (!eat(Token::Semicolon)) parseClassMember();
  }
}

/// At a word that only TypeScript puts before a member or a parameter.
bool Stripper::atModifier() {
  static constexpr std::string_view kModifiers[] = {"public",   "private",  "protected", "readonly",
                                                    "override", "abstract", "declare"};
  if (std::ranges::none_of(kModifiers, [&](std::string_view word) { return at(word); })) return false;
  const Lexeme following = lexer_.peek();
  return !following.newlineBefore && (startsPropertyKey(following) || following.type == Token::Star ||
                                      following.type == Token::LeftBrace || following.type == Token::Ellipsis);
}

void Stripper::parseClassMember() {
  const Lexeme first = token_;
  parseDecorators();
  bool keepsPrefix = token_.start != first.start;
  bool isErased = false;
  for (;;) {
    if (atModifier()) {
      isErased |= at("abstract") || at("declare");
      eraseToken();
      continue;
    }
    if (!at("static") && !at("accessor")) break;
    const Lexeme following = lexer_.peek();
    if (at("static") && following.type == Token::LeftBrace) return next(), parseBlock();
    if (at("accessor") && following.newlineBefore) break;
    if (!startsPropertyKey(following) && following.type != Token::Star) break;
    keepsPrefix = true;
    next();
  }
  if (!keepsPrefix && token_.start != first.start && continuesField(token_.type)) put(first.start, ';');

  if (atIndexSignature()) {
    parseTypeMember();
    isErased = true;
    if (!eat(Token::Comma)) expectSemicolon();
  } else {
    parseMethodPrefix();
    const Lexeme key = token_;
    parsePropertyKey();
    if (at(Token::Question) || (at(Token::Not) && !token_.newlineBefore)) eraseToken();
    if (!at(Token::LeftParen) && !at(Token::Less)) {
      parseFieldRest(key);
    } else if (!parseSignatureAndBody()) {
      isErased = true;
      expectSemicolon();
    }
  }
  if (isErased) eraseItem(first, continuesField(token_.type));
}

void Stripper::parseFieldRest(const Lexeme& key) {
  const uint32_t annotation = token_.start;
  const bool isAnnotated = at(Token::Colon);
  eraseAnnotation();
  if (eat(Token::Assign)) {
    parseAssignment();
  } else if (token_.previousEnd != key.end && (isWord(key, "get") || isWord(key, "set") || isWord(key, "static"))) {
    // Bare, it would be the prefix of the next member.
    put(isAnnotated ? annotation : token_.previousEnd - 1, ';');
  }
  expectSemicolon();
}

}  // namespace jsnap::parser
