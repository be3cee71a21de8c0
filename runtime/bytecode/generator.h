// Turns one function's tree into bytecode. Private to this folder; the methods are in the generator-*.cpp files.
//
// Registers are allocated as a stack: variables when their scope is entered, temporaries until the end of the
// expression or statement. An expression is evaluated into a given register, or else wherever is cheapest, which
// may be a variable's own register; so what `evaluate` returns is never written to.
#pragma once

#include <optional>

#include "runtime/bytecode/compilation.h"

namespace jsnap::bytecode {

/// They tell apart functions that share a range of text.
inline constexpr uint16_t kInstanceInitializerOrdinal = 1;
inline constexpr uint16_t kStaticInitializerOrdinal = 2;
inline constexpr uint16_t kModuleBodyOrdinal = 3;
inline constexpr uint16_t kWholeSourceOrdinal = 4;

/// Past this many registers, further variables go to a context, so that no number of them is too many.
inline constexpr uint32_t kMostVariableRegisters = 8192;

/// With everything but what generating it gives.
FunctionCode* createFunctionCode(Compilation& compilation, const Function* function);

/// A lambda that the callee does not keep.
class Emitter {
 public:
  template <class Lambda>
  Emitter(const Lambda& lambda)
      : lambda_(&lambda), call_([](const void* target) { (*static_cast<const Lambda*>(target))(); }) {}
  void operator()() const { call_(lambda_); }

 private:
  const void* lambda_;
  void (*call_)(const void*);
};

class Generator {
 public:
  Generator(Compilation& compilation, Function* function, FunctionCode* code);

  void generate();
  void generateInitializer(Class* node, bool isStatic);
  void generateModuleBody();

 private:
  using Op = Opcode;

  /// What leaving a scope undoes.
  struct OpenScope {
    Scope* scope;
    uint32_t registerTop;
    size_t contextCount;
  };

  /// A statement that can be left early. A Cleanup has code to run whenever anything leaves it.
  struct Control {
    enum class Kind : uint8_t { Break, Continue, Labelled, Cleanup };
    struct Exit {
      Control* target;  // Null for a return.
      Label label;
    };
    Kind kind;
    Label label;
    Name* name;
    Control* outer;
    /// Of a Cleanup: what is being returned or thrown, the protected range, and the ways out that were taken.
    Register value;
    Label start;
    Label end;
    std::vector<Exit> exits;
  };

  /// The left side of an assignment, with its parts evaluated.
  struct Reference {
    enum class Kind : uint8_t { Variable, Dynamic, Named, Keyed, Private, Super, Invalid };
    Kind kind;
    uint32_t position;
    Variable* variable;
    uint32_t name;
    /// Of a Dynamic: the object that has the variable, or undefined. Of a Super: where the lookup starts.
    Register object;
    Register key;
    Register receiver;
  };

  struct LoopState {
    Label header;
    Label afterHeader;
    uint32_t firstResume;
  };

  struct Callee {
    Register function;
    /// None for undefined.
    Register receiver;
  };

  enum class Binding : bool { Assign, Initialize };
  /// The places in a coroutine's frame, and the ways to resume one, as language-coroutines.js has them too.
  enum FramePlace : uint8_t { kSentValue, kResumeMode, kGeneratorState };
  enum ResumeMode : uint8_t { kResumeNext, kResumeThrow, kResumeReturn };

  // generator.cpp: registers, constants and small instructions.
  void emit(Op opcode, std::initializer_list<Operand> operands = {}) { out_.emit(opcode, operands); }
  void at(const Node* node) { out_.setPosition(node->position); }
  Register temporary();
  /// Frees the temporaries from `mark` up, and gives the register for the result of one instruction.
  Register result(Register wanted, uint32_t mark) {
    top_ = mark;
    return wanted ? wanted : temporary();
  }
  /// A register for a result that takes several instructions; `deliver` then puts it where it is wanted.
  Register scratch(Register wanted) { return wanted && !wanted.isMutable ? wanted : temporary(); }
  Register deliver(Register value, Register wanted);
  Register copy(Register value) { return deliver(value, temporary()); }
  Register load(Value value, Register wanted = {});
  Register loadInt(int32_t number) { return load(Value::int32(number)); }
  Register loadName(Name* name, Register wanted = {});
  uint32_t constantFor(Name* name);
  /// The name after a dot, which in self-hosted code may be a private slot.
  uint32_t propertyConstant(Name* name);
  bool isInternalName(const Name* name) const;
  Register getInternal(std::string_view name, Register wanted = {});
  Register callInternal(std::string_view name, std::initializer_list<Register> arguments, Register wanted = {});
  Register getNamed(Register object, std::string_view name, Register wanted = {});
  void jumpIfType(Register value, TypeTest test, bool sense, Label target);
  void throwError(std::string_view internal, std::string_view message, Register detail = {});
  /// A class's heritage and keys are strict even in a sloppy function, whose bytecodes would not be.
  bool isStricterThanCode() const { return isStrict_ && !code_->isStrict(); }
  bool hasStack();
  void finish();

