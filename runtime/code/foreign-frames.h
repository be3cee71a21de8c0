// Libraries and add-ons keep no frame pointers, and may call back. These two keep the chain whole across their frames,
// so that no stack walk needs to know of them.
#pragma once

#include <utility>

#include "runtime/code/machine-frames.h"
#include "runtime/objects/vm.h"

namespace jsnap {

/// Lives in a function while that calls foreign code that may call back.
class ForeignCall {
 public:
  [[gnu::always_inline]] ForeignCall()
      : previous_(std::exchange(innermost, static_cast<FrameLink*>(__builtin_frame_address(0)))) {}
  ForeignCall(const ForeignCall&) = delete;
  ForeignCall& operator=(const ForeignCall&) = delete;
  ~ForeignCall() { innermost = previous_; }

  JSNAP_HOT_THREAD_LOCAL static constinit inline thread_local FrameLink* innermost = nullptr;

 private:
  FrameLink* previous_;
};

/// Lives in the very function that foreign code calls, if that may throw, run JavaScript or change an object.
/// Meanwhile the place of the caller's rbp names the frame of the ForeignCall.
class ForeignEntry {
 public:
  [[gnu::always_inline]] ForeignEntry() : link_(static_cast<FrameLink*>(__builtin_frame_address(0))) {
    if (ForeignCall::innermost != nullptr) link_->caller = ForeignCall::innermost;
    hasMetOutside = true;
  }
  ForeignEntry(const ForeignEntry&) = delete;
  ForeignEntry& operator=(const ForeignEntry&) = delete;
  ~ForeignEntry() { link_->caller = saved_; }

 private:
  volatile FrameLink* link_;
  FrameLink* saved_ = link_->caller;
};

}  // namespace jsnap
