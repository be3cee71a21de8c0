#include "snapshot/cell-names.h"

#include <unordered_map>
#include <utility>

#include "runtime/bytecode/compile.h"
#include "snapshot/checksum.h"

namespace jsnap {
namespace {

/// What lies nearest to the functions comes first, and the rest of a huge heap is data that no profile names.
constexpr size_t kMaxCells = 4'000'000;

enum Salt : uint64_t { kRoots = 1, kNative, kOnlyInstance, kStorage, kPropertyCell, kFirstField };

CellName mix(uint64_t left, uint64_t right) {
  const uint64_t words[] = {left, right};
  return checksum(words, sizeof words) | 1;
}

/// A symbol's own hash tells when it was made, which differs between heaps.
uint64_t labelOf(const Name* key) {
  const Name* text = key->isSymbol() ? static_cast<const Symbol*>(key)->description.get() : key;
  const uint64_t hash = text != nullptr && text->has(Name::kAtom) ? text->hash : 0;
  return hash << 32 | uint64_t{key->isSymbol() ? 3U : 2U} << 30 | (text != nullptr ? text->length : 0);
}

/// Shows `visit(label, cell, isLeaf)` what a cell leads to. Feedback is left out, and a leaf may be compressed.
template <class Visit>
class Edges : public FieldVisitor<Edges<Visit>> {
 public:
  explicit Edges(Visit visit) : visit_(visit) {}

  void follow(Cell* cell) {
    field_ = kFirstField;
    switch (cell->kind()) {
      case CellKind::Object: return followObject(static_cast<Object*>(cell));
      case CellKind::Dictionary: return followEntries(static_cast<Dictionary*>(cell));
      case CellKind::FunctionCode: return followFunction(static_cast<FunctionCode*>(cell));
      case CellKind::ScopeInfo: return;
      default: return this->visitFields(cell);
    }
  }

  void reference(uint32_t cell) { show(field_++, cell); }
  void value(Value value) { reference(value.isCell() ? value.payload() : 0); }
  void coldBytes(const ColdBytes& bytes) { showLeaf(field_++, bytes.field.offset); }

 private:
  void showLeaf(uint64_t label, uint32_t cell) {
    if (cell != 0) visit_(label, cell, true);
  }

  void show(uint64_t label, uint32_t offset) {
    if (offset == 0 || offset == storage_) return;
    const auto* cell = atOffset<Cell>(offset);
    const bool isAtom = cell->kind() <= CellKind::SliceString && cell->has(Name::kAtom);
    if (!isAtom && !cell->is(CellKind::Map) && !cell->is(CellKind::MachineCode)) visit_(label, offset, false);
  }

  void showProperty(const Name* key, Attributes attributes, Value value) {
    if ((attributes & attr::kInCell) != 0) {
      showLeaf(labelOf(key) ^ uint64_t{kPropertyCell} << 32, value.payload());
      value = value.as<PropertyCell>()->value;
    }
    if ((attributes & attr::kVirtual) == 0 && value.isCell()) show(labelOf(key), value.payload());
  }

  void followEntries(Dictionary* dictionary) {
    for (const Dictionary::Entry& entry : dictionary->usedEntries()) {
      if (entry.key) showProperty(entry.key.get(), entry.attributes, entry.value);
    }
  }

  /// By keys, which stay the same when an object becomes a dictionary.
  void followObject(Object* object) {
    const Map* map = object->map();
    showLeaf(kStorage, object->properties.offset);
    if (map->isDictionary()) {
      showLeaf(kPropertyCell, object->dictionary()->inherited.offset);
      followEntries(object->dictionary());
    }
    for (uint32_t slot = 0; slot < map->propertyCount; slot++) {
      if ((map->attributesAt(slot) & attr::kVirtual) == 0) showProperty(map->keyAt(slot), 0, object->slot(slot));
    }
    if (map->objectClass == ObjectClass::Plain) {
      reference(object->prototype.offset);
      return this->elements(object->elements.offset);
    }
    storage_ = object->properties.offset;
    this->visitFields(object);
    storage_ = 0;
  }

  void followFunction(FunctionCode* code) {
    // The constants of a cold function come with its bytecode.
    code->bytecode.load();
    for (const ColdBytes& bytes : {code->bytecode, code->positions, code->parserData}) coldBytes(bytes);
    reference(code->constants.offset);
    reference(code->source.offset);
  }

