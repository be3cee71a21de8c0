// Statements other than declarations.
#include "runtime/parser/parser.h"

namespace jsnap::parser {

constexpr std::string_view kLexicalInBody = "Lexical declaration cannot appear in a single-statement context";

Node* Parser::parseStatement(Place place) {
  checkStack();
  const uint32_t start = token_.start;
  switch (type()) {
    case Token::Identifier:
      return token_.name->word == Word::None ? parseExpressionStatement(place) : parseStatementAtIdentifier(place);
    case Token::LeftBrace: return parseBlock();
    case Token::Semicolon: next(); return make(NodeKind::Empty, start);
    case Token::Debugger:
      next();
      expectSemicolon();
      return make(NodeKind::Empty, start);
    case Token::Const:
      if (place != Place::List) failUnexpected();
      [[fallthrough]];
    case Token::Var: return parseDeclarationStatement();
    case Token::Class:
      if (place != Place::List) failUnexpected();
      return parseClassDeclaration();
    case Token::Function:
      if (place == Place::List) return parseFunctionDeclaration();
      if (isStrict())
        fail(start, "In strict mode code, functions can only be declared at top level or inside a block.");
      if (place == Place::Body) {
        fail(start,
             "In non-strict mode code, functions can only be declared at top level, inside a block, "
             "or as the body of an if statement.");
      }
      if (lexer_.peek().type == Token::Star) {
        fail(start, "Generators can only be declared at the top level or inside a block.");
      }
      return parseFunctionDeclaration();
    case Token::If: return parseIf();
    case Token::While: return parseWhile();
    case Token::Do: return parseDoWhile();
    case Token::For: return parseFor();
    case Token::Break:
    case Token::Continue: return parseJump();
    case Token::Return:
    case Token::Throw: return parseReturnOrThrow();
    case Token::Switch: return parseSwitch();
    case Token::Try: return parseTry();
    case Token::With: return parseWith();
    default: return parseExpressionStatement(place);
  }
}

Node* Parser::parseStatementAtIdentifier(Place place) {
  const uint32_t start = token_.start;
  if (atAsyncFunction()) {
    if (place != Place::List) fail(start, "Async functions can only be declared at the top level or inside a block.");
    return parseFunctionDeclaration();
  }
  if (atLetDeclaration()) {
    if (place == Place::List) return parseDeclarationStatement();
    const Lexeme following = lexer_.peek();
    if (following.type == Token::LeftBracket || !following.newlineBefore) fail(start, kLexicalInBody);
  } else if (atUsingDeclaration(false)) {
    if (place != Place::List) fail(start, kLexicalInBody);
    return parseDeclarationStatement();
  }
  return parseExpressionStatement(place);
}

Node* Parser::parseExpressionStatement(Place place) {
  const uint32_t start = token_.start;
  Node* expression = parseExpression();
  if (at(Token::Colon) && expression->is(NodeKind::Identifier) && !expression->isParenthesized) {
    return parseLabelled(expression->as<Identifier>(), start, place);
  }
  expectSemicolon();
  return makeUnary(NodeKind::ExpressionStatement, start, expression);
}

Node* Parser::parseLabelled(Identifier* label, uint32_t start, Place place) {
  next();
  for (size_t i = state_->firstLabel; i < labels_.size(); i++) {
    if (labels_[i].name == label->name) fail(start, "Label '%' has already been declared", label->name->text);
    if (labels_[i].bodyStart == start) labels_[i].bodyStart = token_.start;
  }
  labels_.push_back({label->name, token_.start, false});
  auto* node = make<Labelled>(NodeKind::Labelled, start);
  node->label = label->name;
  node->body = parseStatement(place == Place::Body ? place : Place::LabelledInList);
  labels_.pop_back();
  return node;
}

Block* Parser::parseBlock() {
  auto* node = make<Block>(NodeKind::Block, token_.start);
  expect(Token::LeftBrace);
  node->scope = scopes_.open(ScopeKind::Block);
  const size_t base = pending_.size();
  while (!eat(Token::RightBrace)) pending_.push_back(parseStatement(Place::List));
  node->body = takeList(base);
  scopes_.close();
  return node;
}

Node* Parser::parseCondition() {
  expect(Token::LeftParen);
  Node* condition = parseExpression();
  expect(Token::RightParen);
  return condition;
}

/// A chain of `else if` is read in a loop, so that its length is not bound by the stack.
Node* Parser::parseIf() {
  Node* first = nullptr;
  Node** link = &first;
  while (at(Token::If)) {
    auto* node = make<Conditional>(NodeKind::If, token_.start);
    *link = node;
    next();
    node->test = parseCondition();
    node->consequent = parseIfClause();
    if (!eat(Token::Else)) return first;
    link = &node->alternate;
  }
  *link = parseIfClause();
  return first;
}

Node* Parser::parseIfClause() {
  if (!at(Token::Function) || isStrict()) return parseStatement(Place::Body);
  // Annex B.3.3: as if the function stood in a block.
  auto* node = make<Block>(NodeKind::Block, token_.start);
  node->scope = scopes_.open(ScopeKind::Block);
  node->body = makeList(parseStatement(Place::LabelledInList));
  scopes_.close();
  return node;
}

void Parser::markLoopLabels() {
  for (size_t i = labels_.size(); i > 0 && labels_[i - 1].bodyStart == token_.start; i--) labels_[i - 1].isLoop = true;
}

Node* Parser::parseLoopBody() {
  state_->loopDepth++;
  state_->breakableDepth++;
  Node* body = parseStatement(Place::Body);
  state_->loopDepth--;
  state_->breakableDepth--;
  return body;
}

Node* Parser::parseWhile() {
  auto* node = make<Loop>(NodeKind::While, token_.start);
  markLoopLabels();
  next();
  node->test = parseCondition();
  node->body = parseLoopBody();
  return node;
}

Node* Parser::parseDoWhile() {
  auto* node = make<Loop>(NodeKind::DoWhile, token_.start);
  markLoopLabels();
  next();
  node->body = parseLoopBody();
  expect(Token::While);
  node->test = parseCondition();
  eat(Token::Semicolon);
  return node;
}

Node* Parser::parseFor() {
  const uint32_t start = token_.start;
  markLoopLabels();
  next();
  const bool isAwait = state_->allowsAwait && eatWord(Word::Await);
  if (isAwait) noteAwait(start);
  expect(Token::LeftParen);
  Scope* scope = scopes_.open(ScopeKind::Block);
  Node* init = at(Token::Semicolon) ? nullptr : parseForInit(isAwait);
  if (init && (atWord(Word::Of) || (at(Token::In) && !isAwait))) return parseForEach(start, scope, init, isAwait);
  if (isAwait) failUnexpected();

  auto* node = make<Loop>(NodeKind::For, start);
  node->scope = scope;
  node->init = init;
  expect(Token::Semicolon);
  if (!at(Token::Semicolon)) node->test = parseExpression();
  expect(Token::Semicolon);
  if (!at(Token::RightParen)) node->update = parseExpression();
  expect(Token::RightParen);
  node->body = parseLoopBody();
  scopes_.close();
  return node;
}

Node* Parser::parseForInit(bool isAwait) {
  if (at(Token::Var) || at(Token::Const) || atLetDeclaration() || atUsingDeclaration(true))
    return parseDeclaration(true);
  const uint32_t start = token_.start;
  const bool startsWithLet = atWord(Word::Let);
  if (!isAwait && atWord(Word::Async) && isWord(lexer_.peek(), Word::Of)) {
    const Lexeme async = token_;
    next();
    if (lexer_.peek().type != Token::Arrow) fail(start, "The left-hand side of a for-of loop may not be 'async'.");
    token_ = async;
  }
  const CoverError outer = coverError_;
  coverError_ = {};
  Node* init = isAwait ? parseLeftHandSide() : parseAssignmentOrPattern(AllowIn::No);
  const bool isTarget = at(Token::In) || atWord(Word::Of);
  if (startsWithLet && atWord(Word::Of)) fail(start, "The left-hand side of a for-of loop may not be 'let'.");
  if (isTarget && init->isPattern() && !init->isParenthesized) {
    convertToPattern(init);
  } else {
    failOnCoverError();
    if (isTarget) checkSimpleTarget(init, true, "Invalid left-hand side in for-loop");
  }
  coverError_ = outer;
  if (isTarget) return init;
  if (at(Token::Comma)) init = parseSequenceFrom(init, AllowIn::No);
  if (!at(Token::Semicolon)) failUnexpected();
  return init;
}

Node* Parser::parseForEach(uint32_t start, Scope* scope, Node* target, bool isAwait) {
  const bool isForIn = at(Token::In);
  if (target->is(NodeKind::Declaration)) {
    const Declaration* declaration = target->as<Declaration>();
    const Binary* declarator = declaration->declarators[0]->as<Binary>();
    const Text loop = Text::of(isForIn ? "for-in" : "for-of");
    if (declaration->declarators.size() > 1) {
      fail(declarator->position, "Invalid left-hand side in % loop: Must have a single binding.", loop);
    }
    if (isForIn && declaration->declarationKind >= DeclarationKind::Using) {
      fail(target->position, "Invalid 'using' in for-in loop");
    }
    // Annex B.3.5.
    const bool mayHaveValue = isForIn && !isStrict() && declaration->declarationKind == DeclarationKind::Var &&
                              !declarator->left->isPattern();
    if (declarator->right && !mayHaveValue) {
      fail(declarator->position, "% loop variable declaration may not have an initializer.", loop);
    }
  }
  auto* node = make<ForEach>(isForIn ? NodeKind::ForIn : isAwait ? NodeKind::ForAwaitOf : NodeKind::ForOf, start);
  node->scope = scope;
  node->target = target;
  next();
  node->subject = isForIn ? parseExpression() : parseAssignment();
  expect(Token::RightParen);
  node->body = parseLoopBody();
  scopes_.close();
  return node;
}

Node* Parser::parseJump() {
  const bool isBreak = at(Token::Break);
  Identifier* node = makeIdentifier(isBreak ? NodeKind::Break : NodeKind::Continue, token_.start, nullptr);
  next();
  if (at(Token::Identifier) && !token_.newlineBefore) {
    node->name = token_.name;
    size_t index = state_->firstLabel;
    while (index < labels_.size() && labels_[index].name != node->name) index++;
    if (index == labels_.size()) fail(token_.start, "Undefined label '%'", node->name->text);
    if (!isBreak && !labels_[index].isLoop) {
      fail(token_.start, "Illegal continue statement: '%' does not denote an iteration statement", node->name->text);
    }
    next();
  } else if (isBreak && state_->breakableDepth == 0) {
    fail(node->position, "Illegal break statement");
  } else if (!isBreak && state_->loopDepth == 0) {
    fail(node->position, "Illegal continue statement: no surrounding iteration statement");
  }
  expectSemicolon();
  return node;
}

Node* Parser::parseReturnOrThrow() {
  const bool isReturn = at(Token::Return);
  Unary* node = makeUnary(isReturn ? NodeKind::Return : NodeKind::Throw, token_.start, nullptr);
  if (isReturn && !state_->allowsReturn) fail(node->position, "Illegal return statement");
  next();
  if (!isReturn && token_.newlineBefore) fail(node->position, "Illegal newline after throw");
  const bool isBare = token_.newlineBefore || at(Token::Semicolon) || at(Token::RightBrace) || at(Token::End);
  if (!isReturn || !isBare) node->operand = parseExpression();
  expectSemicolon();
  return node;
}

Node* Parser::parseSwitch() {
  auto* node = make<Switch>(NodeKind::Switch, token_.start);
  next();
  node->discriminant = parseCondition();
  expect(Token::LeftBrace);
  node->scope = scopes_.open(ScopeKind::Switch);
  state_->breakableDepth++;
  const size_t base = pending_.size();
  for (bool hasDefault = false; !eat(Token::RightBrace);) {
    auto* clause = make<Case>(NodeKind::Case, token_.start);
    if (eat(Token::Default)) {
      if (hasDefault) fail(clause->position, "More than one default clause in switch statement");
      hasDefault = true;
    } else {
      expect(Token::Case);
      clause->test = parseExpression();
    }
    expect(Token::Colon);
    const size_t bodyBase = pending_.size();
    while (!at(Token::Case) && !at(Token::Default) && !at(Token::RightBrace)) {
      pending_.push_back(parseStatement(Place::List));
    }
    clause->body = takeList(bodyBase);
    pending_.push_back(clause);
  }
  node->cases = takeList(base);
  state_->breakableDepth--;
  scopes_.close();
  return node;
}

Node* Parser::parseTry() {
  auto* node = make<Try>(NodeKind::Try, token_.start);
  next();
  node->block = parseBlock();
  if (eat(Token::Catch)) {
    node->catchScope = scopes_.open(ScopeKind::Catch);
    if (eat(Token::LeftParen)) {
      if (at(Token::Identifier)) {
        Identifier* parameter = parseBindingName();
        scopes_.add(parameter->name, VariableKind::CatchParameter, parameter->position);
        node->catchParameter = parameter;
      } else {
        node->catchParameter = parseBindingTarget(BindingKind::CatchPattern);
      }
      expect(Token::RightParen);
    }
    node->handler = parseBlock();
    scopes_.close();
  }
  if (eat(Token::Finally)) node->finalizer = parseBlock();
  if (!node->handler && !node->finalizer) fail(token_.start, "Missing catch or finally after try");
  return node;
}

Node* Parser::parseWith() {
  auto* node = make<With>(NodeKind::With, token_.start);
  if (isStrict()) fail(node->position, "Strict mode code may not include a with statement");
  next();
  node->object = parseCondition();
  // The object may have a property named `arguments`.
  state_->escapingArguments++;
  node->scope = scopes_.open(ScopeKind::With);
  node->body = parseStatement(Place::Body);
  scopes_.close();
  return node;
}

}  // namespace jsnap::parser
