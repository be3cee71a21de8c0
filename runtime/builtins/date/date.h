// Date objects, and dates as text.
#pragma once

#include "runtime/objects/object.h"

namespace jsnap {

struct DateObject : Object {
  static constexpr ObjectClass kClass = ObjectClass::Date;
  /// The hole in a `new Date()` from before a checkpoint, which stands for the start of the run that resumes it. So
  /// only reading it is a look.
  HeapValue timeValue;

  double time() const;
};

/// Date.parse: the standard format, and the others that V8 reads. NaN if it is neither.
double parseDate(String* text);

}  // namespace jsnap
