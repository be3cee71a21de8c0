// Opening an add-on, and calling its initialiser.
#include <dlfcn.h>
#include <elf.h>

#include <cstdio>
#include <fstream>
#include <map>
#include <mutex>

#include "runtime/node/addon/library/environment.h"
#include "runtime/node/fs/file-layer.h"
#include "runtime/node/node.h"
#include "runtime/node/process/run-hooks.h"

using namespace jsnap;
using namespace jsnap::addon;

namespace {

constexpr int32_t kDefaultVersion = 8;

/// One that registers itself does so only when it is first opened, whichever thread opens it next.
struct Registry {
  std::recursive_mutex mutex;
  const napi_module* justRegistered = nullptr;
  std::map<void*, napi_addon_register_func> initializers;
  /// Why the last add-on that needs V8 was refused. Loaders tend to hide that error behind one of their own.
  std::string refusal;
};

Registry& registry() {
  static auto* const instance = new Registry();
  return *instance;
}

/// Add-ons find this library's symbols, and what they print with C's streams is not lost.
void prepareProcess() {
  Dl_info self{};
  CHECK(dladdr(reinterpret_cast<void*>(&napi_module_register), &self) != 0);
  CHECK(dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL) != nullptr);
  static const auto earlier = beforeProcessExit;
  beforeProcessExit = [](int status) {
    if (const std::string& refusal = registry().refusal; status != 0 && !refusal.empty()) {
      std::fprintf(stderr, "jsrun: %s\n", refusal.c_str());
      if (runHooks.diesOfMissing != nullptr) runHooks.diesOfMissing("an add-on needs V8's C++ interface");
    }
    std::fflush(nullptr);
    if (earlier != nullptr) earlier(status);
  };
}

/// The system's loader would map the missing part, and die of SIGBUS on reading it.
bool isCutShort(const std::string& path) {
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  const auto size = static_cast<uint64_t>(file.tellg());
  Elf64_Ehdr header{};
  if (!file.seekg(0).read(reinterpret_cast<char*>(&header), sizeof header)) return false;
  if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_ident[EI_CLASS] != ELFCLASS64) return false;
  file.seekg(static_cast<std::streamoff>(header.e_phoff));
  Elf64_Phdr segment{};
  for (unsigned i = 0; i < header.e_phnum && file.read(reinterpret_cast<char*>(&segment), sizeof segment); i++) {
    if (segment.p_type == PT_LOAD && segment.p_offset + segment.p_filesz > size) return true;
  }
  return false;
}

bool namesEngineSymbol(std::string_view error) {
  const size_t at = error.find("undefined symbol: ");
  return at != std::string_view::npos &&
         std::ranges::any_of(std::array{"N2v8", "NK2v8", "N4node", "node_module_register"},
                             [&](const char* part) { return error.find(part, at) != std::string_view::npos; });
}

Thrown refuse(const std::string& message) {
  throwCoded(ErrorType::Error, "ERR_DLOPEN_FAILED", message);
  return {};
}

Result<void*> openAddon(const std::string& path, const std::string& name, int flags) {
  if (isCutShort(path)) return refuse(name + ": file too short");
  // Bound lazily, a missing symbol would end the process at its first use.
  if (void* library = dlopen(path.c_str(), (flags & ~RTLD_LAZY) | RTLD_NOW)) return library;
  if (namesEngineSymbol(dlerror())) {
    registry().refusal =
        "The add-on " + name + " needs V8's C++ interface, and jsrun has only Node-API. Run this program with node.";
    return refuse(registry().refusal);
  }
  if (void* library = dlopen(path.c_str(), flags)) return library;
  return refuse(dlerror());
}

}  // namespace

void napi_module_register(napi_module* module) {
  const std::scoped_lock lock(registry().mutex);
  registry().justRegistered = module;
}

/// (hooks, the file to open, its name, its URL, dlopen's flags, exports): what the add-on exports.
NATIVE(load, "load", 6, kLooks) {
  [[maybe_unused]] static const bool isPrepared = (prepareProcess(), true);
  startHost(args[0]);
  const std::string name = textOf(args[2]);
  std::unique_lock lock(registry().mutex);
  registry().justRegistered = nullptr;
  std::string path = textOf(args[1]);
  if (files::forKernel(path) != 0) return refuse(name + ": cannot copy the embedded add-on to the disk");
  void* library = TRY(openAddon(path, name, intOf(args[4])));
  napi_addon_register_func& known = registry().initializers[library];
  const bool hasRegistered = registry().justRegistered != nullptr;
  if (hasRegistered) known = registry().justRegistered->nm_register_func;
  if (known == nullptr) known = reinterpret_cast<napi_addon_register_func>(dlsym(library, "napi_register_module_v1"));
  const napi_addon_register_func initialize = known;
  lock.unlock();
  if (initialize == nullptr && hasRegistered) return refuse("Module has no declared entry point.");
  if (initialize == nullptr) return refuse("Module did not self-register: '" + name + "'.");

  const auto askVersion =
      reinterpret_cast<node_api_addon_get_api_version_func>(dlsym(library, "node_api_module_get_api_version_v1"));
  const int32_t version = std::max(askVersion != nullptr ? askVersion() : 0, kDefaultVersion);
  if (version > NAPI_VERSION && version != NAPI_VERSION_EXPERIMENTAL) {
    return throwError(ErrorType::Error,
                      "% requires Node-API version %, but this version of Node.js only supports version % add-ons.",
                      {name, Value::int32(version), Value::int32(NAPI_VERSION)});
  }
  auto* env = new napi_env__{version, textOf(args[3])};
  napi_value exports = nullptr;
  TRY(callAddon(env, [&] { exports = initialize(env, borrow(args[5])); }));
  return exports != nullptr ? valueOf(exports) : args[5];
}
