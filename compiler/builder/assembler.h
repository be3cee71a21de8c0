// Writes a graph as if it were straight-line code with labels. It alone threads effect and control,
// and it asks the Facts before it adds a node. Where the code is unreachable, everything is ignored.
#pragma once

#include "compiler/builder/facts.h"
#include "compiler/graph/fields.h"

namespace jsnap::compiler {

/// Tells which instruction is being built, and how the interpreter could take over there.
class StateSource {
 public:
  virtual Origin origin() const = 0;
  virtual Node* stateBefore() = 0;

 protected:
  ~StateSource() = default;
};

/// Expected is as Rare, but known to happen, so that it must not be an exit.
enum class Likelihood : uint8_t { Even, Rare, Expected, Usual };

/// Where the assembler is.
struct Position {
  Node* control = nullptr;  // Null when unreachable.
  Node* effect = nullptr;
  /// The latest state after which nothing was done that cannot be done again; null if there is none.
  Node* checkpoint = nullptr;
  Facts facts;
};

/// Collects forward jumps, each with as many values. A null value is one that is not needed.
struct Label {
  struct Edge {
    Position from;
    NodeList values;
    uint32_t ordinal;  // Among all jumps.
  };
  std::vector<Edge> edges;
};

struct LoopLabel {
  Node* loop = nullptr;
  Node* effectPhi = nullptr;
  NodeList phis;  // Null for a value that does not change.
};

class Assembler {
 public:
  explicit Assembler(Graph& graph);

  Graph& graph() { return graph_; }
  Facts& facts() { return at_.facts; }
  bool isReachable() const { return at_.control != nullptr; }
  bool isCold() const { return isReachable() && at_.control->isCold; }
  StateSource* exchangeSource(StateSource* source) { return std::exchange(source_, source); }

  Node* pure(Op op, Nodes inputs, int64_t payload = 0) { return graph_.pure(op, inputs, payload); }
  Node* negate(Node* condition) { return pure(Op::Not, {condition}); }
  Node* isType(Node* value, unsigned kinds) { return pure(Op::IsType, {value}, kinds); }
  Node* equal(Node* left, Node* right) {
    return pure(left->rep == Rep::Int32 ? Op::Int32Equal : Op::WordEqual, {left, right});
  }
  Node* isOneOf(Node* word, NodeList constants);
  Type typeOf(const Node* node) const { return at_.facts.typeOf(node); }

  void check(Node* condition, ExitReason reason);
  /// A repeatable operator that may exit.
  Node* checked(Op op, Nodes inputs, ExitReason reason, int64_t payload = 0);
  void tick();
  void exit(ExitReason reason, Node* state = nullptr);

  Node* allocate(uint32_t size, Type type);
  Node* load(Node* base, const Field& field);
  Node* loadIndexed(Node* base, Node* index, const Field& field);
  void store(Node* base, const Field& field, Node* value);
  void storeIndexed(Node* base, Node* index, const Field& field, Node* value);
  /// A store to a cell that nothing has seen yet.
  void initialize(Node* base, const Field& field, Node* value);
  /// Files a value as if it had been loaded.
  void remember(Node* base, const Field& field, Node* value);
  /// Files the values of a new array or `arguments`. It is made of these cells, the list itself first.
  void rememberList(NodeList cells, NodeList values) { lists_.push_back({std::move(cells), std::move(values)}); }
  /// Those values, if nothing has had a chance to change the list; else null.
  const NodeList* valuesOfList(const Node* list) const;
  /// Any other effect that changes nothing.
  Node* effect(Op op, Nodes inputs, Type type, int64_t payload = 0);

  Node* callPure(Helper helper, Nodes arguments, Type known = Type::kAny);
  /// The same for a helper that gives the hole where it has done nothing, which is then an exit.
  Node* tryPure(Helper helper, Nodes arguments, ExitReason reason);
  /// The same for one that is dropped if its value is not used.
  Node* tryOptional(Helper helper, Nodes arguments, ExitReason reason);
  Node* call(Op op, std::span<Node* const> inputs, const CallInfo& info, Node* state);

  void jump(Label& label, std::span<Node* const> values = {});
  void jump(Label& label, Node* value) { jump(label, std::span(&value, 1)); }
  void jumpIf(Node* condition, Label& label, Likelihood likelihood = Likelihood::Even,
              std::span<Node* const> values = {});
  void jumpUnless(Node* condition, Label& label, Likelihood likelihood = Likelihood::Even,
                  std::span<Node* const> values = {});
  /// For a run of conditions of a shortcut, which often fail.
  auto requirer(Label& failed) {
    return [this, &failed](Node* condition) { jumpUnless(condition, failed, Likelihood::Expected); };
  }
  /// Continues on the false side, and gives the true one.
  Position branch(Node* condition, Likelihood likelihood);
  /// One position for each index up to `last`, which takes all larger ones too.
  std::vector<Position> dispatch(Node* index, uint32_t last);
  /// Leaves the current position, which it gives, for another.
  Position moveTo(Position position);
  /// The assembler must be unreachable. Gives the merged values.
  NodeList bind(Label& label);
  /// For a label with one value; a placeholder if nothing jumps there.
  Node* bindValue(Label& label);

  /// Replaces the values for which `changes` holds by phis. The caller has forgotten the memory that the loop writes.
  LoopLabel openLoop(NodeList& values, const std::vector<bool>& changes, bool mayHoist);
  void closeLoop(LoopLabel& label, std::span<Node* const> values);
  /// How far the assembler has come.
  struct Progress {
    Position at;
    size_t ends;
    size_t writes;
    uint32_t jumps;
  };
  Progress progress() const { return {at_, ends_.size(), writes_.size(), jumps_}; }
  size_t writeCount() const { return writes_.size(); }
  /// The nodes that may have changed what was in memory then.
  std::span<Node* const> writesSince(size_t count) const { return std::span(writes_).subspan(count); }
  /// Drops all that was built since. Labels that are still open need dropJumpsSince.
  void rewind(const Progress& earlier);
  static void dropJumpsSince(const Progress& earlier, Label& label);

  void ret(Node* value);
  void unreachable();
  void finish();

 private:
  Node* append(Node* node);
  void forgetListsUsedBy(const Node* user);
  Node* appendWrite(Node* node);
  void addEdge(Label& label, Position from, std::span<Node* const> values);
  Node* terminate(Node* node);
  Node* checkpoint();
  void decideBooleans(Label& label, size_t index);
  Node* mergeValues(Node* merge, const Label& label, size_t index);
  Position successor(Node* split, uint32_t index, bool isCold);

  Graph& graph_;
  StateSource* source_ = nullptr;
  Position at_;
  NodeList ends_;
  struct List {
    NodeList cells;
    NodeList values;
  };
  std::vector<List> lists_;
  NodeList writes_;
  uint32_t jumps_ = 0;
  uint32_t lastLoopEnd_ = 0;  // An order.
};

}  // namespace jsnap::compiler
