// Turns one function's bytecode and feedback into nodes. An inlined call has a builder of its own.
// Between instructions every register holds a tagged value; folding takes the boxes away again.
#pragma once

#include <functional>
#include <map>
#include <unordered_map>

#include "compiler/builder/assembler.h"
#include "compiler/builder/bytecode-analysis.h"
#include "compiler/compilation.h"
#include "runtime/objects/bigint.h"

namespace jsnap::compiler {

/// What the builders of one graph share.
class GraphBuilder : public Assembler {
 public:
  explicit GraphBuilder(Compilation& target) : Assembler(*target.graph), compilation(target) {}

  Node* constant(Value value);
  Node* undefined() { return constant(Value::undefined()); }
  Node* int32(int64_t value) { return graph().int32(static_cast<int32_t>(value)); }
  /// The cage offset of a cell, or of a place in one that something else keeps.
  Node* cell(const Cell* cell);
  Node* address(const void* place) { return graph().word(offsetOf(place)); }
  void assume(const Cell* holder, uint32_t part);
  /// Whether it holds, and then relies on it.
  bool assume(Protector protector);
  /// The same for what Function::noteReshaping watches. A profile does not tell whether that will last.
  bool assumeUnchanged(const Function* constructor);
  /// Ask when there is something to gain by it.
  bool mayBeThorough() {
    compilation.couldBeBetter |= compilation.isQuick;
    return !compilation.isQuick;
  }
  const BytecodeAnalysis& analyse(FunctionCode* code);

  ValueArray* keptValues() const { return kept_.toArray(); }

  Node* box(Node* value, bool narrows = true);
  Node* payload(Node* value) { return pure(Op::Payload, {value}); }
  Node* tagInternal(Node* cell) { return pure(Op::TagCell, {cell}, static_cast<int64_t>(Value::Tag::Internal)); }
  Node* add(Node* left, int32_t right) { return pure(Op::Int32Add, {left, int32(right)}); }
  Node* hasBits(Node* value, int64_t mask) { return pure(Op::HasBits, {value}, mask); }
  Node* isHole(Node* value) { return equal(value, constant(Value::hole())); }
  void checkType(Node* value, unsigned kinds, ExitReason reason = ExitReason::WrongType) {
    check(isType(value, kinds), reason);
  }
  Node* checkInt32(Node* value);
  Node* checkNumber(Node* value, bool convertsOddballs = false);

  /// The object that a constant is, or null.
  static Object* constantObject(const Node* node) {
    return node->isConstant() && node->type.is(Type::kObject) ? node->value().asObject() : nullptr;
  }
  /// The cell that the field is known to name, or null.
  template <class T>
  T* known(Node* base, const Field& field) {
    const Node* value = facts().valueAt(base, field);
    return value != nullptr && value->isConstant() && value->payload != 0 ? atOffset<T>(value->payload) : nullptr;
  }

  Compilation& compilation;
  uint32_t inlinedBytes = 0;
  uint32_t plannedBytes = 0;  // Those of them that the InliningPlan has a say in.
  uint32_t loopCount = 0;
  bool isPeeling = false;
  struct Enumerated {
    Node* keys;
    Node* position;
    Node* object = nullptr;
    /// The property's, or the hole. It holds while these counts do.
    Node* value = nullptr;
    size_t writeCount = 0;
    uint32_t loopCount = 0;
  };
  /// Where each key of a for-in came from.
  std::unordered_map<Node*, Enumerated> enumerated;
  struct Word {
    Node* word;
    bool isSigned;
  };
  /// What each BigInt was made of, if of one word.
  std::unordered_map<const Node*, Word> bigIntWords;

 private:
  void keep(Value value);

  ValueList kept_;
  std::unordered_set<uint64_t> keptBits_;
  std::unordered_map<FunctionCode*, BytecodeAnalysis> analyses_;
};

/// The conditions of a fast path. One that fails is an exit or, where that must not be, a slow path.
class FastPath {
 public:
  FastPath(GraphBuilder& builder, bool exits) : g_(builder), exits_(exits) {}

