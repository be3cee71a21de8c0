#include "snapshot/profile-recorder.h"

#include <map>
#include <unordered_map>
#include <unordered_set>

#include "runtime/base/options.h"
#include "runtime/bytecode/instruction.h"
#include "runtime/bytecode/precompiled.h"
#include "runtime/heap/blocks.h"
#include "runtime/heap/collector.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/regexp/precompile.h"
#include "snapshot/cell-names.h"
#include "snapshot/checksum.h"
#include "snapshot/image-changes.h"
#include "snapshot/loader.h"
#include "snapshot/wasm-profile.h"

namespace jsnap {
namespace {

/// A program that makes more is making them from its input.
constexpr size_t kMaxFirstUses = 200'000;
constexpr size_t kMaxShapesWithoutSite = 20'000;
/// The JIT stops a function's counts when it has just become hot, and most such functions go on for long.
constexpr uint32_t kScaleOfStoppedCounts = 8;

struct Recording {
  RunStart start;
  /// Functions that got their caches, and cold bytes that were loaded. They only give an order, so they may have died.
  std::vector<uint32_t> firstUses;
  std::unordered_set<uint32_t> coldLoads;
  size_t untrainedFunctions = 0;
};
constinit thread_local Recording* recording = nullptr;
constinit thread_local void (*loadCold)(uint32_t offset, uint32_t bytes) = nullptr;
constinit thread_local void (*earlierFirstRunHook)(FunctionCode* code) = nullptr;

void noteColdLoad(uint32_t offset, uint32_t bytes) {
  if (offset % kCellAlignment == 0 && recording->coldLoads.insert(offset).second)
    recording->firstUses.push_back(offset);
  loadCold(offset, bytes);
}

void noteFirstRun(FunctionCode* code) {
  if (earlierFirstRunHook != nullptr) earlierFirstRunHook(code);
  recording->untrainedFunctions += offsetOf(code) < heapBlocks.start;
  if (recording->firstUses.size() < kMaxFirstUses) recording->firstUses.push_back(offsetOf(code));
}

class ProfileWriter {
 public:
  Profile write() {
    std::vector<FunctionCode*> topLevels;
    for (const RecordedCompile& compiled : recordedCompiles()) {
      topLevels.push_back(compiled.topLevel);
      if (!compiled.isFile) addText(recipeOf(compiled));
    }
    // After a checkpoint, a cell's name is the one that it had there, which is where a build will look for it.
    if (resumed_) changes_.exchange();
    names_.emplace(resumed_ ? heapBlocks.start : UINT32_MAX, topLevels);
    if (resumed_) changes_.exchange();

    for (FunctionCode* code : functionsThatRan()) addFunction(code);
    for (ScopeInfo* scope : names_->scopes()) addScope(scope);
    addNewShapes();
    addGlobalFacts();
    if (resumed_) addChanges();
    return std::move(profile_);
  }

 private:
  CellName nameOf(Cell* cell) {
    if (cell == nullptr) return 0;
    const bool isAtom = cell->kind() <= CellKind::SliceString && cell->has(Name::kAtom);
    if (!isAtom && !cell->is(CellKind::Map)) return (*names_)[offsetOf(cell)];
    if (const auto known = described_.find(cell); known != described_.end()) return known->second;
    const CellName name = isAtom ? addAtom(static_cast<String*>(cell)) : addShape(static_cast<Map*>(cell));
    return described_[cell] = name;
  }

  void addText(std::string recipe) {
    profile::CompiledTextT*& text = texts_[checksum(recipe.data(), recipe.size())];
    if (text == nullptr) text = profile_.texts.emplace_back(new profile::CompiledTextT{{}, std::move(recipe)}).get();
    text->copies++;
  }

  CellName addAtom(String* atom) {
    const std::u16string text = atom->toUtf16();
    // A path that served as a key would tie the snapshot to the run's folder.
    if (offsetOf(atom) >= heapBlocks.start && text.find(u'/') != std::u16string::npos) return 0;
    return nameOfAtom(*profile_.atoms.emplace_back(toText(text)));
  }

  CellName addShape(Map* map) {
    if (!map->parent) return nameOfShape(profile_.shapes.emplace_back(shapeOfRoot(map)));
    const uint32_t last = map->propertyCount - 1;
    const CellName parent = nameOf(map->parent.get());
    const CellName key = parent != 0 ? nameOf(map->keyAt(last)) : 0;
    return key != 0 ? nameOfShape(profile_.shapes.emplace_back(parent, key, map->attributesAt(last))) : 0;
  }

