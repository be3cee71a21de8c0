// The interpreter records nothing for training but its usual feedback. The rest is found at the end,
// by comparing the heap with a copy of the image.
#include "snapshot/profile-recorder.h"

#include <map>
#include <unordered_set>

#include "runtime/base/options.h"
#include "runtime/bytecode/instruction.h"
#include "runtime/bytecode/precompiled.h"
#include "runtime/heap/collector.h"
#include "runtime/objects/layout.h"
#include "runtime/regexp/precompile.h"
#include "snapshot/cell-names.h"

namespace jsnap {
namespace {

using profile::Change;

struct SavedRange {
  uint32_t start;
  std::vector<char> bytes;
};

struct Recording {
  std::vector<SavedRange> image;
  void (*loadCold)(uint32_t offset, uint32_t bytes);
  std::vector<uint32_t> coldLoads;
  std::unordered_set<uint32_t> seenColdLoads;

  /// A cell of the image, as it was before the run.
  template <class T>
  T* original(uint32_t offset) {
    SavedRange& range = image[offset >= image[1].start ? 1 : 0];
    return reinterpret_cast<T*>(&range.bytes[offset - range.start]);
  }
};
constinit Recording* recording = nullptr;

void noteColdLoad(uint32_t offset, uint32_t bytes) {
  if (recording->seenColdLoads.insert(offset).second) recording->coldLoads.push_back(offset);
  recording->loadCold(offset, bytes);
}

struct Property {
  Attributes attributes;
  Value value;
};
using Properties = std::map<uint32_t, Property>;

/// `view` gives the cell at an offset: in the heap, or in the copy.
template <class View>
Properties propertiesOf(Object* object, View view) {
  Properties properties;
  const Map* map = object->map();
  if (!map->isDictionary()) {
    for (uint32_t slot = 0; slot < map->propertyCount; slot++) {
      Value value;
      if ((map->attributesAt(slot) & attr::kVirtual) == 0) {
        value = slot < map->inlineSlots
                    ? object->inlineSlots()[slot]
                    : static_cast<ValueArray*>(view(object->properties.offset))->at(slot - map->inlineSlots);
      }
      properties[offsetOf(map->keyAt(slot))] = {map->attributesAt(slot), value};
    }
    return properties;
  }
  for (const Dictionary::Entry& entry : static_cast<Dictionary*>(view(object->properties.offset))->usedEntries()) {
    if (!entry.key) continue;
    Value value = (entry.attributes & attr::kVirtual) == 0 ? Value(entry.value) : Value();
    if ((entry.attributes & attr::kInCell) != 0) value = static_cast<PropertyCell*>(view(value.payload()))->value;
    properties[entry.key.offset] = {static_cast<Attributes>(entry.attributes & ~attr::kInCell), value};
  }
  return properties;
}

class ProfileWriter {
 public:
  std::string write() {
    std::vector<Cell*> compiledCells = nameCompiledSources();
    for (SavedRange& range : recording->image) {
      for (uint32_t offset = range.start; offset < range.start + range.bytes.size();)
        offset += compareWithImage(offset);
    }
    for (const uint32_t offset : recording->coldLoads) {
      profile_.loaded_cold_bytes.push_back(offset);
      if (const auto owner = ownerOfBytecode_.find(offset); owner != ownerOfBytecode_.end()) addFunction(owner->second);
    }
    for (Cell* cell : compiledCells) {
      if (cell->is(CellKind::FunctionCode)) addFunction(static_cast<FunctionCode*>(cell));
      if (cell->is(CellKind::ScopeInfo)) addScope(static_cast<ScopeInfo*>(cell));
    }
    addGlobalFacts();
    flatbuffers::FlatBufferBuilder builder;
    builder.Finish(profile::Profile::Pack(builder, &profile_));
    return {reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()};
  }

 private:
  std::vector<Cell*> nameCompiledSources() {
    std::vector<Cell*> cells;
    for (const RecordedCompile& compiled : recordedCompiles()) {
      namer_.nameCompiled(compiled.topLevel, profile_.sources.size(), cells);
      profile_.sources.push_back(
          std::make_unique<profile::CompiledSourceT>(profile::CompiledSourceT{{}, compiled.recipe}));
    }
    return cells;
  }

  /// Gives the cell's size. A cell that has died may name dead cells, but a snapshot's written cards keep those alive.
  size_t compareWithImage(uint32_t offset) {
    auto* before = recording->original<Cell>(offset);
    auto* cell = atOffset<Cell>(offset);
    const size_t size = alignCell(cellSize(before));
    if (cell->is(CellKind::FunctionCode)) {
      auto* code = static_cast<FunctionCode*>(cell);
      ownerOfBytecode_[code->bytecode.field.offset] = code;
    }
    if (cell->kind() == CellKind::Object) compareObject(static_cast<Object*>(cell), static_cast<Object*>(before));
    if (std::memcmp(before, cell, size) == 0) return size;
    profile_.written_cells.push_back(offset);
    if (cell->is(CellKind::ScopeInfo)) addScope(static_cast<ScopeInfo*>(cell));
    if (cell->kind() <= CellKind::Symbol) addIfIntercepted(cell);
    return size;
  }

