// The state of one heap's engine, at a fixed place in the cage, and its realms.
#pragma once

#include <atomic>
#include "runtime/objects/function.h"

namespace jsnap {

/// Objects that C++ needs at once, with where bootstrapping finds them. Others come by Realm::internal.
#define JSNAP_INTRINSICS(X)                                               \
  X(ObjectPrototype, "Object.prototype")                                  \
  X(FunctionPrototype, "Function.prototype")                              \
  X(ArrayPrototype, "Array.prototype")                                    \
  X(StringPrototype, "String.prototype")                                  \
  X(NumberPrototype, "Number.prototype")                                  \
  X(BooleanPrototype, "Boolean.prototype")                                \
  X(SymbolPrototype, "Symbol.prototype")                                  \
  X(BigIntPrototype, "BigInt.prototype")                                  \
  X(RegExpPrototype, "RegExp.prototype")                                  \
  X(GeneratorFunctionPrototype, "$GeneratorFunction.prototype")           \
  X(AsyncFunctionPrototype, "$AsyncFunction.prototype")                   \
  X(AsyncGeneratorFunctionPrototype, "$AsyncGeneratorFunction.prototype") \
  X(GeneratorPrototype, "$GeneratorPrototype")                            \
  X(AsyncGeneratorPrototype, "$AsyncGeneratorPrototype")                  \
  X(ArrayValues, "Array.prototype.values")                                \
  X(ThrowTypeError, "$throwRestricted")                                   \
  X(FunctionHasInstance, "Function.prototype.@@hasInstance")

enum class Intrinsic : uint8_t {
#define X(name, path) name,
  JSNAP_INTRINSICS(X)
#undef X
      Count
};

struct Realm : Cell {
  static constexpr CellKind kKind = CellKind::Realm;
  Field<Object> global;
  Field<Object> globalThis;
  Field<Object> lexicals;   // The let, const and class of scripts.
  Field<Object> internals;  // The `$names`.
  /// In a vm context, `global` has what the sandbox has, and else what `builtins` has.
  Field<Object> sandbox;
  Field<Object> builtins;
  Field<FunctionCode> boundCode;
  bool isSetUp;
  Field<Object> intrinsics[static_cast<size_t>(Intrinsic::Count)];

  /// With its four objects and ObjectPrototype, all empty.
  static Realm* create();
  Object* intrinsic(Intrinsic which) const { return &*intrinsics[static_cast<size_t>(which)]; }
  /// By a name with its `$`; undefined if there is none.
  Value internal(AtomLiteral name) const;
  void setInternal(AtomLiteral name, Value value) const;
};

// clang-format off
#define JSNAP_WELL_KNOWN_SYMBOLS(X) \
  X(asyncDispose) X(asyncIterator) X(dispose) X(hasInstance) X(isConcatSpreadable) X(iterator) X(match) X(matchAll) \
  X(replace) X(search) X(species) X(split) X(toPrimitive) X(toStringTag) X(unscopables)

#define JSNAP_COMMON_ATOMS(X) \
  X(length) X(name) X(prototype) X(constructor) X(stack) X(lastIndex) X(value) X(done) X(next) X(valueOf) \
  X(toString) X(callee) X(undefined) X(object) X(function) X(number) X(string) X(boolean) X(symbol) X(bigint) \
  X(get) X(set) X(writable) X(enumerable) X(configurable)
// clang-format on

/// Facts that fast paths rely on, for all realms at once. A broken one stays broken.
enum class Protector : uint8_t {
  // These two leave out the objects that are marked with Map::kExoticChain.
  NoPrototypeElements,  // No prototype has indexed properties, or is exotic.
  NoExoticPrototypes,   // No proxy or namespace is a prototype.

