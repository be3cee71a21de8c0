// Gives ICU its data. An executable holds that compressed, so the linker sends ICU's two functions that open an item
// through here, where the item is loaded first.
#include <unicode/timezone.h>
#include <unicode/udata.h>

#include <algorithm>
#include <cstring>
#include <span>

#include "runtime/base/companion-library.h"

namespace jsnap {
namespace {

/// ICU's format for a package: a header that starts with its size, a count, the entries, their names, and the items.
class Package {
 public:
  explicit Package(CompanionData data) : data_(std::move(data)) {
    constexpr size_t kMostHeaderBytes = 1024;
    data_.load(data_.bytes.substr(0, kMostHeaderBytes));
    contents_ = data_.bytes.substr(*reinterpret_cast<const uint16_t*>(data_.bytes.data()));
    const auto* count = reinterpret_cast<const uint32_t*>(contents_.data());
    entries_ = {reinterpret_cast<const Entry*>(count + 1), *count};
    data_.load(contents_.substr(0, entries_[0].item));
  }

  /// `path` is null or ends in "-FOLDER".
  void load(const char* path, const char* type, const char* name) const {
    const char* folder = path != nullptr ? std::strrchr(path, '-') : nullptr;
    const std::string wanted =
        U_ICUDATA_NAME "/" + (folder != nullptr ? std::string(folder + 1) + '/' : "") + name + '.' + type;
    const auto nameOf = [&](Entry entry) { return std::string_view(&contents_[entry.name]); };
    const auto found = std::ranges::lower_bound(entries_, wanted, {}, nameOf);
    if (found == entries_.end() || nameOf(*found) != wanted) return;
    data_.load(
        contents_.substr(found->item, found + 1 != entries_.end() ? found[1].item - found->item : contents_.npos));
  }

 private:
  struct Entry {
    uint32_t name;
    uint32_t item;
  };
  CompanionData data_;
  std::string_view contents_;
  std::span<const Entry> entries_;
};

constinit const Package* package = nullptr;

}  // namespace
}  // namespace jsnap

#define QUOTED(text) #text
#define LINKER_NAME(prefix, function) asm(#prefix QUOTED(function))

extern "C" {

/// ICU looks here for an item that the package lacks, and finds no valid header.
[[gnu::visibility("hidden")]] extern const uint32_t U_ICUDATA_ENTRY_POINT[16] = {};

// Debian's archive is compiled for programs, and reaches these two of glibc's variables as if they were its own.
// Only its search for the system's zone reads them.
[[gnu::visibility("hidden")]] long unusedOffset asm("__timezone");
[[gnu::visibility("hidden")]] const char* unusedNames[2] asm("tzname") = {"", ""};

decltype(udata_open) realOpen LINKER_NAME(__real_, udata_open);
decltype(udata_open) wrappedOpen LINKER_NAME(__wrap_, udata_open);
UDataMemory* wrappedOpen(const char* path, const char* type, const char* name, UErrorCode* status) {
  jsnap::package->load(path, type, name);
  return realOpen(path, type, name, status);
}

decltype(udata_openChoice) realOpenChoice LINKER_NAME(__real_, udata_openChoice);
decltype(udata_openChoice) wrappedOpenChoice LINKER_NAME(__wrap_, udata_openChoice);
UDataMemory* wrappedOpenChoice(const char* path, const char* type, const char* name, UDataMemoryIsAcceptable* accepts,
                               void* context, UErrorCode* status) {
  jsnap::package->load(path, type, name);
  return realOpenChoice(path, type, name, accepts, context, status);
}

/// See native-library.cpp.
const char* startLibrary() {
  static const char* const failure = []() -> const char* {
    jsnap::CompanionData data = jsnap::openCompanionData("jsnap-icu.dat");
    if (data.bytes.empty()) return "lib/jsnap-icu.dat cannot be read";
    const char* bytes = data.bytes.data();
    jsnap::package = new jsnap::Package(std::move(data));
    UErrorCode status = U_ZERO_ERROR;
    udata_setFileAccess(UDATA_NO_FILES, &status);
    udata_setCommonData(bytes, &status);
    // Or ICU would search the system for its zone, which we never ask it.
    icu::TimeZone::setDefault(*icu::TimeZone::getGMT());
    return U_FAILURE(status) ? "lib/jsnap-icu.dat is damaged" : nullptr;
  }();
  return failure;
}
}