  void require(Node* condition, ExitReason reason, Likelihood failure = Likelihood::Rare);
  bool exits() const { return exits_; }
  /// Gives up here.
  void fail(ExitReason reason, Likelihood failure = Likelihood::Rare) {
    require(g_.graph().bit(false), reason, failure);
  }
  void finish(Node* value = nullptr) { g_.jump(done_, value); }
  /// Goes to where the conditions fail; false if they cannot.
  bool enterSlowPath() {
    g_.bind(slow_);
    return g_.isReachable();
  }
  Node* result() { return g_.bindValue(done_); }

 private:
  GraphBuilder& g_;
  bool exits_;
  Label slow_;
  Label done_;
};

/// What an entry has found through a prototype, if that still holds.
inline PropertyCell* cellOf(const Cache& entry) {
  auto* cell = static_cast<PropertyCell*>(entry.target.get());
  return cell != nullptr && cell->state != PropertyCell::State::Invalid ? cell : nullptr;
}

inline constexpr uint32_t kMaxSpreadArguments = 16;

struct CallSite {
  Node* callee;
  Node* receiver;
  NodeList arguments;
  Node* newTarget = nullptr;
  const Cache* feedback = nullptr;
  /// What the result's register holds during the call.
  Node* pendingResult = nullptr;

  Node* argument(size_t index, Node* otherwise) const {
    return index < arguments.size() ? arguments[index] : otherwise;
  }
};

class FunctionBuilder final : public StateSource {
 public:
  FunctionBuilder(GraphBuilder& builder, FunctionCode* code, FunctionBuilder* caller);
  void buildFunction();
  void buildLoop(uint32_t loopOffset);

  Origin origin() const override { return {offsetOf(code_), offset_}; }
  Node* stateBefore() override;

 private:
  // function-builder.cpp: frames, states, and the walk over the bytecode.
  Node* buildInlined(const CallSite& site, Node* callerState);
  void walk(uint32_t first, uint32_t end);
  void walkOn(uint32_t from, uint32_t to);
  void moveTo(uint32_t offset);
  /// Moves there, and joins the jumps to it.
  void arriveAt(uint32_t offset);
  void visit();
  Node* compute();
  Node* makeState(uint32_t offset, RegisterSet live, Node* pendingResult = nullptr);
  Node* stateDuring(Node* pendingResult = nullptr);

  int32_t operand(unsigned index) const { return instruction_.operand(index); }
  Node* input(unsigned index) const { return registers_[operand(index)]; }
  NodeList listInputs() const;
  Value constantAt(unsigned index) const { return code_->constants->at(operand(index)); }
  Cache& cacheAt(unsigned index) const { return code_->caches->data()[operand(index)]; }
  uint8_t hint() const { return instruction_.hint(); }
  bool isAheadOfTime() const { return g_.compilation.request.aheadOfTime; }
  /// Whether feedback may be trusted here at the price of an exit.
  bool maySpeculate() const;
  /// The same where the unforeseen is likely, and a slow path is cheap.
  bool mayExit() const { return maySpeculate() && (!isAheadOfTime() || busyLoops_ > 0); }

  // control.cpp
  void jumpTo(uint32_t target);
  void branchOn(Node* condition, unsigned senseOperand);
  void followEdge(uint32_t target, bool wasSeen);
  bool isWorthCompiling(uint32_t target) const;
  void visitSwitch();

  void visitReturn(Node* value);
  void saveRegisters();
  void restoreRegisters();

  // loops.cpp
  class Bookmark;
  void visitLoop(uint32_t end);
  void buildTurn();
  void repeat();
  bool peel(const Bookmark& start);
  void peelAndRepeat();
  /// For each conditional jump.
  void noteLoopTest(uint32_t target);

  // exceptions.cpp
  /// This frame or a caller, whose handler takes what is thrown here; null if there is none.
  FunctionBuilder* catcher();
  CallInfo::OnThrow onThrow();
  void jumpToHandler(Node* exception);
  Node* callAndCatch(Op op, std::span<Node* const> inputs, CallInfo info, Node* state, Type type);
  Node* callHelper(Helper helper, Nodes arguments, Type known = Type::kAny);
  void throwBy(Helper helper, Nodes arguments);
  void visitThrow(Node* exception);

