// The helpers of machine code that run no JavaScript and cannot throw.
#include <cinttypes>
#include <cstdio>

#include "runtime/code/code-space.h"
#include "runtime/code/value-kinds.h"
#include "runtime/interpreter/calls.h"
#include "runtime/interpreter/machine-helpers.h"
#include "runtime/interpreter/pure/allocation.h"
#include "runtime/interpreter/pure/collections.h"
#include "runtime/interpreter/pure/operators.h"
#include "runtime/interpreter/pure/properties.h"
#include "runtime/interpreter/tiering.h"
#include "runtime/objects/math-functions.h"
#include "runtime/objects/prototype-elements.h"
#include "runtime/objects/virtual-properties.h"

namespace jsnap {
namespace helpers {

constexpr auto& floatFunction = applyMathFunction;
constexpr auto& floatRemainder = numberRemainder;
constexpr auto& floatPower = numberExponentiate;

PURE void padArguments(Args args, Value* padded, uint32_t count) {
#pragma clang loop vectorize(disable) unroll(disable)
  for (uint32_t i = 0; i < count; i++) padded[i] = args[i];
  padded[-2] = args.callee();
  padded[-1] = args.thisValue();
}

PURE uint64_t isFastArray(Value value) { return isFastIterableArray(value); }
PURE Value prototypeProperty(Value function) { return prototypePropertyOf(function.as<Function>()); }
PURE uint64_t wrapDouble(uint64_t bits) { return static_cast<uint32_t>(doubleToInt32(std::bit_cast<double>(bits))); }
PURE Value coerceThis(Value value) { return jsnap::coerceThis(value); }
PURE uint64_t switchIndex(Value value, int32_t first, uint32_t count) {
  return jsnap::switchIndex(value, first, count);
}
PURE void appendValue(Value array, Value value) { appendElement(array.asObject(), value); }

PURE uint64_t takeSample() { return countSample(machineCodeAt(offsetOf(__builtin_return_address(0)) - 1)); }

PURE void assertType(Value value, bool isUnboxedFloat, uint32_t kinds, int32_t min, int32_t max, uint32_t node) {
  if (value.bits() == Value::kException) return;
  // A NaN from a buffer wraps around when it is boxed as it is.
  if (isUnboxedFloat) value = Value::number(value.asDouble());
  const uint32_t kind = ValueKinds::kindOf(value);
  if ((kinds & kind) != 0 && (!value.isInt32() || (value.asInt32() >= min && value.asInt32() <= max))) return;
  std::fprintf(stderr, "v%u is %" PRIx64 ", of kind %x, but its type is %x, %d..%d\n", node, value.bits(), kind, kinds,
               min, max);
  checkFailed(__FILE_NAME__, __LINE__, "a value is outside the type that the compiler inferred");
}

}  // namespace helpers

void installPureHelpers() {
#define INSTALL_Full(name, operands)
#define INSTALL_Pure(name, operands) helpers::install<sizeof(operands) - 1>(Helper::name, helpers::name);
#define INSTALL_Fallible INSTALL_Pure
#define INSTALL_Float(name, operands) helpers::install<sizeof(operands) - 1>(Helper::name, helpers::name);
#define X(name, kind, operands, ...) INSTALL_##kind(name, operands)
  JSNAP_HELPERS(X)
#undef X
}

}  // namespace jsnap
