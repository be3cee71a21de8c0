#include "runtime/objects/math-functions.h"

#include <bit>
#include <cmath>

#include "runtime/objects/conversions.h"
#include "runtime/objects/sine.h"

namespace jsnap {
namespace {

/// The C library's can miss an exact one by a bit. A step of Newton's method in extended precision mends that.
double cubeRoot(double x) {
  if (x == 0 || !std::isfinite(x)) return x;
  const long double root = std::cbrt(x);
  return static_cast<double>(root - (root - x / (root * root)) / 3);
}

}  // namespace

double applyMathFunction(double x, MathFunction function) {
  switch (function) {
#define X(name, expression) \
  case MathFunction::name: return expression;
    JSNAP_MATH_FUNCTIONS(X)
#undef X
  }
  UNREACHABLE();
}

}  // namespace jsnap
