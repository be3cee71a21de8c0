#include <algorithm>
#include <atomic>
#include <mutex>
#include <optional>

#include "runtime/builtins/wasm/library/format/body-reader.h"
#include "runtime/builtins/wasm/library/threads.h"

namespace jsnap::wasm {
namespace {

/// Threads take functions in order, so every one before the first failure has been taken when they stop.
class Validation {
 public:
  explicit Validation(const Module& module) : module_(module), next_(module.importCount(ExternalKind::Function)) {}

  void work() {
    constexpr uint32_t kBatch = 16;
    BodyReader reader(module_);
    const uint32_t count = module_.functions.size();
    for (uint32_t first = 0; (first = next_.fetch_add(kBatch)) < count;) {
      for (uint32_t function = first; function < std::min(first + kBatch, count); function++) {
        try {
          reader.validateFunction(function);
        } catch (const ModuleError& error) {
          return fail(function, error);
        }
      }
    }
  }

  std::optional<ModuleError> firstError;

 private:
  void fail(uint32_t function, const ModuleError& error) {
    const std::scoped_lock lock(mutex_);
    next_ = module_.functions.size();
    if (firstError && firstError->position < error.position) return;
    firstError = {"Compiling function #" + std::to_string(function) + " failed: " + error.message, error.position};
  }

  const Module& module_;
  std::atomic<uint32_t> next_;
  std::mutex mutex_;
};

}  // namespace

void validateFunctions(const Module& module) {
  constexpr size_t kBytesWorthAThread = 256 << 10;
  constexpr size_t kMostThreads = 8;
  Validation validation(module);
  runOnCores(std::min(module.bytes.size() / kBytesWorthAThread, kMostThreads), [&] { validation.work(); });
  if (validation.firstError) throw ModuleError(*validation.firstError);
}

}  // namespace jsnap::wasm
