// What other built-ins share with Number.
#pragma once

#include <cmath>

#include "runtime/heap/result.h"

namespace jsnap {

inline bool isIntegral(double value) { return std::isfinite(value) && std::trunc(value) == value; }
/// The argument of a toString method.
Result<unsigned> toRadix(Value value);

}  // namespace jsnap
