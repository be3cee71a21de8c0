// One function's or one loop's way through the compiler.
#pragma once

#include <map>
#include <string>

#include "compiler/builder/inlining-plan.h"
#include "compiler/graph/graph.h"
#include "runtime/code/jit.h"
#include "runtime/objects/upcalls.h"

namespace jsnap::compiler {

/// What listings show of a function, copied so that they need not read the heap.
struct ListedFunction {
  struct Place {
    uint32_t position;
    uint32_t line;
    uint32_t column;
  };
  uint32_t code;  // Its cage offset.
  std::string name;
  uint32_t start = 0;
  std::u16string text;
  std::map<uint32_t, Place> places;  // By bytecode offset.
};

struct Compilation {
  explicit Compilation(const CompileRequest& what) : request(what) {}
  bool isLoop() const { return request.loopOffset != MachineCode::kWholeFunction; }

  CompileRequest request;
  std::string name;
  bool isTraced = false;   // Passes --filter.
  bool annotates = false;  // For --print-code.
  bool speculates = true;
  bool isQuick = false;  // Has a small budget for inlining, and peels no loop.
  bool stressesExits = false;
  bool isEager = false;  // Functions are compiled before they have run, so untrained code is compiled too.

  std::unique_ptr<Graph> graph = std::make_unique<Graph>();
  /// Every cell that the graph names; lowering adds the other values that records need.
  std::vector<Value> constants;
  ValueArray* kept = nullptr;  // A copy of them from the builder, for the caller to keep alive.
  std::vector<Assumption> assumptions;
  /// The functions that origins refer to; the compiled one is first. Only if it is traced.
  std::vector<ListedFunction> functions;
  InliningPlan inlining;
  uint32_t inlinedCalls = 0;
  bool isInterruptible = false;              // Then its loops tick.
  bool couldBeBetter = request.aheadOfTime;  // Then its code ticks.

  std::vector<uint8_t> bytes;
  std::vector<uint8_t> records;
};

/// In bytes of bytecode.
uint32_t inliningBudget(const Compilation& compilation);
/// The one step that reads the heap.
void buildGraph(Compilation& compilation);
/// Everything else, up to `bytes` and `records`.
void runPipeline(Compilation& compilation);

}  // namespace jsnap::compiler
