// A build's side of stable names: the cells of this heap that a profile speaks of.
#pragma once

#include <unordered_map>

#include "snapshot/cell-names.h"
#include "snapshot/profile.h"

namespace jsnap {

/// Nothing may be collected while it is used.
class NamedCells {
 public:
  /// Makes the profile's atoms and maps.
  explicit NamedCells(const Profile& profile);

  /// There are several where a text has copies. They may be ColdBytes' cells, which must not be read.
  std::span<const uint32_t> all(CellName name) const;
  /// Null unless exactly one cell has the name, and is a T.
  template <class T>
  T* only(CellName name) const {
    const std::span<const uint32_t> cells = all(name);
    return cells.size() == 1 && isA<T>(cells[0]) ? atOffset<T>(cells[0]) : nullptr;
  }
  template <class T>
  static bool isA(uint32_t offset) {
    const auto* cell = atOffset<Cell>(offset);
    if constexpr (std::is_same_v<T, Name>) {
      return cell->is(CellKind::Symbol) ||
             (cell->kind() <= CellKind::SliceString && cell->has(Name::kAtom) && !cell->has(Name::kIndex));
    } else if constexpr (std::is_same_v<T, Object>) {
      return cell->kind() == CellKind::Object;
    } else {
      return cell->is(T::kKind);
    }
  }

  /// Drops from the profile what is not here: code that an upgrade took, and all that is built on a dropped text.
  void prune(Profile& profile) const;

 private:
  void expectNamesOf(const Profile& profile);
  Map* makeMap(const profile::Shape& shape) const;

  std::unordered_map<CellName, std::vector<uint32_t>> cells_;
};

}  // namespace jsnap
