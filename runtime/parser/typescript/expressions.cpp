// Expressions. Literals are read loosely enough to stand for patterns too.
#include <algorithm>

#include "runtime/parser/typescript/stripper.h"

namespace jsnap::parser {
namespace {

constexpr int kNoOperator = 100;

}  // namespace

void Stripper::parseExpression(bool allowsIn) {
  do {
    parseAssignment({.allowsIn = allowsIn});
  } while (eat(Token::Comma));
}

void Stripper::parseAssignment(Context context) {
  for (;;) {
    checkStack();
    if (at("yield")) {
      const Lexeme following = lexer_.peek();
      if (!following.newlineBefore && (following.type == Token::Star || startsExpression(following))) {
        next();
        if (!eat(Token::Star)) boundOperand_ = token_.start;
        continue;
      }
    }
    if (parseUnary(context)) return;
    parseOperators(context.allowsIn);
    if (atConditional()) {
      next();
      parseAssignment({.endsAtColon = true});
      expect(Token::Colon);
    } else if (isAssignmentOperator(token_.type)) {
      next();
    } else {
      return;
    }
  }
}

/// Precedence matters only beside `as`, whose operand reaches back to the last operator that is looser than `<`.
void Stripper::parseOperators(bool allowsIn) {
  int loosest = kNoOperator;
  for (;;) {
    if ((at("as") || at("satisfies")) && !token_.newlineBefore) {
      eraseAssertion(loosest);
      continue;
    }
    const int precedence = precedenceOf(token_.type);
    if (precedence == 0 || (at(Token::In) && !allowsIn)) return;
    loosest = precedence < precedenceOf(Token::Less) ? kNoOperator : std::min(loosest, precedence);
    next();
    parseUnary({.allowsArrow = false});
  }
}

void Stripper::eraseAssertion(int loosestPrecedence) {
  const uint32_t start = token_.start;
  next();
  parseType();
  erase(start);
  if (precedenceOf(token_.type) + at(Token::Power) > loosestPrecedence) {
    failure_.raise(start,
                   "An unparenthesized `as` or `satisfies` expression cannot be followed by an operator that would "
                   "bind differently after type erasure");
  }
  if (token_.newlineBefore && (at(Token::LeftParen) || at(Token::LeftBracket) || at(Token::Backtick))) put(start, ';');
}

/// As opposed to the mark of an arrow's optional parameter.
bool Stripper::atConditional() {
  if (!at(Token::Question)) return false;
  const Token following = lexer_.peek().type;
  return following != Token::Colon && following != Token::Comma && following != Token::RightParen &&
         following != Token::Assign;
}

bool Stripper::startsExpression(const Lexeme& token) {
  using enum Token;
  static constexpr Token kStarters[] = {
      Identifier, Number, BigInt, String, Backtick, PrivateName, LeftParen, LeftBracket, LeftBrace, Not,
      BitNot,     Plus,   Minus,  Slash,  Less,     SlashAssign, Increment, Decrement,   Class,     Delete,
      False,      True,   Import, New,    Null,     Super,       This,      Function,    Typeof,    Void};
  return std::ranges::find(kStarters, token.type) != std::end(kStarters);
}

bool Stripper::parseUnary(Context context) {
  for (;; context.allowsArrow = false) {
    const uint32_t start = token_.start;
    switch (token_.type) {
      case Token::Less:
        if (context.allowsArrow && parseGenericArrow(context, start == boundOperand_)) return true;
        parseTypeArguments();
        refuse(start,
               "The angle-bracket syntax for type assertions, `<T>expr`, is not supported in type strip mode. "
               "Instead, use the 'as' syntax: `expr as T`.");
        continue;
      case Token::BitNot: atDecorator() ? parseDecorators() : next(); continue;
      case Token::New:
        if (lexer_.peek().type == Token::Dot) break;
        [[fallthrough]];
      case Token::Not:
      case Token::Plus:
      case Token::Minus:
      case Token::Increment:
      case Token::Decrement:
      case Token::Typeof:
      case Token::Void:
      case Token::Delete: next(); continue;
      default:
        if (!at("await") || !startsExpression(lexer_.peek())) break;
        next();
        continue;
    }
    if (parsePrimary(context)) return true;
    parseSuffixes();
    if (!token_.newlineBefore && (at(Token::Increment) || at(Token::Decrement))) next();
    return false;
  }
}

bool Stripper::parsePrimary(Context context) {
  checkStack();
  switch (token_.type) {
    case Token::Identifier:
      if (eat("async")) return parseAsync(context);
      next();
      if (!at(Token::Arrow) || !context.allowsArrow) return false;
      parseArrowBody(context);
      return true;
    case Token::LeftParen: return parseParenthesized(context, false);
    case Token::Slash:
    case Token::SlashAssign: lexer_.rescanAsRegExp(); [[fallthrough]];
    case Token::Number:
    case Token::BigInt:
    case Token::String:
    case Token::PrivateName:
    case Token::True:
    case Token::False:
    case Token::Null:
    case Token::This:
    case Token::Super:
    case Token::Import:
    case Token::New: next(); return false;
    case Token::Backtick: parseTemplate([&] { parseExpression(); }); return false;
    case Token::LeftBracket:
      next();
      parseList(Token::RightBracket, [&] {
        if (!at(Token::Comma)) parseElement();
      });
      return false;
    case Token::LeftBrace:
      next();
      parseList(Token::RightBrace, [&] { parseObjectMember(); });
      return false;
    case Token::Function:
      if (!parseFunction()) failUnexpected();
      return false;
    case Token::Class: parseClass(); return false;
    default: failUnexpected();
  }
}

/// After the word `async`, which may be a plain name.
bool Stripper::parseAsync(Context context) {
  if (token_.newlineBefore) return false;
  if (at(Token::Function)) return parsePrimary(context);
  if (!context.allowsArrow) return false;
  if (at(Token::LeftParen)) return parseParenthesized(context, true);
  if (at(Token::Less)) return parseGenericArrow(context, true);
  if (at(Token::Identifier) && lexer_.peek().type == Token::Arrow) next();
  if (!at(Token::Arrow)) return false;
  parseArrowBody(context);
  return true;
}

void Stripper::parseSuffixes() {
  for (;;) {
    switch (token_.type) {
      case Token::QuestionDot:
        next();
        if (atName() || at(Token::PrivateName)) next();
        break;
      case Token::Dot:
        next();
        at(Token::PrivateName) ? next() : expectName();
        break;
      case Token::LeftBracket:
        next();
        parseExpression();
        expect(Token::RightBracket);
        break;
      case Token::LeftParen:
        next();
        parseList(Token::RightParen, [&] { parseElement(); });
        break;
      case Token::Backtick: parsePrimary({}); break;
      case Token::Not:
        if (token_.newlineBefore) return;
        eraseToken();
        break;
      default:
        if (!atOpeningAngle() || !eraseTypeArgumentsOfValue()) return;
    }
  }
}

/// `a < b > c` compares. It has type arguments only if what follows them cannot be a right operand, or is a call.
bool Stripper::eraseTypeArgumentsOfValue() {
  const uint32_t start = token_.start;
  return attempt(Guess::TypeArguments, [&] {
    parseTypeArguments();
    erase(start);
    if (at(Token::LeftParen) || at(Token::Backtick)) return true;
    const bool splitsOperator = token_.start == token_.previousEnd && text_[token_.start] == '=';
    if (splitsOperator || at(Token::Plus) || at(Token::Minus) || at(Token::Less) || atClosingAngle()) return false;
    return token_.newlineBefore || at(Token::Slash) || at("as") || at("satisfies") || !startsExpression(token_);
  });
}

void Stripper::parseElement() {
  eat(Token::Ellipsis);
  parseAssignment();
}

void Stripper::parseObjectMember() {
  if (at(Token::Ellipsis)) return parseElement();
  parseMethodPrefix();
  parsePropertyKey();
  if (at(Token::LeftParen) || at(Token::Less)) {
    if (!parseSignatureAndBody()) failUnexpected();
  } else if (eat(Token::Colon) || eat(Token::Assign)) {
    parseAssignment();
  }
}

bool Stripper::startsPropertyKey(const Lexeme& token) {
  return isIdentifierName(token.type) || token.type == Token::String || token.type == Token::Number ||
         token.type == Token::BigInt || token.type == Token::PrivateName || token.type == Token::LeftBracket;
}

void Stripper::parsePropertyKey() {
  if (!startsPropertyKey(token_)) failUnexpected();
  if (!eat(Token::LeftBracket)) return next();
  parseAssignment();
  expect(Token::RightBracket);
}

}  // namespace jsnap::parser
