// The parser's entry points, and what all its parts share.
#include "runtime/parser/parser.h"

#include <algorithm>

#include "runtime/base/unicode.h"

namespace jsnap::parser {

bool parseSource(Parse& parse, const ParseOptions& options) { return Parser(parse, options).parseSource(); }

bool parseRecordedFunction(Parse& parse, const ParseOptions& options, const uint8_t* records, uint32_t record) {
  return Parser(parse, options).parseRecordedFunction(records, record);
}

Parser::Parser(Parse& parse, const ParseOptions& options)
    : parse_(parse), options_(options), lexer_(parse.source, parse.names, failure_), scopes_(parse.arena, failure_) {
  pending_.reserve(64);
}

bool Parser::parseSource() {
  if (setjmp(failure_.exit)) {  // NOLINT(cert-err52-cpp)
    parse_.error = std::move(failure_.error);
    return false;
  }
  if (options_.goal == Goal::Module) lexer_.forbidHtmlComments();
  lexer_.seek(0);
  parse_.function = options_.goal == Goal::FunctionBody ? parseWrappedBody() : parseTopLevel();
  return true;
}

bool Parser::parseRecordedFunction(const uint8_t* records, uint32_t record) {
  if (setjmp(failure_.exit)) {  // NOLINT(cert-err52-cpp)
    parse_.error = std::move(failure_.error);
    return false;
  }
  records_ = records;
  record_ = FunctionRecordReader(records, record);
  scopes_.replayFrom(&record_);
  loadNextInnerRecord();

  auto* function = make<Function>(NodeKind::Function, record_.header().start);
  static_cast<FunctionHeader&>(*function) = record_.header();
  if (function->permissions & kModuleCode) lexer_.forbidHtmlComments();
  lexer_.setLimit(function->end);
  if (function->selfNamePosition) {
    lexer_.seek(function->selfNamePosition);
    function->name = token_.name;
  }
  lexer_.seek(function->parametersStart);
  parseParametersAndBody(function, true, AllowIn::Yes);
  parse_.function = function;
  return true;
}

Function* Parser::parseTopLevel() {
  const bool isModule = options_.goal == Goal::Module;
  const bool isEval = options_.goal == Goal::Eval;
  FunctionForm form = isModule ? FunctionForm::Module : isEval ? FunctionForm::Eval : FunctionForm::Script;
  Function* function = makeFunction({.form = form, .hasSimpleParameters = true}, 0);
  function->permissions = isModule ? kStrictCode | kModuleCode : options_.permissions & ~kModuleCode;
  function->end = parse_.source.length;

  FunctionState state{.function = function, .permissions = function->permissions, .keepsTree = true};
  state.allowsAwait = isModule;
  state_ = &state;
  function->scope = scopes_.open(isModule ? ScopeKind::Module : isEval ? ScopeKind::Eval : ScopeKind::Script);
  if (options_.goal == Goal::DynamicFunction) {
    function->body = makeList(makeUnary(NodeKind::ExpressionStatement, 0, parseDynamicFunction()));
  } else {
    function->body = parseBody(Token::End);
  }
  if (isModule) {
    resolveLocalExports();
    if (scopes_.isUsedHere(parse_.implicit.receiver)) scopes_.add(parse_.implicit.receiver, VariableKind::Implicit, 0);
  }
  scopes_.hoistBlockFunctions();
  scopes_.close();
  function->permissions = state.permissions;
  state_ = nullptr;
  return function;
}

Function* Parser::parseWrappedBody() {
  Function* function = makeFunction({.form = FunctionForm::Normal, .hasSimpleParameters = true}, 0);
  function->permissions |= options_.permissions;
  function->end = parse_.source.length;
  function->parameterCount = function->length = options_.parameters.size();
  FunctionState state{};
  enterFunction(state, function, true);
  for (Text parameter : options_.parameters) {
    Identifier* name = makeIdentifier(NodeKind::Identifier, 0, parse_.names.intern(parameter));
    pending_.push_back(declareBinding(name, BindingKind::Parameter));
  }
  function->parameters = takeList(0);
  function->body = parseBody(Token::End);
  leaveFunction();
  return function;
}

Function* Parser::parseDynamicFunction() {
  Function* function = parseFunctionKeyword();
  function->name = token_.name;
  next();
  likelyCalledAt_ = function->start;
  parseFunctionRest(function);
  if (!at(Token::End)) failUnexpected();
  return function;
}

void Parser::expectSemicolon() {
  if (eat(Token::Semicolon) || token_.newlineBefore || at(Token::RightBrace) || at(Token::End)) return;
  uint32_t start = token_.previousEnd;
  while (start > 0 && isIdContinue(parse_.source[start - 1])) start--;
  if (textOf(start, token_.previousEnd).equals("await")) {
    fail(start, "await is only valid in async functions and the top level bodies of modules");
  }
  failUnexpected();
}

void Parser::failUnexpected() {
  const uint32_t position = token_.start;
  switch (type()) {
    case Token::End: fail(position, "Unexpected end of input");
    case Token::Number:
    case Token::BigInt: fail(position, "Unexpected number");
    case Token::String: fail(position, "Unexpected string");
    case Token::Backtick: fail(position, "Unexpected template string");
    case Token::Enum: fail(position, "Unexpected reserved word");
    case Token::EscapedKeyword: fail(position, "Keyword must not contain escaped characters");
    case Token::Identifier:
      if (token_.name->word >= Word::Let && isStrict()) fail(position, "Unexpected strict mode reserved word");
      [[fallthrough]];
    case Token::PrivateName: fail(position, "Unexpected identifier '%'", token_.name->text);
    default: fail(position, "Unexpected token '%'", textOf(position, token_.end));
  }
}

void Parser::checkLegacySyntax(const Lexeme& token) {
  if (!isStrict()) return;
  switch (token.legacy) {
    case Legacy::None: return;
    case Legacy::OctalNumber: fail(token.start, "Octal literals are not allowed in strict mode.");
    case Legacy::LeadingZero: fail(token.start, "Decimals with leading zeros are not allowed in strict mode.");
    case Legacy::OctalEscape: fail(token.start, "Octal escape sequences are not allowed in strict mode.");
    case Legacy::DecimalEscape: fail(token.start, "\\8 and \\9 are not allowed in strict mode.");
  }
}

Identifier* Parser::makeIdentifier(NodeKind kind, uint32_t position, Name* name) {
  auto* node = make<Identifier>(kind, position);
  node->name = name;
  return node;
}

Unary* Parser::makeUnary(NodeKind kind, uint32_t position, Node* operand) {
  auto* node = make<Unary>(kind, position);
  node->operand = operand;
  return node;
}

Binary* Parser::makeBinary(NodeKind kind, Token op, uint32_t position, Node* left, Node* right) {
  auto* node = make<Binary>(kind, position);
  node->op = op;
  node->left = left;
  node->right = right;
  return node;
}

NodeList Parser::makeList(Node* only) {
  NodeList list = parse_.arena.makeArray<Node*>(1);
  list[0] = only;
  return list;
}

NodeList Parser::takeList(size_t base) {
  NodeList list = parse_.arena.makeArray<Node*>(pending_.size() - base);
  std::copy_n(pending_.data() + base, list.size(), list.data());
  pending_.resize(base);
  return list;
}

void Parser::dropSince(const Checkpoint& point) {
  parse_.arena.release(point.arena);
  scopes_.findings.resize(point.findings);
  innerRecords_.resize(point.innerRecords);
}

}  // namespace jsnap::parser
