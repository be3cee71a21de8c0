#include "snapshot/named-cells.h"

namespace jsnap {

NamedCells::NamedCells(const Profile& profile) {
  expectNamesOf(profile);
  const HeapNames names(UINT32_MAX, {}, [&](CellName name, uint32_t cell) {
    const auto place = cells_.find(name);
    if (place != cells_.end() && (place->second.empty() || place->second.back() != cell)) place->second.push_back(cell);
  });
  for (const auto& text : profile.atoms) cells_[nameOfAtom(*text)] = {offsetOf(atomize(WideSpan(viewOf(*text))))};
  for (const profile::Shape& shape : profile.shapes) {
    if (Map* map = makeMap(shape)) cells_[nameOfShape(shape)] = {offsetOf(map)};
  }
}

void NamedCells::expectNamesOf(const Profile& profile) {
  const auto expect = [&](std::initializer_list<CellName> names) {
    for (const CellName name : names) cells_.try_emplace(name);
  };
  for (const profile::Shape& shape : profile.shapes) expect({shape.key()});
  for (const auto& function : profile.functions) {
    expect({function->code});
    for (const profile::CacheEntry& entry : function->entries) expect({entry.prototype(), entry.target()});
  }
  for (const profile::ScopeFact& fact : profile.scope_facts) expect({fact.scope()});
  for (const profile::PropertyChange& change : profile.changes) expect({change.object(), change.key()});
  for (const auto* list : {&profile.intercepted_names, &profile.written_cells, &profile.loaded_cold_bytes}) {
    for (const CellName name : *list) expect({name});
  }
}

Map* NamedCells::makeMap(const profile::Shape& shape) const {
  if (shape.parent() == 0) return rootOfShape(shape);
  Map* parent = only<Map>(shape.parent());
  Name* key = only<Name>(shape.key());
  const bool fits = parent != nullptr && key != nullptr && !parent->isDictionary() &&
                    parent->propertyCount < Map::kMaxFields && parent->find(key) < 0;
  return fits ? parent->transition(key, shape.attributes()) : nullptr;
}

std::span<const uint32_t> NamedCells::all(CellName name) const {
  const auto place = cells_.find(name);
  return place != cells_.end() ? std::span(place->second) : std::span<const uint32_t>();
}

void NamedCells::prune(Profile& profile) const {
  const auto isGone = [&](CellName name) { return all(name).empty(); };
  const auto ifHere = [&](CellName name) { return isGone(name) ? 0 : name; };
  std::erase_if(profile.shapes, [&](const profile::Shape& shape) { return isGone(nameOfShape(shape)); });
  std::erase_if(profile.functions, [&](const auto& function) { return isGone(function->code); });
  for (const auto& function : profile.functions) {
    for (profile::CacheEntry& entry : function->entries) {
      entry = {ifHere(entry.map()),    ifHere(entry.prototype()),
               ifHere(entry.target()), entry.site(),
               entry.index(),          entry.kind(),
               entry.flags()};
    }
  }
  std::erase_if(profile.scope_facts, [&](const profile::ScopeFact& fact) { return isGone(fact.scope()); });
  std::erase_if(profile.changes, [&](const profile::PropertyChange& change) {
    return isGone(change.object()) || (change.key() != 0 && isGone(change.key()));
  });
  for (auto* list :
       {&profile.enumerated_shapes, &profile.intercepted_names, &profile.written_cells, &profile.loaded_cold_bytes})
    std::erase_if(*list, isGone);
}

}  // namespace jsnap
