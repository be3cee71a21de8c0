#include "snapshot/wasm-image.h"

#include <charconv>
#include <filesystem>

#include "runtime/base/unicode.h"
#include "runtime/builtins/wasm/convention.h"
#include "runtime/builtins/wasm/kept-modules.h"
#include "runtime/heap/collector.h"
#include "runtime/node/buffer/encodings.h"
#include "snapshot/checksum.h"
#include "snapshot/embedded-program.h"
#include "snapshot/files.h"
#include "snapshot/heap-walk.h"

namespace jsnap {
namespace {

using namespace std::literals;
using wasm::ModuleRecord;

/// Looks for the modules of a profile that the heap does not have.
class ModuleSearch {
 public:
  explicit ModuleSearch(const WasmUses& uses) {
    for (const auto& use : uses) wanted_.push_back(use.get());
    for (const Value module : wasm::keptModules()) cross(hashOf(module.as<ModuleRecord>()));
  }

  bool isDone() const { return wanted_.empty(); }
  bool wantsSize(size_t size) const { return std::ranges::count(wanted_, size, &profile::WasmModuleT::size) != 0; }

  void tryBytes(std::string_view bytes) {
    if (!wantsSize(bytes.size()) || !cross(checksum(bytes.data(), bytes.size()))) return;
    const std::span module(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
    if (wasm::snapshotSupport().addModule(module).threw()) failWithException();
  }

  /// As a whole, in base64, or as a list of numbers.
  void tryText(std::string_view text) {
    tryBytes(text);
    for (const std::string_view start : {"AGFzbQEAAA"sv, "0,97,115,109,"sv, "0, 97, 115, 109,"sv}) {
      for (size_t at = 0; !isDone() && (at = text.find(start, at)) != std::string_view::npos;) {
        std::string_view rest = text.substr(at);
        tryBytes(start[0] == 'A' ? takeBase64(rest) : takeNumbers(rest));
        at = text.size() - rest.size();
      }
    }
  }

 private:
  bool cross(uint64_t hash) {
    return std::erase_if(wanted_, [&](const profile::WasmModuleT* use) { return use->hash == hash; }) != 0;
  }

  static std::string takeBase64(std::string_view& text) {
    const auto isDigit = [](char c) { return isAsciiWordCharacter(c) || c == '+' || c == '/' || c == '-'; };
    String* digits = String::fromLatin1({text.begin(), std::ranges::find_if_not(text, isDigit)});
    text.remove_prefix(digits->length);
    std::string bytes(encodedLength(digits, Encoding::Base64), '\0');
    bytes.resize(encodeInto(digits, Encoding::Base64, {reinterpret_cast<uint8_t*>(bytes.data()), bytes.size()}));
    return bytes;
  }

  static std::string takeNumbers(std::string_view& text) {
    std::string bytes;
    for (uint8_t byte = 0;;) {
      const auto [end, error] = std::from_chars(text.begin(), text.end(), byte);
      if (error != std::errc()) return bytes;
      bytes.push_back(static_cast<char>(byte));
      text.remove_prefix(std::min(text.find_first_not_of(", \t\r\n", end - text.begin()), text.size()));
    }
  }

  std::vector<const profile::WasmModuleT*> wanted_;
};

void findModules(const WasmUses& uses, const WasmSources& sources, const ReachableCells& heap) {
  ModuleSearch search(uses);
  for (const std::string& path : sources.packageFiles) {
    std::error_code error;
    if (search.wantsSize(std::filesystem::file_size(path, error))) search.tryBytes(readWholeFile(path));
  }
  for (const std::string& file : sources.embeddedFiles) search.tryText(file);
  // The built-in modules' own, and strings that have their escapes undone.
  for (const uint32_t cell : heap.cells) {
    auto* string = atOffset<String>(cell);
    if (search.isDone()) return;
    if (!string->is(CellKind::FlatString) || string->isWide()) continue;
    string->visitChars([&](auto text) { search.tryText({reinterpret_cast<const char*>(text.data()), text.size()}); });
  }
}

/// A run then finds them by their bytes, and a profile lists their functions.
ReachableCells keepModulesOfHeap() {
  ReachableCells heap = findReachableCells();
  for (const uint32_t cell : heap.cells) {
    if (ModuleRecord::is(cell)) wasm::keepModule(atOffset<ModuleRecord>(cell));
  }
  return heap;
}

}  // namespace

uint32_t saveWasmMemories() {
  if (wasm::area().callExport == nullptr) return 0;
  const CollectionPause pause;
  return wasm::snapshotSupport().saveMemories(keepModulesOfHeap().cells);
}

void precompileWasm(WasmUses& uses, const WasmSources& sources) {
  if (uses.empty() && wasm::area().callExport == nullptr) return;
  const CollectionPause pause;
  const ReachableCells heap = keepModulesOfHeap();
  findModules(uses, sources, heap);
  WasmUses kept;
  for (const Value value : wasm::keptModules()) {
    auto* module = value.as<ModuleRecord>();
    const auto use =
        std::ranges::find_if(uses, [&](const auto& other) { return other && other->hash == hashOf(module); });
    std::span<const uint32_t> called;
    if (use != uses.end()) called = kept.emplace_back(std::move(*use))->functions;
    if (wasm::snapshotSupport().precompile(module, called).threw()) failWithException();
  }
  uses = std::move(kept);
  // Those that were made before their functions had code would each be written to on the first call.
  for (const uint32_t cell : heap.cells) {
    auto* function = atOffset<wasm::FunctionRecord>(cell);
    if (!wasm::FunctionRecord::is(cell)) continue;
    const wasm::CompiledFunction* code = function->instance->module->codeOf(function->index.payload());
    if (code != nullptr) function->code = Value::number(code->start);
  }
}

void restoreWasmMemories() { wasm::snapshotSupport().restoreMemories(); }

}  // namespace jsnap