  // generator-scopes.cpp
  OpenScope enterScope(Scope* scope);
  OpenScope bindScope(Scope* scope);
  void allocateRegister(Variable* variable);
  void createContext(Scope* scope);
  void initializeScope(Scope* scope);
  void leaveScope(const OpenScope& open);
  Scope* makeScope();
  Variable* addHiddenVariable(Scope* scope, Name* name, VariableKind kind = VariableKind::Implicit);
  Register currentContext();
  Register loadSlot(uint32_t depth, uint32_t slot, Register wanted = {});
  void storeSlot(uint32_t depth, uint32_t slot, Register value, Binding binding);
  Register loadScopeObject(uint32_t depth);

  // generator-variables.cpp
  bool isOwn(const Variable* variable) const { return variable->scope && variable->scope->functionScopeId == scopeId_; }
  bool isInternal(const Variable* variable) const;
  bool mayBeShadowed(const Variable* variable) const;
  /// The register that a store to the variable writes with no more ado, if there is one.
  Register directRegister(Variable* variable, Binding binding);
  Register loadVariable(Variable* variable, Register wanted = {}, bool inTypeof = false);
  Register loadUnchecked(Variable* variable, Register wanted = {});
  void storeVariable(Variable* variable, Register value, Binding binding);
  void writeVariable(Variable* variable, Register value, Binding binding);
  Register loadIdentifier(Identifier* node, Register wanted, bool inTypeof = false);
  Register loadThis(Register wanted = {});
  Register findBindingObject(Variable* variable);

  // generator-references.cpp
  /// `later` is evaluated before the reference is used.
  Reference prepareReference(Node* target, Node* later = nullptr);
  Reference preparePropertyReference(Node* target, NodeList later);
  Reference prepareSuperReference(Node* target);
  Register loadReference(const Reference& reference, Register wanted = {}, bool inTypeof = false);
  void storeReference(const Reference& reference, Register value);
  Register loadPrivate(const Reference& reference, Register wanted);
  void storePrivate(const Reference& reference, Register value);
  Register evaluateProperty(Node* node, Register wanted);
  Register evaluateAssignment(Binary* node, Register wanted);
  Register evaluateLogicalAssignment(Binary* node, Register wanted);
  Register evaluateUpdate(Unary* node, Register wanted, bool needsValue);
  Register evaluateDelete(Node* operand, Register wanted);

  // generator-expressions.cpp
  Register evaluate(Node* node, Register wanted = {});
  /// In a register that evaluating `later` does not change.
  Register evaluateBefore(Node* node, NodeList later);
  Register evaluateBefore(Node* node, Node* later) { return evaluateBefore(node, NodeList(&later, later ? 1 : 0)); }
  Register preserve(Register value, NodeList later);
  /// Gives an anonymous function or class the name.
  Register evaluateNamed(Node* node, Name* name, Register wanted = {});
  Register evaluateKeyed(Node* node, Register key, Register wanted = {});
  void evaluateForEffect(Node* node);
  std::optional<Value> constantValue(Node* node);
  Register evaluateConditional(Conditional* node, Register wanted);
  Register evaluateOptionalChain(Value shortCircuit, Register wanted, Emitter chain);
  void checkOptional(const Node* link, Register value);
  Register describe(Node* node);

