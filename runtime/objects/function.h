// Functions: what all closures of one function share, their scopes, and how they are called.
#pragma once

#include "runtime/objects/object.h"

namespace jsnap {

struct Caches;
struct Context;
struct MachineCode;
struct Realm;

/// One script, module or eval text.
struct Source : Cell {
  static constexpr CellKind kKind = CellKind::Source;
  enum : uint32_t { kWide = 1 << 8, kSelfHosted = 1 << 9, kHidden = 1 << 10 /* from stack traces and toString */ };
  uint32_t length;  // In code units.
  uint64_t hash;    // Of the text and of how it was compiled; zero until sourceHash computes it.
  ColdBytes text;   // Latin-1 or UTF-16.
  ColdBytes lineStarts;
  HeapValue name;  // The file name that stack traces show, or whatever the host makes it from.
  HeapValue host;  // The host's own: the referrer for import().
  int32_t lineOffset;
  int32_t columnOffset;
};

/// The variables of a scope that outlive their frame.
struct ScopeInfo : Cell {
  static constexpr CellKind kKind = CellKind::ScopeInfo;
  enum class Instances : uint8_t { None, One, Many };
  uint32_t slotCount;
  uint32_t firstHole;  // Slots from here on start as the hole, the others as undefined.
  Instances instances;
  uint8_t scopeKind;  // For the bytecode generator, as are the next three.
  uint16_t scopeFlags;
  Field<ValueArray> names;
  Field<Bytes> bindings;
  Field<ScopeInfo> parent;  // That of a context's parent.
  Field<Context> only;      // While there has been one instance, and it lives.

  static ScopeInfo* create(uint32_t slotCount, uint32_t firstHole, ScopeInfo* parent);
  /// One for each slot: whether anything but undefined or the hole has ever been overwritten in it.
  bool* mutated() { return reinterpret_cast<bool*>(this + 1); }
};

struct alignas(8) Context : Cell {
  static constexpr CellKind kKind = CellKind::Context;
  uint32_t slotCount;
  Field<ScopeInfo> scope;
  Field<Context> parent;

  static Context* create(ScopeInfo* scope, Context* parent);
  HeapValue* slots() { return reinterpret_cast<HeapValue*>(this + 1); }
  /// An assignment, which ends the slot's constness if it is a second one.
  void assign(uint32_t slot, Value value) {
    HeapValue& place = slots()[slot];
    if (!scope->mutated()[slot] && !place.isUndefined() && !place.isHole()) [[unlikely]]
      noteMutation(slot);
    place = value;
  }
  void noteMutation(uint32_t slot);
};

enum class FunctionKind : uint8_t {
  Normal,  // Callable and constructible.
  Arrow,
  Method,  // Accessors, field initialisers, and the top level of a script or an eval too.
  BaseConstructor,
  DerivedConstructor,
  Generator,
  Async,
  AsyncGenerator,
  Native,
  NativeConstructor,
};

/// What a call does first.
enum class Dispatch : uint8_t {
  Prepare,  // Bytecode or caches are missing, or the bytecode is still compressed.
  Interpret,
  Machine,
  Native,
  // These redirect the call with no C++ frame.
  Bound,
  FunctionCall,
  FunctionApply,
  ReflectApply,
};

struct FunctionCode : Cell {
  static constexpr CellKind kKind = CellKind::FunctionCode;
  enum : uint32_t {
    kStrict = 1 << 8,
    kReadsArguments = 1 << 9,  // Has a bytecode that reads past the parameters, or counts the arguments.
    kLooks = 1 << 10,          // A native that is not pure.
    kNeverOptimize = 1 << 11,
    kTooLarge = 1 << 12,  // Only its loops can be compiled.
    kCompiling = 1 << 13,
    kProvenHot = 1 << 14,              // Its machine code was sampled often, so it is worth a thorough compile.
    kHasInstanceOverridden = 1 << 15,  // See has-instance.h.
    // From 1 << 16 up they are the bytecode generator's.
  };

  uint32_t entry;  // The cage offset that machine code calls: this function's code, or a thunk.
  Dispatch dispatch;
  FunctionKind functionKind;
  uint16_t parameterCount;
  uint16_t registerCount;  // With the callee, `this` and the parameters.
  uint16_t length;
  ColdBytes bytecode;
  Field<ValueArray> constants;
  Field<Caches> caches;
  Field<Realm> realm;
  Field<ScopeInfo> outerScope;     // That of its closures' context, if they have one.
  Field<Map> instanceMap;          // For `new`, chosen on first use.
  Field<MachineCode> machineCode;  // A list: its own code and that of its loops.
  union {
    uint32_t cacheCount;
    uint32_t nativeIndex;
  };
  Field<Bytes> handlers;  // ExceptionHandlers, innermost first.
  Field<String> name;
  Field<Source> source;
  uint32_t start;  // Its text in the source.
  uint32_t end;
  ColdBytes positions;
  ColdBytes parserData;
  uint16_t expectedFields;  // How many names it assigns or defines on `this`.
  uint16_t ordinal;         // Tells apart functions with the same text range.
  uint8_t generation;       // How often its machine code was given up for exiting too much.
  bool wasReshaped;         // See Function::noteReshaping.

  /// In the current realm, with everything else zero.
  static FunctionCode* create(FunctionKind kind);
  bool isNative() const { return functionKind >= FunctionKind::Native; }
  bool isStrict() const { return has(kStrict); }
  bool isConstructor() const {
    return allocatesThis() || functionKind == FunctionKind::DerivedConstructor ||
           functionKind == FunctionKind::NativeConstructor;
  }
  /// Whether `new` makes the receiver before the call.
  bool allocatesThis() const {
    return functionKind == FunctionKind::Normal || functionKind == FunctionKind::BaseConstructor;
  }
};

/// Every callable object, callable proxies too. `length`, `name` and `prototype` start as virtual properties.
struct Function : Object {
  static constexpr ObjectClass kClass = ObjectClass::Function;
  Field<FunctionCode> code;
  Field<Context> context;  // A native's is its own data.
  /// The value of `prototype`, or the hole before first use. An object here has been through makePrototype.
  HeapValue prototypeProperty;

  static Function* create(FunctionCode* code, Context* context);
  /// Call it when `prototype`, the function's own prototype or Symbol.hasInstance changes. Machine code takes them for
  /// constants until that happens to any closure of a function that it relies on.
  void noteReshaping();
  /// Its context holds the target, `this` and the arguments. The caller defines `length` and `name`.
  static Function* createBound(Function* target, Object* prototype, Value thisValue, std::span<const Value> arguments);
};

/// The one calling convention of natives, machine code and the interpreter; it fits two registers.
struct Args {
  const Value* values;  // The callee and `this` lie before the first.
  uint32_t count;
  uint32_t newTargetOffset = 0;

  Value operator[](uint32_t index) const { return index < count ? values[index] : Value::undefined(); }
  Value thisValue() const { return values[-1]; }
  Function* callee() const { return values[-2].as<Function>(); }
  /// Undefined in a plain call.
  Value newTarget() const { return Value::fromBits(newTargetOffset); }
  std::span<const Value> from(uint32_t first) const {
    return first < count ? std::span(values + first, count - first) : std::span<const Value>();
  }
};

/// The receiver that `new` makes, given that `newTarget` need not be the function being run.
Result<Object*> createReceiver(Object* newTarget);
Map* instanceMapOf(Function* constructor);
/// For a bound function whose target has this map, and its original `length` and `name`.
Map* plainlyBoundMap(const Map* target);

}  // namespace jsnap
