// WebAssembly's types. A function type is named by a number that is the same for equal types of any two modules, so
// comparing types never looks inside them.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace jsnap::wasm {

/// What a reference points to. Function types have the numbers from kFirstFunctionType up.
enum HeapType : uint32_t {
  kFunc,
  kExtern,
  kExn,
  kNoFunc,
  kNoExtern,
  kNoExn,
  kAnyHeap,  // Of a reference in unreachable code.
  kSelf,     // The type that is being defined.
  kFirstFunctionType,
};

class ValueType {
 public:
  /// Bottom is the type of a value in unreachable code, and fits wherever one is wanted.
  enum Kind : uint8_t { Bottom, I32, I64, F32, F64, V128, Ref, NullableRef };

  constexpr ValueType(Kind kind = Bottom, uint32_t heapType = 0) : bits_(heapType << kKindBits | kind) {}
  static constexpr ValueType fromBits(uint32_t bits) {
    return {static_cast<Kind>(bits & kKindMask), bits >> kKindBits};
  }

  constexpr uint32_t bits() const { return bits_; }
  constexpr Kind kind() const { return static_cast<Kind>(bits_ & kKindMask); }
  constexpr uint32_t heapType() const { return bits_ >> kKindBits; }
  constexpr bool isReference() const { return kind() >= Ref; }
  constexpr bool isInVectorRegister() const { return kind() >= F32 && kind() <= V128; }
  constexpr bool hasDefault() const { return kind() != Ref; }
  /// kFunc, kExtern or kExn.
  constexpr uint32_t family() const { return heapType() >= kSelf ? kFunc : heapType() % kNoFunc; }
  constexpr bool operator==(const ValueType&) const = default;

  constexpr bool isSubtypeOf(ValueType other) const {
    if (*this == other || kind() == Bottom) return true;
    if (!isReference() || other.kind() < kind()) return false;
    if (heapType() == other.heapType() || heapType() == kAnyHeap) return true;
    const bool isEmpty = heapType() >= kNoFunc && heapType() <= kNoExn;
    return family() == other.family() && (isEmpty || other.heapType() == family());
  }

  std::string name() const {
    constexpr const char* kNumbers[] = {"nothing", "i32", "i64", "f32", "f64", "v128"};
    constexpr const char* kHeaps[] = {"func", "extern", "exn", "nofunc", "noextern", "noexn", "any"};
    if (!isReference()) return kNumbers[kind()];
    const std::string target = heapType() < kSelf ? kHeaps[heapType()] : "$function";
    return (kind() == Ref ? "(ref " : "(ref null ") + target + ")";
  }

 private:
  static constexpr unsigned kKindBits = 3;
  static constexpr uint32_t kKindMask = (1 << kKindBits) - 1;
  uint32_t bits_;
};

inline constexpr ValueType kFuncRef{ValueType::NullableRef, kFunc};
inline constexpr ValueType kExternRef{ValueType::NullableRef, kExtern};
inline constexpr ValueType kExnRef{ValueType::NullableRef, kExn};

using Types = std::span<const ValueType>;

struct Signature {
  Types parameters;
  Types results;
};

/// For the types of a definition, once its own number is known.
inline void resolveSelf(std::span<ValueType> types, uint32_t id) {
  for (ValueType& type : types) {
    if (type.isReference() && type.heapType() == kSelf) type = {type.kind(), id};
  }
}

inline constexpr unsigned kPageShift = 16;

/// Those of the JavaScript interface's specification.
namespace limits {
inline constexpr uint32_t kModuleBytes = 1 << 30;
inline constexpr uint32_t kDefinitions = 1'000'000;  // Of types, functions, imports, exports, globals or tags.
inline constexpr uint32_t kDataSegments = 100'000;
inline constexpr uint32_t kTables = 100'000;
inline constexpr uint32_t kTableEntries = 10'000'000;
inline constexpr uint32_t kMemories = 100;
inline constexpr uint32_t kPages = 65'536;
inline constexpr uint32_t kParameters = 1'000;  // And results.
inline constexpr uint32_t kBodyBytes = 7'654'321;
inline constexpr uint32_t kLocals = 50'000;
}  // namespace limits

}  // namespace jsnap::wasm
