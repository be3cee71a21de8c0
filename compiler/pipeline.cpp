// The list of passes, and the runner that prints and verifies after each.
#include <cstdio>

#include "compiler/lowering/lowering.h"
#include "compiler/passes/passes.h"
#include "compiler/schedule/printer.h"
#include "compiler/schedule/turbolizer.h"
#include "runtime/base/options.h"

namespace jsnap::compiler {
namespace {

struct Pass {
  std::string_view name;
  void (*run)(Graph& graph);
  Op needs = Op::Start;  // It is skipped if the builder made no such node.
};

constexpr Pass kPasses[] = {
    {"build", [](Graph&) {}},
    {"reduce", reduce},
    {"escape", removeAllocations, Op::Allocate},
    {"represent", selectRepresentations, Op::Phi},
    {"type", inferTypes, Op::Loop},
    {"reduce-typed", reduce, Op::Loop},
    {"hoist", hoistInvariants, Op::Loop},
    {"holes", removeHoleChecks, Op::LoadIndexed},
    {"fold-allocations", foldAllocations, Op::Allocate},
    {"schedule", unboxStates},
};

bool isPrinted(const Compilation& compilation, std::string_view pass) {
  if (!compilation.isTraced || options.printFlowGraph == nullptr) return false;
  const std::string_view wanted = options.printFlowGraph;
  return wanted == "all" || wanted == pass || (wanted.empty() && pass == std::end(kPasses)[-1].name);
}

}  // namespace

void runPipeline(Compilation& compilation) {
  const bool writesJson = compilation.isTraced && options.traceTurbo;
  TurbolizerFile turbolizer(compilation);
  for (const Pass& pass : kPasses) {
    if (compilation.graph->hasMade(pass.needs)) pass.run(*compilation.graph);
    if (!options.verify && !writesJson && !isPrinted(compilation, pass.name)) continue;
    const Schedule schedule(*compilation.graph);
    if (isPrinted(compilation, pass.name)) {
      std::fprintf(stderr, "--- %s after %s ---\n%s", compilation.name.c_str(), std::string(pass.name).c_str(),
                   printGraph(compilation, schedule).c_str());
    }
    if (writesJson) turbolizer.addPhase(pass.name, schedule);
    if (options.verify) verifyGraph(compilation, schedule, pass.name);
  }
  if (writesJson) turbolizer.write();

  const Schedule schedule(*compilation.graph);
  lir::Code code = Lowering(compilation, schedule).run();
  if (compilation.annotates)
    std::fprintf(stderr, "--- code of %s ---\n%s", compilation.name.c_str(),
                 lir::disassemble(code.bytes, code.annotations).c_str());
  compilation.bytes = std::move(code.bytes);
}

}  // namespace jsnap::compiler