  // generator-operators.cpp
  struct TypeCheck {
    Node* operand;
    TypeTest test;
    bool sense;
    bool inTypeof;
  };
  /// Jumps if the node's truth is `sense`, and otherwise falls through.
  void branch(Node* node, bool sense, Label target);
  bool branchOnComparison(Binary* node, bool sense, Label target);
  std::optional<TypeCheck> asTypeCheck(Node* node);
  Register evaluateTested(Node* operand, bool inTypeof);
  Register evaluateUnary(Unary* node, Register wanted);
  Register evaluateBinary(Binary* node, Register wanted);
  Register evaluateComparison(Binary* node, Register wanted);
  Register evaluateLogical(Binary* node, Register wanted);
  void jumpIfDecided(Token op, Register left, Label target);
  static Op arithmeticOpcode(Token op);

  // generator-calls.cpp
  Register evaluateCall(Call* node, Register wanted);
  Callee prepareCallee(Node* node, NodeList arguments);
  /// Pushes their registers on `operands_`, and gives the size that it had before.
  size_t evaluateList(NodeList nodes);
  Register emitWithList(Op opcode, Register target, std::initializer_list<Operand> operands, size_t base);
  Register evaluateArgumentArray(NodeList arguments);
  Register emitCall(Call* node, Callee callee, Register wanted, uint32_t mark);
  Register resolveEval(Call* node, Register function, Register text);
  Register emitConstruct(Call* node, Register function, Register newTarget, Register wanted, uint32_t mark);
  Register evaluateSuperCall(Call* node, Register wanted);
  Register bindThis(Register receiver);
  Register evaluateTaggedTemplate(Call* node, Register wanted);
  std::string_view intrinsicName(Node* callee);
  Register evaluateIntrinsic(Call* node, Register wanted);

  // generator-originals.cpp
  bool usesOriginals() const;
  Value findOriginal(AtomLiteral table, Name* name);
  bool isOriginalGlobal(Name* name);
  bool readsFromBuiltin(Node* access);
  void restoreOriginalMethod(Callee callee, Name* name);
  std::string iterationInternal(std::string_view name) const;

  // generator-literals.cpp
  Register evaluateTemplate(ListNode* node, Register wanted);
  Register evaluateRegExp(parser::RegExp* node, Register wanted);
  Register createArrayFrom(std::span<const Value> values, Register wanted = {});
  Register evaluateArray(NodeList items, Register wanted);
  Register evaluateObject(ListNode* node, Register wanted);
  size_t createObject(NodeList members, Register object);
  void defineObjectMember(Property* property, Register object);
  Register createIteratorResult(Register value, bool isDone);
  /// Null if the key is computed.
  Name* staticKey(Property* property);
  /// None unless the key is a name that is no index.
  std::optional<uint32_t> namedKey(Property* property);
  Register evaluateKey(Property* property);
  void defineProperty(Property* property, Register object, Register key, Register value);

  // generator-patterns.cpp
  void bindValue(Node* target, Node* value, Binding binding);
  /// The target may have a default. It is evaluated first, and then `produce` fills the register.
  void bindElement(Node* element, Binding binding, Register value, Emitter produce, Node* origin = nullptr);
  void bindTarget(Node* target, Register value, Binding binding, Node* origin = nullptr);
  void bindObjectPattern(ListNode* pattern, Register value, Binding binding, Node* origin);
  void bindArrayPattern(ListNode* pattern, Register value, Binding binding, Node* origin);
  bool bindsOnlyRegisters(ListNode* pattern, Binding binding);
  bool mayRunCodeBetweenSteps(NodeList items);

  // generator-functions.cpp
  void generateFunction();
  void requireNew();
  void generateDefaultConstructor();
  void placeParameters();
  void placeArguments();
  void initializeImplicitVariables();
  void initializeParameters();
  void emitBody();
  void copyHiddenVars(Scope* body);
  /// Runs the epilogue, with the value to return, on every way out of the body but a throw.
  Register emitWithEpilogue(Emitter body);
  void returnFromDerivedConstructor(Register value);
  Register createClosure(Function* function, Register wanted = {}, Register home = {}, const Class* owner = nullptr);
  Register createClosureOf(FunctionCode* code, Register wanted);
  OpenScope enterHomeScope(Register home);

