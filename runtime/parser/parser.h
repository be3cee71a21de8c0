// The recursive-descent parser, private to this folder. Its methods are in the parser-*.cpp files, by grammar area.
#pragma once

#include <string>
#include <vector>

#include "runtime/parser/lexer.h"
#include "runtime/parser/parse.h"
#include "runtime/parser/scope-builder.h"

namespace jsnap::parser {

class Parser {
 public:
  Parser(Parse& parse, const ParseOptions& options);

  bool parseSource();
  bool parseRecordedFunction(const uint8_t* records, uint32_t record);

 private:
  static constexpr uint32_t kNowhere = UINT32_MAX;

  /// What is known about the innermost function being parsed.
  struct FunctionState {
    FunctionState* outer;
    Function* function;
    Permissions permissions;
    bool keepsTree;
    bool allowsYield;
    bool allowsAwait;
    bool reservesAwait;
    bool allowsReturn;
    bool inParameters;
    bool hasParameterExpressions;
    uint32_t firstLabel;
    uint32_t loopDepth;
    uint32_t breakableDepth;
    uint32_t duplicateParameter = kNowhere;
    int32_t escapingArguments;
  };

  struct Label {
    Name* name;
    uint32_t bodyStart;
    bool isLoop;
  };

  /// An error that stands unless the literal around it turns out to be a pattern.
  struct CoverError {
    uint32_t position = kNowhere;
    const char* message = nullptr;
  };

  /// How much of each growing structure belongs to the code before some point.
  struct Checkpoint {
    Arena::Mark arena;
    size_t findings;
    size_t innerRecords;
  };

  enum class AllowIn : bool { No, Yes };
  /// Where a statement stands, which decides the declarations that it may be.
  enum class Place : uint8_t { List, LabelledInList, Body };
  enum class BindingKind : uint8_t { Var, Let, Const, Parameter, CatchPattern };

  // parser.cpp: tokens, errors, nodes, and the top level.
  Token type() const { return token_.type; }
  bool at(Token type) const { return token_.type == type; }
  static bool isWord(const Lexeme& token, Word word) {
    return token.type == Token::Identifier && token.name->word == word && !token.hasEscape;
  }
  bool atWord(Word word) const { return isWord(token_, word); }
  void next() { lexer_.next(); }
  bool eat(Token type) { return at(type) && (next(), true); }
  bool eatWord(Word word) { return atWord(word) && (next(), true); }
  void expect(Token type) { at(type) ? next() : failUnexpected(); }
  void expectWord(Word word) { atWord(word) ? next() : failUnexpected(); }
  void expectSemicolon();
  bool isStrict() const { return (state_->permissions & kStrictCode) != 0; }
  Text textOf(uint32_t start, uint32_t end) const { return parse_.source.slice(start, end); }
  [[noreturn]] void fail(uint32_t position, std::string_view message, Text detail = {}) {
    failure_.raise(position, message, detail);
  }
  [[noreturn, gnu::cold]] void failUnexpected();
  void checkLegacySyntax(const Lexeme& token);
  void checkStack() {
    if (reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) < options_.stackLimit) {
      failure_.raiseStackOverflow(token_.start);
    }
  }

  template <class T = Node>
  T* make(NodeKind kind, uint32_t position) {
    T* node = parse_.arena.make<T>();
    node->kind = kind;
    node->position = position;
    return node;
  }
  Identifier* makeIdentifier(NodeKind kind, uint32_t position, Name* name);
  Unary* makeUnary(NodeKind kind, uint32_t position, Node* operand);
  Binary* makeBinary(NodeKind kind, Token op, uint32_t position, Node* left, Node* right);
  NodeList makeList(Node* only);
  /// Moves the nodes that were pushed on `pending_` since it had this size.
  NodeList takeList(size_t base);
  Checkpoint checkpoint() const { return {parse_.arena.mark(), scopes_.findings.size(), innerRecords_.size()}; }
  void dropSince(const Checkpoint& point);
  Function* parseTopLevel();
  Function* parseWrappedBody();
  Function* parseDynamicFunction();

  // parser-expressions.cpp
  Node* parseExpression(AllowIn allowIn = AllowIn::Yes);
  Node* parseSequenceFrom(Node* first, AllowIn allowIn);
  Node* parseAssignment(AllowIn allowIn = AllowIn::Yes);
  /// Leaves `coverError_` set if the result is only valid as a pattern.
  Node* parseAssignmentOrPattern(AllowIn allowIn = AllowIn::Yes);
  bool atWholeOperand() const;
  Node* parseAssignmentRest(Node* target, AllowIn allowIn);
  void failOnCoverError();
  Node* parseYield(AllowIn allowIn);
  Node* parseConditional(AllowIn allowIn);
  Node* parseBinary(int minimumPrecedence, AllowIn allowIn);
  Node* parseUnary();
  Node* parseUnaryOperator();
  Node* parseAwait();
  void noteAwait(uint32_t position);
  Node* parseLeftHandSide();
  Node* parseSuffixes(Node* node, bool allowsCalls);
  Node* parseMemberName(Node* object);
  Node* parseIndex(Node* object);
  Node* parseCall(Node* callee);
  void parseArguments(Call* call, bool mayBeParameters);
  void noteDirectEval(Call* call);
  Node* parseNew();
  Node* parseSuper(bool allowsCall);
  Node* parseImportExpression(bool allowsCall);

