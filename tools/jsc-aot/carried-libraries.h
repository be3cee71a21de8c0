// Which of the system's libraries an executable must carry, to run where there is only glibc.
#pragma once

#include <string>
#include <vector>

#include "snapshot/executable.h"

namespace jsnap {

struct CarriedLibraries {
  std::vector<CarriedFile> files;
  /// A line for each library, with the reason.
  std::string description;
};

/// Those whose use a source names. `paths` and `sources` go together; one that is not installed adds a warning.
CarriedLibraries findLibrariesToCarry(const std::vector<std::string>& paths, const std::vector<std::string>& sources,
                                      std::vector<std::string>& warnings);

}  // namespace jsnap
