// The names that a stack trace takes from the text of a source.
#pragma once

#include "runtime/objects/function.h"

namespace jsnap {

/// For an anonymous function, what it is assigned to as V8 shows that: `o.z`, or `Foo.bar` for `Foo.prototype.bar`.
String* inferredNameOf(FunctionCode* code);

/// The last `//# sourceURL=` among the source's final `reach` units, or null.
String* sourceUrlOf(Source* source, uint32_t reach);

}  // namespace jsnap
