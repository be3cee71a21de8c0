// Assignment targets and binding patterns.
#include <utility>

#include "runtime/parser/parser.h"

namespace jsnap::parser {
namespace {

constexpr std::string_view kInvalidPatternTarget = "Invalid destructuring assignment target";
constexpr std::string_view kRestNotLast = "Rest element must be last element";
constexpr std::string_view kStrictEvalOrArguments = "Unexpected eval or arguments in strict mode";

bool isEvalOrArguments(const Name* name) { return name->word == Word::Eval || name->word == Word::Arguments; }

}  // namespace

/// `arguments[i]` and `arguments.length` were counted as plain reads. This one is written, deleted or called.
void Parser::noteArgumentsEscape(Node* node) {
  if (node->is(NodeKind::OptionalChain)) node = node->as<Unary>()->operand;
  if (!node->is(NodeKind::Member) && !node->is(NodeKind::Index)) return;
  Node* object = node->is(NodeKind::Member) ? node->as<Member>()->object : node->as<Binary>()->left;
  if (object->is(NodeKind::Identifier) && object->as<Identifier>()->name->word == Word::Arguments) {
    state_->escapingArguments++;
  }
}

void Parser::checkSimpleTarget(Node* target, bool allowsCall, std::string_view message) {
  switch (target->kind) {
    case NodeKind::Identifier: {
      Name* name = target->as<Identifier>()->name;
      if (isEvalOrArguments(name) && isStrict()) fail(target->position, kStrictEvalOrArguments);
      return scopes_.noteUse(name, true);
    }
    case NodeKind::Member:
      if (Member* member = target->as<Member>(); member->object->is(NodeKind::This)) {
        const uint32_t owner = scopes_.current()->functionScopeId;
        if (std::exchange(member->name->fieldOwner, owner) != owner) state_->function->expectedFields++;
      }
      [[fallthrough]];
    case NodeKind::Index: return noteArgumentsEscape(target);
    case NodeKind::PrivateMember: return;
    case NodeKind::Call:
      // Old web pages have such code in branches that never run, so it only throws when it does.
      if (allowsCall && !isStrict() && !target->as<Call>()->callee->is(NodeKind::Super)) return;
      [[fallthrough]];
    default: fail(target->position, message);
  }
}

void Parser::convertToPatternElement(Node* element) {
  if (element->is(NodeKind::Assign) && element->op == Token::Assign && !element->isParenthesized) {
    Node* target = element->as<Binary>()->left;
    if (!target->isPattern()) checkSimpleTarget(target, false, kInvalidPatternTarget);
  } else if (element->isPattern() && !element->isParenthesized) {
    convertToPattern(element);
  } else {
    checkSimpleTarget(element, false, kInvalidPatternTarget);
  }
}

void Parser::convertToPattern(Node* literal) {
  checkStack();
  NodeList items = literal->as<ListNode>()->items;
  for (Node* item : items) {
    if (item->is(NodeKind::Spread)) {
      if (item != items.back() || literal->hasTrailingComma) fail(item->position, kRestNotLast);
      Node* target = item->as<Unary>()->operand;
      if (target->is(NodeKind::Assign)) fail(target->position, kInvalidPatternTarget);
      if (literal->is(NodeKind::Object) && target->isPattern()) {
        fail(target->position, "`...` must be followed by an assignable reference in assignment contexts");
      }
      convertToPatternElement(target);
    } else if (item->is(NodeKind::Property)) {
      convertToPatternElement(item->as<Property>()->value);
    } else if (!item->is(NodeKind::Elision)) {
      convertToPatternElement(item);
    }
  }
}

void Parser::checkBindingName(Name* name, uint32_t position) {
  if (name->word < Word::Eval) return;
  checkIdentifier(name, position);
  if (isEvalOrArguments(name) && isStrict()) fail(position, kStrictEvalOrArguments);
}

Identifier* Parser::parseBindingName() {
  if (!at(Token::Identifier)) failUnexpected();
  checkBindingName(token_.name, token_.start);
  Identifier* identifier = makeIdentifier(NodeKind::Identifier, token_.start, token_.name);
  next();
  return identifier;
}

Node* Parser::declareBinding(Identifier* identifier, BindingKind kind) {
  Name* name = identifier->name;
  const uint32_t position = identifier->position;
  switch (kind) {
    case BindingKind::Var:
      scopes_.declareVar(name, VariableKind::Var, position);
      scopes_.noteUse(name, true);
      break;
    case BindingKind::Parameter:
      if (!scopes_.findHere(name)) {
        scopes_.add(name, VariableKind::Parameter, position);
      } else if (state_->duplicateParameter == kNowhere) {
        state_->duplicateParameter = position;
      }
      break;
    case BindingKind::Let:
    case BindingKind::Const:
      if (name->word == Word::Let) fail(position, "let is disallowed as a lexically bound name");
      [[fallthrough]];
    case BindingKind::CatchPattern:
      scopes_.declareLexical(name, kind == BindingKind::Const ? VariableKind::Const : VariableKind::Let, position);
  }
  return identifier;
}

Node* Parser::parseBindingTarget(BindingKind kind) {
  if (!at(Token::LeftBracket) && !at(Token::LeftBrace)) return declareBinding(parseBindingName(), kind);
  checkStack();
  const bool isArray = at(Token::LeftBracket);
  const Token closer = isArray ? Token::RightBracket : Token::RightBrace;
  auto* pattern = make<ListNode>(isArray ? NodeKind::Array : NodeKind::Object, token_.start);
  const size_t base = pending_.size();
  next();
  while (!eat(closer)) {
    if (at(Token::Ellipsis)) {
      pattern->hasSpread = true;
      pending_.push_back(parseBindingRest(kind, closer));
    } else if (!isArray) {
      pending_.push_back(parseBindingProperty(kind));
    } else if (at(Token::Comma)) {
      pending_.push_back(make(NodeKind::Elision, token_.start));
    } else {
      pending_.push_back(parseBindingDefault(parseBindingTarget(kind)));
    }
    if (!at(closer)) expect(Token::Comma);
  }
  pattern->items = takeList(base);
  return pattern;
}

Node* Parser::parseBindingDefault(Node* target) {
  const uint32_t position = token_.start;
  if (!eat(Token::Assign)) return target;
  state_->hasParameterExpressions |= state_->inParameters;
  return makeBinary(NodeKind::Assign, Token::Assign, position, target, parseAssignment());
}

Node* Parser::parseBindingRest(BindingKind kind, Token closer) {
  const uint32_t position = token_.start;
  next();
  if (closer == Token::RightBrace && !at(Token::Identifier)) {
    fail(token_.start, "`...` must be followed by an identifier in declaration contexts");
  }
  Node* rest = makeUnary(NodeKind::Spread, position, parseBindingTarget(kind));
  if (at(Token::Assign)) fail(token_.start, "Rest parameter may not have a default initializer");
  if (at(Token::Comma)) {
    fail(position, closer == Token::RightParen ? "Rest parameter must be last formal parameter" : kRestNotLast);
  }
  return rest;
}

Node* Parser::parseBindingProperty(BindingKind kind) {
  auto* property = make<Property>(NodeKind::Property, token_.start);
  const Lexeme key = token_;
  parsePropertyKey(property);
  state_->hasParameterExpressions |= state_->inParameters && property->isComputed;
  if (eat(Token::Colon)) {
    property->value = parseBindingDefault(parseBindingTarget(kind));
    return property;
  }
  if (key.type != Token::Identifier) failUnexpected();
  checkBindingName(key.name, key.start);
  property->value = parseBindingDefault(declareBinding(property->key->as<Identifier>(), kind));
  return property;
}

}  // namespace jsnap::parser