  // parser-primaries.cpp
  Node* parsePrimary();
  Node* parseIdentifierReference();
  Identifier* makeReference(Name* name, uint32_t position);
  void checkIdentifier(Name* name, uint32_t position);
  Node* parseImplicit(NodeKind kind, Name* name);
  Node* parseLiteral();
  Name* parseStringAsName();
  Node* parseRegExp();
  Node* parseTemplate(bool isTagged);
  Node* parseParenthesized();
  Node* parseIntrinsic();
  Node* parseSpreadOrElement();
  Node* parseArrayLiteral();
  Node* parseObjectLiteral();
  Node* parseObjectMember();
  Node* parseShorthand(Property* property, const Lexeme& key);
  void parsePropertyKey(Property* property);
  FunctionTraits parseMethodModifiers(Property* property);

  // parser-patterns.cpp
  void checkSimpleTarget(Node* target, bool allowsCall, std::string_view message);
  void convertToPattern(Node* literal);
  void convertToPatternElement(Node* element);
  void noteArgumentsEscape(Node* node);
  void checkBindingName(Name* name, uint32_t position);
  Identifier* parseBindingName();
  Node* declareBinding(Identifier* identifier, BindingKind kind);
  Node* parseBindingTarget(BindingKind kind);
  Node* parseBindingDefault(Node* target);
  Node* parseBindingRest(BindingKind kind, Token closer);
  Node* parseBindingProperty(BindingKind kind);

  // parser-functions.cpp
  Function* makeFunction(FunctionTraits traits, uint32_t start);
  void enterFunction(FunctionState& state, Function* function, bool keepsTree);
  void leaveFunction();
  void declareImplicitVariables(Function* function);
  bool atAsyncFunction();
  Function* parseFunctionKeyword();
  Node* parseFunctionExpression();
  Node* parseFunctionDeclaration(bool isDefaultExport = false);
  Node* parseArrow(AllowIn allowIn);
  Node* parseArrowAgain(uint32_t start, const Checkpoint& point, bool containsArrow, AllowIn allowIn);
  bool isKnownArrow(uint32_t position) const;
  Function* parseFunctionRest(Function* function, AllowIn allowIn = AllowIn::Yes);
  void parseParametersAndBody(Function* function, bool keepsTree, AllowIn allowIn);
  void parseParameters(Function* function);
  void checkParameters(Function* function);
  NodeList parseBody(Token closer);
  void parseDirectives();
  void skipRecordedFunction(Function* function);
  void loadNextInnerRecord();

  // parser-classes.cpp
  Class* parseClass(bool needsName);
  void parseClassMember(Class* node);
  void parseField(Property* member);
  Function* parseInitializer(bool isStaticBlock);
  void declarePrivateName(Property* member);
  Identifier* parsePrivateNameUse();
  void resolvePrivateNames(size_t firstUse);

  // parser-statements.cpp
  Node* parseStatement(Place place);
  Node* parseStatementAtIdentifier(Place place);
  Node* parseExpressionStatement(Place place);
  Node* parseLabelled(Identifier* label, uint32_t start, Place place);
  Block* parseBlock();
  Node* parseCondition();
  Node* parseIf();
  Node* parseIfClause();
  Node* parseLoopBody();
  void markLoopLabels();
  Node* parseWhile();
  Node* parseDoWhile();
  Node* parseFor();
  Node* parseForInit(bool isAwait);
  Node* parseForEach(uint32_t start, Scope* scope, Node* target, bool isAwait);
  Node* parseJump();
  Node* parseReturnOrThrow();
  Node* parseSwitch();
  Node* parseTry();
  Node* parseWith();

  // parser-declarations.cpp
  bool atLetDeclaration();
  bool atUsingDeclaration(bool inForHead);
  Declaration* parseDeclaration(bool inForHead);
  Node* parseDeclarationStatement();
  Node* parseClassDeclaration();
  Node* makeLetDeclaration(Name* name, uint32_t position, Node* value);

  // parser-modules.cpp
  Node* parseModuleItem();
  void parseImportDeclaration();
  void parseImportBinding(Name* importName);
  Node* parseExportDeclaration();
  Node* parseExportDefault();
  void parseExportList();
  void exportBoundNames(Node* target);
  void addExport(ExportEntry entry);
  Name* parseModuleExportName();
  uint32_t parseModuleRequest();
  void resolveLocalExports();

  Parse& parse_;
  const ParseOptions& options_;
  Failure failure_;
  Lexer lexer_;
  Lexeme& token_ = lexer_.token;
  ScopeBuilder scopes_;
  FunctionState* state_ = nullptr;

  std::vector<Node*> pending_;
  std::vector<Label> labels_;
  std::vector<ImportAttribute> attributes_;
  std::u16string buffer_;
  CoverError coverError_;
  uint32_t classDepth_ = 0;
  /// A function that starts here is probably called at once.
  uint32_t likelyCalledAt_ = kNowhere;

  // Arrow parameters are first read as an expression, and again once the `=>` is seen.
  uint32_t arrowHeadStart_ = kNowhere;
  uint32_t arrowHeadEnd_ = kNowhere;
  uint32_t arrowCount_ = 0;
  /// Sorted starts of arrows with arrows in their parameters. Reading those twice each time would be exponential.
  std::vector<uint32_t> nestingArrows_;

  /// The records of the functions directly inside those that are still open.
  std::vector<uint32_t> innerRecords_;

  // Only when parsing a recorded function.
  const uint8_t* records_ = nullptr;
  FunctionRecordReader record_;
  FunctionHeader nextInner_{};
  uint32_t nextInnerRecord_ = 0;
  uint32_t nextArrowStart_ = kNowhere;
};

}  // namespace jsnap::parser
