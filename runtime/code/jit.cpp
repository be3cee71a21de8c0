#include "runtime/code/jit.h"

#include <dlfcn.h>

namespace jsnap {

const Compiler* loadCompiler() {
  static const Compiler* const compiler = []() -> const Compiler* {
    void* library = dlopen("$ORIGIN/../lib/libjsnap-jit.so", RTLD_LAZY);
    return library != nullptr ? static_cast<const Compiler*>(dlsym(library, "jsnapCompiler")) : nullptr;
  }();
  return compiler;
}

}  // namespace jsnap
