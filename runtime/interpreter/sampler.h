// Samples the JavaScript stack on a timer, for profiles.
#pragma once

#include <vector>

#include "runtime/objects/function.h"

namespace jsnap {

/// The clock of the samples, which is monotonic.
uint64_t samplerMicroseconds();

struct StackSample {
  uint64_t microseconds;
  bool isIdle;  // The process was waiting for a timer or for input.
  /// Innermost first. A function that was inlined counts as the one it was inlined in.
  std::vector<FunctionCode*> functions;
};

/// Call it when the heap is loaded, before the program runs. Takes over SIGPROF.
void startSampling(uint32_t intervalMicroseconds);
/// Whether this thread is the one that is sampled.
bool isSampling();
/// `standInAt` gives the function that samples show for machine code which is no JavaScript's, or null.
void nameOtherCodeBy(FunctionCode* (*standInAt)(uint32_t offset));
/// Stops, and hands over each sample in order.
void finishSampling(void (*visit)(const StackSample& sample, void* state), void* state);

}  // namespace jsnap
