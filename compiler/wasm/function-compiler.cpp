// Translates a function to the backend's IR in one pass. Each opcode's row names the part that lowers it, and how.
#include "compiler/wasm/bridges.h"
#include "compiler/wasm/calls.h"
#include "compiler/wasm/numbers.h"
#include "compiler/wasm/vectors.h"

namespace jsnap::wasm {
namespace {

void translate(Translation& t, uint32_t function, bool annotates) {
  const Signature signature = t.module.signatureOf(function);
  ValueStack stack(t);
  Control control(t, stack, signature.results);
  Numbers numbers(t, stack);
  Memories memories(t, stack);
  Vectors vectors(t, stack, memories);
  Store store(t, stack);
  Calls calls(t, stack, control, store);

  t.reader.startFunction(function);
  calls.enter(signature);
  while (!t.reader.isDone()) {
    t.instruction = &t.reader.next();
    if (!control.isReachable() && control.skips(t.opcode().form)) continue;
    if (annotates) t.out.annotate(t.opcode().name);
    using namespace op;
    using enum Binary;
    using enum Condition;
    using enum Storage;
    switch (t.instruction->code) {
#define X(code, name, form, size, types, ...) \
  case code: __VA_ARGS__; break;
      JSNAP_WASM_OPCODES(X)
#undef X
      default: UNREACHABLE();
    }
  }
}

MachineFunction compileFunction(const Module& module, uint32_t function, bool wantsListing) {
  Translation translation(module);
  translate(translation, function, wantsListing);
  lir::Code code = translation.out.compile();
  MachineFunction result;
  result.sites.reserve(code.sites.size());
  for (const lir::Site& site : code.sites) {
    result.sites.emplace_back(translation.sites[site.id - 1]).offset = site.returnOffset;
  }
  if (wantsListing) result.listing = lir::disassemble(code.bytes, code.annotations);
  result.bytes = std::move(code.bytes);
  return result;
}

}  // namespace
}  // namespace jsnap::wasm

extern "C" [[gnu::visibility("default")]] const jsnap::wasm::Compiler jsnapWasmCompiler{jsnap::wasm::compileFunction,
                                                                                        jsnap::wasm::compileBridge};