  // generator-classes.cpp
  Register evaluateClass(Class* node, Register wanted, Register nameKey = {});
  void declareClassVariables(Class* node);
  void createPrivateNames(Class* node);
  void defineMethod(Property* member, Register object, bool isEnumerable);
  void nameMethod(Property* member);
  void definePrivateMethod(Property* member, Register home);
  Register createInitializer(Class* node, bool isStatic, Register home);
  void initializeMember(Property* member);
  void initializeFields(Register receiver);

  // generator-statements.cpp
  void emitStatements(NodeList statements);
  void emitStatement(Node* node);
  void emitScoped(Scope* scope, Emitter body);
  void emitDeclaration(Declaration* node);
  void emitIf(Conditional* node);
  void emitSwitch(parser::Switch* node);
  bool emitJumpTable(NodeList cases, Register value, std::span<const Label> bodies, Label otherwise);
  void emitWith(With* node);
  void emitReturn(Unary* node);
  void resetCompletion();

  // generator-control.cpp
  void pushControl(Control& control, Control::Kind kind);
  /// Binds its label, unless it is a Cleanup.
  void popControl(Control& control);
  void emitBreakOrContinue(Identifier* node);
  void exitTo(Control* target, Register value = {});
  /// After a Cleanup: the code for each way out of it. None of it falls through.
  void emitCleanups(Control& cleanup, Emitter onExit, Emitter onThrow);
  void emitTry(Try* node);
  void emitTryCatch(Try* node);
  /// `onThrow` is given the exception in `exception`, before the finalizer runs.
  void emitFinally(Emitter body, Emitter finalizer, Register exception, Emitter onThrow);
  void emitWithDisposal(const Scope* scope, Emitter body);

  // generator-loops.cpp
  LoopState beginLoop();
  void endLoop(const LoopState& loop);
  void emitLoopBody(Node* body);
  void emitLoop(Loop* node);
  Register evaluateSubject(ForEach* node);
  void emitIteration(ForEach* node, Register value);
  Register iterationRegister(ForEach* node);
  void emitForIn(ForEach* node);
  void emitForOf(ForEach* node);
  void requireIteratorResult(Register value);
  void closeAsyncIterator(Register iterator);

  // generator-coroutines.cpp
  void generateCoroutine(Emitter prologue, Emitter body);
  void generateAsyncFunction(Emitter prologue, Emitter body);
  void generateGenerator(Emitter prologue, Emitter body);
  void suspend(Register value);
  Register readFrame(FramePlace place, Register wanted = {});
  Register emitAwait(Register value, Register wanted = {});
  void yieldAsIs(Register value);
  Register evaluateYield(Unary* node, Register wanted);
  Register evaluateYieldStar(Unary* node, Register wanted);

  // generator-top-level.cpp
  void generateScript();
  void declareGlobals();
  void declareEvalVars();
  bool reachesVarScope(Name* name) const;
  std::optional<uint32_t> declaredSlot(Name* name);
  void storeInVarScope(Name* name, Register value, bool isHoisted);
  void generateModule();
  void emitModuleTables(Register body);
  Register loadModule();

  Compilation& unit_;
  Function* const function_;
  FunctionCode* const code_;
  const ImplicitNames& implicit_;
  Writer out_;
  const uint32_t ordinal_;
  /// That of the function whose variables are this code's own.
  uint32_t scopeId_ = 0;
  const uint32_t outerContexts_;
  /// Inside a class, even if the function is sloppy.
  bool isStrict_;

  uint32_t top_;
  uint32_t registerCount_;
  std::vector<Register> operands_;
  std::vector<Binary*> spine_;
  Control* control_ = nullptr;
  uint32_t tryDepth_ = 0;
  Label optionalExit_{};
  /// The value of the latest statement, in a script or an eval.
  Register completion_;
  /// What the innermost scope with `using` has to dispose of.
  Register resources_;
  bool mapsArguments_ = false;
  bool assignsParameter_ = false;
  /// In a sloppy eval: the depth of the context that takes its vars, or zero for the global object.
  uint32_t varDepth_ = 0;

  /// The for-in loops around, so that `object[key]` can use the enum cache.
  struct ForInLoop {
    const Variable* key;
    Register keys;
    Register index;
    ForInLoop* outer;
  }* forInLoop_ = nullptr;

  Register frame_;
  Register resumePoint_;
  /// The promise of an async function, or the generator object.
  Register coroutineObject_;
  std::vector<Label> resumeLabels_;
};

}  // namespace jsnap::bytecode
