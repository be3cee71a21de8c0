#include "snapshot/image-changes.h"

#include <cstring>
#include <map>

namespace jsnap {
namespace {

using profile::Change;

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

bool wasOverwrittenAndRestored(Object* object, uint32_t key) {
  const Dictionary::Entry* entry = object->dictionary()->find(atOffset<Name>(key));
  return (entry->attributes & attr::kInCell) != 0 && entry->value.as<PropertyCell>()->mutated;
}

}  // namespace

ImageChanges::ImageChanges(const SnapshotFile& file)
    : roots_(file.image().roots()->begin(), file.image().roots()->end()) {
  for (const format::Extent* part : {file.image().mapped(), file.image().written()}) {
    ranges_.push_back({part->position(), std::vector<char>(part->size())});
    file.read(*part, ranges_.back().bytes.data());
  }
  // A cell that has died may name dead cells, but a snapshot's written cards keep those alive.
  for (const Range& range : ranges_) {
    for (uint32_t offset = range.start, size = 0; offset < range.start + range.bytes.size(); offset += size) {
      Cell* before = originalCell(offset);
      // The base snapshot has a gap between two of its groups.
      size = before->header != 0 ? alignCell(cellSize(before)) : kCellAlignment;
      if (before->header == 0) continue;
      if (before->kind() == CellKind::Object) compareObject(atOffset<Object>(offset), static_cast<Object*>(before));
      if (std::memcmp(before, atOffset<Cell>(offset), size) == 0) continue;
      writtenCells.push_back(offset);
      isWritten_[offset] = 1;
    }
  }
}

Cell* ImageChanges::originalCell(uint32_t offset) {
  for (Range& range : ranges_) {
    if (offset - range.start < range.bytes.size()) return reinterpret_cast<Cell*>(&range.bytes[offset - range.start]);
  }
  return nullptr;
}

void ImageChanges::exchange() {
  for (Range& range : ranges_) std::swap_ranges(range.bytes.begin(), range.bytes.end(), atOffset<char>(range.start));
  std::swap_ranges(roots_.begin(), roots_.end(), reinterpret_cast<char*>(&roots()));
}

void ImageChanges::compareObject(Object* object, Object* before) {
  const auto add = [&](uint32_t key, Change change) { propertyChanges.push_back({offsetOf(object), key, change}); };
  if ((object->map()->flags & ~before->map()->flags & Map::kPrototype) != 0) {
    add(0, Change::BecamePrototype);
  } else if (!before->map()->isDictionary() || !object->map()->isDictionary()) {
    return;
  }
  if (object->prototype.offset != before->prototype.offset) add(0, Change::Reparented);
  Properties old = propertiesOf(before, [&](uint32_t offset) {
    Cell* cell = originalCell(offset);
    return cell != nullptr ? cell : atOffset<Cell>(offset);
  });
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

}  // namespace jsnap