  /// Also those that no site remembers, as the steps to an object that only megamorphic sites see.
  void addNewShapes() {
    std::vector<Map*> maps;
    const auto addWithSiblings = [&](Value first) {
      for (Map* map = first.isCell() ? first.as<Map>() : nullptr; map != nullptr; map = map->sibling.get())
        maps.push_back(map);
    };
    for (const Value root : roots().rootMaps->span()) addWithSiblings(root);
    const size_t limit = profile_.shapes.size() + kMaxShapesWithoutSite;
    for (size_t next = 0; next < maps.size() && profile_.shapes.size() < limit; next++) {
      if (offsetOf(maps[next]) >= heapBlocks.start && nameOf(maps[next]) == 0) continue;
      if (maps[next]->enumeration) addName(profile_.enumerated_shapes, nameOf(maps[next]));
      Cell* transitions = maps[next]->transitions.get();
      if (transitions == nullptr) continue;
      if (transitions->is(CellKind::Map)) {
        addWithSiblings(Value::internal(transitions));
        continue;
      }
      for (const Dictionary::Entry& entry : static_cast<Dictionary*>(transitions)->usedEntries()) {
        if (entry.key) addWithSiblings(entry.value);
      }
    }
  }

  bool hasRun(FunctionCode* code) {
    if (!code->caches || (*names_)[offsetOf(code)] == 0) return false;
    const uint32_t bytecode = code->bytecode.field.offset;
    const auto hasLearnt = [&](const Cache& cache) {
      return cache.kind == CacheKind::Polymorphic && changes_.wasWritten(cache.target.offset);
    };
    return code->caches.offset >= heapBlocks.start || recording->coldLoads.contains(bytecode) ||
           changes_.wasWritten(code->caches.offset) || changes_.wasWritten(bytecode) ||
           std::ranges::any_of(code->caches->span(), hasLearnt);
  }

  std::vector<FunctionCode*> functionsThatRan() {
    const CellTable lateness;
    for (size_t index = recording->firstUses.size(); index > 0; index--)
      lateness[recording->firstUses[index - 1]] = index;
    std::multimap<uint32_t, FunctionCode*> byFirstUse;
    for (FunctionCode* code : names_->functions()) {
      const uint32_t loaded = lateness[code->bytecode.field.offset];
      if (hasRun(code)) byFirstUse.emplace(loaded != 0 ? loaded : lateness[offsetOf(code)], code);
    }
    std::vector<FunctionCode*> functions;
    for (const auto [when, code] : byFirstUse) functions.push_back(code);
    return functions;
  }

  void addEntry(profile::FunctionT& function, uint32_t site, const Cache& cache, uint16_t index) {
    // A build finds its own PropertyCells and literals' maps. What is no key, map or function has no name here.
    const bool namesTarget = cache.kind == CacheKind::Add || cache.kind == CacheKind::Key || isCall(cache.kind);
    const CellName map = nameOf(cache.map.get());
    const CellName target = namesTarget ? nameOf(cache.target.get()) : 0;
    function.entries.emplace_back(map, nameOf(cache.prototype.get()), target, site, index,
                                  static_cast<uint8_t>(cache.kind), cache.flags);
  }

  void addFunction(FunctionCode* code) {
    Caches& caches = *code->caches;
    Caches* before = changes_.original<Caches>(code->caches.offset);
    const bool wasCompiled = code->machineCode && !code->machineCode->has(MachineCode::kFromSnapshot);
    const auto gain = [&](uint32_t now, uint32_t then, uint32_t limit) {
      const uint64_t scale = wasCompiled && !options.isBuilding ? kScaleOfStoppedCounts : 1;
      return static_cast<uint32_t>(std::min<uint64_t>((now - std::min(now, then)) * scale, limit));
    };
    const profile::Counts counts(gain(caches.calls, before != nullptr ? before->calls : 0, INT32_MAX),
                                 gain(caches.iterations, before != nullptr ? before->iterations : 0, INT32_MAX));
    auto& function = *profile_.functions.emplace_back(std::make_unique<profile::FunctionT>());
    function.code = nameOf(code);
    function.ran_after_checkpoint = resumed_;
    function.outran_counts = wasCompiled && !resumed_;
    (resumed_ ? function.most : function.most_from_first_line) = counts;
    function.total = function.most;
    function.instance_map = nameOf(code->instanceMap.get());
    const std::span<uint8_t> bytecode = code->bytecode.load()->span();
    for (Instruction at{bytecode.data()}; at.address < bytecode.data() + bytecode.size(); at = at.next())
      function.hints.push_back(at.hint());
    for (uint32_t site = 0; site < caches.count; site++) {
      const Cache& cache = caches.data()[site];
      if (cache.kind == CacheKind::Empty && cache.flags == 0 && cache.index == 0 && !cache.map) continue;
      const bool isCount = isCall(cache.kind) || cache.kind == CacheKind::Empty;
      const uint16_t earlier = before != nullptr ? before->data()[site].index : 0;
      addEntry(function, site, cache, isCount ? gain(cache.index, earlier, UINT16_MAX) : cache.index);
      if (cache.kind != CacheKind::Polymorphic) continue;
      for (const Cache& entry : static_cast<Caches&>(*cache.target).byUse()) {
        if (entry.kind != CacheKind::Empty) addEntry(function, site, entry, entry.index);
      }
    }
  }

