// The training run's side of a profile: what the run did to the image that it resumed.
#pragma once

#include <string>

#include "schema/snapshot_generated.h"

namespace jsnap {

/// Call it once the image is loaded, which must have all its bytecode cold.
void startProfile(const format::Image& image);
/// Gives a profile::Profile.
std::string finishProfile();

}  // namespace jsnap
