#include "runtime/base/companion-library.h"

#include <dlfcn.h>

#include <string>

namespace jsnap {

void* openCompanionLibrary(const char* name) {
  // The descriptor stays open: dlopen would take another library under the same path for this one.
  const std::string path = extractCompanionLibrary != nullptr
                               ? "/proc/self/fd/" + std::to_string(extractCompanionLibrary(name))
                               : std::string("$ORIGIN/../lib/") + name;
  return dlopen(path.c_str(), RTLD_LAZY);
}

void* openSystemLibrary(const char* name) {
  void* handle = dlopen(name, RTLD_LAZY);
  if (handle != nullptr || loadCarriedLibrary == nullptr) return handle;
  // The loader knows a library that is already loaded by its name, whatever file it came from.
  loadCarriedLibrary(name);
  return dlopen(name, RTLD_LAZY);
}

}  // namespace jsnap
