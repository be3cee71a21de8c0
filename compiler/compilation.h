// One function's or one loop's way through the compiler.
#pragma once

#include <string>

#include "compiler/graph/graph.h"
#include "runtime/code/jit.h"
#include "runtime/objects/upcalls.h"

namespace jsnap::compiler {

struct Compilation {
  explicit Compilation(const CompileRequest& what) : request(what) {}
  bool isLoop() const { return request.loopOffset != MachineCode::kWholeFunction; }

  CompileRequest request;
  std::string name;
  bool isTraced = false;   // Passes --filter.
  bool annotates = false;  // For --print-code.
  bool speculates = true;
  bool stressesExits = false;
  bool isEager = false;  // Functions are compiled before they have run, so untrained code is compiled too.

  std::unique_ptr<Graph> graph = std::make_unique<Graph>();
  /// Every cell that the graph names; lowering adds the other values that records need.
  std::vector<Value> constants;
  ValueArray* kept = nullptr;  // A copy of them from the builder, for the caller to keep alive.
  std::vector<Assumption> assumptions;
  /// The names of the functions that origins refer to, for listings.
  std::vector<std::pair<uint32_t, std::string>> functionNames;
  uint32_t inlinedCalls = 0;

  std::vector<uint8_t> bytes;
  std::vector<uint8_t> records;
};

/// The one step that reads the heap.
void buildGraph(Compilation& compilation);
/// Everything else, up to `bytes` and `records`.
void runPipeline(Compilation& compilation);

}  // namespace jsnap::compiler