  // operators.cpp
  Node* arithmetic(Arithmetic op, Node* left, Node* right);
  Node* wrapNumber(Node* value, uint8_t seen);
  Node* int32Arithmetic(Arithmetic op, Node* left, Node* right);
  Node* bitwise(Arithmetic op, Node* left, Node* right);
  Node* joinStrings(Node* first, Node* second);
  Node* addStrings(Node* left, Node* right);
  Node* unary(Node* value);
  Node* convert(Node* value);
  Node* truthy(Node* value);
  Node* relation(Relation which, Node* left, Node* right);
  Node* strictEqual(Node* left, Node* right);
  void compareIdentities(Node* left, Node* right, bool sawOddball, FastPath& path);
  Node* looselyEqual(Node* left, Node* right, uint8_t seen);
  Node* testType(Node* value, TypeTest test);
  Node* typeName(Node* value);
  Node* isFastArray(Node* value);
  Node* instanceOf(Node* value, Node* target);
  /// If true, an absent element of what passes requirePlainPrototypes is absent from its prototypes too.
  bool assumePlainPrototypes();
  void requirePlainPrototypes(Node* object, FastPath& path);
  Node* hasName(Node* key, Node* object);
  Node* hasKey(Node* key, Node* object);
  void coerceThis();

  // variables.cpp
  Node* localContext(unsigned index);
  Node* outerContext(uint32_t depth);
  Node* loadSlot(Node* context, uint32_t slot);
  void storeSlot(Node* context, uint32_t slot, Node* value);
  Node* createContext(ScopeInfo* scope, Node* parent, Node* original);
  Node* cloneContext(Node* original);
  void checkInitialized();
  Node* readCell(PropertyCell* cell, Name* name);
  Node* getGlobal();
  void setGlobal();

  // properties.cpp
  struct Access {
    Node* object;
    Name* name;
    Cache* cache;
    Node* receiver;
    Node* value = nullptr;  // Null in a load.
    StoreMode mode = StoreMode::Sloppy;
  };
  Node* loadNamed(const Access& access);
  void storeNamed(const Access& access);
  bool isShapeUnknown(Node* object);
  Node* accessByFeedback(const Access& access);
  Node* accessSlowly(const Access& access);
  void learnReceiver(const Node* choice, const Node* method);
  Node* loadFromConstant(const Access& access);
  bool resolveEntry(const Access& access, Cache& entry);
  void requireMatch(const Access& access, std::span<const Cache> entries, const std::function<void(Node*)>& require);
  Node* callAccessor(const Access& access, Accessor* accessor);
  StoreMode storeMode() const;
  /// Each jumps there once it has done its work, and goes on elsewhere.
  void tryTestByShape(const Access& access, Label& done);
  void tryShortenArray(const Access& access, Label& done);

  // property-entries.cpp
  void accessByEntry(const Access& access, const Cache& entry, FastPath& path);
  Node* accessField(const Access& access, Node* base, const Field& field);
  void callOwnGetter(const Access& access, Node* accessor, FastPath& path);
  void accessInherited(const Access& access, const Cache& entry, FastPath& path);
  void addProperty(const Access& access, const Cache& entry, FastPath& path);
  void addOutOfLine(const Access& access, uint32_t slot, Node* nextMap);

  // prototypes.cpp: these take an object that is no proxy.
  Node* prototypeOf(Node* object);
  Node* superOf(Node* home);

  // lookup-tables.cpp: each jumps there if a table has the answer.
  bool searchesTables();
  void tryLoadByShape(const Access& access, Label& done);
  void tryProveUnintercepted(Node* prototype, Name* name, Label& done);

  // elements.cpp
  Node* loadKeyed();
  void storeKeyed();
  Name* fixedKey(Node* key, Cache* pair);
  Node* indexOf(Node* key, FastPath& path);
  void requireInBounds(Node* index, Node* length, FastPath& path, Likelihood failure = Likelihood::Rare);

  Node* denseElement(Node* object, Node* index, FastPath& path);
  void storeDenseElement(Node* object, Node* index, Node* value, FastPath& path);
  Node* typedLength(Node* array, const Map* map);
  Node* typedData(Node* array);
  Node* typedElement(Node* object, Node* index, Node* value, Map* map, FastPath& path);
  Node* codeUnitAt(Node* string, Node* index, FastPath& path, Likelihood failure);
  Node* tryOrCall(Helper quick, Nodes arguments, Helper full, Nodes fullArguments);

