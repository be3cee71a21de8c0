// Libraries that are opened on first use, and their objects, which JavaScript holds by number.
// Such an object is outside the heap: one that outlives a call must be made by a look.
#pragma once

#include <dlfcn.h>

#include "runtime/base/companion-library.h"
#include "runtime/builtins/binary/array-buffer.h"

namespace jsnap {

/// Ends the process, naming the library, if it is not installed.
inline void* librarySymbol(const char* library, const char* name) {
  void* handle = openSystemLibrary(library);
  void* address = handle != nullptr ? dlsym(handle, name) : nullptr;
  if (address == nullptr) fatal(dlerror());
  return address;
}

/// Empty for what is no buffer or view.
inline ByteSpan bytesIn(Value view) { return bytesOf(view).value_or(ByteSpan()); }

/// An address fits a double. Only the built-in modules see one, in a private slot.
inline Value handleOf(void* state) { return Value::number(reinterpret_cast<uintptr_t>(state)); }
template <class T>
T* stateOf(Value handle) {
  return std::bit_cast<T*>(static_cast<uintptr_t>(handle.asNumber()));
}

}  // namespace jsnap

#define LIBRARY_FUNCTION(library, function)                                                                   \
  ([] {                                                                                                       \
    static auto* address = reinterpret_cast<decltype(&function)>(::jsnap::librarySymbol(library, #function)); \
    return address;                                                                                           \
  }())
