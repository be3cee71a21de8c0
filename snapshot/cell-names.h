// Names for cells that mean the same in a training run and in the image that it resumed.
#pragma once

#include <unordered_map>
#include <vector>

#include "runtime/objects/function.h"
#include "schema/profile_generated.h"

namespace jsnap {

std::unique_ptr<profile::TextT> toText(std::u16string_view units);

/// The training run's side, which adds to a profile's references.
class CellNamer {
 public:
  explicit CellNamer(profile::ProfileT& profile);

  /// Zero for null, and for a cell that has no such name.
  uint32_t nameOf(Cell* cell);
  /// Names the functions, scopes and symbols of a source compiled in this run, and appends them to `found`.
  void nameCompiled(FunctionCode* topLevel, uint32_t sourceIndex, std::vector<Cell*>& found);

 private:
  uint32_t add(Cell* cell, profile::Reference reference);
  uint32_t nameOfMap(Map* map);

  profile::ProfileT& profile_;
  std::unordered_map<uint32_t, uint32_t> names_;
};

/// The image's side: for each of the profile's references, the cell, made if need be; or null.
/// `compiled` has the top-level functions of the profile's sources.
std::vector<Cell*> resolveReferences(const profile::ProfileT& profile, std::span<FunctionCode* const> compiled);

}  // namespace jsnap
