#include "runtime/base/companion-library.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdlib>

namespace jsnap {

const char* ownExecutable() {
  // The kernel loaded no interpreter if the loader is itself the program. It then shifts the arguments.
  static const char* const path = getauxval(AT_BASE) == 0 ? realpath(program_invocation_name, nullptr) : nullptr;
  return path != nullptr ? path : "/proc/self/exe";
}

std::string companionPath(std::string_view name) {
  char program[PATH_MAX] = "";
  // A program that has been replaced since it started has " (deleted)" after its name, and no real path.
  const std::string path = readlink(ownExecutable(), program, sizeof program - 1) > 0 ? program : ownExecutable();
  return path.substr(0, path.rfind('/')).append("/../lib/").append(name);
}

void* openCompanionLibrary(const char* name) {
  if (extractCompanionLibrary == nullptr) return dlopen(companionPath(name).c_str(), RTLD_LAZY);
  dlerror();
  // The descriptor stays open: dlopen would take another library under the same path for this one.
  const int descriptor = extractCompanionLibrary(name);
  return descriptor < 0 ? nullptr : dlopen(("/proc/self/fd/" + std::to_string(descriptor)).c_str(), RTLD_LAZY);
}

std::string whyLibraryIsMissing(const char* name) {
  if (const char* cause = dlerror()) return cause;
  return std::string("this executable was built without ") + name + ", since none of its sources names a use of it";
}

CompanionData openCompanionData(std::string_view name) {
  if (extractCompanionData != nullptr) return extractCompanionData(name);
  const int descriptor = open(companionPath(name).c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return {};
  const size_t size = lseek(descriptor, 0, SEEK_END);
  const void* bytes = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  close(descriptor);
  return bytes != MAP_FAILED ? CompanionData{{static_cast<const char*>(bytes), size}} : CompanionData{};
}

}  // namespace jsnap
