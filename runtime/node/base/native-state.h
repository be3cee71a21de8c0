// Libraries' objects, which JavaScript holds by number.
// Such an object is outside the heap: one that outlives a call must be made by a look.
#pragma once

#include "runtime/builtins/binary/array-buffer.h"

namespace jsnap {

/// Empty for what is no buffer or view.
inline ByteSpan bytesIn(Value view) { return bytesOf(view).value_or(ByteSpan()); }

/// An address fits a double. Only the built-in modules see one, in a private slot.
inline Value handleOf(void* state) { return Value::number(reinterpret_cast<uintptr_t>(state)); }
template <class T>
T* stateOf(Value handle) {
  return std::bit_cast<T*>(static_cast<uintptr_t>(handle.asNumber()));
}

}  // namespace jsnap
