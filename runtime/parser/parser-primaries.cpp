// Identifiers, literals and parentheses.
#include "runtime/parser/escapes.h"
#include "runtime/parser/parser.h"
#include "runtime/parser/regexp-syntax.h"

namespace jsnap::parser {
namespace {

bool startsPropertyKey(Token token) {
  return isIdentifierName(token) || token == Token::String || token == Token::Number || token == Token::BigInt ||
         token == Token::LeftBracket || token == Token::PrivateName;
}

}  // namespace

Node* Parser::parsePrimary() {
  switch (type()) {
    case Token::Identifier: return atAsyncFunction() ? parseFunctionExpression() : parseIdentifierReference();
    case Token::This: return parseImplicit(NodeKind::This, parse_.implicit.receiver);
    case Token::Null:
    case Token::True:
    case Token::False: {
      Node* node = make(at(Token::Null)   ? NodeKind::Null
                        : at(Token::True) ? NodeKind::True
                                          : NodeKind::False,
                        token_.start);
      next();
      return node;
    }
    case Token::Number:
    case Token::BigInt:
    case Token::String: return parseLiteral();
    case Token::Slash:
    case Token::SlashAssign: return parseRegExp();
    case Token::Backtick: return parseTemplate(false);
    case Token::LeftParen: return parseParenthesized();
    case Token::LeftBracket: return parseArrayLiteral();
    case Token::LeftBrace: return parseObjectLiteral();
    case Token::Function: return parseFunctionExpression();
    case Token::Class: return parseClass(false);
    case Token::New: return parseNew();
    case Token::Percent: return parseIntrinsic();
    default: failUnexpected();
  }
}

void Parser::checkIdentifier(Name* name, uint32_t position) {
  if (name->word == Word::Await) {
    bool isReserved = state_->allowsAwait || state_->reservesAwait || (state_->permissions & kModuleCode);
    if (isReserved) fail(position, "Unexpected reserved word");
  } else if (name->word >= Word::Let) {
    if (isStrict()) fail(position, "Unexpected strict mode reserved word");
    if (name->word == Word::Yield && state_->allowsYield) fail(position, "Unexpected identifier 'yield'");
  }
}

Identifier* Parser::makeReference(Name* name, uint32_t position) {
  if (name->word >= Word::Arguments) {
    checkIdentifier(name, position);
    if (name->word == Word::Arguments) {
      if (state_->permissions & kForbidArguments) {
        fail(position, "'arguments' is not allowed in class field initializer or static initialization block");
      }
      state_->escapingArguments++;
    }
  }
  scopes_.noteUse(name);
  return makeIdentifier(NodeKind::Identifier, position, name);
}

Node* Parser::parseIdentifierReference() {
  Node* node = makeReference(token_.name, token_.start);
  next();
  return node;
}

Node* Parser::parseImplicit(NodeKind kind, Name* name) {
  scopes_.noteUse(name);
  Node* node = makeIdentifier(kind, token_.start, name);
  next();
  return node;
}

Node* Parser::parseLiteral() {
  if (token_.legacy != Legacy::None) checkLegacySyntax(token_);
  Node* node = nullptr;
  if (at(Token::Number)) {
    node = make<Number>(NodeKind::Number, token_.start);
    node->as<Number>()->value = token_.number;
  } else {
    auto* literal = make<Literal>(at(Token::String) ? NodeKind::String : NodeKind::BigInt, token_.start);
    literal->start = at(Token::String) ? token_.start + 1 : token_.start;
    literal->end = token_.end - 1;
    literal->hasEscape = token_.hasEscape;
    node = literal;
  }
  next();
  return node;
}

Name* Parser::parseStringAsName() {
  if (!at(Token::String)) failUnexpected();
  checkLegacySyntax(token_);
  Text text = textOf(token_.start + 1, token_.end - 1);
  if (token_.hasEscape) {
    buffer_.clear();
    appendCooked(buffer_, text);
    text = Text::of(buffer_);
  }
  Name* name = parse_.names.intern(text);
  next();
  return name;
}

Node* Parser::parseRegExp() {
  auto* node = make<RegExp>(NodeKind::RegExp, token_.start);
  node->flagsStart = lexer_.rescanAsRegExp();
  node->end = token_.end;
  if (!records_) {
    Text pattern = textOf(node->position + 1, node->flagsStart - 1);
    Text flags = textOf(node->flagsStart, node->end);
    buffer_.clear();
    pattern.appendTo(buffer_);
    flags.appendTo(buffer_);
    std::u16string_view both = buffer_;
    if (const char* error = checkRegExpSyntax(both.substr(0, pattern.length), both.substr(pattern.length))) {
      if (checkRegExpSyntax(u"", both.substr(pattern.length))) fail(node->flagsStart, error);
      failure_.raise(node->position, "Invalid regular expression: /%/%: %", pattern, flags, Text::of(error));
    }
  }
  next();
  return node;
}

Node* Parser::parseTemplate(bool isTagged) {
  auto* node = make<ListNode>(NodeKind::Template, token_.start);
  const size_t base = pending_.size();
  for (;;) {
    TemplateSpan span = lexer_.rescanAsTemplateSpan();
    if (span.escapeError && !isTagged) fail(span.errorPosition, span.escapeError);
    auto* text = make<Literal>(NodeKind::String, span.start);
    text->start = span.start;
    text->end = span.end;
    text->hasEscape = true;
    text->hasNoValue = span.escapeError != nullptr;
    pending_.push_back(text);
    next();
    if (span.isLast) break;
    pending_.push_back(parseExpression());
    if (!at(Token::RightBrace)) fail(token_.start, "Missing } in template expression");
  }
  node->items = takeList(base);
  return node;
}

Node* Parser::parseParenthesized() {
  const uint32_t start = token_.start;
  const size_t base = pending_.size();
  const CoverError outer = coverError_;
  coverError_ = {};
  next();
  likelyCalledAt_ = token_.start;
  auto onlyAsParameters = [this](const char* message) {
    if (!coverError_.message) coverError_ = {token_.start, message};
  };
  do {
    if (at(Token::RightParen)) {
      onlyAsParameters("Unexpected token ')'");
      break;
    }
    if (at(Token::Ellipsis)) onlyAsParameters("Unexpected token '...'");
    pending_.push_back(parseSpreadOrElement());
  } while (eat(Token::Comma));
  expect(Token::RightParen);
  if (!at(Token::Arrow)) failOnCoverError();
  coverError_ = outer;
  arrowHeadStart_ = start;
  arrowHeadEnd_ = token_.previousEnd;

  Node* node = nullptr;
  if (pending_.size() == base + 1) {
    node = pending_.back();
    pending_.pop_back();
  } else {
    node = make<ListNode>(NodeKind::Sequence, start);
    node->as<ListNode>()->items = takeList(base);
  }
  node->isParenthesized = true;
  return node;
}

Node* Parser::parseIntrinsic() {
  if (!options_.allowsNativesSyntax) failUnexpected();
  next();
  if (!at(Token::Identifier)) failUnexpected();
  Node* node = makeIdentifier(NodeKind::Intrinsic, token_.start, token_.name);
  next();
  if (!at(Token::LeftParen)) failUnexpected();
  return node;
}

Node* Parser::parseSpreadOrElement() {
  const uint32_t position = token_.start;
  if (!eat(Token::Ellipsis)) return parseAssignmentOrPattern();
  return makeUnary(NodeKind::Spread, position, parseAssignmentOrPattern());
}

Node* Parser::parseArrayLiteral() {
  auto* node = make<ListNode>(NodeKind::Array, token_.start);
  const size_t base = pending_.size();
  next();
  while (!eat(Token::RightBracket)) {
    node->hasSpread |= at(Token::Ellipsis);
    pending_.push_back(at(Token::Comma) ? make(NodeKind::Elision, token_.start) : parseSpreadOrElement());
    node->hasTrailingComma = !at(Token::RightBracket);
    if (node->hasTrailingComma) expect(Token::Comma);
  }
  node->items = takeList(base);
  return node;
}

Node* Parser::parseObjectLiteral() {
  auto* node = make<ListNode>(NodeKind::Object, token_.start);
  const size_t base = pending_.size();
  bool setsPrototype = false;
  next();
  while (!eat(Token::RightBrace)) {
    node->hasSpread |= at(Token::Ellipsis);
    Node* member = at(Token::Ellipsis) ? parseSpreadOrElement() : parseObjectMember();
    if (member->is(NodeKind::Property) && member->as<Property>()->propertyKind == PropertyKind::Prototype) {
      if (setsPrototype && !coverError_.message) {
        coverError_ = {member->position, "Duplicate __proto__ fields are not allowed in object literals"};
      }
      setsPrototype = true;
    }
    pending_.push_back(member);
    node->hasTrailingComma = !at(Token::RightBrace);
    if (node->hasTrailingComma) expect(Token::Comma);
  }
  node->items = takeList(base);
  return node;
}

/// Reads `async`, `*`, `get` and `set`, unless they are the key itself. Any of them makes the property a function.
FunctionTraits Parser::parseMethodModifiers(Property* property) {
  FunctionTraits traits{.form = FunctionForm::Method};
  if (atWord(Word::Get) || atWord(Word::Set)) {
    if (!startsPropertyKey(lexer_.peek().type)) return traits;
    property->propertyKind = atWord(Word::Get) ? PropertyKind::Getter : PropertyKind::Setter;
    traits.form = atWord(Word::Get) ? FunctionForm::Getter : FunctionForm::Setter;
    next();
    return traits;
  }
  if (atWord(Word::Async)) {
    Lexeme following = lexer_.peek();
    traits.isAsync = !following.newlineBefore && (startsPropertyKey(following.type) || following.type == Token::Star);
    if (traits.isAsync) next();
  }
  traits.isGenerator = eat(Token::Star);
  if (traits.isAsync || traits.isGenerator) property->propertyKind = PropertyKind::Method;
  return traits;
}

void Parser::parsePropertyKey(Property* property) {
  const uint32_t position = token_.start;
  if (isIdentifierName(type())) {
    property->key = makeIdentifier(NodeKind::Identifier, position, token_.name);
    next();
  } else if (at(Token::Number) || at(Token::BigInt)) {
    property->key = parseLiteral();
  } else if (eat(Token::LeftBracket)) {
    property->isComputed = true;
    property->key = parseAssignment();
    expect(Token::RightBracket);
  } else {
    property->key = makeIdentifier(NodeKind::Identifier, position, parseStringAsName());
  }
}

Node* Parser::parseObjectMember() {
  auto* property = make<Property>(NodeKind::Property, token_.start);
  const FunctionTraits traits = parseMethodModifiers(property);
  const Lexeme key = token_;
  parsePropertyKey(property);
  if (property->propertyKind != PropertyKind::Value || at(Token::LeftParen)) {
    if (property->propertyKind == PropertyKind::Value) property->propertyKind = PropertyKind::Method;
    property->value = parseFunctionRest(makeFunction(traits, property->position));
    return property;
  }
  if (!eat(Token::Colon)) return parseShorthand(property, key);
  if (!property->isComputed && property->key->is(NodeKind::Identifier) &&
      property->key->as<Identifier>()->name->word == Word::Proto) {
    property->propertyKind = PropertyKind::Prototype;
  }
  property->value = parseAssignmentOrPattern();
  return property;
}

Node* Parser::parseShorthand(Property* property, const Lexeme& key) {
  if (key.type != Token::Identifier) failUnexpected();
  property->propertyKind = PropertyKind::Shorthand;
  property->value = makeReference(key.name, key.start);
  if (at(Token::Assign)) {
    const uint32_t position = token_.start;
    if (!coverError_.message) coverError_ = {position, "Invalid shorthand property initializer"};
    next();
    property->value = makeBinary(NodeKind::Assign, Token::Assign, position, property->value, parseAssignment());
  }
  return property;
}

}  // namespace jsnap::parser
