#include "tools/jsc-aot/carried-libraries.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "runtime/base/companion-library.h"
#include "runtime/base/embedded-files.h"
#include "runtime/base/unicode.h"

namespace jsnap {
namespace {

using Words = std::vector<std::string_view>;

struct OptionalLibrary {
  std::string_view name;  // Of lib/libjsnap-NAME.so.
  const char* title;
  /// Node's modules that reach it, with the modules below them.
  Words modules;
  /// The starts of the globals' and methods' names that reach it.
  Words names;
  /// Of the embedded files that reach it.
  const char* extension = nullptr;
  const char* dataFile = nullptr;
};

/// A library that has no row is in every executable.
std::vector<OptionalLibrary> optionalLibraries() {
  const Words secureModules = {"tls", "https", "http2"};
  const Words secureNames = {"crypto", "Crypto", "SubtleCrypto", "fetch", "WebSocket", "EventSource"};
  return {
      {"addon", "Node-API", {}, {"dlopen", ".node'", ".node\"", ".node`"}, ".node"},
      {"codecs", "Brotli and zstd", {"zlib"}, {"fetch", "CompressionStream", "DecompressionStream"}},
      {"crypto", "OpenSSL", secureModules, secureNames},
      {"digest", "OpenSSL's common digests", secureModules, secureNames},
      {"dns", "c-ares", {"dns", "dns/promises"}, {}},
      {"http", "llhttp", {"http", "https", "http2", "_http_common"}, {"fetch", "WebSocket", "EventSource"}},
      {"http2", "nghttp2", {"http2"}, {}},
      {"intl", "ICU", {}, {"Intl", "toLocale", "localeCompare", "Temporal", "TextDecoder"}, nullptr, "jsnap-icu.dat"},
      {"sqlite", "SQLite", {"sqlite"}, {}},
      {"wasm", "WebAssembly", {"wasi"}, {"WebAssembly", "wasm", "fetch", "WebSocket", "EventSource"}, ".wasm"},
  };
}

/// Whether the text has the word at a place that `fits(the character before, the one after)`.
template <class Fits>
bool hasWord(std::string_view text, std::string_view word, Fits fits) {
  for (size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    const size_t end = at + word.size();
    if (fits(at == 0 ? ' ' : text[at - 1], end == text.size() ? ' ' : text[end])) return true;
  }
  return false;
}

bool isQuote(char c) { return c == '\'' || c == '"' || c == '`'; }

/// Empty if it has none of them.
std::string_view firstUse(const OptionalLibrary& library, std::string_view source) {
  const auto isSpecifier = [](char before, char after) {
    return (isQuote(before) || before == ':') && (isQuote(after) || after == '/' || after == '\\');
  };
  for (const std::string_view module : library.modules) {
    if (hasWord(source, module, isSpecifier)) return module;
  }
  for (const std::string_view name : library.names) {
    const auto startsName = [&](char before, char /*after*/) { return name[0] == '.' || !isAsciiLetter(before); };
    if (hasWord(source, name, startsName)) return name;
  }
  return {};
}

/// Empty if there is none.
std::string reasonToCarry(const OptionalLibrary& library, const std::vector<std::string>& paths,
                          const std::vector<std::string>& sources, const std::vector<std::string>& externals) {
  for (size_t index = 0; index < sources.size(); index++) {
    if (library.extension != nullptr && paths[index].ends_with(library.extension)) return "it holds " + paths[index];
    const std::string_view word = firstUse(library, sources[index]);
    if (!word.empty()) return paths[index] + " names " + std::string(word);
  }
  return externals.empty() ? "" : externals[0] + " may need it";
}

/// The NAME of each lib/libjsnap-NAME.so.
std::set<std::string> installedLibraries() {
  constexpr std::string_view kPrefix = "libjsnap-";
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(companionPath(""))) {
    const std::string stem = entry.path().stem();
    if (stem.starts_with(kPrefix) && entry.path().extension() == ".so") names.insert(stem.substr(kPrefix.size()));
  }
  return names;
}

}  // namespace

CarriedLibraries findLibrariesToCarry(const std::vector<std::string>& paths, const std::vector<std::string>& sources,
                                      const std::vector<std::string>& externals) {
  CarriedLibraries carried{{{std::string(kNoticesFile)}, {std::string(kArchiveFile)}}};
  // Without the base snapshot, a thread or a child that runs this executable as its engine only starts later.
  const OptionalLibrary base{.modules = {"child_process", "cluster", "worker_threads", "test"}};
  if (!reasonToCarry(base, paths, sources, externals).empty())
    carried.files.push_back({std::string(kAttachedBaseSnapshot)});
  const std::vector<OptionalLibrary> optional = optionalLibraries();
  for (const std::string& name : installedLibraries()) {
    if (const auto row = std::ranges::find(optional, name, &OptionalLibrary::name); row != optional.end()) {
      const std::string reason = reasonToCarry(*row, paths, sources, externals);
      if (reason.empty()) continue;
      carried.description += std::string("It carries ") + row->title + ", since " + reason + '\n';
      if (row->dataFile != nullptr) carried.files.push_back({row->dataFile, true});
    }
    carried.files.push_back({"libjsnap-" + name + ".so"});
  }
  return carried;
}

}  // namespace jsnap
