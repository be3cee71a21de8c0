// How many terminal columns a code point takes.
#include "runtime/base/text-tables.h"
#include "runtime/interpreter/native.h"

namespace jsnap {

NATIVE(columnsOfCodePoint, "$columnsOf", 1, kPure) {
  return Value::number(unicode::valueIn(unicode::unusualWidths(), static_cast<char32_t>(args[0].asNumber()), 1));
}

}  // namespace jsnap
