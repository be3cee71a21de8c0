// Classes and private names.
#include "runtime/parser/parser.h"

namespace jsnap::parser {
namespace {

bool hasKey(const Property* member, Word word) {
  return !member->isComputed && member->key->is(NodeKind::Identifier) &&
         member->key->as<Identifier>()->name->word == word;
}

VariableKind privateKindOf(PropertyKind kind) {
  switch (kind) {
    case PropertyKind::Getter: return VariableKind::PrivateGetter;
    case PropertyKind::Setter: return VariableKind::PrivateSetter;
    case PropertyKind::Method: return VariableKind::PrivateMethod;
    default: return VariableKind::PrivateField;
  }
}

bool endsFieldName(Token token) {
  return token == Token::LeftParen || token == Token::Assign || token == Token::Semicolon || token == Token::RightBrace;
}

}  // namespace

Class* Parser::parseClass(bool needsName) {
  checkStack();
  auto* node = make<Class>(NodeKind::Class, token_.start);
  const Permissions outerPermissions = state_->permissions;
  state_->permissions |= kStrictCode;
  next();
  node->nameScope = scopes_.open(ScopeKind::ClassName);
  if (needsName || (!at(Token::LeftBrace) && !at(Token::Extends))) {
    const Identifier* name = parseBindingName();
    node->name = name->name;
    scopes_.add(name->name, VariableKind::Const, name->position);
  }
  const CoverError outer = coverError_;
  coverError_ = {};
  if (eat(Token::Extends)) {
    node->heritage = parseLeftHandSide();
    failOnCoverError();
  }
  coverError_ = outer;

  expect(Token::LeftBrace);
  node->bodyScope = scopes_.open(ScopeKind::ClassBody);
  const size_t base = pending_.size();
  const size_t firstPrivateUse = parse_.freePrivateNames.size();
  classDepth_++;
  while (!at(Token::RightBrace)) {
    if (!eat(Token::Semicolon)) parseClassMember(node);
  }
  classDepth_--;
  node->members = takeList(base);
  resolvePrivateNames(firstPrivateUse);
  scopes_.close();
  scopes_.close();
  state_->permissions = outerPermissions;
  node->end = token_.end;
  next();
  return node;
}

void Parser::parseClassMember(Class* node) {
  auto* member = make<Property>(NodeKind::Property, token_.start);
  if (atWord(Word::Static) && !endsFieldName(lexer_.peek().type)) {
    member->isStatic = true;
    next();
    if (at(Token::LeftBrace)) {
      member->propertyKind = PropertyKind::StaticBlock;
      member->value = parseInitializer(true);
      pending_.push_back(member);
      return;
    }
  }
  const uint32_t start = token_.start;
  FunctionTraits traits = parseMethodModifiers(member);
  if (at(Token::PrivateName)) {
    member->key = makeIdentifier(NodeKind::PrivateName, token_.start, token_.name);
    next();
  } else {
    parsePropertyKey(member);
  }
  if (member->propertyKind == PropertyKind::Value) {
    member->propertyKind = at(Token::LeftParen) ? PropertyKind::Method : PropertyKind::Field;
  }
  if (member->key->is(NodeKind::PrivateName)) declarePrivateName(member);
  if (member->isStatic && hasKey(member, Word::Prototype)) {
    fail(member->key->position, "Classes may not have a static property named 'prototype'");
  }

  if (member->propertyKind == PropertyKind::Field) {
    parseField(member);
  } else if (member->isStatic || !hasKey(member, Word::Constructor)) {
    member->value = parseFunctionRest(makeFunction(traits, start));
  } else {
    const uint32_t position = member->key->position;
    if (traits.form != FunctionForm::Method) fail(position, "Class constructor may not be an accessor");
    if (traits.isGenerator) fail(position, "Class constructor may not be a generator");
    if (traits.isAsync) fail(position, "Class constructor may not be an async method");
    if (node->constructor) fail(position, "A class may only have one constructor");
    traits.form = node->heritage ? FunctionForm::DerivedConstructor : FunctionForm::BaseConstructor;
    node->constructor = parseFunctionRest(makeFunction(traits, start));
    return;
  }
  pending_.push_back(member);
}

void Parser::parseField(Property* member) {
  if (hasKey(member, Word::Constructor))
    fail(member->key->position, "Classes may not have a field named 'constructor'");
  if (eat(Token::Assign)) member->value = parseInitializer(false);
  expectSemicolon();
}

/// The body of a field's initializer is its expression.
Function* Parser::parseInitializer(bool isStaticBlock) {
  Function* function = makeFunction({.form = FunctionForm::Initializer, .hasSimpleParameters = true}, token_.start);
  FunctionState state{};
  enterFunction(state, function, state_->keepsTree);
  if (isStaticBlock) {
    state.reservesAwait = true;
    next();
    function->body = parseBody(Token::RightBrace);
    next();
  } else {
    function->body = makeList(parseAssignment());
  }
  leaveFunction();
  function->end = token_.previousEnd;
  return function;
}

void Parser::declarePrivateName(Property* member) {
  Name* name = member->key->as<Identifier>()->name;
  const uint32_t position = member->key->position;
  if (name->text.equals("#constructor")) fail(position, "Classes may not have a private field named '#constructor'");
  const VariableKind kind = privateKindOf(member->propertyKind);
  Variable* other = scopes_.findHere(name);
  if (!other) {
    scopes_.add(name, kind, position)->isStatic = member->isStatic;
    return;
  }
  const bool completesPair = (kind == VariableKind::PrivateGetter && other->kind == VariableKind::PrivateSetter) ||
                             (kind == VariableKind::PrivateSetter && other->kind == VariableKind::PrivateGetter);
  if (!completesPair || other->isStatic != member->isStatic) scopes_.failRedeclared(name, position);
  other->kind = VariableKind::PrivateAccessors;
}

Identifier* Parser::parsePrivateNameUse() {
  Identifier* node = makeIdentifier(NodeKind::PrivateName, token_.start, token_.name);
  if (!records_ && !token_.name->binding) {
    parse_.freePrivateNames.push_back({token_.name, token_.start});
    if (classDepth_ == 0) resolvePrivateNames(parse_.freePrivateNames.size());
  }
  next();
  return node;
}

/// Drops the uses that the current class declares. Outside all classes, any that remain are errors.
void Parser::resolvePrivateNames(size_t firstUse) {
  std::vector<PrivateNameUse>& uses = parse_.freePrivateNames;
  size_t kept = firstUse;
  for (size_t i = firstUse; i < uses.size(); i++) {
    if (!uses[i].name->binding) uses[kept++] = uses[i];
  }
  uses.resize(kept);
  if (classDepth_ == 0 && !uses.empty() && options_.goal != Goal::Eval) {
    fail(uses[0].position, "Private field '%' must be declared in an enclosing class", uses[0].name->text);
  }
}

}  // namespace jsnap::parser
