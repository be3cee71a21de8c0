#include "runtime/objects/property-cells.h"

#include "runtime/objects/lookup-caches.h"
#include "runtime/objects/own-properties.h"
#include "runtime/objects/upcalls.h"

namespace jsnap {
namespace {

using State = PropertyCell::State;

PropertyCell* createCell(State state, Value value) {
  auto* cell = allocateCell<PropertyCell>();
  cell->state = state;
  cell->value.init(value);
  return cell;
}

void breakProtectorsOf(PropertyCell* cell) {
  for (unsigned bits = cell->protectors; bits != 0; bits &= bits - 1)
    breakProtector(static_cast<Protector>(std::countr_zero(bits)));
}

PropertyCell* ownCell(Dictionary::Entry* entry) {
  if ((entry->attributes & attr::kVirtual) != 0) return nullptr;
  Value value = entry->value;
  bool mutated = false;
  if ((entry->attributes & attr::kInCell) != 0) {
    auto* cell = value.as<PropertyCell>();
    if (cell->state != State::Invalid) return cell;
    value = cell->value;
    mutated = true;
  }
  const State dataState = (entry->attributes & attr::kWritable) != 0 ? State::Data : State::ReadOnly;
  PropertyCell* cell = createCell((entry->attributes & attr::kAccessor) != 0 ? State::Accessor : dataState, value);
  cell->mutated = mutated;
  entry->value = Value::internal(cell);
  entry->attributes |= attr::kInCell;
  return cell;
}

PropertyCell* notedCell(Dictionary* dictionary, Name* name) {
  Dictionary::Entry* noted = dictionary->inherited ? dictionary->inherited->find(name) : nullptr;
  if (noted == nullptr || noted->value.as<PropertyCell>()->state == State::Invalid) return nullptr;
  return noted->value.as<PropertyCell>();
}

void noteCell(Dictionary* dictionary, Name* name, PropertyCell* cell) {
  if (!dictionary->inherited) dictionary->inherited = Dictionary::createCache(1);
  if (Dictionary::Entry* stale = dictionary->inherited->find(name)) {
    stale->value = Value::internal(cell);
  } else if (Dictionary* grown = dictionary->inherited->add(name, Value::internal(cell), 0);
             dictionary->inherited != grown) {
    dictionary->inherited = grown;
  }
}

}  // namespace

PropertyCell* findPropertyCell(Object* start, Name* name) {
  PropertyCell* cell = nullptr;
  Object* holder = start;
  for (; holder != nullptr; holder = name->has(Name::kPrivate) ? nullptr : holder->prototype.get()) {
    if (isExoticFor(holder, name)) return nullptr;
    if (Dictionary::Entry* entry = holder->dictionary()->find(name)) {
      cell = ownCell(entry);
      if (cell == nullptr) return nullptr;
    } else {
      cell = notedCell(holder->dictionary(), name);
    }
    if (cell != nullptr) break;
  }
  if (cell == nullptr) cell = createCell(State::Absent, Value::undefined());
  for (Object* passed = start; passed != holder;
       passed = name->has(Name::kPrivate) ? nullptr : passed->prototype.get()) {
    noteCell(passed->dictionary(), name, cell);
  }
  return cell;
}

PropertyCell* inheritedCell(Object* prototype, Name* name) {
  PropertyCell* cell = knownInheritedCell(offsetOf(prototype), name);
  if (cell != nullptr && cell->state != State::Invalid) return cell;
  cell = findPropertyCell(name->has(Name::kPrivate) ? nullptr : prototype, name);
  if (cell == nullptr) return nullptr;
  LookupCaches::probe(LookupCaches::get().inherited, offsetOf(prototype), name) = {offsetOf(prototype), offsetOf(name),
                                                                                   offsetOf(cell)};
  return cell;
}

void writeCell(PropertyCell* cell, Value value) {
  if (cell->value == value) return;
  if (cell->protectors != 0) breakProtectorsOf(cell);
  if (!cell->mutated && !cell->value.isUndefined() && !cell->value.isHole()) {
    cell->mutated = true;
    invalidate({Assumption::kValue, offsetOf(cell)});
  }
  cell->value = value;
}

void invalidateCell(PropertyCell* cell) {
  breakProtectorsOf(cell);
  if (cell->state == State::Invalid) return;
  cell->state = State::Invalid;
  invalidate({Assumption::kState, offsetOf(cell)});
}

void noteShadowing(Dictionary* dictionary, Name* name) {
  if (PropertyCell* cell = notedCell(dictionary, name)) invalidateCell(cell);
}

void forgetInheritedCells(Dictionary* dictionary) {
  for (const Dictionary::Entry& entry : dictionary->inherited->usedEntries()) {
    if (entry.key) invalidateCell(entry.value.as<PropertyCell>());
  }
  dictionary->inherited.init(nullptr);
}

void detachCell(Dictionary::Entry* entry) {
  if ((entry->attributes & attr::kInCell) == 0) return;
  auto* cell = entry->value.as<PropertyCell>();
  invalidateCell(cell);
  entry->value = cell->value;
  entry->attributes &= ~attr::kInCell;
}

void breakProtector(Protector protector) {
  if (!holds(protector)) return;
  vm().saved.broken[static_cast<size_t>(protector)] = true;
  invalidate({static_cast<uint32_t>(protector), 0});
}

void protect(Protector protector, Object* object, Name* name) {
  makeDictionary(object);
  PropertyCell* cell = findPropertyCell(object, name);
  CHECK(cell != nullptr);
  cell->protectors |= 1 << static_cast<unsigned>(protector);
}

}  // namespace jsnap
