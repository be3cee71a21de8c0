// Operators, member accesses and calls.
#include "runtime/parser/parser.h"

namespace jsnap::parser {
namespace {

bool isName(Node* node, Word word) {
  return node->is(NodeKind::Identifier) && node->as<Identifier>()->name->word == word;
}

bool isBareLogical(const Node* node, bool coalescing) {
  return node->is(NodeKind::Logical) && !node->isParenthesized && (node->op == Token::Coalesce) == coalescing;
}

bool canStartExpression(Token token) {
  switch (token) {
    case Token::End:
    case Token::RightParen:
    case Token::RightBracket:
    case Token::RightBrace:
    case Token::Comma:
    case Token::Colon:
    case Token::Semicolon:
    case Token::In: return false;
    default: return true;
  }
}

}  // namespace

Node* Parser::parseExpression(AllowIn allowIn) {
  Node* first = parseAssignment(allowIn);
  return at(Token::Comma) ? parseSequenceFrom(first, allowIn) : first;
}

Node* Parser::parseSequenceFrom(Node* first, AllowIn allowIn) {
  const size_t base = pending_.size();
  pending_.push_back(first);
  while (eat(Token::Comma)) pending_.push_back(parseAssignment(allowIn));
  auto* sequence = make<ListNode>(NodeKind::Sequence, first->position);
  sequence->items = takeList(base);
  return sequence;
}

void Parser::failOnCoverError() {
  if (coverError_.message) fail(coverError_.position, coverError_.message);
}

Node* Parser::parseAssignment(AllowIn allowIn) {
  const CoverError outer = coverError_;
  coverError_ = {};
  Node* node = parseAssignmentOrPattern(allowIn);
  failOnCoverError();
  coverError_ = outer;
  return node;
}

/// Most operands are one name or literal with a delimiter right after it, and need no descent through the operators.
bool Parser::atWholeOperand() const {
  const bool isSimple =
      at(Token::Identifier) ? token_.name->word == Word::None : at(Token::String) || at(Token::Number);
  const char32_t following = lexer_.unitAfterToken();
  return isSimple && (following == ',' || following == ')' || following == ';' || following == ']');
}

Node* Parser::parseAssignmentOrPattern(AllowIn allowIn) {
  checkStack();
  const uint32_t start = token_.start;
  if (start == nextArrowStart_ || (!nestingArrows_.empty() && isKnownArrow(start))) return parseArrow(allowIn);
  if (at(Token::Identifier) && token_.name->word != Word::None) {
    if (state_->allowsYield && atWord(Word::Yield)) return parseYield(allowIn);
    if (atWord(Word::Async)) {
      Lexeme following = lexer_.peek();
      if (following.type == Token::Identifier && !following.newlineBefore) return parseArrow(allowIn);
    }
  }

  if (atWholeOperand()) return at(Token::Identifier) ? parseIdentifierReference() : parseLiteral();

  const CoverError outer = coverError_;
  coverError_ = {};
  const Checkpoint point = checkpoint();
  const uint32_t arrowsBefore = arrowCount_;
  Node* node = parseConditional(allowIn);
  if (at(Token::Arrow)) {
    bool isName = node->is(NodeKind::Identifier) && !node->isParenthesized;
    if (!isName && (arrowHeadStart_ != start || arrowHeadEnd_ != token_.previousEnd)) {
      fail(start, "Malformed arrow function parameter list");
    }
    coverError_ = {};
    node = parseArrowAgain(start, point, arrowCount_ != arrowsBefore, allowIn);
  } else if (isAssignmentOperator(type())) {
    node = parseAssignmentRest(node, allowIn);
  } else if (coverError_.message && (!node->isPattern() || node->isParenthesized)) {
    failOnCoverError();
  }
  if (outer.message) coverError_ = outer;
  return node;
}

Node* Parser::parseAssignmentRest(Node* target, AllowIn allowIn) {
  const Token op = operatorOfAssignment(type());
  const uint32_t position = token_.start;
  if (op == Token::Assign && target->isPattern() && !target->isParenthesized) {
    coverError_ = {};
    convertToPattern(target);
  } else {
    failOnCoverError();
    checkSimpleTarget(target, !isLogicalOperator(op), "Invalid left-hand side in assignment");
  }
  next();
  return makeBinary(NodeKind::Assign, op, position, target, parseAssignment(allowIn));
}

Node* Parser::parseYield(AllowIn allowIn) {
  const uint32_t position = token_.start;
  if (state_->inParameters) fail(position, "Yield expression not allowed in formal parameter");
  next();
  if (token_.newlineBefore || !canStartExpression(type())) return makeUnary(NodeKind::Yield, position, nullptr);
  NodeKind kind = eat(Token::Star) ? NodeKind::YieldStar : NodeKind::Yield;
  return makeUnary(kind, position, parseAssignment(allowIn));
}

Node* Parser::parseConditional(AllowIn allowIn) {
  Node* test = parseBinary(1, allowIn);
  if (!at(Token::Question)) return test;
  auto* node = make<Conditional>(NodeKind::Conditional, token_.start);
  next();
  node->test = test;
  node->consequent = parseAssignment();
  expect(Token::Colon);
  node->alternate = parseAssignment(allowIn);
  return node;
}

Node* Parser::parseBinary(int minimumPrecedence, AllowIn allowIn) {
  Node* left = nullptr;
  if (at(Token::PrivateName)) {
    bool mayCompare = allowIn == AllowIn::Yes && minimumPrecedence <= precedenceOf(Token::In);
    if (!mayCompare || lexer_.peek().type != Token::In) failUnexpected();
    left = parsePrivateNameUse();
  } else {
    left = parseUnary();
  }
  for (;;) {
    const Token op = type();
    const int precedence = precedenceOf(op);
    if (precedence < minimumPrecedence || (op == Token::In && allowIn == AllowIn::No)) return left;
    const uint32_t position = token_.start;
    if (op == Token::Power) {
      checkStack();
      if ((left->is(NodeKind::Unary) || left->is(NodeKind::Await)) && !left->isParenthesized) {
        fail(left->position,
             "Unary operator used immediately before exponentiation expression. "
             "Parenthesis must be used to disambiguate operator precedence");
      }
    }
    if (isLogicalOperator(op) && isBareLogical(left, op != Token::Coalesce)) failUnexpected();
    next();
    int rightPrecedence = op == Token::Power ? precedence : precedence + 1;
    Node* right = parseBinary(op == Token::Coalesce ? precedenceOf(Token::BitOr) : rightPrecedence, allowIn);
    left = makeBinary(isLogicalOperator(op) ? NodeKind::Logical : NodeKind::Binary, op, position, left, right);
  }
}

Node* Parser::parseUnary() {
  switch (type()) {
    case Token::Not:
    case Token::BitNot:
    case Token::Plus:
    case Token::Minus:
    case Token::Typeof:
    case Token::Void:
    case Token::Delete:
    case Token::Increment:
    case Token::Decrement: return parseUnaryOperator();
    default: break;
  }
  if (state_->allowsAwait && atWord(Word::Await)) return parseAwait();
  Node* node = parseLeftHandSide();
  if ((!at(Token::Increment) && !at(Token::Decrement)) || token_.newlineBefore) return node;
  checkSimpleTarget(node, true, "Invalid left-hand side expression in postfix operation");
  Unary* update = makeUnary(NodeKind::Update, node->position, node);
  update->op = type();
  next();
  return update;
}

Node* Parser::parseUnaryOperator() {
  checkStack();
  const Token op = type();
  const uint32_t position = token_.start;
  next();
  if (op == Token::Not && at(Token::Function)) likelyCalledAt_ = token_.start;
  Node* operand = parseUnary();
  const bool isUpdate = op == Token::Increment || op == Token::Decrement;
  if (isUpdate) checkSimpleTarget(operand, true, "Invalid left-hand side expression in prefix operation");
  if (op == Token::Delete) {
    if (operand->is(NodeKind::Identifier) && isStrict()) {
      fail(operand->position, "Delete of an unqualified identifier in strict mode.");
    }
    Node* last = operand->is(NodeKind::OptionalChain) ? operand->as<Unary>()->operand : operand;
    if (last->is(NodeKind::PrivateMember)) fail(last->position, "Private fields can not be deleted");
    noteArgumentsEscape(last);
  }
  Unary* node = makeUnary(isUpdate ? NodeKind::Update : NodeKind::Unary, position, operand);
  node->op = op;
  node->isPrefix = true;
  return node;
}

void Parser::noteAwait(uint32_t position) {
  if (state_->inParameters) fail(position, "Illegal await-expression in formal parameters of an async function");
  // This is how a module comes to have top-level await.
  state_->function->isAsync = true;
}

Node* Parser::parseAwait() {
  checkStack();
  const uint32_t position = token_.start;
  noteAwait(position);
  next();
  return makeUnary(NodeKind::Await, position, parseUnary());
}

Node* Parser::parseLeftHandSide() {
  switch (type()) {
    case Token::Super: return parseSuffixes(parseSuper(true), true);
    case Token::Import: return parseSuffixes(parseImportExpression(true), true);
    default: return parseSuffixes(parsePrimary(), true);
  }
}

Node* Parser::parseSuffixes(Node* node, bool allowsCalls) {
  bool inChain = false;
  for (;;) {
    switch (type()) {
      case Token::Dot:
        next();
        node = parseMemberName(node);
        continue;
      case Token::LeftBracket: node = parseIndex(node); continue;
      case Token::LeftParen:
        if (!allowsCalls) return node;
        node = parseCall(node);
        continue;
      case Token::QuestionDot:
        if (!allowsCalls) fail(token_.start, "Invalid optional chain from new expression");
        inChain = true;
        next();
        if (at(Token::Backtick)) continue;
        if (at(Token::LeftParen)) {
          auto* call = make<Call>(NodeKind::Call, token_.start);
          call->callee = node;
          noteArgumentsEscape(node);
          parseArguments(call, false);
          node = call;
        } else {
          node = at(Token::LeftBracket) ? parseIndex(node) : parseMemberName(node);
        }
        node->isOptional = true;
        continue;
      case Token::Backtick: {
        if (inChain) fail(token_.start, "Invalid tagged template on optional chain");
        auto* call = make<Call>(NodeKind::TaggedTemplate, token_.start);
        call->callee = node;
        noteArgumentsEscape(node);
        call->arguments = makeList(parseTemplate(true));
        node = call;
        continue;
      }
      default: return inChain ? makeUnary(NodeKind::OptionalChain, node->position, node) : node;
    }
  }
}

Node* Parser::parseMemberName(Node* object) {
  auto* member = make<Member>(NodeKind::Member, token_.start);
  member->object = object;
  if (at(Token::PrivateName) && !object->is(NodeKind::Super)) {
    member->kind = NodeKind::PrivateMember;
    member->name = parsePrivateNameUse()->name;
    return member;
  }
  if (!isIdentifierName(type())) failUnexpected();
  member->name = token_.name;
  if (member->name->word == Word::Length && isName(object, Word::Arguments)) state_->escapingArguments--;
  next();
  return member;
}

Node* Parser::parseIndex(Node* object) {
  const uint32_t position = token_.start;
  next();
  Node* key = parseExpression();
  expect(Token::RightBracket);
  if (isName(object, Word::Arguments)) {
    state_->escapingArguments--;
    state_->function->indexesArguments = true;
  }
  return makeBinary(NodeKind::Index, Token::LeftBracket, position, object, key);
}

/// As in Node, a stack trace places a call at such a name, and otherwise at its arguments.
static bool endsInPlainName(Node* callee) {
  if (callee->isParenthesized) return false;
  if (!callee->is(NodeKind::Member)) return callee->is(NodeKind::Identifier) || callee->is(NodeKind::Super);
  const Token token = callee->as<Member>()->name->token;
  return token == Token::Identifier || token == Token::Super;
}

Node* Parser::parseCall(Node* callee) {
  auto* call = make<Call>(NodeKind::Call, endsInPlainName(callee) ? callee->position : token_.start);
  call->callee = callee;
  noteArgumentsEscape(callee);
  const bool mayBeArrow = isName(callee, Word::Async) && !callee->isParenthesized && !token_.newlineBefore &&
                          token_.previousEnd - callee->position == 5;
  parseArguments(call, mayBeArrow);
  if (mayBeArrow) {
    arrowHeadStart_ = callee->position;
    arrowHeadEnd_ = token_.previousEnd;
  }
  if (isName(callee, Word::Eval)) noteDirectEval(call);
  return call;
}

void Parser::parseArguments(Call* call, bool mayBeParameters) {
  // What is passed to a function that is called where it stands is usually a module's factory.
  const bool passesFactory = call->callee->is(NodeKind::Function);
  const size_t base = pending_.size();
  const CoverError outer = coverError_;
  coverError_ = {};
  next();
  while (!eat(Token::RightParen)) {
    if (passesFactory) likelyCalledAt_ = token_.start;
    call->hasSpread |= at(Token::Ellipsis);
    pending_.push_back(parseSpreadOrElement());
    if (!at(Token::RightParen) && !eat(Token::Comma)) fail(token_.previousEnd - 1, "missing ) after argument list");
  }
  if (!mayBeParameters || !at(Token::Arrow)) failOnCoverError();
  coverError_ = outer;
  call->arguments = takeList(base);
  if (call->arguments.size() > UINT16_MAX) {
    fail(call->position, "Too many arguments in function call (only 65535 allowed)");
  }
}

void Parser::noteDirectEval(Call* call) {
  const Permissions permissions = state_->permissions;
  const ImplicitNames& implicit = parse_.implicit;
  call->isDirectEval = true;
  call->evalPermissions = permissions;
  scopes_.noteDirectEval(isStrict());
  scopes_.noteUse(implicit.receiver);
  scopes_.noteUse(implicit.newTarget);
  if (!(permissions & kForbidArguments)) scopes_.noteUse(implicit.arguments);
  if (permissions & kAllowSuperProperty) scopes_.noteUse(implicit.home);
  if (permissions & kAllowSuperCall) scopes_.noteUse(implicit.callee);
}

Node* Parser::parseNew() {
  checkStack();
  const uint32_t position = token_.start;
  next();
  if (eat(Token::Dot)) {
    if (!atWord(Word::Target)) failUnexpected();
    if (!(state_->permissions & kAllowNewTarget)) fail(position, "new.target expression is not allowed here");
    return parseImplicit(NodeKind::NewTarget, parse_.implicit.newTarget);
  }
  auto* call = make<Call>(NodeKind::New, position);
  Node* callee = at(Token::Super)    ? parseSuper(false)
                 : at(Token::Import) ? parseImportExpression(false)
                                     : parsePrimary();
  call->callee = parseSuffixes(callee, false);
  if (at(Token::LeftParen)) parseArguments(call, false);
  return call;
}

Node* Parser::parseSuper(bool allowsCall) {
  Node* node = make(NodeKind::Super, token_.start);
  next();
  const bool isCall = allowsCall && at(Token::LeftParen);
  const bool isAccess = at(Token::Dot) || at(Token::LeftBracket);
  if (!(state_->permissions & (isCall ? kAllowSuperCall : isAccess ? kAllowSuperProperty : 0))) {
    fail(node->position, "'super' keyword unexpected here");
  }
  scopes_.noteUse(parse_.implicit.receiver, isCall);
  scopes_.noteUse(isCall ? parse_.implicit.callee : parse_.implicit.home);
  if (isCall) scopes_.noteUse(parse_.implicit.newTarget);
  return node;
}

Node* Parser::parseImportExpression(bool allowsCall) {
  const uint32_t position = token_.start;
  const bool inModule = (state_->permissions & kModuleCode) != 0;
  next();
  if (eat(Token::Dot)) {
    expectWord(Word::Meta);
    if (!inModule) fail(position, "Cannot use 'import.meta' outside a module");
    return make(NodeKind::ImportMeta, position);
  }
  if (!at(Token::LeftParen) && !inModule) fail(position, "Cannot use import statement outside a module");
  if (!allowsCall) fail(position, "Cannot use new with import");
  expect(Token::LeftParen);
  if (at(Token::RightParen)) fail(position, "import() requires a specifier");
  Binary* node = makeBinary(NodeKind::ImportCall, Token::Import, position, parseAssignment(), nullptr);
  if (eat(Token::Comma) && !at(Token::RightParen)) {
    node->right = parseAssignment();
    eat(Token::Comma);
  }
  expect(Token::RightParen);
  return node;
}

}  // namespace jsnap::parser
