// Teaching a function's caches and hints what a profile tells.
#pragma once

#include <set>

#include "snapshot/named-cells.h"

namespace jsnap {

/// The lookups whose answers training saw change. A cell for one would only be invalidated, with all code that uses it.
class UnstableLookups {
 public:
  /// A null name stands for all that the object inherits.
  void add(Object* object, Name* name) { changed_.emplace(offsetOf(object), offsetOf(name)); }
  /// The answer from this object up, or null if it will change or cannot be cached.
  PropertyCell* stableCell(Object* start, Name* name) const;

 private:
  std::set<std::pair<uint32_t, uint32_t>> changed_;
};

/// The function is prepared, and its caches are empty.
void mergeFeedback(FunctionCode* code, const profile::FunctionT& seen, const NamedCells& cells,
                   const UnstableLookups& unstable);

}  // namespace jsnap
