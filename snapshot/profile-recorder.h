// A run's side of a profile. Until its end the run notes next to nothing: the interpreter's feedback is there anyway.
#pragma once

#include "snapshot/profile.h"

namespace jsnap {

enum class RunStart : bool { FirstLine, Checkpoint };

/// Call it once an image is loaded.
void startProfile(RunStart start);

/// How many of the image's functions have run that no profile had told of.
size_t countUntrainedFunctions();

/// It takes a while, so it is meant for a forked copy of the process.
Profile finishProfile();

}  // namespace jsnap
