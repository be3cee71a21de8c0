// Facts that training saw change are changed beforehand, so that no machine code relies on them. Each only
// makes the engine assume less, which cannot change a result.
#include "snapshot/trained-program.h"

#include "runtime/bytecode/precompiled.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/objects/property-cells.h"
#include "runtime/regexp/precompile.h"
#include "snapshot/feedback.h"

namespace jsnap {
namespace {

using profile::Change;

constexpr uint32_t kMaxCopies = 1024;

/// A text that one run compiles several times needs a copy for each.
uint32_t precompileTexts(const Profile& profile) {
  uint32_t count = 0;
  for (const auto& text : profile.texts) {
    for (uint32_t copy = 0; copy < std::min(text->copies, kMaxCopies); copy++)
      count += precompile(text->recipe) != nullptr;
  }
  if (count != 0) generateAllBytecode();
  return count;
}

void presetScopes(const Profile& profile, const NamedCells& cells) {
  for (const profile::ScopeFact& fact : profile.scope_facts) {
    for (const uint32_t cell : cells.all(fact.scope())) {
      if (!NamedCells::isA<ScopeInfo>(cell)) continue;
      auto* scope = atOffset<ScopeInfo>(cell);
      if (fact.slot() < scope->slotCount) scope->mutated()[fact.slot()] = true;
      if (fact.slot() != kInstances) continue;
      scope->instances = ScopeInfo::Instances::Many;
      scope->only = nullptr;
    }
  }
}

UnstableLookups presetProperties(const Profile& profile, const NamedCells& cells) {
  UnstableLookups unstable;
  for (const profile::PropertyChange& change : profile.changes) {
    auto* object = cells.only<Object>(change.object());
    auto* name = cells.only<Name>(change.key());
    if (object == nullptr) continue;
    if (change.change() == Change::BecamePrototype) {
      makePrototype(object);
    } else if (change.change() != Change::Overwritten) {
      unstable.add(object, name);
    } else if (name != nullptr && object->map()->isDictionary()) {
      if (PropertyCell* cell = findPropertyCell(object, name)) cell->mutated = true;
    }
  }
  for (const CellName intercepted : profile.intercepted_names) {
    if (Name* name = cells.only<Name>(intercepted)) name->header |= Name::kInterceptsStores;
  }
  for (unsigned index = 0; index < static_cast<unsigned>(Protector::Count); index++) {
    if ((profile.broken_protectors >> index & 1) != 0) breakProtector(static_cast<Protector>(index));
  }
  return unstable;
}

uint32_t precompileRegExps(const Profile& profile) {
  std::vector<regexp::Use> uses;
  for (const auto& use : profile.regexps)
    uses.push_back({std::u16string(viewOf(*use->source)), std::bit_cast<regexp::Flags>(use->flags), use->widths});
  regexp::precompile(uses);
  return std::ranges::count_if(uses, [](const regexp::Use& use) { return use.widths != 0; });
}

/// Of the runs that began at the first line.
profile::Counts workAfterCheckpoint(const profile::FunctionT& seen, const WorkDone& initialisation) {
  const profile::Counts all = seen.most_from_first_line;
  const auto done = initialisation.find(seen.code);
  if (done == initialisation.end() || seen.outran_counts) return all;
  return {all.calls() - std::min(all.calls(), done->second.calls()),
          all.iterations() - std::min(all.iterations(), done->second.iterations())};
}

bool isInstanceMap(const Map* map) { return map != nullptr && map == plainMap(map->inlineSlots); }

std::vector<TrainedFunction> trainFunctions(const Profile& profile, const NamedCells& cells,
                                            const UnstableLookups& unstable, const WorkDone& initialisation) {
  std::vector<TrainedFunction> functions;
  for (const auto& seen : profile.functions) {
    const profile::Counts later = workAfterCheckpoint(*seen, initialisation);
    if (!seen->ran_after_checkpoint && later.calls() == 0 && later.iterations() == 0) continue;
    for (const uint32_t cell : cells.all(seen->code)) {
      auto* code = atOffset<FunctionCode>(cell);
      if (!NamedCells::isA<FunctionCode>(cell) || !code->bytecode) continue;
      // Each run began with what initialisation had taught, so the profile has that too.
      CHECK(!prepare(code).threw());
      code->caches = Caches::create(code->cacheCount);
      code->caches->calls = std::max(seen->total.calls(), later.calls());
      code->caches->iterations = std::max(seen->total.iterations(), later.iterations());
      functions.push_back(
          {code, std::max(seen->most.calls(), later.calls()), std::max(seen->most.iterations(), later.iterations())});
      if (Map* map = cells.only<Map>(seen->instance_map); !code->instanceMap && isInstanceMap(map))
        code->instanceMap = map;
      mergeFeedback(code, *seen, cells, unstable);
    }
  }
  return functions;
}

std::vector<Map*> trainMaps(const Profile& profile, const NamedCells& cells) {
  for (const CellName name : profile.enumerated_shapes) {
    if (Map* map = cells.only<Map>(name); map != nullptr && map->objectClass < ObjectClass::StringWrapper)
      enumerationOf(map);
  }
  std::vector<Map*> maps;
  for (const profile::Shape& shape : profile.shapes) {
    if (Map* map = cells.only<Map>(nameOfShape(shape))) maps.push_back(map);
  }
  return maps;
}

std::vector<uint32_t> cellsNamed(std::span<const CellName> names, const NamedCells& cells) {
  std::vector<uint32_t> found;
  for (const CellName name : names) std::ranges::copy(cells.all(name), std::back_inserter(found));
  return found;
}

}  // namespace

WorkDone countWorkDone() {
  WorkDone done;
  for (const uint32_t cell : findReachableCells().cells) {
    auto* code = atOffset<FunctionCode>(cell);
    if (!code->is(CellKind::FunctionCode) || !code->caches) continue;
    done.emplace(nameOfFunction(code), profile::Counts(code->caches->calls, code->caches->iterations));
  }
  return done;
}

TrainedProgram applyProfile(Profile& profile, const WorkDone& initialisation) {
  TrainedProgram trained{.sourceCount = precompileTexts(profile), .mostHeapBytes = profile.most_heap_bytes};
  const NamedCells cells(profile);
  cells.prune(profile);
  presetScopes(profile, cells);
  trained.functions = trainFunctions(profile, cells, presetProperties(profile, cells), initialisation);
  trained.maps = trainMaps(profile, cells);
  trained.writtenCells = cellsNamed(profile.written_cells, cells);
  trained.loadedColdBytes = cellsNamed(profile.loaded_cold_bytes, cells);
  trained.regexpCount = precompileRegExps(profile);
  return trained;
}

}  // namespace jsnap
