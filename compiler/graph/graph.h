// The sea of nodes. A node names its inputs and nothing names its users: a pass replaces a node by
// leaving a forwarding pointer in it, and the next sweep rewrites the edges.
//
// Only the builder reads the heap. Whatever follows it may run on another thread.
#pragma once

#include <initializer_list>
#include <memory_resource>
#include <span>
#include <unordered_set>
#include <utility>
#include <vector>

#include "compiler/graph/operators.h"
#include "compiler/types/type.h"
#include "mc-backend/lir.h"
#include "runtime/code/deopt-records.h"
#include "runtime/code/helpers.h"

namespace jsnap::compiler {

/// Kinds of memory. A store changes only loads of its own kind and, unless one of them has none, key.
enum Region : uint16_t {
  kImmutable = 0,
  kMaps = 1 << 0,
  kPrototypes = 1 << 1,
  kProperties = 1 << 2,  // Named values, keyed by name.
  kStores = 1 << 3,      // Which arrays and dictionaries objects have, and how full they are.
  kLengths = 1 << 4,
  kElements = 1 << 5,
  kSlots = 1 << 6,  // Variables.
  kBuffers = 1 << 7,
  kCaches = 1 << 8,  // What the runtime changes behind the code's back; never reused.
  kEverything = (1 << 9) - 1,
};

struct Field {
  int32_t offset;
  lir::Storage storage;
  Rep rep;
  Region region;
  uint32_t key = 0;
  Type type = Type::kAny;
  bool holdsCells = false;   // Stores need the barrier.
  bool outsideCage = false;  // The base is a pointer.

  bool sameAs(const Field& other) const {
    const bool byName = region == kProperties && key != 0;
    return region == other.region && key == other.key &&
           (byName || (offset == other.offset && storage == other.storage));
  }
  bool mayOverlap(const Field& other) const {
    return (region & other.region) != 0 && (key == other.key || key == 0 || other.key == 0);
  }
};

struct CallInfo {
  enum class Target : uint8_t { Helper, Code, Native, Unknown };
  /// With Continue, the graph tests the result itself.
  enum class OnThrow : uint8_t { Return, Exit, Continue };
  Target target;
  Helper helper;
  uint32_t which = 0;  // The FunctionCode's offset, or the native's index.
  uint16_t writes = kEverything;
  OnThrow onThrow = OnThrow::Return;
};

struct FrameInfo {
  uint32_t bytecodeOffset;
  int32_t argumentCount;  // How many inputs follow new.target as arguments; negative if it does not read them.
  std::span<const uint16_t> registers;  // The other inputs'.
};

struct VirtualLayout {
  uint32_t id;
  uint32_t size;
  std::span<const Field* const> fields;
};

/// An instruction: its function's cage offset and its own offset.
struct Origin {
  uint32_t function;
  uint32_t offset;
};

struct Node {
  Op op;
  Rep rep;
  ExitReason reason = ExitReason::Call;
  bool isCold = false;          // Of a head.
  bool removed = false;         // Its users are to use `replacement` and, for their effect, its own.
  uint16_t bound = Type::kAny;  // What the builder proved of a phi.
  uint32_t id;
  uint32_t order = 0;  // Heads are laid out by it.
  uint32_t visit = 0;
  Type type;
  int64_t payload = 0;
  std::span<Node*> inputs;
  Node* effect = nullptr;
  Node* control = nullptr;
  Node* state = nullptr;
  Node* replacement = nullptr;
  Origin origin{};

  bool has(unsigned properties) const { return (infoOf(op).properties & properties) != 0; }
  bool is(Op other) const { return op == other; }
  Node* operator[](size_t index) const { return inputs[index]; }
  bool isConstant() const { return op == Op::Constant; }
  int32_t int32() const { return static_cast<int32_t>(payload); }
  double float64() const { return std::bit_cast<double>(payload); }
  Value value() const { return Value::fromBits(payload); }
  template <class T>
  const T& detail() const {
    return *std::bit_cast<const T*>(payload);
  }
  const Field& field() const { return detail<Field>(); }

