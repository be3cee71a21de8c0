#include "runtime/builtins/language/interrupts.h"

#include "runtime/builtins/binary/waiters.h"
#include "runtime/interpreter/interpreter.h"

namespace jsnap {

Interrupter::Interrupter() : stackLimit_(machineStackLimit()) { breakProtector(Protector::NoInterrupts); }

void Interrupter::request() const {
  vm_->interrupts++;
  vm_->stackLimit = UINTPTR_MAX;
  // The thread's own count may overwrite this, and then takes some milliseconds to overflow.
  vm_->ticks = INT32_MAX;
  searches_->stackLimit = nullptr;
  interruptWaiters(vm_);
}

bool Interrupter::withdraw() const {
  vm_->stackLimit = stackLimit_;
  if (--vm_->interrupts != 0) {
    vm_->stackLimit = UINTPTR_MAX;
    return false;
  }
  vm_->isTerminating = false;
  return true;
}

}  // namespace jsnap
