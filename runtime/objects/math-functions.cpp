#include "runtime/objects/math-functions.h"

#include <bit>
#include <cmath>

#include "runtime/objects/conversions.h"
#include "runtime/objects/sine.h"

namespace jsnap {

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
