#include "tools/jsc-aot/carried-libraries.h"

#include <dlfcn.h>
#include <link.h>
#include <unicode/uvernum.h>

#include <algorithm>
#include <cctype>

#include "tools/jsc-aot/commands.h"

namespace jsnap {
namespace {

struct SystemLibrary {
  const char* title;
  std::vector<std::string> files;  // Each after those that it needs.
  std::vector<std::string_view> mentions;
};

std::vector<SystemLibrary> systemLibraries() {
  const std::string icuSuffix = ".so." U_ICU_VERSION_SHORT;
  return {
      {"ICU",
       {"libgcc_s.so.1", "libstdc++.so.6", "libicudata" + icuSuffix, "libicuuc" + icuSuffix, "libicui18n" + icuSuffix},
       {"Intl", "toLocale", "localeCompare", "toTimeString", "normalize()", "NFC", "NFD", "NFKC", "NFKD", "domainTo",
        "TextDecoder"}},
      {"OpenSSL's common digests", {"libjsnap-digest.so"}, {"crypto"}},
      {"OpenSSL", {"libjsnap-crypto.so"}, {"crypto", "tls'", "tls\"", "https'", "https\"", "http2", "fetch"}},
      {"Brotli",
       {"libbrotlicommon.so.1", "libbrotlidec.so.1", "libbrotlienc.so.1"},
       {"brotliCompress", "brotliDecompress", "createBrotli", "BrotliCompress", "BrotliDecompress", "brotli'",
        "brotli\""}},
  };
}

/// At the start of a word, so that `subscrypt` is not taken for `scrypt`.
bool isMentioned(std::string_view text, std::string_view word) {
  for (size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    if (at == 0 || std::isalnum(static_cast<unsigned char>(text[at - 1])) == 0) return true;
  }
  return false;
}

/// Empty if no source names a use.
std::string reasonToCarry(const SystemLibrary& library, const std::vector<std::string>& paths,
                          const std::vector<std::string>& sources) {
  for (size_t index = 0; index < sources.size(); index++) {
    for (const std::string_view word : library.mentions) {
      if (isMentioned(sources[index], word)) return paths[index] + " names " + std::string(word);
    }
  }
  return {};
}

/// Where the system's loader finds it, or empty.
std::string locateLibrary(const std::string& name) {
  void* handle = dlopen(name.c_str(), RTLD_LAZY);
  const link_map* loaded = nullptr;
  return handle != nullptr && dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void*>(&loaded)) == 0 ? loaded->l_name : "";
}

}  // namespace

CarriedLibraries findLibrariesToCarry(const std::vector<std::string>& paths, const std::vector<std::string>& sources,
                                      std::vector<std::string>& warnings) {
  CarriedLibraries carried;
  for (const SystemLibrary& library : systemLibraries()) {
    const std::string reason = reasonToCarry(library, paths, sources);
    if (reason.empty()) continue;
    std::vector<CarriedFile> files;
    for (const std::string& name : library.files) {
      if (name.starts_with("libjsnap-")) {
        files.push_back({name, installedPath("../lib/" + name)});
      } else {
        files.push_back({name, locateLibrary(name), library.files.back()});
      }
    }
    if (const auto missing = std::ranges::find(files, "", &CarriedFile::path); missing != files.end()) {
      warnings.push_back(reason + ", but " + missing->name + " is not installed, so the executable does not carry it");
      continue;
    }
    carried.files.insert(carried.files.end(), files.begin(), files.end());
    carried.description += std::string("It carries ") + library.title + ", since " + reason + '\n';
  }
  return carried;
}

}  // namespace jsnap
