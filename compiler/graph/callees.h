// The rows of runtime/code/helpers.h, in the compiler's terms.
#pragma once

#include <string_view>

#include "compiler/graph/fields.h"

namespace jsnap::compiler {

struct CalleeResult {
  Type type;
  Rep rep = Rep::Tagged;
};

struct CalleeEffects {
  /// Converting an object runs JavaScript, which may change anything.
  enum class Converts : uint8_t { Nothing, Arguments, ThisAndArguments };
  uint16_t writes;
  Converts converts = Converts::Nothing;
};

namespace results {
inline constexpr CalleeResult kVoid{{}, Rep::None};
inline constexpr CalleeResult kBit{Type::kBoolean, Rep::Bit};
inline constexpr CalleeResult kInt32{Type::kInt32, Rep::Int32};
inline constexpr CalleeResult kFloat{Type::kNumber, Rep::Float64};
inline constexpr CalleeResult kWord{Type::kAny};
inline constexpr CalleeResult kAnything{fields::kProgramValue};
inline constexpr CalleeResult kArray{Type::kArray};
inline constexpr CalleeResult kBigInt{Type::kBigInt};
inline constexpr CalleeResult kBoolean{Type::kBoolean};
inline constexpr CalleeResult kCodeUnit{Type::range(0, UINT16_MAX) | Type::kNaN};
inline constexpr CalleeResult kCount{Type::range(0, INT32_MAX)};
inline constexpr CalleeResult kFraction{Type::kPlainDouble};
inline constexpr CalleeResult kIndex{Type::range(-1, INT32_MAX) | Type::kPlainDouble};
inline constexpr CalleeResult kInternal{Type::kInternal};
inline constexpr CalleeResult kMagnitude{Type::kPlainNumber | Type::kNaN};
inline constexpr CalleeResult kNumber{Type::kNumber};
inline constexpr CalleeResult kObject{Type::kObject};
inline constexpr CalleeResult kObjectOrUndefined{Type::kObject | Type::kUndefined};
inline constexpr CalleeResult kOtherObject{Type::kOtherObject};
inline constexpr CalleeResult kPlainNumber{Type::kPlainNumber};
/// An empty string is found at the very end too.
inline constexpr CalleeResult kPosition{Type::range(-1, String::kMaxLength)};
inline constexpr CalleeResult kPrimitive{Type::kNumber | Type::kBigInt | Type::kString};
inline constexpr CalleeResult kString{Type::kString};
inline constexpr CalleeResult kStringOrUndefined{Type::kString | Type::kUndefined};
inline constexpr CalleeResult kUndefined{Type::kUndefined};
}  // namespace results

namespace effects {
inline constexpr CalleeEffects kNothing{0};
inline constexpr CalleeEffects kRoom{kStores};
inline constexpr CalleeEffects kElements{kStores | kLengths | compiler::kElements};
inline constexpr CalleeEffects kNamed{kMaps | kProperties | kStores};
inline constexpr CalleeEffects kKeyed{kNamed.writes | kElements.writes | kBuffers};
inline constexpr CalleeEffects kAll{kEverything};
inline constexpr CalleeEffects kIfArgumentIsObject{0, CalleeEffects::Converts::Arguments};
inline constexpr CalleeEffects kIfOperandIsObject{0, CalleeEffects::Converts::ThisAndArguments};
}  // namespace effects

struct Callee {
  enum class Kind : uint8_t { Full, Pure, Fallible, Float };
  std::string_view name;
  Kind kind;
  std::string_view operands;
  CalleeResult result;
  CalleeEffects effects;
};

#define X(name, kind, operands, result, changes) \
  {#name, Callee::Kind::kind, operands, results::k##result, effects::k##changes},
inline constexpr Callee kHelpers[] = {JSNAP_HELPERS(X)};
#undef X
#define N(path, result, changes) {path, Callee::Kind::Full, "tt", results::k##result, effects::k##changes},
inline constexpr Callee kNatives[] = {JSNAP_CALLEES(JSNAP_NO_ROW, N)};
#undef N
static_assert(std::ranges::is_sorted(kNatives, {}, &Callee::name));

constexpr const Callee& calleeOf(Helper helper) { return kHelpers[static_cast<size_t>(helper)]; }

}  // namespace jsnap::compiler
