// Facts that training saw change are changed beforehand, so that no machine code relies on them. Each only
// makes the engine assume less, which cannot change a result.
#include "snapshot/trained-program.h"

#include <map>

#include "runtime/bytecode/precompiled.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/objects/property-cells.h"
#include "runtime/regexp/precompile.h"
#include "snapshot/cell-names.h"
#include "snapshot/feedback.h"
#include "snapshot/heap-walk.h"

namespace jsnap {
namespace {

using profile::Change;

struct Run {
  std::unique_ptr<profile::ProfileT> profile;
  std::vector<FunctionCode*> compiled;
  std::vector<Cell*> cells;
};

/// A text that one run compiles several times needs a copy for each, but the runs share these.
uint32_t precompileSources(std::vector<Run>& runs) {
  std::map<std::string_view, std::vector<FunctionCode*>> copies;
  uint32_t count = 0;
  for (Run& run : runs) {
    std::map<std::string_view, size_t> used;
    for (const auto& source : run.profile->sources) {
      std::vector<FunctionCode*>& made = copies[source->recipe];
      const size_t ordinal = used[source->recipe]++;
      if (ordinal == made.size()) {
        made.push_back(precompile(source->recipe));
        count++;
      }
      run.compiled.push_back(made[ordinal]);
    }
  }
  if (count != 0) generateAllBytecode();
  return count;
}

void presetScopes(const Run& run) {
  for (const auto& seen : run.profile->scopes) {
    auto* scope = static_cast<ScopeInfo*>(run.cells[seen->scope]);
    if (scope == nullptr) continue;
    for (uint32_t slot = 0; slot < scope->slotCount; slot++) scope->mutated()[slot] |= seen->mutated[slot] != 0;
    if (!seen->many_instances) continue;
    scope->instances = ScopeInfo::Instances::Many;
    scope->only = nullptr;
  }
}

void presetProperties(const Run& run, UnstableLookups& unstable) {
  for (const profile::PropertyChange& change : run.profile->changes) {
    auto* object = static_cast<Object*>(run.cells[change.object()]);
    auto* name = static_cast<Name*>(run.cells[change.key()]);
    if (change.change() == Change::BecamePrototype) {
      makePrototype(object);
    } else if (change.change() != Change::Overwritten) {
      unstable.add(object, name);
    } else if (PropertyCell* cell = findPropertyCell(object, name)) {
      cell->mutated = true;
    }
  }
  for (const uint32_t reference : run.profile->intercepted_names) {
    if (Cell* name = run.cells[reference]) name->header |= Name::kInterceptsStores;
  }
  for (size_t index = 0; index < static_cast<size_t>(Protector::Count); index++) {
    if (run.profile->broken_protectors[index] != 0) breakProtector(static_cast<Protector>(index));
  }
}

uint32_t precompileRegExps(std::span<const Run> runs) {
  std::vector<regexp::Use> uses;
  std::set<std::pair<std::u16string, uint8_t>> searched;
  for (const Run& run : runs) {
    for (const auto& use : run.profile->regexps) {
      const std::u16string source(use->source->units.begin(), use->source->units.end());
      uses.push_back({source, std::bit_cast<regexp::Flags>(use->flags), use->widths});
      if (use->widths != 0) searched.emplace(source, use->flags);
    }
  }
  regexp::precompile(uses);
  return searched.size();
}

std::vector<TrainedFunction> mergeFunctions(std::span<const Run> runs, const UnstableLookups& unstable) {
  std::vector<TrainedFunction> functions;
  std::unordered_map<FunctionCode*, size_t> places;
  for (const Run& run : runs) {
    for (const auto& seen : run.profile->functions) {
      auto* code = static_cast<FunctionCode*>(run.cells[seen->code]);
      if (code == nullptr || !code->bytecode) continue;
      const auto [place, isNew] = places.emplace(code, functions.size());
      if (isNew) {
        // Each run began with what initialisation had taught, so its profile has that too.
        CHECK(!prepare(code).threw());
        code->caches = Caches::create(code->cacheCount);
        functions.push_back({code});
      }
      TrainedFunction& function = functions[place->second];
      function.calls = std::max(function.calls, seen->calls);
      function.iterations = std::max(function.iterations, seen->iterations);
      code->caches->calls += seen->calls;
      code->caches->iterations += seen->iterations;
      if (!code->instanceMap) code->instanceMap = static_cast<Map*>(run.cells[seen->instance_map]);
      mergeFeedback(code, *seen, run.cells, unstable);
    }
  }
  return functions;
}

}  // namespace

TrainedProgram applyProfiles(std::span<const std::string> profiles) {
  std::vector<Run> runs;
  for (const std::string& bytes : profiles) runs.push_back({profile::UnPackProfile(bytes.data())});
  TrainedProgram trained{.sourceCount = precompileSources(runs)};
  UnstableLookups unstable;
  for (Run& run : runs) {
    const profile::ProfileT& seen = *run.profile;
    run.cells = resolveReferences(seen, run.compiled);
    trained.mostHeapBytes = std::max(trained.mostHeapBytes, seen.heap_bytes);
    presetScopes(run);
    presetProperties(run, unstable);
    trained.writtenCells.insert(trained.writtenCells.end(), seen.written_cells.begin(), seen.written_cells.end());
    trained.loadedColdBytes.insert(trained.loadedColdBytes.end(), seen.loaded_cold_bytes.begin(),
                                   seen.loaded_cold_bytes.end());
  }
  trained.functions = mergeFunctions(runs, unstable);
  trained.regexpCount = precompileRegExps(runs);
  if (!runs.empty()) trained.bytecodesOfFirstRun = runs[0].profile->bytecodes;
  return trained;
}

}  // namespace jsnap
