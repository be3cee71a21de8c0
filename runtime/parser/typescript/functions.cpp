// Functions and arrows. An arrow's parameters are read once, as an expression that may have annotations.
#include "runtime/parser/typescript/stripper.h"

namespace jsnap::parser {

/// With `isCall`, the parentheses follow `async`.
bool Stripper::parseParenthesized(Context context, bool isCall) {
  const bool isEmptyCall = isCall && lexer_.peek().type == Token::RightParen;
  const Cover parsed = parseCover();
  const Cover cover = isEmptyCall ? Cover::Either : parsed;
  if (cover == Cover::Expression || (cover == Cover::Either && !context.allowsArrow)) return false;
  if (cover == Cover::Either && !at(Token::Arrow)) {
    if (!at(Token::Colon)) return false;
    if (context.endsAtColon) {
      return attempt(Guess::ArrowInBranch, [&] {
        parseArrowReturnType();
        parseArrowBody(context);
        return at(Token::Colon);
      });
    }
    if (!attempt(Guess::ReturnType, [&] { return parseArrowReturnType(), at(Token::Arrow); })) return false;
  }
  parseArrowReturnType();
  parseArrowBody(context);
  return true;
}

Stripper::Cover Stripper::parseCover() {
  expect(Token::LeftParen);
  bool isTyped = at(Token::RightParen);
  bool isExpression = false;
  parseList(Token::RightParen, [&] {
    eat(Token::Ellipsis);
    if (at(Token::Identifier)) {
      const Token following = lexer_.peek().type;
      isExpression |= following != Token::Comma && following != Token::RightParen && following != Token::Assign;
    } else {
      isExpression |= !at(Token::LeftBracket) && !at(Token::LeftBrace);
    }
    parseAssignment();
    if (!at(Token::Question) && !at(Token::Colon)) return;
    isTyped = true;
    if (at(Token::Question)) eraseToken();
    eraseAnnotation();
    if (eat(Token::Assign)) parseAssignment();
  });
  return isTyped ? Cover::Parameters : isExpression ? Cover::Expression : Cover::Either;
}

/// If it `staysOnLine` with the word before it, its parenthesis moves up to where its type parameters were.
bool Stripper::parseGenericArrow(Context context, bool staysOnLine) {
  const uint32_t start = token_.start;
  const bool isArrow = attempt(Guess::ArrowHead, [&] {
    eraseTypeParameters();
    if (staysOnLine && hasLineBreak(start, token_.start)) {
      put(start, '(');
      put(token_.start, ' ');
    }
    parseParameters();
    parseArrowReturnType();
    return at(Token::Arrow);
  });
  if (isArrow) parseArrowBody(context);
  return isArrow;
}

/// No line may end between the parameters and the arrow, so the parenthesis moves down to where the type ended.
void Stripper::parseArrowReturnType() {
  if (!at(Token::Colon)) return;
  const uint32_t parenthesis = token_.previousEnd - 1;
  eraseReturnType();
  if (!hasLineBreak(parenthesis, token_.previousEnd)) return;
  put(parenthesis, ' ');
  put(token_.previousEnd - 1, ')');
}

void Stripper::parseArrowBody(Context context) {
  if (at(Token::Arrow) && token_.newlineBefore) {
    failure_.raise(token_.start, "Unexpected line break between arrow head and arrow");
  }
  expect(Token::Arrow);
  at(Token::LeftBrace) ? parseBlock() : parseAssignment(context);
}

bool Stripper::parseFunction() {
  expect(Token::Function);
  eat(Token::Star);
  eat(Token::Identifier);
  return parseSignatureAndBody();
}

bool Stripper::parseSignatureAndBody() {
  eraseTypeParameters();
  parseParameters();
  eraseReturnType();
  if (!at(Token::LeftBrace)) return false;
  parseBlock();
  return true;
}

void Stripper::parseParameters() {
  expect(Token::LeftParen);
  const uint32_t start = token_.start;
  if (eat(Token::This)) {
    eraseAnnotation();
    if (!at(Token::RightParen)) expect(Token::Comma);
    erase(start);
  }
  parseList(Token::RightParen, [&] {
    parseDecorators();
    for (; atModifier(); next())
      refuse(token_.start, "TypeScript parameter property is not supported in strip-only mode");
    eat(Token::Ellipsis);
    parseBindingTarget();
    if (at(Token::Question)) eraseToken();
    eraseAnnotation();
    if (eat(Token::Assign)) parseAssignment();
  });
}

void Stripper::parseBindingTarget() {
  if (at(Token::LeftBracket) || at(Token::LeftBrace)) {
    parsePrimary({});
  } else if (!eat(Token::This)) {
    expect(Token::Identifier);
  }
}

/// `async`, `*`, `get` or `set`, unless that is the name.
void Stripper::parseMethodPrefix() {
  if (at("async") || at("get") || at("set")) {
    const Lexeme following = lexer_.peek();
    const bool isPrefix =
        at("async") ? !following.newlineBefore && (following.type == Token::Star || startsPropertyKey(following))
                    : startsPropertyKey(following);
    if (isPrefix) next();
  }
  eat(Token::Star);
}

}  // namespace jsnap::parser
