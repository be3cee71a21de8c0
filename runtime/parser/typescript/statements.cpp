// The statements that JavaScript has too.
#include "runtime/parser/typescript/stripper.h"

namespace jsnap::parser {

void Stripper::parseBlock() {
  expect(Token::LeftBrace);
  while (!eat(Token::RightBrace)) parseListedStatement();
}

void Stripper::parseListedStatement() {
  const Lexeme first = token_;
  if (parseStatement() == Statement::Kept) return;
  eraseItem(first, at(Token::LeftParen) || at(Token::LeftBracket) || at(Token::Backtick) || at(Token::Plus) ||
                       at(Token::Minus) || at(Token::Slash) || at(Token::SlashAssign) || at(Token::Less));
}

/// Of an `if`, a loop or a label, which must still have a body afterwards.
void Stripper::parseBodyStatement() {
  const uint32_t start = token_.start;
  if (parseStatement() == Statement::Kept) return;
  erase(start);
  put(start, ';');
}

/// The caller erases it, unless it is kept.
Stripper::Statement Stripper::parseStatement() {
  checkStack();
  parseDecorators();
  if (const std::optional<Statement> declaration = parseDeclaration(token_.start)) return *declaration;
  switch (token_.type) {
    case Token::Export: return parseExport();
    case Token::LeftBrace: parseBlock(); break;
    case Token::Semicolon: next(); break;
    case Token::If:
      do {
        parseCondition();
        parseBodyStatement();
        if (!eat(Token::Else)) return Statement::Kept;
      } while (at(Token::If));
      parseBodyStatement();
      break;
    case Token::With:
    case Token::While:
      parseCondition();
      parseBodyStatement();
      break;
    case Token::Do:
      next();
      parseBodyStatement();
      at(Token::While) ? parseCondition() : failUnexpected();
      eat(Token::Semicolon);
      break;
    case Token::For: parseFor(); break;
    case Token::Switch: parseSwitch(); break;
    case Token::Try: parseTry(); break;
    case Token::Debugger:
    case Token::Break:
    case Token::Continue:
    case Token::Return:
    case Token::Throw:
      next();
      boundOperand_ = token_.start;
      if (!token_.newlineBefore && startsExpression(token_)) parseExpression();
      expectSemicolon();
      break;
    default:
      if (at(Token::Identifier) && lexer_.peek().type == Token::Colon) {
        next();
        next();
        parseBodyStatement();
      } else {
        parseExpression();
        expectSemicolon();
      }
  }
  return Statement::Kept;
}

/// With the keyword before it.
void Stripper::parseCondition() {
  next();
  expect(Token::LeftParen);
  parseExpression();
  expect(Token::RightParen);
}

void Stripper::parseFor() {
  next();
  eat("await");
  expect(Token::LeftParen);
  if (atVariables()) {
    parseVariables(false);
  } else if (!at(Token::Semicolon)) {
    parseExpression(false);
  }
  if (!eat(Token::In) && !eat("of")) {
    expect(Token::Semicolon);
    if (!at(Token::Semicolon)) parseExpression();
    expect(Token::Semicolon);
  }
  if (!at(Token::RightParen)) parseExpression();
  expect(Token::RightParen);
  parseBodyStatement();
}

void Stripper::parseSwitch() {
  parseCondition();
  expect(Token::LeftBrace);
  while (!eat(Token::RightBrace)) {
    if (eat(Token::Case)) {
      do {
        parseAssignment({.endsAtColon = true});
      } while (eat(Token::Comma));
      expect(Token::Colon);
    } else if (eat(Token::Default)) {
      expect(Token::Colon);
    } else {
      parseListedStatement();
    }
  }
}

void Stripper::parseTry() {
  next();
  parseBlock();
  if (eat(Token::Catch)) {
    if (at(Token::LeftParen)) parseParameters();
    parseBlock();
  }
  if (eat(Token::Finally)) parseBlock();
}

bool Stripper::atVariables() {
  if (at(Token::Var) || at(Token::Const)) return true;
  if (at("let")) {
    const Token following = lexer_.peek().type;
    return following == Token::Identifier || following == Token::LeftBracket || following == Token::LeftBrace;
  }
  if (!at("using") && !at("await")) return false;
  const Lexeme first = token_;
  eat("await");
  const bool isUsing = eat("using") && at(Token::Identifier) && !token_.newlineBefore && !at("of") && !at("as");
  token_ = first;
  return isUsing;
}

void Stripper::parseVariables(bool allowsIn) {
  eat("await");
  do {
    next();
    parseBindingTarget();
    if (at(Token::Not) && !token_.newlineBefore) eraseToken();
    eraseAnnotation();
    if (eat(Token::Assign)) parseAssignment({.allowsIn = allowsIn});
  } while (at(Token::Comma));
}

}  // namespace jsnap::parser