  void compareObject(Object* object, Object* before) {
    const auto add = [&](uint32_t key, Change change) {
      const uint32_t name = key != 0 ? namer_.nameOf(atOffset<Cell>(key)) : 0;
      if (key == 0 || name != 0) profile_.changes.emplace_back(namer_.nameOf(object), name, change);
    };
    if ((object->map()->flags & ~before->map()->flags & Map::kPrototype) != 0) {
      add(0, Change::BecamePrototype);
    } else if (!before->map()->isDictionary() || !object->map()->isDictionary()) {
      return;
    }
    if (object->prototype.offset != before->prototype.offset) add(0, Change::Reparented);
    Properties old = propertiesOf(before, [](uint32_t offset) { return recording->original<Cell>(offset); });
    for (const auto& [key, now] : propertiesOf(object, atOffset<Cell>)) {
      const auto then = old.extract(key);
      if (!then || then.mapped().attributes != now.attributes) {
        add(key, Change::Redefined);
      } else if (then.mapped().value != now.value) {
        add(key, (now.attributes & attr::kWritable) != 0 ? Change::Overwritten : Change::Redefined);
      } else if (wasOverwrittenAndRestored(object, key)) {
        add(key, Change::Overwritten);
      }
    }
    for (const auto& deleted : old) add(deleted.first, Change::Redefined);
  }

  static bool wasOverwrittenAndRestored(Object* object, uint32_t key) {
    const Dictionary::Entry* entry = object->dictionary()->find(atOffset<Name>(key));
    return (entry->attributes & attr::kInCell) != 0 && entry->value.as<PropertyCell>()->mutated;
  }

  void addScope(ScopeInfo* scope) {
    auto& added = *profile_.scopes.emplace_back(std::make_unique<profile::ScopeT>());
    added.scope = namer_.nameOf(scope);
    added.many_instances = scope->instances == ScopeInfo::Instances::Many;
    added.mutated.assign(scope->mutated(), scope->mutated() + scope->slotCount);
  }

  void addIfIntercepted(Cell* name) {
    if (name->has(Name::kInterceptsStores)) profile_.intercepted_names.push_back(namer_.nameOf(name));
  }

  void addEntry(profile::FunctionT& function, uint32_t site, const Cache& cache) {
    // The image finds its own PropertyCells.
    const bool namesTarget = cache.kind != CacheKind::Inherited && cache.kind != CacheKind::DictionaryField &&
                             cache.kind != CacheKind::Global && cache.kind != CacheKind::Polymorphic;
    const uint32_t map = namer_.nameOf(cache.map.get());
    const uint32_t prototype = namer_.nameOf(cache.prototype.get());
    const uint32_t target = namesTarget ? namer_.nameOf(cache.target.get()) : 0;
    function.entries.emplace_back(site, map, prototype, target, cache.index, static_cast<uint8_t>(cache.kind),
                                  cache.flags);
  }

  void addFunction(FunctionCode* code) {
    if (!code->caches) return;
    auto& function = *profile_.functions.emplace_back(std::make_unique<profile::FunctionT>());
    function.code = namer_.nameOf(code);
    function.calls = code->caches->calls;
    function.iterations = code->caches->iterations;
    function.instance_map = namer_.nameOf(code->instanceMap.get());
    const std::span<uint8_t> bytecode = code->bytecode.field->span();
    for (Instruction at{bytecode.data()}; at.address < bytecode.data() + bytecode.size(); at = at.next()) {
      function.hints.push_back(at.hint());
    }
    for (uint32_t site = 0; site < code->caches->count; site++) {
      const Cache& cache = code->caches->data()[site];
      if (cache.kind != CacheKind::Empty || cache.flags != 0 || cache.index != 0 || cache.map)
        addEntry(function, site, cache);
      if (cache.kind != CacheKind::Polymorphic) continue;
      for (const Cache& entry : static_cast<Caches&>(*cache.target).span()) {
        if (entry.kind != CacheKind::Empty) addEntry(function, site, entry);
      }
    }
  }

  void addGlobalFacts() {
    for (const AtomTable::Entry entry : roots().newAtoms->entries()) {
      if (entry.atom != 0) addIfIntercepted(atOffset<Cell>(entry.atom));
    }
    profile_.broken_protectors.assign(std::begin(vm().saved.broken), std::end(vm().saved.broken));
    for (const regexp::Use& use : regexp::recordedUses()) {
      auto& added = *profile_.regexps.emplace_back(std::make_unique<profile::RegExpUseT>());
      added.source = toText(use.source);
      added.flags = std::bit_cast<uint8_t>(use.flags);
      added.widths = use.widths;
    }
    profile_.heap_bytes = heapUsage().reservedBytes;
    profile_.bytecodes = stats.interpretedBytecodes;
  }

  profile::ProfileT profile_;
  CellNamer namer_{profile_};
  std::unordered_map<uint32_t, FunctionCode*> ownerOfBytecode_;
};

}  // namespace

void startProfile(const format::Image& image) {
  recording = new Recording{.loadCold = coldRegion.load};
  for (const format::Extent* part : {image.mapped(), image.written()}) {
    const char* cells = atOffset<char>(part->position());
    recording->image.push_back({part->position(), {cells, cells + part->size()}});
  }
  // A function's first call loads its bytecode, which gives the order of first use.
  coldRegion.load = noteColdLoad;
  regexp::startRecording();
  startRecordingCompiles();
}

std::string finishProfile() {
  const CollectionPause pause;
  return ProfileWriter().write();
}

}  // namespace jsnap
