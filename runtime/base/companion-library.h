// The shared libraries and data files that come with the programs, and are opened only when needed.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace jsnap {

/// A path that opens this program's file, also when it was started as an argument of the dynamic loader.
const char* ownExecutable();
/// Where one lies beside the installed programs.
std::string companionPath(std::string_view name);

/// A large file, of which a run reads little. Any thread may use it.
struct CompanionData {
  /// Empty if the file is absent.
  std::string_view bytes;
  /// Must be given each part of `bytes` before it is read.
  std::function<void(std::string_view part)> load = [](std::string_view) {};
};

/// These two are set in an executable made by `jsc-aot build --exe`, which carries its companions.
/// A descriptor of a file with the library, or -1.
constinit inline int (*extractCompanionLibrary)(std::string_view name) = nullptr;
constinit inline CompanionData (*extractCompanionData)(std::string_view name) = nullptr;

/// A dlopen handle for a name such as "libjsnap-jit.so", or null.
void* openCompanionLibrary(const char* name);
/// Just after that has failed.
std::string whyLibraryIsMissing(const char* name);

CompanionData openCompanionData(std::string_view name);

}  // namespace jsnap
