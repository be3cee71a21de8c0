// Which of the files in lib/ an executable must carry.
#pragma once

#include <string>
#include <vector>

#include "snapshot/executable.h"

namespace jsnap {

struct CarriedLibraries {
  std::vector<CarriedFile> files;
  /// A line for each library that not every executable has, with the reason.
  std::string description;
};

/// Those that the sources can reach; `paths` and `sources` go together. What stays on disk can reach any.
CarriedLibraries findLibrariesToCarry(const std::vector<std::string>& paths, const std::vector<std::string>& sources,
                                      const std::vector<std::string>& externals);

}  // namespace jsnap