  NoDetachedBuffers,  // Saves machine code one load for the length of a typed array.
  NoInterrupts,       // The best machine code need not tick.
  // These hold while the properties given to `protect` are unchanged.
  ArrayIteration,
  ArraySpecies,
  StringIteration,
  CollectionIteration,
  RegExpMethods,
  TypedArrayMethods,
  Count,
};

struct AtomTable;

/// The roots of the heap. `Roots` holds only references, and is what a snapshot saves of the Vm.
struct Roots {
  static constexpr uint32_t kRootMapCount = 1024;
  Field<Realm> mainRealm;
  Field<AtomTable> snapshotAtoms;
  Field<AtomTable> newAtoms;
  Field<ValueArray> rootMaps;
  Field<ValueArray> singleCharacters;
  Field<Dictionary> privateSlots;
  Field<Object> registry;         // A dictionary for higher layers' state that all realms share.
  Field<Bytes> machineCodeIndex;  // See code-space.h.
  Field<ValueArray> machineCodes;
  Field<Bytes> assumptionIndex;            // See invalidation.h.
  Field<ValueArray> compilesInProgress;    // What the compiler's worker will name.
  Field<ValueArray> suspendedFrames;       // The checkpoint's.
  Field<ValueArray> regExpState;           // See regexp/pattern.h.
  std::array<Field<Bytes>, 2> cellStarts;  // See snapshotCellStarts.
  Field<Enumeration> indexKeys;            // The lists that the enumerations of short arrays share.
  Field<Map> plainMaps[Map::kMaxInlineSlots / 2 + 1];
  Field<Map> arrayMap;
  Field<Map> argumentsMaps[2];  // Sloppy, strict.
  Field<Map> functionMaps[static_cast<size_t>(FunctionKind::NativeConstructor) + 1];
  Field<Map> stringMap;  // Stand-ins, by which caches know primitives.
  Field<Map> otherPrimitiveMap;
  Field<String> emptyString;
#define X(id) Field<Symbol> id;
  struct {
    JSNAP_WELL_KNOWN_SYMBOLS(X)
  } symbols;
#undef X
#define X(id) Field<String> id;
  struct {
    JSNAP_COMMON_ATOMS(X)
  } atoms;
#undef X
};

/// The numbers that a snapshot saves.
struct SavedState {
  bool broken[16];  // By Protector.
  uint32_t symbolCount;
  uint32_t computedTransitions;  // Maps made for keys that no source text names.
  /// Changes when a snapshot moves cells. A table hashed by offset notes it, and rehashes when it differs.
  uint32_t layoutEpoch;
  uint32_t codeSize;  // The bytes of the code space in use.
  uint32_t machineCodeCount;
  uint32_t indexedCodeCount;  // Those of them that Roots::assumptionIndex covers.
  uint64_t overwritten[256];  // See constant-fields.h.
};

struct Activation;

struct Vm {
  static constexpr size_t kMaxHelpers = 128;
  Value exception;
  /// Below this, running more JavaScript is a RangeError. An interrupt raises it to the top; see interrupts.h.
  std::atomic<uintptr_t> stackLimit;
  Value* stackTop;  // Past the live part of the interpreter's stack, whenever C++ runs.
  Activation* activation;
  /// Set while a checkpoint is being sought. It is told what is about to be read, and may not return.
  void (*lookHook)(const char* what);
  const void* natives;
  uint32_t realm;
  std::atomic<int32_t> ticks;  // Code that could be better counts its calls and turns here. An overflow takes a sample.
  uint32_t cacheEntriesMade;   // Up to a limit; see Dictionary::areCachesWeak.
  std::atomic<uint16_t> interrupts;  // How many stand.
  bool isTerminating;                // The exception is one that no handler catches.
  Roots roots;
  const void* helpers[kMaxHelpers];  // What machine code calls. The collector looks no further.
  SavedState saved;
  Value numberStrings[256];  // Pairs, cleared by each collection.
  /// The same for what machine code has made of two atoms. It is mostly a key, which then finds its atom at once.
  struct {
    uint32_t left;
    uint32_t right;
    uint32_t joined;
  } joinedAtoms[64];
};
static_assert(cage::kVm + sizeof(Vm) <= cage::kLookupCaches);

inline Vm& vm() { return *atOffset<Vm>(cage::kVm); }
inline Roots& roots() { return vm().roots; }
inline Realm* realm() { return atOffset<Realm>(vm().realm); }
inline Object* intrinsic(Intrinsic which) { return realm()->intrinsic(which); }
#define WELL_KNOWN(id) (&*::jsnap::roots().symbols.id)
#define COMMON_ATOM(id) (&*::jsnap::roots().atoms.id)

/// Fills the roots of an empty heap, but for the main realm. Only the bootstrap program does.
void createRoots();

inline bool holds(Protector protector) { return !vm().saved.broken[static_cast<size_t>(protector)]; }
void breakProtector(Protector protector);
/// Breaks the protector when what `object[name]` finds changes, presence and absence included.
void protect(Protector protector, Object* object, Name* name);

/// For a native that is pure only for some arguments: call it before reading the outside, and before any effect.
inline void noteLook(const char* what) {
  if (vm().lookHook != nullptr) [[unlikely]]
    vm().lookHook(what);
}

/// Set when this thread may have changed the disk, or heard that it has changed. Whoever relies on that clears it.
JSNAP_HOT_THREAD_LOCAL constinit inline thread_local bool hasMetOutside = false;

/// A plain object of the current realm.
inline Object* createPlainObject(uint32_t inlineSlots = 4) {
  return Object::createRaw(plainMap(inlineSlots), intrinsic(Intrinsic::ObjectPrototype));
}

// Script-level let, const and class. A name starts as the hole.
void declareGlobalLexical(String* name, bool isConst);
void initializeGlobalLexical(String* name, Value value);

}  // namespace jsnap