  // for-in.cpp
  Node* forInKeys();
  Node* forInKey();
  Node* isEnumeratedBy(Node* object, Node* keys);
  Node* keyForLookup(Node* key);
  Node* loadEnumerated();

  // literals.cpp
  Node* allocateObject(Map* map, Node* prototype, Type type);
  Node* createSlots(uint32_t count);
  Node* createObject();
  Node* createArray(std::span<Node* const> values);
  Node* createElements(std::span<Node* const> values, size_t leastCapacity = 0);
  Node* createHoles(const CallSite& site, const FunctionCode* native);
  Node* createArrayFrom(ValueArray* values);
  void appendElement(Node* array, Node* value);
  Node* allocateFunction(Map* map, Node* prototype, FunctionCode* code, Node* context);
  Node* createClosure();
  Node* argumentCount();
  Node* getArgument();
  Node* createRest();
  Node* createArguments();

  // calls.cpp
  Node* call(CallSite site);
  Node* construct(CallSite site);
  Node* callSpread();
  Node* resume();
  FunctionCode* knownTarget(Node* callee);
  FunctionCode* speculateTarget(CallSite& site);
  Node* callEach(const CallSite& site);
  Node* callEither(const CallSite& site);
  Node* callBound(const CallSite& site, const Cache* feedback);
  Node* callKnown(CallSite& site, FunctionCode* target);
  Node* redirect(CallSite& site, FunctionCode* target);
  Node* createReceiver(Node* newTarget);
  Node* emitCall(const CallSite& site, CallInfo info, Type type = Type::kAny);
  bool spreadKnown(Node* list, NodeList& arguments);

  // inlining.cpp
  uint32_t callCount(const CallSite& site, const FunctionCode* target) const;
  float frequencyOf(const CallSite& site, const FunctionCode* target) const;
  uint64_t siteIdentity(const FunctionCode* target) const;
  bool mayInline(const CallSite& site, FunctionCode* target) const;
  bool paysToInline(const CallSite& site, FunctionCode* target) const;
  bool shouldInline(const CallSite& site, FunctionCode* target) const;
  Node* inlineCall(const CallSite& site, FunctionCode* target);

  // natives.cpp
  Node* callNative(const CallSite& site, const FunctionCode* native);

  // intrinsics/: null where the native has none, or the feedback speaks against it.
  Node* callIntrinsic(const CallSite& site, const FunctionCode* native);
  friend struct Intrinsics;
  friend struct ArrayIntrinsics;
  friend struct BinaryIntrinsics;
  friend struct NumberIntrinsics;
  friend struct ObjectIntrinsics;
  friend struct StringIntrinsics;

  GraphBuilder& g_;
  FunctionCode* code_;
  FunctionBuilder* caller_;
  const BytecodeAnalysis& analysis_;
  uint32_t depth_;
  uint32_t busyLoops_;
  uint32_t loopDepth_;
  float frequency_ = 1;  // Entries for each into the outermost function.

  Node* callerState_ = nullptr;
  Node* newTarget_ = nullptr;
  /// An inlined function's arguments; for the outermost, the two words of its Args.
  NodeList arguments_;
  NodeList registers_;

  uint32_t offset_ = 0;
  size_t earlierWrites_ = 0;  // Those before the instruction.
  Instruction instruction_{};
  uint32_t first_ = 0;  // The part of the bytecode that is compiled.
  uint32_t end_ = 0;
  std::map<uint32_t, Label> targets_;
  struct OpenLoop {
    uint32_t header;
    uint32_t end;
    std::optional<int64_t> turnsLeft;  // About so many, if this turn compared constants to leave.
  };
  OpenLoop* loop_ = nullptr;  // The innermost.
  Label returns_;
  /// The last load that chose among several shapes and no others.
  struct ShapeDispatch {
    Node* result = nullptr;
    Node* receiver = nullptr;
    std::vector<Cache> entries;
    size_t writeCount = 0;
  } lastDispatch_;
  bool mayHaveCalled_ = false;  // The property access being built may not simply read or write.
};

}  // namespace jsnap::compiler