  Visit visit_;
  uint64_t field_ = kFirstField;
  uint32_t storage_ = 0;
};

}  // namespace

CellName nameOfAtom(const profile::TextT& text) {
  return checksum(text.units.data(), text.units.size() * sizeof(uint16_t)) | 1;
}

CellName nameOfShape(const profile::Shape& shape) { return mix(mix(shape.parent(), shape.key()), shape.attributes()); }

CellName nameOfFunction(FunctionCode* code) {
  if (code->realm.offset != roots().mainRealm.offset) return 0;
  if (code->source) return mix(sourceHash(code->source.get()), uint64_t{code->start} << 16 | code->ordinal);
  return mix(kNative, uint64_t{code->nativeIndex} << 8 | static_cast<uint8_t>(code->dispatch));
}

profile::Shape shapeOfRoot(const Map* root) {
  const uint64_t key = static_cast<uint8_t>(root->objectClass) | root->flags << 8 | root->variant << 16;
  return {0, key | uint64_t{root->instanceSize} << 24, 0};
}

Map* rootOfShape(const profile::Shape& shape) {
  const RootKey key{static_cast<ObjectClass>(shape.key()), static_cast<uint8_t>(shape.key() >> 8),
                    static_cast<uint16_t>(shape.key() >> 24), static_cast<uint8_t>(shape.key() >> 16)};
  return key.objectClass < ObjectClass::Count ? rootMap(key) : nullptr;
}

HeapNames::HeapNames(uint32_t dataEnd, std::span<FunctionCode* const> furtherFunctions, Observer observer)
    : observer_(std::move(observer)) {
  findCells(dataEnd, furtherFunctions);
  nameFunctionsAndScopes();
  nameOnlyInstances();
  nameByPaths();
}

void HeapNames::findCells(uint32_t dataEnd, std::span<FunctionCode* const> furtherFunctions) {
  std::vector<uint32_t> code;
  std::vector<uint32_t> data;
  bool isInCode = false;
  const auto add = [&](uint64_t /*label*/, uint32_t offset, bool isLeaf) {
    if (indices_[offset] != 0) return;
    const CellKind kind = isLeaf ? CellKind::Bytes : atOffset<Cell>(offset)->kind();
    const bool isData = kind == CellKind::Object || kind == CellKind::Context;
    const bool isCode = kind == CellKind::FunctionCode || (isInCode && !isData);
    if ((isData && offset >= dataEnd) || (!isCode && found_.size() >= kMaxCells)) return;
    indices_[offset] = found_.size();
    found_.push_back({.cell = isLeaf ? 0 : offset});
    if (!isLeaf) (isCode ? code : data).push_back(offset);
    if (kind == CellKind::FunctionCode) functions_.push_back(atOffset<FunctionCode>(offset));
  };
  Edges edges(add);
  for (FunctionCode* function : furtherFunctions) edges.reference(offsetOf(function));
  edges.visitRoots(roots());
  for (size_t nextCode = 0, nextData = 0; nextCode < code.size() || nextData < data.size();) {
    isInCode = nextCode < code.size();
    edges.follow(atOffset<Cell>(isInCode ? code[nextCode++] : data[nextData++]));
  }
}

void HeapNames::offer(uint32_t cell, CellName name, uint32_t depth, bool isLeaf) {
  if (indices_[cell] == 0) return;
  if (observer_) observer_(name, cell);
  Found& found = found_[indices_[cell]];
  if (found.name == 0) {
    found.name = name;
    found.depth = depth;
    if (!isLeaf) frontier_.push_back(cell);
  } else if (found.depth == depth) {
    found.name = std::min(found.name, name);
  }
}

void HeapNames::nameFunctionsAndScopes() {
  for (FunctionCode* code : functions_) {
    const CellName name = nameOfFunction(code);
    if (name == 0) continue;
    offer(offsetOf(code), name, 0);
    if (code->source && (*this)[code->source.offset] == 0) offer(code->source.offset, code->source->hash, 0);
    for (uint32_t index = 0; index < code->constants->length; index++) {
      const Value constant = code->constants->at(index);
      if (!constant.isInternal() || !constant.as<Cell>()->is(CellKind::ScopeInfo)) continue;
      offer(constant.payload(), mix(name, ~uint64_t{index}), 0, true);
      scopes_.push_back(constant.as<ScopeInfo>());
    }
  }
}

void HeapNames::nameOnlyInstances() {
  // Zero where there are several.
  std::unordered_map<CellName, uint32_t> instances;
  for (const Found& found : found_) {
    if (found.cell == 0) continue;
    auto* cell = atOffset<Cell>(found.cell);
    uint32_t pattern = cell->is(CellKind::Context) ? static_cast<Context*>(cell)->scope.offset : 0;
    if (cell->kind() == CellKind::Object && static_cast<Object*>(cell)->isCallable())
      pattern = static_cast<Function*>(cell)->code.offset;
    if ((*this)[pattern] == 0) continue;
    if (const auto [place, isNew] = instances.emplace((*this)[pattern], found.cell); !isNew) place->second = 0;
  }
  for (const auto [pattern, only] : instances) offer(only, mix(pattern, kOnlyInstance), 0);
}

void HeapNames::nameByPaths() {
  CellName from = kRoots;
  uint32_t depth = 0;
  Edges edges([&](uint64_t label, uint32_t cell, bool isLeaf) {
    // A function and a scope have one name only, or none.
    const CellKind kind = isLeaf ? CellKind::Bytes : atOffset<Cell>(cell)->kind();
    if (kind != CellKind::FunctionCode && kind != CellKind::ScopeInfo) offer(cell, mix(from, label), depth, isLeaf);
  });
  edges.visitRoots(roots());
  while (!frontier_.empty()) {
    depth++;
    for (const uint32_t cell : std::exchange(frontier_, {})) {
      from = (*this)[cell];
      edges.follow(atOffset<Cell>(cell));
    }
  }
}

}  // namespace jsnap
