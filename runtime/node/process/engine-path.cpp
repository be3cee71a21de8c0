// process.execPath.
#include <sys/auxv.h>
#include <unistd.h>

#include <cerrno>
#include <climits>

#include "runtime/base/companion-library.h"
#include "runtime/node/node.h"
#include "runtime/node/process/run-hooks.h"

namespace jsnap {
namespace {

/// What stands before an executable's name when it is to act as jsrun. No shell or PATH writes it by accident.
constexpr std::string_view kEngineMark = "/././";

bool isEngineSpelling(std::string_view path) { return path.substr(0, path.rfind('/') + 1).ends_with(kEngineMark); }

std::string findExecutable() {
  constexpr std::string_view kDeleted = " (deleted)";
  char link[PATH_MAX] = "";
  std::string path = readlink(ownExecutable(), link, sizeof link - 1) > 0 ? link : ownExecutable();
  // The kernel adds this once the file has been replaced.
  if (path.ends_with(kDeleted) && access(path.c_str(), F_OK) != 0) path.resize(path.size() - kDeleted.size());
  return path;
}

}  // namespace

const std::string& executablePath() {
  static const std::string* const path = new std::string(findExecutable());
  return *path;
}

std::string enginePath() {
  if (runHooks.enginePath != nullptr) return runHooks.enginePath;
  std::string path = executablePath();
  return isProgramsOwnExecutable ? path.replace(path.rfind('/'), 1, kEngineMark) : path;
}

const char* invokedPath() {
  // Through the loader, the kernel's record names the loader.
  return getauxval(AT_BASE) == 0 ? program_invocation_name : std::bit_cast<const char*>(getauxval(AT_EXECFN));
}

// As the interpreter of a script it has that spelling only in argv[0], and with `argv0` only in the other.
bool isStartedAsEngine() { return isEngineSpelling(invokedPath()) || isEngineSpelling(program_invocation_name); }

}  // namespace jsnap
