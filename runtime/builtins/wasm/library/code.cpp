// A function is compiled when it is first called. Until then its callers call a thunk, and each is linked again when
// it arrives there.
#include <dlfcn.h>

#include <atomic>
#include <cstdio>
#include <numeric>
#include <utility>

#include "runtime/base/companion-library.h"
#include "runtime/base/options.h"
#include "runtime/builtins/wasm/kept-modules.h"
#include "runtime/builtins/wasm/library/format/byte-reader.h"
#include "runtime/builtins/wasm/library/runtime.h"
#include "runtime/builtins/wasm/library/stubs.h"
#include "runtime/builtins/wasm/library/threads.h"
#include "runtime/code/code-space.h"
#include "runtime/heap/collector.h"

namespace jsnap::wasm {
namespace {

constexpr uint32_t kThunkSize = 8;

Result<const Compiler*> loadCompiler() {
  static const auto* const compiler = []() -> const Compiler* {
    void* library = openCompanionLibrary("libjsnap-jit.so");
    return library != nullptr ? static_cast<const Compiler*>(dlsym(library, "jsnapWasmCompiler")) : nullptr;
  }();
  if (compiler == nullptr) return throwTypeError("A part of jsnap is missing: libjsnap-jit.so");
  return compiler;
}

Result<uint32_t> place(Cell* owner, std::span<const uint8_t> bytes, const std::string& name) {
  const uint32_t start = installCode(bytes, name.c_str());
  if (start == 0) return throwRangeError("WebAssembly: there is no room for more machine code");
  registerOwnedCode(owner, start, bytes.size());
  return start;
}

uint32_t calleeOf(const Module& module, const Site& site) {
  ByteReader reader(module);
  reader.skip(site.position + 1);
  return reader.u32();
}

/// Points each direct call at its callee, or at the thunk if that has no code yet.
void link(ModuleRecord* module, CompiledFunction* function) {
  if (std::ranges::none_of(function->sites(), &Site::isDirectCall)) return;
  const Module view = module->view();
  const CodeRewrite rewrite(function->start, function->size);
  for (const Site& site : function->sites()) {
    if (!site.isDirectCall) continue;
    const CompiledFunction* callee = module->codeOf(calleeOf(view, site));
    const uint32_t target = callee != nullptr ? callee->start : thunkOf(module, Thunk::CompileCallee);
    const uint32_t end = function->start + site.offset;
    const uint32_t displacement = target - end;
    std::memcpy(atOffset<void>(end - sizeof displacement), &displacement, sizeof displacement);
  }
}

std::string labelOf(const Module& module, uint32_t index) {
  const std::string_view name =
      options.printCode || options.traceOpt || options.perfMap ? functionName(module, index) : "";
  return name.empty() ? labelOfFunction(index) : std::string(name);
}

bool isShown(const std::string& label) { return options.filter == nullptr || label == options.filter; }

MachineFunction translate(const Compiler& compiler, const Module& module, uint32_t index) {
  return compiler.compileFunction(module, index, options.printCode && isShown(labelOf(module, index)));
}

Result<CompiledFunction*> install(ModuleRecord* module, uint32_t index, const MachineFunction& code) {
  const std::string label = labelOf(module->view(), index);
  if (options.traceOpt && isShown(label))
    std::fprintf(stderr, "[wasm] %s: %zu bytes\n", label.c_str(), code.bytes.size());
  if (!code.listing.empty()) std::fprintf(stderr, "--- code of %s ---\n%s", label.c_str(), code.listing.c_str());
  auto* function = static_cast<CompiledFunction*>(
      Bytes::create(sizeof(CompiledFunction) - sizeof(Bytes) + code.sites.size() * sizeof(Site)));
  function->start = TRY(place(module, code.bytes, label));
  function->size = code.bytes.size();
  function->index = index;
  function->siteCount = code.sites.size();
  std::ranges::copy(code.sites, function->sites().begin());
  module->compiled->at(index) = Value::internal(function);

  const std::span order = module->byAddress->span<uint32_t>();
  uint32_t at = module->compiledCount.payload();
  for (; at != 0 && module->codeOf(order[at - 1])->start > function->start; at--) {
    order[at] = order[at - 1];
  }
  order[at] = index;
  module->compiledCount = Value::number(module->compiledCount.payload() + 1);
  return function;
}

Result<CompiledFunction*> ensureCode(ModuleRecord* module, uint32_t index) {
  if (CompiledFunction* known = module->codeOf(index)) return known;
  const Compiler* compiler = TRY(loadCompiler());
  // The call's arguments may be in Area::overflow, where the collector does not look.
  const CollectionPause pause;
  CompiledFunction* function = TRY(install(module, index, translate(*compiler, module->view(), index)));
  link(module, function);
  stats.jitFunctions++;
  if (useHook != nullptr) useHook(module, index);
  return function;
}

uint32_t entryOrUnwind(ModuleRecord* module, uint32_t index) {
  const Result<CompiledFunction*> function = ensureCode(module, index);
  if (!function.threw()) return (*function)->start;
  area().unwinding = Unwinding::Trap;
  return 0;
}

constexpr uint32_t kCallsWorthABridge = 20;

Result<> makeBridge(SignatureRecord* signature, Bridge bridge) {
  const auto which = static_cast<size_t>(bridge);
  if (std::exchange(signature->slowCalls[which], kCallsWorthABridge) == kCallsWorthABridge) return {};
  const std::vector<uint8_t> bytes = TRY(loadCompiler())->compileBridge(signature->signature(), bridge);
  if (!bytes.empty()) signature->bridges[which] = TRY(place(signature, bytes, "wasm bridge"));
  return {};
}

/// For every function that JavaScript can get.
Result<> makeBridges(const Module& view) {
  for (uint32_t index = 0; index < view.functions.size(); index++) {
    SignatureRecord* signature = signatureWithId(view.typeIdOf(index));
    if (index < view.importCount(ExternalKind::Function)) TRY(makeBridge(signature, Bridge::ToJavaScript));
    if (view.functions[index].isReferenced) TRY(makeBridge(signature, Bridge::FromJavaScript));
  }
  return {};
}

/// Compiles those that have no code, and lays them out in this order.
Result<> compileAll(ModuleRecord* module, std::span<const uint32_t> functions, uint32_t flags) {
  const Module view = module->view();
  std::vector<bool> isTaken(view.functions.size());
  std::vector<uint32_t> wanted;
  for (const uint32_t index : functions) {
    const bool isDefined = index >= view.importCount(ExternalKind::Function) && index < isTaken.size();
    if (!isDefined || isTaken[index] || module->codeOf(index) != nullptr) continue;
    isTaken[index] = true;
    wanted.push_back(index);
  }
  if (wanted.empty()) return {};
  const Compiler* compiler = TRY(loadCompiler());
  std::vector<MachineFunction> codes(wanted.size());
  std::atomic<size_t> next = 0;
  runOnCores(wanted.size(), [&] {
    for (size_t i = 0; (i = next++) < wanted.size();) codes[i] = translate(*compiler, view, wanted[i]);
  });
  for (size_t i = 0; i < wanted.size(); i++) TRY(install(module, wanted[i], codes[i]))->header |= flags;
  return {};
}

/// One function that is missing costs a run the opening of the compiler, and one that is spare only room on the disk.
std::vector<uint32_t> likelyFunctions(ModuleRecord* module, const Module& view) {
  constexpr size_t kLargestCompiledWhole = 1 << 20;
  std::vector<uint32_t> functions;
  size_t bytes = 0;
  for (const FunctionDeclaration& function : view.functions) bytes += function.body.size;
  if (bytes <= kLargestCompiledWhole) {
    functions.resize(view.functions.size());
    std::iota(functions.begin(), functions.end(), 0);
    return functions;
  }
  for (const uint32_t caller : module->compiledIndices()) {
    for (const Site& site : module->codeOf(caller)->sites()) {
      if (site.isDirectCall) functions.push_back(calleeOf(view, site));
    }
  }
  return functions;
}

}  // namespace

Result<> precompile(ModuleRecord* module, std::span<const uint32_t> calledFunctions) {
  TRY(installThunks(module));
  TRY(makeBridges(module->view()));
  TRY(compileAll(module, calledFunctions, 0));
  TRY(compileAll(module, likelyFunctions(module, module->view()), CompiledFunction::kUncalled));
  for (const uint32_t index : module->compiledIndices()) link(module, module->codeOf(index));
  return {};
}

uint32_t bridgeFor(SignatureRecord* signature, Bridge bridge) {
  const auto which = static_cast<size_t>(bridge);
  if (signature->slowCalls[which] < kCallsWorthABridge - 1) {
    signature->slowCalls[which]++;
  } else if (options.jit && makeBridge(signature, bridge).threw()) {
    // Calls work without one.
    takeException();
  }
  return signature->bridges[which];
}

Result<> installThunks(ModuleRecord* module) {
  if (!module->thunks.isUndefined()) return {};
  std::vector<uint8_t> bytes;
  for (const Helper helper : {Helper::compileCallee, Helper::compileReference, Helper::callHost}) {
    // jmp [r14 + offset]; int3
    const auto offset = std::bit_cast<std::array<uint8_t, 4>>(helperOffset(helper));
    bytes.insert(bytes.end(), {0x41, 0xff, 0xa6, offset[0], offset[1], offset[2], offset[3], 0xcc});
  }
  module->thunks = Value::number(TRY(place(module, bytes, "wasm thunks")));
  return {};
}

uint32_t thunkOf(const ModuleRecord* module, Thunk thunk) {
  return module->thunks.payload() + kThunkSize * static_cast<uint32_t>(thunk);
}

uint32_t jsnapWasmCompileCallee(uintptr_t returnAddress) {
  ModuleRecord* module = runningInstance()->module.get();
  const uint32_t entry = entryOrUnwind(module, calleeOf(module->view(), *module->siteAt(returnAddress)));
  link(module, module->functionAt(static_cast<uint32_t>(returnAddress) - 1));
  return entry;
}

uint32_t jsnapWasmCompileReference(uint32_t function) {
  auto* record = atOffset<FunctionRecord>(function);
  const uint32_t entry = entryOrUnwind(record->instance->module.get(), record->index.payload());
  if (entry != 0) record->code = Value::number(entry);
  return entry;
}

}  // namespace jsnap::wasm
