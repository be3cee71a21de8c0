// Math's functions of one number. The natives, machine code and constant folding all call these.
#pragma once

#include <cstdint>

// The name, and its value for `x`.
#define JSNAP_MATH_FUNCTIONS(X)                                       \
  X(abs, std::abs(x))                                                 \
  X(acos, std::acos(x))                                               \
  X(acosh, std::acosh(x))                                             \
  X(asin, std::asin(x))                                               \
  X(asinh, std::asinh(x))                                             \
  X(atan, std::atan(x))                                               \
  X(atanh, std::atanh(x))                                             \
  X(cbrt, cubeRoot(x))                                                \
  X(ceil, std::ceil(x))                                               \
  X(clz32, std::countl_zero(static_cast<uint32_t>(doubleToInt32(x)))) \
  X(cos, cosine(x))                                                   \
  X(cosh, std::cosh(x))                                               \
  X(exp, std::exp(x))                                                 \
  X(expm1, std::expm1(x))                                             \
  X(f16round, static_cast<double>(static_cast<_Float16>(x)))          \
  X(floor, std::floor(x))                                             \
  X(fround, static_cast<double>(static_cast<float>(x)))               \
  X(log, std::log(x))                                                 \
  X(log10, std::log10(x))                                             \
  X(log1p, std::log1p(x))                                             \
  X(log2, std::log2(x))                                               \
  X(round, std::ceil(x) - 0.5 > x ? std::ceil(x) - 1 : std::ceil(x))  \
  X(sign, x > 0 ? 1.0 : (x < 0 ? -1.0 : x))                           \
  X(sin, sine(x))                                                     \
  X(sinh, std::sinh(x))                                               \
  X(sqrt, std::sqrt(x))                                               \
  X(tan, std::tan(x))                                                 \
  X(tanh, std::tanh(x))                                               \
  X(trunc, std::trunc(x))

namespace jsnap {

enum class MathFunction : uint8_t {
#define X(name, expression) name,
  JSNAP_MATH_FUNCTIONS(X)
#undef X
};

double applyMathFunction(double x, MathFunction function);

}  // namespace jsnap
