// Stopping a thread's JavaScript from another thread, at no cost to a program that never does.
//
// An interrupt trips the limits that code checks anyway: of the stack, of the ticks, and of a regexp's stack. Whatever
// finds one tripped throws an exception that no handler catches, until the interrupt is withdrawn.
#pragma once

#include "runtime/objects/vm.h"
#include "runtime/regexp/search.h"

namespace jsnap {

/// For the thread that makes it.
class Interrupter {
 public:
  Interrupter();
  /// From any thread.
  void request() const;
  /// On its own thread, once for each request, when the exception has arrived. False if another interrupt stands.
  bool withdraw() const;

 private:
  Vm* vm_ = &vm();
  regexp::Environment* searches_ = &regexp::sharedEnvironment;
  uintptr_t stackLimit_;
};

}  // namespace jsnap
