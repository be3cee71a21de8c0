// Math. Each function is one row, by whose path the optimizer knows it.
#include <sys/random.h>

#include <algorithm>
#include <cmath>

#include "runtime/interpreter/native.h"
#include "runtime/objects/conversions.h"
#include "runtime/objects/math-functions.h"

namespace jsnap {
namespace {

template <bool kGreatest>
Result<Value> extreme(Args args) {
  if (args.count != 0 && std::ranges::all_of(args.from(0), &Value::isInt32)) {
    return kGreatest ? std::ranges::max(args.from(0), {}, &Value::asInt32)
                     : std::ranges::min(args.from(0), {}, &Value::asInt32);
  }
  double best = kGreatest ? -INFINITY : INFINITY;
  for (const Value argument : args.from(0)) {
    const double x = TRY(toNumber(argument));
    if (std::isnan(x) || (kGreatest ? x > best : x < best) || (x == best && std::signbit(x) != kGreatest)) best = x;
  }
  return Value::number(best);
}

}  // namespace

#define X(name, expression)                                                              \
  NATIVE(math_##name, "Math." #name, 1, kPure) {                                         \
    return Value::number(applyMathFunction(TRY(toNumber(args[0])), MathFunction::name)); \
  }
JSNAP_MATH_FUNCTIONS(X)
#undef X

NATIVE(mathAtan2, "Math.atan2", 2, kPure) {
  const double y = TRY(toNumber(args[0]));
  return Value::number(std::atan2(y, TRY(toNumber(args[1]))));
}

NATIVE(mathPow, "Math.pow", 2, kPure) {
  const double base = TRY(toNumber(args[0]));
  return Value::number(numberExponentiate(base, TRY(toNumber(args[1]))));
}

NATIVE(mathImul, "Math.imul", 2, kPure) {
  const uint32_t left = TRY(toUint32(args[0]));
  return Value::int32(static_cast<int32_t>(left * TRY(toUint32(args[1]))));
}

NATIVE(mathMax, "Math.max", 2, kPure) { return extreme<true>(args); }
NATIVE(mathMin, "Math.min", 2, kPure) { return extreme<false>(args); }

// Scaled by the largest and summed with Kahan's compensation, which gives V8's results to the bit.
NATIVE(mathHypot, "Math.hypot", 2, kPure) {
  std::span<const Value> sides = args.from(0);
  if (!std::ranges::all_of(sides, &Value::isNumber)) {
    ValueArray* converted = ValueArray::create(args.count);
    for (uint32_t i = 0; i < args.count; i++) converted->at(i) = Value::number(TRY(toNumber(args[i])));
    sides = converted->span();
  }
  double largest = 0;
  for (const Value side : sides) largest = std::max(largest, std::abs(side.asNumber()));
  if (std::isinf(largest)) return Value::number(largest);
  double sum = 0;
  double lost = 0;
  for (const Value side : sides) {
    const double scaled = side.asNumber() / (largest == 0 ? 1 : largest);
    const double term = scaled * scaled - lost;
    lost = (sum + term) - sum - term;
    sum += term;
  }
  return Value::number(std::sqrt(sum) * largest);
}

// xoroshiro128+. Its state is outside the heap, so each process has its own.
NATIVE(mathRandom, "Math.random", 0, kLooks) {
  static constinit thread_local uint64_t state[2] = {};
  while ((state[0] | state[1]) == 0) CHECK(getrandom(state, sizeof state, 0) == sizeof state);
  const uint64_t bits = state[0] + state[1];
  const uint64_t mixed = state[0] ^ state[1];
  state[0] = std::rotl(state[0], 24) ^ mixed ^ (mixed << 16);
  state[1] = std::rotl(mixed, 37);
  return Value::rawDouble(static_cast<double>(bits >> 11) * 0x1p-53);
}

}  // namespace jsnap
