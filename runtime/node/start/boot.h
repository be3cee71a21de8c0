// Setting the engine up without a base snapshot.
#pragma once

#include "runtime/heap/result.h"

namespace jsnap {

/// In the empty cage. A module is compiled when it is first required.
Result<> setUpFromSources(size_t bytesBeforeCollecting);
Result<> compileAllModules();
/// Large modules that have not been evaluated are then compiled again, if they are ever required.
Result<> dropRareModules();

}  // namespace jsnap
