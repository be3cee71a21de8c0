// Date objects, and dates as text.
#pragma once

#include "runtime/objects/object.h"

namespace jsnap {

struct DateObject : Object {
  static constexpr ObjectClass kClass = ObjectClass::Date;
  HeapValue time;
};

/// Date.parse: the standard format, and the others that V8 reads. NaN if it is neither.
double parseDate(String* text);

}  // namespace jsnap
