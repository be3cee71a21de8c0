#include "snapshot/cell-names.h"

#include "runtime/heap/blocks.h"

namespace jsnap {
namespace {

using profile::Reference;
using profile::ReferenceKind;

ValueArray* constantsOf(Cell* cell) {
  if (cell->is(CellKind::FunctionCode)) return static_cast<FunctionCode*>(cell)->constants.get();
  return cell->is(CellKind::ValueArray) ? static_cast<ValueArray*>(cell) : nullptr;
}

Cell* resolve(const Reference& reference, const profile::ProfileT& profile, std::span<Cell* const> earlier,
              std::span<FunctionCode* const> compiled) {
  const uint32_t number = reference.number();
  switch (reference.kind()) {
    case ReferenceKind::None: return nullptr;
    case ReferenceKind::Image: return atOffset<Cell>(number);
    case ReferenceKind::Atom: {
      const std::vector<uint16_t>& units = profile.atoms[number]->units;
      return atomize(WideSpan(reinterpret_cast<const char16_t*>(units.data()), units.size()));
    }
    case ReferenceKind::RootMap:
      return rootMap({static_cast<ObjectClass>(number & 0xff), static_cast<uint8_t>(number >> 8),
                      static_cast<uint16_t>(reference.key()), static_cast<uint8_t>(number >> 16)});
    case ReferenceKind::Transition: {
      auto* parent = static_cast<Map*>(earlier[reference.parent()]);
      auto* key = static_cast<Name*>(earlier[reference.key()]);
      return parent != nullptr && key != nullptr ? parent->transition(key, number) : nullptr;
    }
    case ReferenceKind::Compiled: return compiled[number];
    case ReferenceKind::Constant: {
      Cell* holder = earlier[reference.parent()];
      ValueArray* constants = holder != nullptr ? constantsOf(holder) : nullptr;
      return constants != nullptr && constants->at(number).isCell() ? constants->at(number).as<Cell>() : nullptr;
    }
  }
  UNREACHABLE();
}

}  // namespace

std::unique_ptr<profile::TextT> toText(std::u16string_view units) {
  auto text = std::make_unique<profile::TextT>();
  text->units.assign(units.begin(), units.end());
  return text;
}

CellNamer::CellNamer(profile::ProfileT& profile) : profile_(profile) { add(nullptr, {}); }

uint32_t CellNamer::add(Cell* cell, Reference reference) {
  profile_.references.push_back(reference);
  return names_[offsetOf(cell)] = profile_.references.size() - 1;
}

uint32_t CellNamer::nameOf(Cell* cell) {
  if (const auto known = names_.find(offsetOf(cell)); known != names_.end()) return known->second;
  if (offsetOf(cell) < heapBlocks.start) return add(cell, {ReferenceKind::Image, offsetOf(cell), 0, 0});
  if (cell->is(CellKind::Map)) return names_[offsetOf(cell)] = nameOfMap(static_cast<Map*>(cell));
  if (!cell->is(CellKind::FlatString) || !cell->has(Name::kAtom)) return 0;
  const std::u16string text = static_cast<String*>(cell)->toUtf16();
  // A path that served as a key would tie the snapshot to the build's folder.
  if (text.find(u'/') != std::u16string::npos) return 0;
  profile_.atoms.push_back(toText(text));
  return add(cell, {ReferenceKind::Atom, static_cast<uint32_t>(profile_.atoms.size() - 1), 0, 0});
}

uint32_t CellNamer::nameOfMap(Map* map) {
  if (!map->parent) {
    const uint32_t bits = static_cast<uint32_t>(map->objectClass) | map->flags << 8 | map->variant << 16;
    return add(map, {ReferenceKind::RootMap, bits, 0, map->instanceSize});
  }
  const uint32_t parent = nameOf(map->parent.get());
  const uint32_t key = nameOf(map->keyAt(map->propertyCount - 1));
  if (parent == 0 || key == 0) return 0;
  return add(map, {ReferenceKind::Transition, map->attributesAt(map->propertyCount - 1), parent, key});
}

void CellNamer::nameCompiled(FunctionCode* topLevel, uint32_t sourceIndex, std::vector<Cell*>& found) {
  add(topLevel, {ReferenceKind::Compiled, sourceIndex, 0, 0});
  size_t next = found.size();
  for (found.push_back(topLevel); next < found.size(); next++) {
    Cell* holder = found[next];
    ValueArray* constants = constantsOf(holder);
    for (uint32_t index = 0; constants != nullptr && index < constants->length; index++) {
      const Value constant = constants->at(index);
      const bool isOwn = (constant.isInternal() || constant.isSymbol()) && constant.payload() >= heapBlocks.start;
      if (!isOwn || names_.contains(constant.payload())) continue;
      add(constant.as<Cell>(), {ReferenceKind::Constant, index, nameOf(holder), 0});
      found.push_back(constant.as<Cell>());
    }
  }
}

std::vector<Cell*> resolveReferences(const profile::ProfileT& profile, std::span<FunctionCode* const> compiled) {
  std::vector<Cell*> cells;
  cells.reserve(profile.references.size());
  for (const Reference& reference : profile.references) cells.push_back(resolve(reference, profile, cells, compiled));
  return cells;
}

}  // namespace jsnap
