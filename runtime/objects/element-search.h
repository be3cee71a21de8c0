// The search of `indexOf` and its like, which machine code's helper makes too.
#pragma once

#include <algorithm>

#include "runtime/objects/conversions.h"

namespace jsnap {

/// The first element that is strictly equal, or `end`.
template <class Iterator>
Iterator findStrictlyEqual(Iterator begin, Iterator end, Value wanted) {
  if (wanted.isObjectOrOddball() || wanted.isSymbol()) return std::find(begin, end, wanted);
  if (wanted.isString()) {
    return std::find_if(begin, end, [string = wanted.asString()](Value value) {
      return value.isString() && equal(value.asString(), string);
    });
  }
  if (wanted.isInt32()) {
    return std::find_if(begin, end, [wanted](Value value) {
      return value == wanted || (value.isDouble() && value.asDouble() == wanted.asInt32());
    });
  }
  return std::find_if(begin, end, [wanted](Value value) { return strictlyEqual(value, wanted); });
}

}  // namespace jsnap
