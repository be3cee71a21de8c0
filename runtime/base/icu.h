// Calls into ICU's C API, which is opened on first use because loading it costs milliseconds.
// Include this header, then ICU's own, and write `ICU(unorm2_getNFCInstance)(&status)`.
#pragma once

#define U_SHOW_CPLUSPLUS_API 0
#include <unicode/utypes.h>

namespace jsnap {
/// The address of a function of libicuuc or libicui18n. Ends the process if ICU is not installed.
void* icuSymbol(const char* versionedName);
}  // namespace jsnap

// ICU's headers rename each function to carry the version; the second step sees the new name.
#define ICU(function) ICU_VERSIONED(function)
#define ICU_VERSIONED(function)                                                                  \
  ([] {                                                                                          \
    static auto* address = reinterpret_cast<decltype(&function)>(::jsnap::icuSymbol(#function)); \
    return address;                                                                              \
  }())
