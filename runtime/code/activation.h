// The runs of the interpreter that are in progress.
#pragma once

#include "runtime/objects/vm.h"

namespace jsnap {

struct Frame;

/// Lives on the machine stack, so its address orders it among machine frames. The outermost one has
/// no frames: it marks where the frame pointers stop being ours.
struct Activation {
  explicit Activation(Frame* first) : previous(vm().activation), frame(first) { vm().activation = this; }
  Activation(const Activation&) = delete;
  Activation& operator=(const Activation&) = delete;
  ~Activation() { vm().activation = previous; }

  Activation* previous;
  Frame* frame;  // The innermost.
};

}  // namespace jsnap
