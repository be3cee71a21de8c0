#include "runtime/base/icu.h"

#include <dlfcn.h>

#include "runtime/base/check.h"
#include "runtime/base/companion-library.h"

namespace jsnap {

void* icuSymbol(const char* versionedName) {
  // libicuuc is a dependency of libicui18n, so one handle finds the functions of both.
  static void* library = openSystemLibrary("libicui18n.so." U_ICU_VERSION_SHORT);
  if (!library) fatal("this program needs ICU " U_ICU_VERSION_SHORT " (the package libicu" U_ICU_VERSION_SHORT ")");
  void* address = dlsym(library, versionedName);
  if (!address) fatal(dlerror());
  return address;
}

}  // namespace jsnap
