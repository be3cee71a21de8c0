// The form in which intl-segmenter.js takes the ends of segments.
#pragma once

#include <algorithm>

#include "runtime/builtins/binary/array-buffer.h"

namespace jsnap {

inline Result<Value> listSegmentEnds(std::span<const int32_t> ends) {
  TypedArray* array = TRY(createTypedArray(ElementType::Int32, ends.size()));
  std::ranges::copy(ends, reinterpret_cast<int32_t*>(array->fastData()));
  return array;
}

}  // namespace jsnap
