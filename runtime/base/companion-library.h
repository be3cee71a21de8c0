// The shared libraries that come with the programs, and are opened only when needed.
#pragma once

#include <string_view>

namespace jsnap {

/// Set in an executable made by `jsc-aot build --exe`, which carries them: gives a descriptor of a file with the
/// library.
constinit inline int (*extractCompanionLibrary)(std::string_view name) = nullptr;

/// A dlopen handle for a name such as "libjsnap-jit.so", or null; dlerror then tells why.
void* openCompanionLibrary(const char* name);

/// Set in the same executables: loads their copy of one of the system's libraries, if they carry one.
constinit inline void (*loadCarriedLibrary)(std::string_view name) = nullptr;

/// As openCompanionLibrary, for a name such as "libcrypto.so.3". The system's copy comes first: it needs no unpacking.
void* openSystemLibrary(const char* name);

}  // namespace jsnap
