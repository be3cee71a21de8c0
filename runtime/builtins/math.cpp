// Math. Each function is one row, by whose path the optimizer knows it.
#include <sys/random.h>

#include <cmath>
#include <vector>

#include "runtime/interpreter/native.h"
#include "runtime/objects/conversions.h"

namespace jsnap {
namespace {

double roundHalfUp(double x) {
  const double above = std::ceil(x);
  return above - 0.5 > x ? above - 1 : above;
}

/// The C library's cube root can miss an exact one by a bit; its extended one does not.
double cubeRoot(double x) { return static_cast<double>(std::cbrt(static_cast<long double>(x))); }

template <bool kGreatest>
Result<Value> extreme(Args args) {
  double best = kGreatest ? -INFINITY : INFINITY;
  for (const Value argument : args.from(0)) {
    const double x = TRY(toNumber(argument));
    if (std::isnan(x) || (kGreatest ? x > best : x < best) || (x == best && std::signbit(x) != kGreatest)) best = x;
  }
  return Value::number(best);
}

}  // namespace

#define MATH_UNARY(name, expression)             \
  NATIVE(math_##name, "Math." #name, 1, kPure) { \
    const double x = TRY(toNumber(args[0]));     \
    return Value::number(expression);            \
  }

MATH_UNARY(abs, std::abs(x))
MATH_UNARY(acos, std::acos(x))
MATH_UNARY(acosh, std::acosh(x))
MATH_UNARY(asin, std::asin(x))
MATH_UNARY(asinh, std::asinh(x))
MATH_UNARY(atan, std::atan(x))
MATH_UNARY(atanh, std::atanh(x))
MATH_UNARY(cbrt, cubeRoot(x))
MATH_UNARY(ceil, std::ceil(x))
MATH_UNARY(clz32, std::countl_zero(static_cast<uint32_t>(doubleToInt32(x))))
MATH_UNARY(cos, std::cos(x))
MATH_UNARY(cosh, std::cosh(x))
MATH_UNARY(exp, std::exp(x))
MATH_UNARY(expm1, std::expm1(x))
MATH_UNARY(f16round, static_cast<double>(static_cast<_Float16>(x)))
MATH_UNARY(floor, std::floor(x))
MATH_UNARY(fround, static_cast<double>(static_cast<float>(x)))
MATH_UNARY(log, std::log(x))
MATH_UNARY(log10, std::log10(x))
MATH_UNARY(log1p, std::log1p(x))
MATH_UNARY(log2, std::log2(x))
MATH_UNARY(round, roundHalfUp(x))
MATH_UNARY(sign, x > 0 ? 1.0 : (x < 0 ? -1.0 : x))
MATH_UNARY(sin, std::sin(x))
MATH_UNARY(sinh, std::sinh(x))
MATH_UNARY(sqrt, std::sqrt(x))
MATH_UNARY(tan, std::tan(x))
MATH_UNARY(tanh, std::tanh(x))
MATH_UNARY(trunc, std::trunc(x))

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
  std::vector<double> sides(args.count);
  double largest = 0;
  for (uint32_t i = 0; i < args.count; i++) {
    sides[i] = std::abs(TRY(toNumber(args[i])));
    largest = std::fmax(largest, sides[i]);
  }
  if (std::isinf(largest)) return Value::number(largest);
  double sum = 0;
  double lost = 0;
  for (const double side : sides) {
    const double scaled = largest == 0 ? side : side / largest;
    const double term = scaled * scaled - lost;
    lost = (sum + term) - sum - term;
    sum += term;
  }
  return Value::number(std::sqrt(sum) * largest);
}

// xoroshiro128+. Its state is outside the heap, so each process has its own.
NATIVE(mathRandom, "Math.random", 0, kLooks) {
  static constinit uint64_t state[2] = {};
  while ((state[0] | state[1]) == 0) CHECK(getrandom(state, sizeof state, 0) == sizeof state);
  const uint64_t bits = state[0] + state[1];
  const uint64_t mixed = state[0] ^ state[1];
  state[0] = std::rotl(state[0], 24) ^ mixed ^ (mixed << 16);
  state[1] = std::rotl(mixed, 37);
  return Value::rawDouble(static_cast<double>(bits >> 11) * 0x1p-53);
}

}  // namespace jsnap
