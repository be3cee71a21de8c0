// Declarations, imports and exports. `start` is where the statement starts, with any `export` before it.
#include "runtime/parser/typescript/stripper.h"

namespace jsnap::parser {

/// Nothing, with no token taken, if there is no declaration here.
std::optional<Stripper::Statement> Stripper::parseDeclaration(uint32_t start) {
  checkStack();
  if (at(Token::Enum) || (at(Token::Const) && lexer_.peek().type == Token::Enum)) {
    parseEnum();
    refuse(start, "TypeScript enum is not supported in strip-only mode");
    return Statement::Kept;
  }
  if (atVariables()) {
    parseVariables(true);
    expectSemicolon();
    return Statement::Kept;
  }
  if (at("async") && nextOnLineIs(Token::Function)) next();
  if (at("abstract") && nextOnLineIs(Token::Class)) eraseToken();
  switch (token_.type) {
    case Token::Function: return parseFunction() ? Statement::Kept : (expectSemicolon(), Statement::Erased);
    case Token::Class: return parseClass(), Statement::Kept;
    case Token::Identifier: return parseWordDeclaration(start);
    case Token::Import: {
      const Token following = lexer_.peek().type;
      if (following == Token::LeftParen || following == Token::Dot) return std::nullopt;
      return parseImport(start);
    }
    default: return std::nullopt;
  }
}

/// Those that start with a word that may also be a variable.
std::optional<Stripper::Statement> Stripper::parseWordDeclaration(uint32_t start) {
  if (at("global") && nextOnLineIs(Token::LeftBrace)) return next(), parseBlock(), Statement::Erased;
  if (at("module") && nextOnLineIs(Token::String)) {
    next();
    next();
    at(Token::LeftBrace) ? parseBlock() : expectSemicolon();
    return Statement::Erased;
  }
  if (at("declare")) {
    const Lexeme first = token_;
    next();
    if (const auto inner = token_.newlineBefore ? std::nullopt : parseDeclaration(start)) {
      return *inner == Statement::Typed ? Statement::Typed : Statement::Erased;
    }
    token_ = first;
    return std::nullopt;
  }
  if (!(at("type") || at("interface") || at("namespace") || at("module")) || !nextOnLineIs(Token::Identifier)) {
    return std::nullopt;
  }
  if (at("namespace") || at("module")) return parseNamespace(start);

  const Lexeme keyword = token_;
  next();
  const bool mayBeOperator = at("as") || at("satisfies");
  next();
  if (mayBeOperator && !at(Token::Less) && !at(Token::Assign) && !isWord(keyword, "interface")) {
    token_ = keyword;
    return std::nullopt;
  }
  eraseTypeParameters();
  if (isWord(keyword, "type")) {
    expect(Token::Assign);
    parseType();
    expectSemicolon();
  } else {
    for (bool hasBase = eat(Token::Extends); hasBase; hasBase = eat(Token::Comma)) parseTypeReference();
    parseTypeMembers();
  }
  return Statement::Typed;
}

void Stripper::parseEnum() {
  eat(Token::Const);
  next();
  expect(Token::Identifier);
  expect(Token::LeftBrace);
  parseList(Token::RightBrace, [&] {
    parsePropertyKey();
    if (eat(Token::Assign)) parseAssignment();
  });
}

Stripper::Statement Stripper::parseNamespace(uint32_t start) {
  if (at("module") && !moduleKeyword_) moduleKeyword_ = token_.start;
  do {
    next();
    expectName();
  } while (at(Token::Dot));
  expect(Token::LeftBrace);
  bool hasValues = false;
  while (!eat(Token::RightBrace)) hasValues |= parseStatement() != Statement::Typed;
  if (!hasValues) return Statement::Typed;
  erase(start);
  refuse(start, "TypeScript namespace declaration is not supported in strip-only mode");
  return Statement::Kept;
}

Stripper::Statement Stripper::parseImport(uint32_t start) {
  next();
  // The first word is a modifier, unless it is the name of the default import.
  bool isType = false;
  if (at("type") || at("source") || at("defer")) {
    const Lexeme first = token_;
    next();
    const bool isName = at(Token::Comma) || at(Token::Assign) || (at("from") && lexer_.peek().type == Token::String);
    isType = !isName && isWord(first, "type");
    if (isName) token_ = first;
  }
  if (!at(Token::String)) {
    const bool hasDefault = eat(Token::Identifier);
    if (hasDefault && eat(Token::Assign)) {
      parseAssignment();
      expectSemicolon();
      if (isType) return Statement::Typed;
      refuse(start, "TypeScript import equals declaration is not supported in strip-only mode");
      return Statement::Kept;
    }
    if (!hasDefault || eat(Token::Comma)) parseSpecifiers();
    expect("from");
  }
  parseModuleRequest();
  return isType ? Statement::Typed : Statement::Kept;
}

Stripper::Statement Stripper::parseExport() {
  const uint32_t start = token_.start;
  next();
  if (eat(Token::Assign)) {
    parseAssignment();
    expectSemicolon();
    refuse(start, "TypeScript export assignment is not supported in strip-only mode");
    return Statement::Kept;
  }
  if (eat("as")) {
    expect("namespace");
    expectName();
    expectSemicolon();
    return Statement::Kept;
  }
  const bool isDefault = eat(Token::Default);
  parseDecorators();
  if (const std::optional<Statement> declaration = parseDeclaration(start)) return *declaration;
  if (isDefault) {
    parseAssignment();
    expectSemicolon();
    return Statement::Kept;
  }
  const bool isType = eat("type");
  parseSpecifiers();
  eat("from") ? parseModuleRequest() : expectSemicolon();
  return isType ? Statement::Typed : Statement::Kept;
}

/// `*`, `* as name`, or a list in braces.
void Stripper::parseSpecifiers() {
  if (eat(Token::Star)) {
    if (eat("as")) next();
    return;
  }
  expect(Token::LeftBrace);
  while (!eat(Token::RightBrace)) {
    const Lexeme first = token_;
    int words = 0;
    for (; atName() || at(Token::String); next()) words++;
    // `a` and `a as b` have an odd count, whichever words they are made of.
    const bool isType = words % 2 == 0;
    if (words == 0 || words > 4 || (isType && !isWord(first, "type"))) failUnexpected();
    if (!at(Token::RightBrace)) expect(Token::Comma);
    if (isType) erase(first.start);
  }
}

void Stripper::parseModuleRequest() {
  expect(Token::String);
  if (eat(Token::With) || (!token_.newlineBefore && eat("assert"))) parsePrimary({});
  expectSemicolon();
}

}  // namespace jsnap::parser
