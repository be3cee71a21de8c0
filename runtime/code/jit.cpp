#include "runtime/code/jit.h"

#include <dlfcn.h>

#include "runtime/base/companion-library.h"

namespace jsnap {

const Compiler* loadCompiler() {
  static const Compiler* const compiler = []() -> const Compiler* {
    void* library = openCompanionLibrary("libjsnap-jit.so");
    return library != nullptr ? static_cast<const Compiler*>(dlsym(library, "jsnapCompiler")) : nullptr;
  }();
  return compiler;
}

}  // namespace jsnap