  /// The regions that it may change.
  uint16_t writes() const {
    if (is(Op::Store) || is(Op::StoreIndexed)) return field().region;
    return is(Op::CallPure) || is(Op::CallHelper) || is(Op::Call) ? detail<CallInfo>().writes : 0;
  }
  bool mayWrite(const Field& place) const {
    return is(Op::Store) || is(Op::StoreIndexed) ? field().mayOverlap(place) : (writes() & place.region) != 0;
  }

  void replaceWith(Node* other) {
    removed = true;
    replacement = other;
  }
  /// Follows forwarding pointers in every edge.
  void resolveEdges();
};

inline Node* resolve(Node* node) {
  while (node->removed) node = node->replacement;
  return node;
}

/// Whether it is a CheckedNumber whose value has just been checked to be a wide integer.
inline bool isTightened(const Node* node) {
  return node->is(Op::CheckedNumber) && node->effect->is(Op::CheckedInteger) &&
         node->effect->payload == kExactInteger && (*node->effect)[0] == (*node)[0];
}

using Nodes = std::initializer_list<Node*>;
using NodeList = std::vector<Node*>;

class Graph {
 public:
  Graph();

  Node* create(Op op, std::span<Node* const> inputs, int64_t payload = 0, Rep rep = Rep::Any);
  Node* create(Op op, Nodes inputs, int64_t payload = 0, Rep rep = Rep::Any) {
    return create(op, std::span(inputs.begin(), inputs.size()), payload, rep);
  }
  /// Typed, folded and numbered.
  Node* pure(Op op, std::span<Node* const> inputs, int64_t payload = 0);
  Node* pure(Op op, Nodes inputs, int64_t payload = 0) {
    return pure(op, std::span(inputs.begin(), inputs.size()), payload);
  }
  /// The first pure node like this one.
  Node* number(Node* node);
  void forgetNumbers();

  /// For a cell the caller gives the type, and keeps it alive.
  Node* constant(Rep rep, int64_t bits, Type type);
  Node* constant(Value value);
  Node* word(uint64_t bits) { return constant(Rep::Tagged, static_cast<int64_t>(bits), Type::kAny); }
  Node* int32(int32_t value) { return constant(Rep::Int32, value, Type::range(value, value)); }
  Node* float64(double value);
  Node* bit(bool value) { return constant(Rep::Bit, value, value ? Type::kTrue : Type::kFalse); }
  /// What zeroed memory holds.
  Node* zero(Rep rep) { return rep == Rep::Tagged ? constant(Value::undefined()) : int32(0); }

  template <class T>
  std::span<T> copy(std::span<const T> items) {
    T* stored = static_cast<T*>(arena_.allocate(items.size_bytes() + 1, alignof(T)));
    std::uninitialized_copy(items.begin(), items.end(), stored);
    return {stored, items.size()};
  }
  /// A payload that points at a copy.
  template <class T>
  int64_t detail(const T& value) {
    return std::bit_cast<int64_t>(copy(std::span(&value, 1)).data());
  }

  /// The nodes that the end needs, with their edges resolved. Inputs come first, but around loops.
  NodeList sweep();
  uint32_t nodeCount() const { return nodeCount_; }
  bool hasMade(Op op) const { return made_[static_cast<size_t>(op)]; }
  uint32_t nextOrder() { return ++order_; }

  Node* start = nullptr;
  Node* end = nullptr;

 private:
  /// The place of an equal node in `numbered_`, or the empty one for it.
  Node*& placeOf(const Node* node);

  std::pmr::monotonic_buffer_resource arena_;
  NodeList numbered_ = NodeList(256);
  bool made_[std::size(kOperators)] = {};
  uint32_t numberedCount_ = 0;
  uint32_t nodeCount_ = 0;
  uint32_t order_ = 0;
  uint32_t sweeps_ = 0;
};

/// A simpler node for the same value, or null. It may give a new one, and changes none.
Node* fold(Graph& graph, Node* node);
/// The type that the inputs' types give a node that has a rule; otherwise the one that it has.
Type inferType(const Node* node);
inline bool hasTypeRule(const Node* node) {
  const bool isComputed = node->has(kPure | kRepeatable) && !node->inputs.empty() && !node->is(Op::Argument);
  return isComputed && node->rep != Rep::None && node->rep != Rep::Bit;
}
/// For an addition, a subtraction or a multiplication of int32s.
bool mayOverflow(Op op, Type left, Type right);

}  // namespace jsnap::compiler
