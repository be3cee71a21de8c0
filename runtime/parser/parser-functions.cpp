// Functions of every form, and the choice between keeping, dropping and skipping their trees.
#include <algorithm>

#include "runtime/base/check.h"
#include "runtime/parser/parser.h"

namespace jsnap::parser {
namespace {

Permissions permissionsOf(FunctionForm form, Permissions outer) {
  const Permissions base = (outer & (kStrictCode | kModuleCode)) | kAllowNewTarget;
  switch (form) {
    case FunctionForm::Arrow: return outer;
    case FunctionForm::Normal: return base;
    case FunctionForm::DerivedConstructor: return base | kAllowSuperProperty | kAllowSuperCall;
    case FunctionForm::Initializer: return base | kAllowSuperProperty | kForbidArguments;
    default: return base | kAllowSuperProperty;
  }
}

}  // namespace

Function* Parser::makeFunction(FunctionTraits traits, uint32_t start) {
  auto* function = make<Function>(NodeKind::Function, start);
  static_cast<FunctionTraits&>(*function) = traits;
  function->permissions = permissionsOf(traits.form, state_ ? state_->permissions : 0);
  function->start = start;
  return function;
}

void Parser::enterFunction(FunctionState& state, Function* function, bool keepsTree) {
  state.outer = state_;
  state.function = function;
  state.permissions = function->permissions;
  state.keepsTree = keepsTree;
  state.allowsYield = function->isGenerator;
  state.allowsAwait = function->isAsync;
  state.allowsReturn = function->form != FunctionForm::Initializer;
  state.firstLabel = labels_.size();
  state_ = &state;
  function->scope = scopes_.open(ScopeKind::Function);
}

void Parser::leaveFunction() {
  Function* function = state_->function;
  scopes_.hoistBlockFunctions();
  if (function->bodyScope) {
    // A var of the body starts with the value of the binding that it hides.
    if (scopes_.findHere(parse_.implicit.arguments) && function->form != FunctionForm::Arrow) {
      scopes_.close();
      scopes_.noteUse(parse_.implicit.arguments);
      state_->escapingArguments++;
    } else {
      scopes_.close();
    }
  }
  if (function->form != FunctionForm::Arrow) declareImplicitVariables(function);
  scopes_.close();
  function->permissions = state_->permissions;
  function->argumentsEscape = state_->escapingArguments != 0;
  state_ = state_->outer;
}

void Parser::declareImplicitVariables(Function* function) {
  const ImplicitNames& implicit = parse_.implicit;
  const bool isDerived = function->form == FunctionForm::DerivedConstructor;
  if (scopes_.isUsedHere(implicit.receiver, isDerived)) scopes_.add(implicit.receiver, VariableKind::Implicit, 0);
  if (scopes_.isUsedHere(implicit.newTarget)) scopes_.add(implicit.newTarget, VariableKind::Implicit, 0);
  if (isDerived && scopes_.isUsedHere(implicit.callee)) scopes_.add(implicit.callee, VariableKind::Implicit, 0);
  if (function->form != FunctionForm::Normal) {
    function->usesHomeObject = scopes_.isUsedHere(implicit.home);
    scopes_.forgetUses(implicit.home);
  }
  if (scopes_.isUsedHere(implicit.arguments)) {
    const Variable* declared = scopes_.findHere(implicit.arguments);
    function->usesArguments = !declared || declared->kind <= VariableKind::HoistedVar;
    if (!declared) scopes_.add(implicit.arguments, VariableKind::Implicit, 0);
  }
  if (function->selfNamePosition && !scopes_.findHere(function->name) &&
      scopes_.isUsedHere(function->name, function->scope->containsEval)) {
    scopes_.add(function->name, VariableKind::SelfName, function->selfNamePosition);
  }
}

bool Parser::atAsyncFunction() {
  if (!atWord(Word::Async)) return false;
  Lexeme following = lexer_.peek();
  return following.type == Token::Function && !following.newlineBefore;
}

/// Reads `async function *`, or as much of it as is there.
Function* Parser::parseFunctionKeyword() {
  const uint32_t start = token_.start;
  FunctionTraits traits{.form = FunctionForm::Normal, .isAsync = eatWord(Word::Async)};
  expect(Token::Function);
  traits.isGenerator = eat(Token::Star);
  return makeFunction(traits, start);
}

Node* Parser::parseFunctionExpression() {
  Function* function = parseFunctionKeyword();
  if (!at(Token::LeftParen)) {
    // The name is bound inside the function, so the function's own rules apply to it.
    FunctionState inside{.outer = state_, .permissions = state_->permissions};
    inside.allowsYield = function->isGenerator;
    inside.allowsAwait = function->isAsync;
    state_ = &inside;
    function->selfNamePosition = token_.start;
    function->name = parseBindingName()->name;
    state_ = inside.outer;
  }
  return parseFunctionRest(function);
}

Node* Parser::parseFunctionDeclaration(bool isDefaultExport) {
  Function* function = parseFunctionKeyword();
  auto* declaration = make<FunctionDeclaration>(NodeKind::FunctionDeclaration, token_.start);
  declaration->function = function;
  if (!at(Token::LeftParen)) {
    declaration->name = function->name = parseBindingName()->name;
  } else if (isDefaultExport) {
    declaration->name = parse_.names.intern("*default*");
    function->name = parse_.names.intern("default");
  } else {
    fail(function->start, "Function statements require a function name");
  }
  scopes_.declareFunction(declaration, isStrict());
  parseFunctionRest(function);
  return declaration;
}

Node* Parser::parseArrow(AllowIn allowIn) {
  const uint32_t start = token_.start;
  const bool isAsync = atWord(Word::Async) && lexer_.peek().type != Token::Arrow;
  if (isAsync) next();
  arrowCount_++;
  return parseFunctionRest(makeFunction({.form = FunctionForm::Arrow, .isAsync = isAsync}, start), allowIn);
}

Node* Parser::parseArrowAgain(uint32_t start, const Checkpoint& point, bool containsArrow, AllowIn allowIn) {
  if (containsArrow)
    nestingArrows_.insert(std::lower_bound(nestingArrows_.begin(), nestingArrows_.end(), start), start);
  if (start > 0 && parse_.source[start - 1] == '(' && (start < 2 || parse_.source[start - 2] <= ' ')) {
    likelyCalledAt_ = start;
  }
  dropSince(point);
  lexer_.seek(start);
  return parseArrow(allowIn);
}

bool Parser::isKnownArrow(uint32_t position) const {
  return std::binary_search(nestingArrows_.begin(), nestingArrows_.end(), position);
}

/// From the parameters on.
Function* Parser::parseFunctionRest(Function* function, AllowIn allowIn) {
  if (records_) {
    skipRecordedFunction(function);
    return function;
  }
  const bool keepsTree = state_->keepsTree && function->start == likelyCalledAt_;
  const Checkpoint point = checkpoint();
  function->parametersStart = token_.start;
  parseParametersAndBody(function, keepsTree, allowIn);
  if (keepsTree) return function;

  function->record =
      writeFunctionRecord(parse_.records, *function, std::span(innerRecords_).subspan(point.innerRecords),
                          std::span(scopes_.findings).subspan(point.findings));
  dropSince(point);
  innerRecords_.push_back(function->record);
  function->scope = function->bodyScope = nullptr;
  function->parameters = function->body = {};
  return function;
}

void Parser::skipRecordedFunction(Function* function) {
  CHECK(nextInner_.start == function->start);
  static_cast<FunctionHeader&>(*function) = nextInner_;
  function->record = nextInnerRecord_;
  lexer_.seek(function->end);
  loadNextInnerRecord();
}

void Parser::loadNextInnerRecord() {
  nextArrowStart_ = kNowhere;
  if (!record_.hasInnerRecord()) return;
  nextInnerRecord_ = record_.nextInnerRecord();
  nextInner_ = FunctionRecordReader(records_, nextInnerRecord_).header();
  if (nextInner_.form == FunctionForm::Arrow) nextArrowStart_ = nextInner_.start;
}

void Parser::parseParametersAndBody(Function* function, bool keepsTree, AllowIn allowIn) {
  checkStack();
  const bool isArrow = function->form == FunctionForm::Arrow;
  FunctionState state{};
  enterFunction(state, function, keepsTree);
  if (isArrow && state.outer) {
    state.allowsYield = state.outer->allowsYield;
    state.allowsAwait |= state.outer->allowsAwait;
    state.reservesAwait = state.outer->reservesAwait;
  }
  parseParameters(function);
  state.allowsYield = function->isGenerator;
  state.allowsAwait = function->isAsync;
  state.reservesAwait = false;
  if (state.hasParameterExpressions) function->bodyScope = scopes_.open(ScopeKind::FunctionBody);

  if (isArrow && token_.newlineBefore) failUnexpected();
  if (isArrow) expect(Token::Arrow);
  const bool isConcise = isArrow && !at(Token::LeftBrace);
  if (isConcise) {
    const uint32_t position = token_.start;
    function->body = makeList(makeUnary(NodeKind::Return, position, parseAssignment(allowIn)));
  } else {
    expect(Token::LeftBrace);
    function->body = parseBody(Token::RightBrace);
  }
  checkParameters(function);
  leaveFunction();
  if (!isConcise) next();
  function->end = token_.previousEnd;
}

void Parser::parseParameters(Function* function) {
  const size_t base = pending_.size();
  const uint32_t start = token_.start;
  function->hasSimpleParameters = true;
  function->length = 0;
  state_->inParameters = true;
  if (function->form == FunctionForm::Arrow && !at(Token::LeftParen)) {
    pending_.push_back(declareBinding(parseBindingName(), BindingKind::Parameter));
    function->length = 1;
  } else {
    expect(Token::LeftParen);
    for (bool isRequired = true; !at(Token::RightParen);) {
      function->hasRestParameter = at(Token::Ellipsis);
      Node* parameter = at(Token::Ellipsis) ? parseBindingRest(BindingKind::Parameter, Token::RightParen)
                                            : parseBindingDefault(parseBindingTarget(BindingKind::Parameter));
      pending_.push_back(parameter);
      function->hasSimpleParameters &= parameter->is(NodeKind::Identifier);
      isRequired &= !parameter->is(NodeKind::Assign) && !parameter->is(NodeKind::Spread);
      if (isRequired) function->length++;
      if (!at(Token::RightParen)) expect(Token::Comma);
    }
    if (options_.goal == Goal::DynamicFunction && function->start == 0 && token_.start != options_.parametersEnd) {
      fail(token_.start, "Arg string terminates parameters early");
    }
    next();
  }
  state_->inParameters = false;
  function->parameters = takeList(base);
  const size_t count = function->parameters.size();
  function->parameterCount = count - (function->hasRestParameter ? 1 : 0);

  if (count > UINT16_MAX - 1) fail(start, "Too many parameters in function definition (only 65534 allowed)");
  if (function->form == FunctionForm::Getter && count != 0) fail(start, "Getter must not have any formal parameters.");
  if (function->form == FunctionForm::Setter) {
    if (count != 1) fail(start, "Setter must have exactly one formal parameter.");
    if (function->hasRestParameter) fail(start, "Setter function argument must not be a rest parameter");
  }
}

/// The checks that have to wait for the body's "use strict".
void Parser::checkParameters(Function* function) {
  if (state_->duplicateParameter != kNowhere &&
      (isStrict() || !function->hasSimpleParameters || function->form != FunctionForm::Normal)) {
    fail(state_->duplicateParameter, "Duplicate parameter name not allowed in this context");
  }
  if (!isStrict() || function->isStrict()) return;
  if (function->name && function->name->word != Word::Await) checkBindingName(function->name, function->start);
  for (Node* parameter : function->parameters) checkBindingName(parameter->as<Identifier>()->name, parameter->position);
}

/// Stops at the closer, without reading past it.
NodeList Parser::parseBody(Token closer) {
  const size_t base = pending_.size();
  parseDirectives();
  const bool isModule = state_->function->form == FunctionForm::Module;
  while (!at(closer)) {
    Node* statement = isModule ? parseModuleItem() : parseStatement(Place::List);
    // Function declarations at the top are reached through their scope.
    if (!statement->is(NodeKind::FunctionDeclaration)) pending_.push_back(statement);
  }
  return takeList(base);
}

void Parser::parseDirectives() {
  Lexeme legacy;
  while (at(Token::String)) {
    const Lexeme directive = token_;
    Node* statement = parseStatement(Place::List);
    pending_.push_back(statement);
    if (!statement->as<Unary>()->operand->is(NodeKind::String)) return;
    if (directive.legacy != Legacy::None) legacy = directive;
    if (!textOf(directive.start + 1, directive.end - 1).equals("use strict")) continue;
    if (!state_->function->hasSimpleParameters) {
      fail(directive.start, "Illegal 'use strict' directive in function with non-simple parameter list");
    }
    state_->permissions |= kStrictCode;
    checkLegacySyntax(legacy);
  }
}

}  // namespace jsnap::parser