  void addScope(ScopeInfo* scope) {
    if (scope->instances == ScopeInfo::Instances::Many) profile_.scope_facts.emplace_back(nameOf(scope), kInstances);
    for (uint32_t slot = 0; slot < scope->slotCount; slot++) {
      if (scope->mutated()[slot]) profile_.scope_facts.emplace_back(nameOf(scope), slot);
    }
  }

  void addName(std::vector<CellName>& list, CellName name) {
    if (name != 0) list.push_back(name);
  }

  void addIfIntercepted(Cell* name) {
    if (name->kind() <= CellKind::Symbol && name->has(Name::kInterceptsStores))
      addName(profile_.intercepted_names, nameOf(name));
  }

  void addChanges() {
    for (const auto [object, key, change] : changes_.propertyChanges) {
      const CellName name = key != 0 ? nameOf(atOffset<Cell>(key)) : 0;
      if ((*names_)[object] != 0 && (key == 0 || name != 0))
        profile_.changes.emplace_back((*names_)[object], name, change);
    }
    for (const uint32_t cell : changes_.writtenCells) addName(profile_.written_cells, nameOf(atOffset<Cell>(cell)));
    for (const uint32_t cell : recording->firstUses) {
      if (recording->coldLoads.contains(cell)) addName(profile_.loaded_cold_bytes, (*names_)[cell]);
    }
    profile_.most_heap_bytes = std::max<size_t>(heapUsage().reservedBytes, 1);
    profile_.bytecodes_of_first_run = stats.interpretedBytecodes;
  }

  void addGlobalFacts() {
    for (const uint32_t cell : changes_.writtenCells) addIfIntercepted(atOffset<Cell>(cell));
    for (const AtomTable::Entry entry : roots().newAtoms->entries()) {
      if (entry.atom != 0) addIfIntercepted(atOffset<Cell>(entry.atom));
    }
    for (unsigned index = 0; index < static_cast<unsigned>(Protector::Count); index++)
      profile_.broken_protectors |= static_cast<uint32_t>(!holds(static_cast<Protector>(index))) << index;
    for (const regexp::Use& use : regexp::recordedUses()) {
      auto& added = *profile_.regexps.emplace_back(std::make_unique<profile::RegExpUseT>());
      added.source = toText(use.source);
      added.flags = std::bit_cast<uint8_t>(use.flags);
      added.widths = use.widths;
    }
    profile_.wasm_modules = recordedWasm();
    profile_.build_id = loadedSnapshot().image().build_id();
    profile_.runs = 1;
  }

  const bool resumed_ = recording->start == RunStart::Checkpoint;
  Profile profile_;
  ImageChanges changes_{loadedSnapshot()};
  std::optional<HeapNames> names_;
  /// The atoms and maps that the profile describes so far.
  std::unordered_map<Cell*, CellName> described_;
  std::unordered_map<uint64_t, profile::CompiledTextT*> texts_;
};

}  // namespace

void startProfile(RunStart start) {
  recording = new Recording{start};
  loadCold = std::exchange(coldRegion.load, noteColdLoad);
  earlierFirstRunHook = std::exchange(firstRunHook, noteFirstRun);
  regexp::startRecording();
  startRecordingWasm();
  startRecordingCompiles();
}

size_t countUntrainedFunctions() { return recording->untrainedFunctions; }

Profile finishProfile() {
  const CollectionPause pause;
  coldRegion.load = loadCold;
  return ProfileWriter().write();
}

}  // namespace jsnap
